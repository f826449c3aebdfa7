/* Colliders in recordings: stepped again, shown from snapshots, and compared. */
#include "tests/support/process.h"
#include "tests/support/tape.h"
#include "tests/support/terrain.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

enum { LAST_TICK = 53, SNAPSHOT_TICKS = 3 };

typedef struct plot {
    hw_numbers numbers;
    uint32_t cells;   /* of the mesh that comes at tick 7 */
    double amplitude; /* of its waves */
} plot;

static hw_world *open_world(plot story) {
    hw_world *world = take_world(story.numbers);
    take_build(world);
    hw_collider_def def = hw_collider_default();
    def.name = "ball";
    def.shape = hw_shape_sphere(0.5);
    def.position = (hw_vec3){30, 0, 0};
    REQUIRE(hw_collider_create(world, &def, NULL) == HW_OK);
    terrain_add(world, "patch", 3, 0.1);
    return world;
}

static void step(hw_world *world, plot story) {
    uint64_t tick = hw_world_tick(world);
    hw_collider_id id;
    if (tick == 4 && hw_collider_find(world, "ball", &id)) {
        CHECK(hw_collider_move(world, id, (hw_vec3){35, 1, 2}, 0.5) == HW_OK);
        CHECK(hw_collider_turn(world, id, (hw_vec3){0, 90, 0}, 2) == HW_OK);
    }
    if (tick == 7) terrain_add(world, "hills", story.cells, story.amplitude);
    if (tick == 27 && hw_collider_find(world, "patch", &id))
        CHECK(hw_collider_remove(world, id) == HW_OK);
    hw_world_step(world);
}

static test_tape record(plot story) {
    test_tape tape = {0};
    hw_world *world = open_world(story);
    hw_recorder_def def = take_recorder_def(&tape);
    hw_recorder *recorder;
    REQUIRE(hw_recorder_create(world, &def, &recorder, NULL) == HW_OK);
    for (int tick = 0; tick <= LAST_TICK; tick++) {
        if (tick > 0) step(world, story);
        REQUIRE(hw_recorder_record(recorder, NULL) == HW_OK);
    }
    CHECK(hw_recorder_finish(recorder, NULL) == HW_OK);
    hw_recorder_destroy(recorder);
    hw_world_destroy(world);
    return tape;
}

static void check_same_colliders(const hw_replay *replay, const hw_world *world) {
    uint32_t count = 0;
    for (hw_collider_id id = {0}; hw_replay_collider_next(replay, &id); count++) {
        hw_collider_info shown, exact;
        REQUIRE(hw_replay_collider_describe(replay, id, &shown) == HW_OK);
        REQUIRE(hw_collider_describe(world, id, &exact) == HW_OK);
        CHECK(strcmp(shown.name, exact.name) == 0 && shown.shape.kind == exact.shape.kind);
        CHECK(shown.shape.radius == exact.shape.radius && shown.moving == exact.moving);
        CHECK_NEAR(shown.position.x, exact.position.x, 1e-4);
        CHECK_NEAR(shown.rotation.y, exact.rotation.y, 2e-6);
        hw_vec3 *corners = calloc(3 * exact.triangles + 1, sizeof *corners);
        REQUIRE(corners != NULL);
        uint32_t triangles = hw_replay_collider_triangles(replay, id, 0, corners, UINT32_MAX);
        CHECK_AT_MOST(terrain_error(world, id, corners, triangles), 1e-4);
        free(corners);
    }
    CHECK(count == hw_collider_count(world));
}

static void check_shown_from(const test_tape *tape, plot story, uint64_t first_tick) {
    hw_replay_def def = tape_replay_def(tape);
    hw_replay *replay;
    REQUIRE(hw_replay_open(&def, &replay, NULL) == HW_OK);
    REQUIRE(hw_replay_seek(replay, first_tick, NULL) == HW_OK);
    hw_world *world = open_world(story);
    int compared = 0, removals = 0;
    while (hw_replay_next(replay, NULL) == HW_OK) {
        hw_replay_info info = hw_replay_describe(replay);
        while (hw_world_tick(world) < info.tick) step(world, story);
        CHECK(hw_replay_world(replay) == NULL);
        const hw_event *event = hw_replay_event(replay, 0);
        removals += event && event->subject.kind == HW_OBJECT_COLLIDER &&
                    event->type == HW_EVENT_REMOVED && strcmp(event->subject.name, "patch") == 0;
        if (info.snapshot_tick != info.tick) continue;
        check_same_colliders(replay, world);
        compared++;
    }
    CHECK(removals == 1 && compared >= (LAST_TICK - (int)first_tick) / SNAPSHOT_TICKS);
    check_same_colliders(replay, world);
    hw_world_destroy(world);
    hw_replay_close(replay);
}

TEST_BOTH(recording_colliders, another_simulation_version_shows_them_from_any_checkpoint) {
    plot story = {numbers, 9, 0.2};
    test_tape own = record(story), other = tape_of_next_simulation_version(&own);
    check_shown_from(&other, story, 0);
    check_shown_from(&other, story, 25);
    tape_free(&own);
    tape_free(&other);
}

TEST_BOTH(recording_colliders, a_large_mesh_verifies_and_a_diff_names_its_command) {
    test_tape first = record((plot){numbers, TERRAIN_LARGE, 0.2});
    test_tape second = record((plot){numbers, TERRAIN_LARGE, 0.21});
    tape_outcome outcome = tape_play(&first, NULL);
    CHECK(outcome.info.ticks_verified == LAST_TICK + 1 && outcome.notices[0] == '\0');

    hw_replay_def defs[] = {tape_replay_def(&first), tape_replay_def(&second)};
    hw_comparison comparison;
    hw_difference difference;
    REQUIRE(hw_compare(&defs[0], &defs[1], &comparison, &difference, NULL) == HW_OK);
    CHECK(comparison.parting == HW_PARTING_COMMANDS && comparison.command_tick == 7);
    CHECK_CONTAINS(comparison.command[0], "create_collider: name \"hills\"");
    REQUIRE(comparison.has_difference && comparison.tick == 8);
    CHECK_CONTAINS(difference.object, "hills");
    tape_free(&first);
    tape_free(&second);
}

static void cut_short(hw_frame *frame, void *user) {
    hw_slice *slices[] = {&frame->props, &frame->triangles, &frame->poses};
    if (frame->tick == 8) slices[*(int *)user]->size--;
}

TEST(recording_colliders, malformed_ones_are_damage) {
    test_tape own = record((plot){HW_NUMBERS_FLOAT, 4, 0.2});
    test_tape other = tape_of_next_simulation_version(&own);
    for (int part = 0; part < 3; part++) {
        test_tape damaged = tape_edit(&other, cut_short, &part);
        tape_outcome outcome = tape_play(&damaged, NULL);
        CHECK(outcome.info.damaged_chunks == 1 && !outcome.played[8] && outcome.played[LAST_TICK]);
        CHECK_CONTAINS(outcome.notices, "malformed");
        tape_free(&damaged);
    }
    tape_free(&own);
    tape_free(&other);
}
