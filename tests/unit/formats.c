/* The files of every released format still open whole, whatever the simulation version is now. */
#include "tests/support/tape.h"
#include "tests/support/test.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LAST_TICK = 120, REMOVE_TICK = 60, SLAB_TICK = 72, SWING_POINTS = 9 };

static test_tape read_kept(int format, hw_numbers numbers, const char *extension) {
    char path[64];
    (void)snprintf(path, sizeof path, "tests/formats/v%d-%s.%s", format, hw_numbers_name(numbers),
                   extension);
    return tape_read(path);
}

static void check_swing(const hw_vec3 *points) {
    CHECK_NEAR(points[0].y, 3, 0.001);
    CHECK_NEAR(points[0].z, 0.5, 0.001);
    for (int i = 1; i < SWING_POINTS; i++) {
        hw_vec3 a = points[i - 1], b = points[i];
        CHECK_NEAR(hypot(hypot(b.x - a.x, b.y - a.y), b.z - a.z), 0.25, 0.004);
    }
}

/* Gives the last points of "swing". */
static hw_replay_info play_whole(const test_tape *tape, hw_vec3 *points) {
    hw_replay_def def = tape_replay_def(tape);
    hw_replay *replay = NULL;
    REQUIRE(hw_replay_open(&def, &replay, NULL) == HW_OK);
    for (int tick = 0; hw_replay_next(replay, NULL) == HW_OK; tick++) {
        int ropes = 0;
        for (hw_rope_id rope = {0}; hw_replay_rope_next(replay, &rope);) ropes++;
        CHECK(ropes == (tick <= REMOVE_TICK ? 4 : 3));
        const hw_event *event = hw_replay_event(replay, 0);
        CHECK((event != NULL) == (tick == REMOVE_TICK + 1 || tick == SLAB_TICK + 1));
        if (event == NULL) continue;
        CHECK(event->type == HW_EVENT_REMOVED);
        CHECK(tick > SLAB_TICK ? strcmp(event->subject.name, "slab") == 0
                               : strcmp(event->subject.name, "brief") == 0);
    }
    hw_rope_id swing = {0};
    hw_rope_info rope;
    REQUIRE(hw_replay_rope_next(replay, &swing));
    CHECK(hw_replay_rope_describe(replay, swing, &rope) == HW_OK);
    CHECK(strcmp(rope.name, "swing") == 0);
    REQUIRE(hw_replay_rope_points(replay, swing, points, SWING_POINTS) == SWING_POINTS);
    check_swing(points);

    hw_replay_info info = hw_replay_describe(replay);
    CHECK(info.ticks_played == LAST_TICK + 1 && info.desyncs == 0);
    CHECK(info.damaged_chunks == 0 && !info.cut_off);
    hw_replay_close(replay);
    return info;
}

static void check_checkpoint(const test_tape *state, hw_replay_info info, const hw_vec3 *shown) {
    hw_world *world = take_world(HW_NUMBERS_FLOAT);
    REQUIRE(hw_world_restore(world, state->bytes, state->size) == HW_OK);
    hw_world_def settings = hw_world_default();
    hw_world_settings(world, &settings);
    CHECK(settings.numbers == info.numbers);
    CHECK(hw_world_tick(world) == LAST_TICK && hw_rope_count(world) == 3);
    CHECK(hw_collider_count(world) == 5);
    if (info.simulation_version == hw_simulation_version())
        CHECK(hw_world_hash(world) == info.hash);

    hw_rope_id swing = {0};
    hw_vec3 points[SWING_POINTS];
    REQUIRE(hw_rope_find(world, "swing", &swing));
    REQUIRE(hw_rope_points(world, swing, points, SWING_POINTS) == SWING_POINTS);
    for (int i = 0; i < SWING_POINTS; i++) {
        CHECK_NEAR(points[i].x, shown[i].x, 0.001);
        CHECK_NEAR(points[i].y, shown[i].y, 0.001);
        CHECK_NEAR(points[i].z, shown[i].z, 0.001);
    }
    for (int tick = 0; tick < 10; tick++) hw_world_step(world);
    hw_rope_points(world, swing, points, SWING_POINTS);
    check_swing(points);
    hw_world_destroy(world);
}

TEST_BOTH(formats, every_version_still_opens) {
    for (int format = 1; format <= HW_RECORDING_FORMAT; format++) {
        test_tape tape = read_kept(format, numbers, "hwr");
        hw_vec3 points[SWING_POINTS];
        hw_replay_info info = play_whole(&tape, points);
        bool can_verify = info.simulation_version == hw_simulation_version();
        CHECK(info.format_version == (uint32_t)format && info.numbers == numbers);
        CHECK(info.ticks_verified == (can_verify ? LAST_TICK + 1 : 0));

        /* Its snapshots are tried even while it still verifies. */
        test_tape foreign = tape_of_next_simulation_version(&tape);
        CHECK(play_whole(&foreign, points).ticks_verified == 0);

        test_tape state = read_kept(format, numbers, "hwc");
        check_checkpoint(&state, info, points);
        tape_free(&state);
        tape_free(&foreign);
        tape_free(&tape);
    }
}
