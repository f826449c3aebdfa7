/* What a client draws between snapshots, and how the server meets what it saw. */
#include "tests/net/sim.h"

#include <math.h>

#define LAGGED ((test_faults){.delay = 0.075})
#define PENDULUM                                                                                   \
    "ropes: [{name: r, length: 4, links: 20, start: {pin: [0, 9, 0]},\n"                           \
    "         end: {at: [2.4, 5.8, 0], mass: 5}}]\n"
#define PLUMB                                                                                      \
    "ropes: [{name: r, links: 20, drag: 2, start: {pin: [0, 9, 0]},\n"                             \
    "         end: {at: [0, 5, 0], mass: 1}}]\n"

TEST(timeline, the_delay_rises_with_jitter_and_falls_again) {
    test_sim sim = {.scene_text = PENDULUM, .faults = LAGGED};
    sim_start(&sim);
    hwc_client *client = sim_join(&sim);
    sim_run(&sim, 3);
    CHECK_NEAR(hwc_get_info(client).delay, 0.1, 1e-9);
    CHECK_NEAR(hwc_get_info(client).round_trip, 0.16, 0.015);
    sim_set_faults(&sim, (test_faults){.delay = 0.075, .jitter = 0.25});
    sim_run(&sim, 10);
    CHECK_BETWEEN(hwc_get_info(client).delay, 0.15, 0.3);
    sim_set_faults(&sim, LAGGED);
    sim_run(&sim, 40);
    CHECK_NEAR(hwc_get_info(client).delay, 0.1, 1e-9);
    sim_stop(&sim);
}

enum { TICKS = 256 };

/* The rope's far end, whichever piece has it. */
typedef struct trace {
    hw_vec3 end[TICKS];
    double length[TICKS];
    double worst, worst_length;
    int events;
} trace;

static void note_end(test_sim *sim) {
    trace *past = sim->user;
    hw_rope_id rope = {0}, last = {0};
    hw_vec3 points[64];
    hw_rope_info info;
    while (hw_rope_next(sim->world, &rope)) last = rope;
    uint32_t count = hw_rope_points(sim->world, last, points, 64);
    REQUIRE(count <= 64 && hw_rope_describe(sim->world, last, &info) == HW_OK);
    past->end[hw_world_tick(sim->world) % TICKS] = points[count - 1];
    past->length[hw_world_tick(sim->world) % TICKS] = info.rest_length;
}

static void compare_end(test_sim *sim) {
    trace *past = sim->user;
    hwc_client *client = sim->clients[0].client;
    hwc_rope_id rope = {0}, last = {0};
    while (hwc_rope_next(client, &rope)) last = rope;
    double tick = hwc_get_info(client).time * 60, share = tick - floor(tick);
    size_t at = (size_t)tick % TICKS, next = (at + 1) % TICKS;
    hw_vec3 from = past->end[at], to = past->end[next];
    hwc_vec3 exact = {from.x + share * (to.x - from.x), from.y + share * (to.y - from.y), 0};
    past->worst = fmax(past->worst, sim_apart(exact, sim_drawn_point(client, last, -1)));
    hwc_rope_info info;
    REQUIRE(hwc_rope_describe(client, last, &info));
    past->worst_length = fmax(past->worst_length, fabs(info.rest_length - past->length[next]));

    for (hwc_event event; hwc_next_event(client, &event);) {
        if (event.type != HWC_EVENT_CUT) continue;
        past->events++;
        CHECK_BETWEEN(tick - (double)event.tick, 0, 1.05);
    }
    CHECK(hwc_rope_count(client) == 1 + (uint32_t)past->events);
}

static trace follow_end(hw_numbers numbers, const char *scene) {
    trace past = {0};
    test_sim sim = {.numbers = numbers,
                    .scene_text = scene,
                    .faults = LAGGED,
                    .user = &past,
                    .after_step = note_end};
    sim_start(&sim);
    sim_join(&sim);
    sim_run(&sim, 0.3);
    sim.each_frame = compare_end;
    sim_run(&sim, 2);
    sim_stop(&sim);
    return past;
}

