/* Recording a world, and playing it back. */
#include "replay/replay.h"
#include "tests/support/process.h"
#include "tests/support/tape.h"
#include "tests/support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LAST_TICK = 70 };

static hw_replay *open_tape(const test_tape *tape) {
    hw_replay_def def = tape_replay_def(tape);
    hw_replay *replay = NULL;
    REQUIRE(hw_replay_open(&def, &replay, NULL) == HW_OK);
    return replay;
}

TEST_BOTH(recording, verifies_every_tick) {
    uint64_t hashes[LAST_TICK + 1];
    for (int every_state = 0; every_state < 2; every_state++) {
        test_tape tape = tape_record(
            (test_take){numbers, LAST_TICK, .every_state = every_state, .hashes = hashes});
        tape_outcome outcome = tape_play(&tape, hashes);
        CHECK(outcome.status == HW_NOT_FOUND);
        CHECK(outcome.info.ticks_played == LAST_TICK + 1);
        CHECK(outcome.info.ticks_verified == LAST_TICK + 1);
        CHECK(outcome.info.numbers == numbers && outcome.info.tick_rate == 60);
        CHECK(outcome.info.simulation_version == hw_simulation_version());
        CHECK(strcmp(outcome.info.name, "take") == 0);
        CHECK(outcome.notices[0] == '\0');
        tape_free(&tape);
    }
}

TEST_BOTH(recording, verifies_on_every_simd_path) {
    test_tape tape = tape_record((test_take){numbers, .last_tick = LAST_TICK});
    for (hw_simd simd = HW_SIMD_SCALAR; hw_simd_name(simd) != NULL; simd++) {
        hw_replay_def def = tape_replay_def(&tape);
        def.simd = simd;
        hw_replay *replay = NULL;
        CHECK((hw_replay_open(&def, &replay, NULL) == HW_OK) == hw_simd_available(simd));
        if (replay == NULL) continue;
        while (hw_replay_next(replay, NULL) == HW_OK) continue;
        CHECK(hw_replay_describe(replay).ticks_verified == LAST_TICK + 1);
        hw_replay_close(replay);
    }
    tape_free(&tape);
}

TEST_BOTH(recording, may_start_in_a_running_world) {
    uint64_t hashes[LAST_TICK + 1];
    test_tape tape = tape_record((test_take){numbers, LAST_TICK, 17, .hashes = hashes});
    tape_outcome outcome = tape_play(&tape, hashes);
    CHECK(outcome.info.first_tick == 17 && outcome.info.ticks_verified == LAST_TICK - 16);
    tape_free(&tape);
}

TEST_BOTH(recording, keeps_commands_on_either_side_of_a_step) {
    test_tape tape = {0};
    hw_recorder_def def = take_recorder_def(&tape);
    hw_world *world = take_world(numbers);
    hw_recorder *recorder = NULL;
    REQUIRE(hw_recorder_create(world, &def, &recorder, NULL) == HW_OK);
    take_build(world);
    uint64_t hashes[31];
    for (int tick = 1; tick <= 30; tick++) {
        CHECK(hw_wind_set(world, (hw_wind){.velocity = {tick, 0, 0}}) == HW_OK);
        take_step(world);
        CHECK(hw_wind_set(world, (hw_wind){.velocity = {0, 0, tick}}) == HW_OK);
        CHECK(hw_recorder_record(recorder, NULL) == HW_OK);
        hashes[tick] = hw_world_hash(world);
    }
    CHECK(hw_recorder_record(recorder, NULL) == HW_INVALID);
    CHECK(hw_recorder_finish(recorder, NULL) == HW_OK);
    CHECK(hw_recorder_finish(recorder, NULL) == HW_INVALID);
    hw_recorder_destroy(recorder);
    hw_world_destroy(world);

    tape_outcome outcome = tape_play(&tape, hashes);
    CHECK(outcome.info.ticks_verified == 30 && outcome.notices[0] == '\0');
    tape_free(&tape);
}

TEST(recording, refuses_a_wrong_def) {
    test_tape tape = {0};
    hw_world *world = take_world(HW_NUMBERS_FLOAT);
    hw_recorder_def defs[4] = {hw_recorder_default(), take_recorder_def(&tape),
                               take_recorder_def(&tape), take_recorder_def(&tape)};
    defs[1].chunk_seconds = 0;
    defs[2].checkpoint_seconds = NAN;
    defs[3].snapshot_rate = -1;
    const char *fields[] = {"sink", "chunk_seconds", "checkpoint_seconds", "snapshot_rate"};
    for (int i = 0; i < 4; i++) {
        hw_recorder *recorder = NULL;
        hw_error error;
        CHECK(hw_recorder_create(world, &defs[i], &recorder, &error) == HW_INVALID);
        CHECK(recorder == NULL && strcmp(error.field, fields[i]) == 0);
    }
    hw_world_destroy(world);
}

