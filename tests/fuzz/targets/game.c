#include "tests/fuzz/targets/game.h"

#include "tests/fuzz/targets/target.h"

#include <math.h>

enum { MOST_POINTS = 32, MOST_PARTS = 4 };

static bool is_finite(hwc_vec3 vector) {
    return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

static void read_rope(const hwc_client *client, hwc_rope_id rope) {
    hwc_rope_info info;
    hwc_vec3 points[MOST_POINTS];
    double numbers[MOST_POINTS];
    FUZZ_ASSERT(hwc_rope_describe(client, rope, &info) && strlen(info.name) <= HWC_MAX_NAME);
    uint32_t count = hwc_rope_points(client, rope, points, MOST_POINTS);
    for (uint32_t i = 0; i < count && i < MOST_POINTS; i++) FUZZ_ASSERT(is_finite(points[i]));
    (void)hwc_rope_newest(client, rope, points, MOST_POINTS);
    (void)hwc_rope_materials(client, rope, numbers, MOST_POINTS);
    (void)hwc_rope_tensions(client, rope, numbers, MOST_POINTS);
    if (count <= MOST_POINTS) (void)hwc_rope_nearest(client, rope, (hwc_vec3){0}, points, numbers);
}

static void read_prop(const hwc_client *client, hwc_id prop) {
    hwc_prop_info info;
    hwc_pose pose;
    hwc_part parts[MOST_PARTS];
    hwc_vec3 corners[3 * MOST_PARTS];
    hwc_pull pull;
    FUZZ_ASSERT(hwc_prop_describe(client, prop, &info) && strlen(info.name) <= HWC_MAX_NAME);
    if (hwc_prop_pose(client, prop, &pose))
        FUZZ_ASSERT(is_finite(pose.position) && isfinite(pose.rotation.w));
    (void)hwc_prop_newest(client, prop, &pose);
    (void)hwc_prop_parts(client, prop, parts, MOST_PARTS);
    (void)hwc_prop_triangles(client, prop, 0, corners, MOST_PARTS);
    if (hwc_body_pull(client, prop, &pull)) FUZZ_ASSERT(pull.leash_count <= HWC_MAX_LEASHES);
}

/* What a follower does with these bytes is for the targets of commands and checkpoints. */
static void read_steps(hwc_client *client) {
    volatile uint8_t last = 0;
    for (hwc_step step; hwc_next_step(client, &step);) {
        if (step.checkpoint_size > 0) last = step.checkpoint[step.checkpoint_size - 1];
        const uint8_t *command;
        for (size_t size; hwc_next_command(client, &command, &size);)
            if (size > 0) last = command[size - 1];
    }
    (void)last;
}

void fuzz_game_read(hwc_client *client) {
    for (hwc_rope_id rope = {0}; hwc_rope_next(client, &rope);) read_rope(client, rope);
    for (uint32_t kind = HWC_COLLIDER; kind <= HWC_FOLLOWER; kind++)
        for (hwc_id prop = {.kind = kind}; hwc_prop_next(client, &prop);) read_prop(client, prop);
    for (hwc_event event; hwc_next_event(client, &event);)
        FUZZ_ASSERT(strlen(event.subject.name) <= HWC_MAX_NAME);
    for (hwc_result result; hwc_next_result(client, &result);)
        FUZZ_ASSERT(strlen(result.reason) < sizeof result.reason);
    read_steps(client);
}

void fuzz_game_act(hwc_client *client, int frame, uint64_t *hand) {
    hwc_rope_id rope = {0};
    hwc_id body = {.kind = HWC_BODY}, collider = {.kind = HWC_COLLIDER};
    (void)hwc_rope_next(client, &rope);
    (void)hwc_prop_next(client, &collider);
    (void)hwc_prop_find(client, HWC_BODY, "hero", &body);
    hwc_pose pose = {{0.01 * frame, 1.9, 0}, {0, 0, 0, 1}};
    hwc_pin pin = {rope, HWC_START, 0};
    switch (frame) {
    case 0:
        (void)hwc_set_focus(client, pose.position);
        (void)hwc_grab_rope(client, rope, 0.6, hand);
        (void)hwc_follow(client, true);
        break;
    case 1: (void)hwc_move_pin(client, pin, pose.position, 0.1, NULL); break;
    case 2: (void)hwc_reel(client, rope, HWC_START, 0.5, NULL); break;
    case 3: (void)hwc_slide_hand(client, *hand, 0.5, NULL); break;
    case 4: (void)hwc_cut(client, rope, 0.3, NULL); break;
    case 5: (void)hwc_set_wishes(client, &(hwc_wishes){.precision = 0.01, .budget = 9e4}); break;
    case 6: (void)hwc_release_hand(client, *hand, NULL); break;
    default: break;
    }
    (void)hwc_drag_hand(client, *hand, pose.position);
    if (frame == 2) (void)hwc_drag_pin(client, pin, pose.position);
    if (frame == 3) (void)hwc_drag_collider(client, collider, pose);
    if (frame % 2 == 0) (void)hwc_report_body(client, body, &(hwc_body_state){.pose = pose});
}