/* A straight line between snapshots misses a fall by 3 mm, and a tick's extrapolation by 8 mm. */
TEST_BOTH(timeline, a_cut_and_its_event_show_at_their_tick_and_nothing_jumps) {
    trace past =
        follow_end(numbers, PENDULUM "script: [{at: 1.52, cut: {rope: r, distance: 2.1}}]");
    CHECK(past.events == 1);
    CHECK_AT_MOST(past.worst, 0.012);
    CHECK_AT_MOST(past.worst_length, 1e-4);
}

TEST_BOTH(timeline, a_rope_is_drawn_truly_while_a_winch_takes_its_particles) {
    trace past = follow_end(numbers, PENDULUM "script: [{at: 0, reel: {rope: r, speed: -0.6}}]");
    CHECK_AT_MOST(past.worst, 0.012);
    CHECK_AT_MOST(past.worst_length, 0.6 / 60 + 1e-3);
}

static void check_here_or_there(test_sim *sim) {
    const hwc_client *client = sim->clients[0].client;
    hwc_pose crate;
    REQUIRE(hwc_prop_pose(client, sim_seen_body(sim, "crate"), &crate));
    double x = sim_drawn_point(client, sim_seen_rope(sim, "r"), 3).x;
    CHECK(fabs(x) < 0.01 || fabs(x - 3) < 0.01);
    CHECK_NEAR(crate.position.x, x, 0.01);
    *(double *)sim->user = x;
}

TEST_BOTH(timeline, what_hangs_from_a_teleported_anchor_jumps_and_does_not_glide) {
    double x = 0;
    test_sim sim = {.numbers = numbers,
                    .user = &x,
                    .scene_text =
                        "world: {sleep: false}\n"
                        "colliders: [{name: hook, sphere: 0.1, at: [0, 9, 0]}]\n"
                        "bodies: [{name: crate, sphere: 0.3, mass: 5, at: [0, 5, 0]}]\n"
                        "ropes: [{name: r, links: 10, collision: none, start: {collider: hook},\n"
                        "         end: {body: crate}}]\n"
                        "script: [{at: 1.02, teleport: {collider: hook, to: [3, 9, 0]}}]"};
    sim_start(&sim);
    sim_join(&sim);
    sim.each_frame = check_here_or_there;
    sim_run(&sim, 2);
    CHECK_NEAR(x, 3, 0.01);
    sim_stop(&sim);
}

TEST_BOTH(timeline, a_held_rope_follows_the_hand_at_once) {
    test_sim sim = {.numbers = numbers, .scene_text = PLUMB, .faults = LAGGED};
    sim_start(&sim);
    hwc_client *client = sim_join_as(&sim, sim_def(HWC_PLAYER));
    hwc_rope_id rope = sim_seen_rope(&sim, "r");
    uint64_t hand = 0;
    REQUIRE(hwc_grab_rope(client, rope, 3, &hand) == HWC_OK);
    hwc_vec3 at = {0}, drawn = {0};
    double distance = 0;
    for (int frame = 1; frame <= 200; frame++) {
        double angle = 0.006 * fmin(frame, 80);
        at = (hwc_vec3){2.98 * sin(angle), 9 - 2.98 * cos(angle), 0};
        REQUIRE(hwc_drag_hand(client, hand, at) == HWC_OK);
        REQUIRE(hwc_rope_nearest(client, rope, at, &drawn, &distance));
        CHECK_AT_MOST(sim_apart(drawn, at), 0.02);
        CHECK_NEAR(sim_drawn_point(client, rope, 0).x, 0, 1e-3);
        sim_run(&sim, 0.016);
    }
    CHECK_NEAR(distance, 3, 0.03);
    sim_stop(&sim);
}

TEST(timeline, a_hand_that_the_world_has_gone_back_from_bends_no_rope) {
    test_sim sim = {.scene_text = PLUMB};
    sim_start(&sim);
    uint8_t saved[16384];
    size_t size = hw_world_save(sim.world, saved, sizeof saved);
    hwc_client *client = sim_join_as(&sim, sim_def(HWC_PLAYER));
    hwc_rope_id rope = sim_seen_rope(&sim, "r");
    uint64_t hand = 0;
    REQUIRE(sim_outcome(&sim, client, hwc_grab_rope(client, rope, 3, &hand)).status == HWC_OK);
    REQUIRE(size <= sizeof saved && hw_world_restore(sim.world, saved, size) == HW_OK);
    sim_run(&sim, 0.5);
    REQUIRE(hwc_drag_hand(client, hand, (hwc_vec3){1, 6, 0}) == HWC_OK);
    CHECK_NEAR(sim_drawn_point(client, rope, -1).x, 0, 1e-3);
    sim_stop(&sim);
}