TEST_BOTH(recording, seeks_by_checkpoint_in_any_order) {
    uint64_t hashes[LAST_TICK + 1];
    test_tape tape = tape_record((test_take){numbers, LAST_TICK, .hashes = hashes});
    hw_replay *replay = open_tape(&tape);
    const uint64_t wanted[] = {65, 0, 41, 40, 1000, 21, 7}, starts[] = {60, 0, 40, 20, 60, 20, 0};
    for (int i = 0; i < 7; i++) {
        CHECK(hw_replay_seek(replay, wanted[i], NULL) == HW_OK);
        for (uint64_t tick = starts[i]; tick < starts[i] + 8; tick++) {
            REQUIRE(hw_replay_next(replay, NULL) == HW_OK && hw_replay_world(replay) != NULL);
            CHECK(hw_world_hash(hw_replay_world(replay)) == hashes[tick]);
        }
    }
    hw_replay_close(replay);
    tape_free(&tape);
}

TEST_BOTH(recording, names_the_tick_of_a_desync_and_recovers) {
    test_tape tape = tape_record((test_take){numbers, LAST_TICK, .flip_tick = 33});
    tape_outcome outcome = tape_play(&tape, NULL);
    CHECK(outcome.info.desyncs == 1 && outcome.info.first_desync_tick == 33);
    CHECK(outcome.info.ticks_played == LAST_TICK + 1);
    CHECK(outcome.info.ticks_verified == LAST_TICK + 1 - (40 - 33));
    tape_free(&tape);

    tape = tape_record((test_take){numbers, LAST_TICK, .every_state = true, .flip_tick = 33});
    outcome = tape_play(&tape, NULL);
    CHECK(outcome.info.desyncs == 1 && outcome.info.ticks_verified == LAST_TICK);
    CHECK_CONTAINS(outcome.notices, "desync at tick 33");
    CHECK_CONTAINS(outcome.notices, "\"swing\", particle 3, position");
    tape_free(&tape);
}

static void check_same_rope(const hw_view *view, const hw_world *world, hw_rope_id rope,
                            bool has_fresh_points) {
    hw_rope_info shown, real;
    REQUIRE(view->describe(view->source, rope, &shown) == HW_OK);
    REQUIRE(hw_rope_describe(world, rope, &real) == HW_OK);
    CHECK(strcmp(shown.name, real.name) == 0 && shown.links == real.links);
    CHECK(shown.rest_length == real.rest_length && shown.end_kind == real.end_kind);
    hw_vec3 points[16], truth[16];
    REQUIRE(view->points(view->source, rope, points, 16) == hw_rope_points(world, rope, truth, 16));
    for (uint32_t i = 0; has_fresh_points && i <= real.links; i++) {
        CHECK_NEAR(points[i].x, truth[i].x, 0.001);
        CHECK_NEAR(points[i].y, truth[i].y, 0.001);
        CHECK_NEAR(points[i].z, truth[i].z, 0.001);
    }
}

static void check_same_scene(const hw_replay *replay, const hw_world *world) {
    hw_view view = hw_view_of_replay(replay);
    uint64_t tick = hw_world_tick(world), snapshot_tick = hw_replay_describe(replay).snapshot_tick;
    CHECK(view.tick(view.source) == tick && tick - snapshot_tick < 3);
    uint32_t count = 0;
    for (hw_rope_id rope = {0}; view.next(view.source, &rope); count++)
        check_same_rope(&view, world, rope, snapshot_tick == tick);
    CHECK(count == hw_rope_count(world));
    REQUIRE(view.event_count(view.source) == hw_world_event_count(world));
    for (uint32_t i = 0; i < hw_world_event_count(world); i++) {
        const hw_event *shown = view.event(view.source, i), *real = hw_world_event(world, i);
        CHECK(shown->tick == real->tick && shown->type == real->type);
        CHECK(strcmp(shown->subject.name, real->subject.name) == 0);
    }
}

TEST_BOTH(recording, of_another_simulation_version_plays_from_snapshots) {
    test_tape own = tape_record((test_take){numbers, .last_tick = LAST_TICK});
    test_tape other = tape_of_next_simulation_version(&own);
    tape_outcome outcome = tape_play(&other, NULL);
    CHECK(outcome.info.ticks_played == LAST_TICK + 1 && outcome.info.ticks_verified == 0);
    CHECK(outcome.info.desyncs == 0 && outcome.info.damaged_chunks == 0);
    CHECK_CONTAINS(outcome.notices, "simulation version");
    CHECK(strstr(outcome.notices, "desync") == NULL);

    hw_world *world = take_world(numbers);
    take_build(world);
    hw_replay *replay = open_tape(&other);
    hw_view view = hw_view_of_replay(replay);
    uint64_t revision = 0, changes = 0;
    for (int tick = 0; hw_replay_next(replay, NULL) == HW_OK; tick++) {
        if (tick > 0) take_step(world);
        CHECK(hw_replay_world(replay) == NULL);
        check_same_scene(replay, world);
        changes += tick > 0 && view.revision(replay) != revision;
        revision = view.revision(replay);
    }
    CHECK(changes == 2);
    CHECK(hw_replay_describe(replay).snapshot_tick == LAST_TICK);
    check_same_scene(replay, world);
    hw_replay_close(replay);
    hw_world_destroy(world);
    tape_free(&own);
    tape_free(&other);
}

typedef struct budget {
    size_t used, peak;
    int allocations_left; /* negative for no limit */
} budget;

static void *allocate(void *user, size_t size) {
    budget *memory = user;
    if (memory->allocations_left == 0) return NULL;
    if (memory->allocations_left > 0) memory->allocations_left--;
    memory->used += size;
    if (memory->used > memory->peak) memory->peak = memory->used;
    return malloc(size);
}

static void release(void *user, void *block, size_t size) {
    ((budget *)user)->used -= size;
    free(block);
}

static hw_status play_within(const test_tape *tape, budget *memory) {
    hw_replay_def def = tape_replay_def(tape);
    def.allocator = (hw_allocator){allocate, release, memory};
    hw_replay *replay = NULL;
    hw_status status = hw_replay_open(&def, &replay, NULL);
    while (status == HW_OK) status = hw_replay_next(replay, NULL);
    if (replay != NULL) {
        hw_replay_info info = hw_replay_describe(replay);
        CHECK(info.desyncs == 0 && info.damaged_chunks == 0);
    }
    hw_replay_close(replay);
    CHECK(memory->used == 0);
    return status;
}

TEST_BOTH(recording, replay_memory_does_not_grow_with_length) {
    budget memory[2] = {{.allocations_left = -1}, {.allocations_left = -1}};
    for (int i = 0; i < 2; i++) {
        test_tape tape = tape_record((test_take){numbers, .last_tick = i == 0 ? 150 : 1500});
        CHECK(play_within(&tape, &memory[i]) == HW_NOT_FOUND);
        tape_free(&tape);
    }
    CHECK(memory[0].peak > 0);
    /* One buffer may grow for a chunk that happens to compress less well. */
    CHECK_AT_MOST((double)memory[1].peak, (double)memory[0].peak + 2048);
}

TEST_BOTH(recording, replay_fails_cleanly_wherever_memory_runs_out) {
    test_tape tape = tape_record((test_take){numbers, .last_tick = 30});
    hw_status status = HW_NO_MEMORY;
    for (int allowed = 0; status == HW_NO_MEMORY && allowed < 1000; allowed++)
        status = play_within(&tape, &(budget){.allocations_left = allowed});
    CHECK(status == HW_NOT_FOUND);
    tape_free(&tape);
}

/* Whatever reaches the sink must verify: a command that could not be kept leaves a gap. */
static bool record_within(hw_numbers numbers, budget *memory) {
    test_tape tape = {0};
    hw_recorder_def def = take_recorder_def(&tape);
    def.allocator = (hw_allocator){allocate, release, memory};
    hw_world *world = take_world(numbers);
    hw_recorder *recorder = NULL;
    bool is_whole = hw_recorder_create(world, &def, &recorder, NULL) == HW_OK;
    take_build(world);
    for (int tick = 0; recorder != NULL && tick < 30; tick++, take_step(world)) {
        if (hw_recorder_record(recorder, NULL) == HW_OK) continue;
        is_whole = false;
        memory->allocations_left = -1;
    }
    if (recorder != NULL && hw_recorder_finish(recorder, NULL) != HW_OK) is_whole = false;
    hw_recorder_destroy(recorder);
    hw_world_destroy(world);
    tape_outcome outcome = tape_play(&tape, NULL);
    CHECK(memory->used == 0 && outcome.info.desyncs == 0 && outcome.info.damaged_chunks == 0);
    if (is_whole) CHECK(outcome.info.ticks_verified == 30);
    tape_free(&tape);
    return is_whole;
}

TEST_BOTH(recording, stays_true_wherever_memory_runs_out) {
    int allowed = 0;
    while (allowed < 1000 && !record_within(numbers, &(budget){.allocations_left = allowed}))
        allowed++;
    CHECK(allowed > 5 && allowed < 1000);
}