typedef struct even_pin {
    double last;
    int uneven_ticks;
} even_pin;

static void drag_steadily(test_sim *sim) {
    hwc_vec3 to = {sim_seconds(sim) - 1, 9, 0};
    REQUIRE(hwc_drag_pin(sim->clients[0].client, sim_start_pin(sim_rope(sim, "r")), to) == HWC_OK);
}

static void measure_pin(test_sim *sim) {
    even_pin *pin = sim->user;
    double x = sim_start_of(sim, sim_rope(sim, "r")).x;
    pin->uneven_ticks += fabs(60 * (x - pin->last) - 1) > 0.1;
    pin->last = x;
}

TEST(timeline, the_server_evens_out_a_jittery_stream_of_anchors) {
    even_pin pin = {0};
    test_sim sim = {
        .scene_text = PLUMB, .faults = {.loss = 0.1, .delay = 0.05, .jitter = 0.05}, .user = &pin};
    sim_start(&sim);
    sim_join(&sim);
    sim.each_frame = drag_steadily;
    sim.after_step = measure_pin;
    sim_run(&sim, 4);
    pin.uneven_ticks = 0;
    sim_run(&sim, 20);
    CHECK_AT_MOST(pin.uneven_ticks, 12); /* of 1,200 ticks */
    CHECK_BETWEEN(sim_seconds(&sim) - 1 - pin.last, 0.05, 0.25);
    sim_stop(&sim);
}

TEST_BOTH(timeline, a_cut_meets_the_bit_of_rope_that_its_client_saw) {
    test_sim sim = {.numbers = numbers,
                    .faults = LAGGED,
                    .scene_text = PLUMB "players: {cut: true}\n"
                                        "script: [{at: 0, reel: {rope: r, speed: -1}}]"};
    sim_start(&sim);
    hwc_client *client = sim_join_as(&sim, sim_def(HWC_PLAYER));
    sim_run(&sim, 1);
    hwc_rope_info seen;
    hw_rope_info piece;
    hwc_rope_id rope = sim_seen_rope(&sim, "r");
    REQUIRE(hwc_rope_describe(client, rope, &seen));
    REQUIRE(hwc_cut(client, rope, 0.05, NULL) == HWC_OK); /* on the drum by the time it arrives */
    REQUIRE(hwc_cut(client, rope, seen.rest_length - 0.5, NULL) == HWC_OK);
    REQUIRE(hw_rope_cut(sim.world, sim_rope(&sim, "r"), 1, NULL) == HW_OK);
    CHECK(sim_await_result(&sim, client).status == HWC_NOT_FOUND);
    hwc_result cut = sim_await_result(&sim, client);
    REQUIRE(hw_rope_describe(sim.world, (hw_rope_id){cut.created.index, cut.created.generation},
                             &piece) == HW_OK);
    CHECK_NEAR(piece.rest_length, 0.5, 1e-3);
    sim_stop(&sim);
}

/* The rope passes at 6 m/s, and is far out of reach when the grab arrives. */
static hwc_status grab_in_passing(double delay) {
    test_sim sim = {.faults.delay = delay,
                    .scene_text = PLUMB "players: {reach: 0.5}\n"
                                        "script: [{at: 3, move_pin: {rope: r, end: start,\n"
                                        "          to: [60, 9, 0], over: 10}}]"};
    sim_start(&sim);
    hwc_client *client = sim_join_as(&sim, sim_def(HWC_PLAYER));
    REQUIRE(hwc_set_focus(client, (hwc_vec3){12, 9, 0}) == HWC_OK);
    hwc_rope_id rope = sim_seen_rope(&sim, "r");
    while (sim_drawn_point(client, rope, 0).x < 12.2) sim_run(&sim, 0.016);
    hwc_status status = sim_outcome(&sim, client, hwc_grab_rope(client, rope, 0.2, NULL)).status;
    sim_stop(&sim);
    return status;
}

TEST(timeline, reach_is_judged_as_the_client_saw_it_up_to_half_a_second_back) {
    CHECK(grab_in_passing(0.075) == HWC_OK);
    CHECK(grab_in_passing(0.4) == HWC_FORBIDDEN);
}
