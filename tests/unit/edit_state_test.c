/* Random edits: all is accounted for, refusals change nothing, and every copy of the world agrees.
 */
#include "tests/support/editor.h"
#include "tests/support/ledger.h"
#include "tests/support/tape.h"

#include <command.pb.h>
#include <pb_decode.h>
#include <pb_encode.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 12, TICKS = 100, MAX_CHECKPOINT = 1 << 20 };

static hw_command_type type_for(uint32_t turn) {
    return (hw_command_type)(HW_COMMAND_CUT + turn % EDITOR_COMMAND_TYPES);
}

static void check_books(const hw_world *world, const hw_command *command, ledger before) {
    ledger now = ledger_of(world);
    hw_command_type type = command->type;
    CHECK_NEAR(now.link_length, now.length, 1e-5 * now.length);
    CHECK_NEAR(now.mass, now.stated_mass + now.loads, 1e-4 * now.mass);
    if (type == HW_COMMAND_REMOVE_STRETCH) {
        const hw_remove_stretch *stretch = &command->as.remove_stretch;
        /* Each side may give way by the shortest link, of a rope that may have but one link. */
        CHECK_NEAR(before.length - now.length, stretch->to - stretch->from, 0.5);
        CHECK(now.length < before.length);
        return;
    }
    CHECK_NEAR(now.length, before.length, 1e-9);
    if (type != HW_COMMAND_TIE && type != HW_COMMAND_UNTIE)
        CHECK_NEAR(now.loads, before.loads, 1e-9);
}

static bool apply_checked(hw_world *world, const hw_command *command) {
    uint64_t hash = hw_world_hash(world);
    ledger before = ledger_of(world);
    hw_rope_info info;
    bool names_rope = command->type < HW_COMMAND_TELEPORT;
    bool is_stale = names_rope && hw_rope_describe(world, command->as.cut.rope, &info) != HW_OK;
    hw_status status = hw_world_apply(world, command, NULL);
    CHECK(!is_stale || status == HW_NOT_FOUND);
    if (status == HW_OK) {
        check_books(world, command, before);
    } else {
        CHECK(hw_world_hash(world) == hash && hw_world_error(world)[0] != '\0');
    }
    return status == HW_OK;
}

static void copy_by_checkpoint(hw_world *target, const hw_world *source) {
    uint8_t *bytes = malloc(MAX_CHECKPOINT);
    REQUIRE(bytes != NULL);
    size_t size = hw_world_save(source, bytes, MAX_CHECKPOINT);
    hw_status status = size <= MAX_CHECKPOINT ? hw_world_restore(target, bytes, size) : HW_LIMIT;
    free(bytes);
    CU_ASSERT_STRING_EQUAL(status == HW_OK ? "" : hw_world_error(target), "");
}

/* The twin has one lane, gets the commands as bytes, and is restored now and then. */
static void play_round(hw_numbers numbers, uint64_t seed, bool has_scenery, uint32_t applied[]) {
    hw_world_def settings = rig_settings(numbers);
    settings.sleep = true;
    settings.wind.gusts = seed % 2 != 0 ? 3 : 0;
    hw_world *world = rig_world_from(settings);
    settings.simd = HW_SIMD_SCALAR;
    hw_world *twin = rig_world_from(settings);
    test_tape tape = {0};
    hw_recorder_def recording = take_recorder_def(&tape);
    hw_recorder *recorder = NULL;
    hw_savepoint *savepoint = NULL;
    editor_build(world);
    if (has_scenery) editor_add_scenery(world);
    copy_by_checkpoint(twin, world);
    REQUIRE(hw_recorder_create(world, &recording, &recorder, NULL) == HW_OK);
    REQUIRE(hw_world_add_observer(world, rig_forward_encoded, twin) == HW_OK);
    REQUIRE(hw_savepoint_create(twin, &savepoint) == HW_OK);

    for (uint32_t tick = 0; tick < TICKS; tick++) {
        REQUIRE(hw_recorder_record(recorder, NULL) == HW_OK);
        hw_command command = editor_command(world, type_for(tick), &seed);
        applied[tick % EDITOR_COMMAND_TYPES] += apply_checked(world, &command);
        if (tick % 7 == 0) copy_by_checkpoint(twin, world);
        if (tick % 13 == 0) {
            REQUIRE(hw_savepoint_save(savepoint, twin) == HW_OK);
            rig_run(twin, 0.1);
            REQUIRE(hw_savepoint_restore(savepoint, twin) == HW_OK);
        }
        hw_world_step(world);
        hw_world_step(twin);
        REQUIRE(hw_world_hash(world) == hw_world_hash(twin));
    }
    REQUIRE(hw_recorder_finish(recorder, NULL) == HW_OK);
    tape_outcome outcome = tape_play(&tape, NULL);
    CHECK(outcome.info.ticks_verified >= TICKS && outcome.info.desyncs == 0);
    tape_free(&tape);
    hw_savepoint_destroy(savepoint);
    hw_recorder_destroy(recorder);
    hw_world_destroy(world);
    hw_world_destroy(twin);
}

TEST_BOTH(edit_state, random_edits_are_accounted_for_and_replay) {
    uint32_t applied[EDITOR_COMMAND_TYPES] = {0};
    for (uint64_t round = 0; round < ROUNDS; round++)
        play_round(numbers, round * 100001, false, applied);
    for (int i = 0; i < EDITOR_COMMAND_TYPES; i++) CHECK_BETWEEN(applied[i], 5, 1e9);
}

TEST_BOTH(edit_state, so_are_those_of_catenaries_nets_and_cloth) {
    const char *asked = getenv("SCENERY_TRIALS");
    uint32_t applied[EDITOR_COMMAND_TYPES] = {0};
    for (uint64_t round = 0; round < (asked != NULL ? strtoul(asked, NULL, 10) : 4); round++)
        play_round(numbers, round * 100003, true, applied);
    for (int i = 0; i < EDITOR_COMMAND_TYPES; i++) CHECK_BETWEEN(applied[i], 1, 1e9);
}

TEST_BOTH(edit_state, an_edit_that_runs_out_of_memory_changes_nothing) {
    rig_memory memory;
    hw_world *world = rig_counted_world(numbers, &memory), *twin = rig_world(numbers);
    editor_build(world);
    editor_build(twin);
    editor_add_scenery(world);
    editor_add_scenery(twin);
    uint64_t seed = 5;
    uint32_t failures = 0;
    for (uint32_t turn = 0; turn < 90; turn++) {
        hw_command command = editor_command(world, type_for(turn), &seed);
        hw_status expected = hw_world_apply(twin, &command, NULL), status = HW_NO_MEMORY;
        for (size_t allowed = 0; status == HW_NO_MEMORY; allowed++) {
            uint64_t hash = hw_world_hash(world);
            memory.allowed = memory.allocations + allowed;
            status = hw_world_apply(world, &command, NULL);
            REQUIRE(status == HW_OK || hw_world_hash(world) == hash);
            failures += status == HW_NO_MEMORY;
        }
        memory.allowed = SIZE_MAX;
        hw_world_step(world);
        hw_world_step(twin);
        REQUIRE(status == expected && hw_world_hash(world) == hw_world_hash(twin));
        CHECK(hw_world_event_count(world) == hw_world_event_count(twin));
    }
    CHECK(failures > 90);
    hw_world_destroy(world);
    hw_world_destroy(twin);
    CHECK(memory.bytes == 0);
}

TEST_BOTH(edit_state, a_break_waits_for_memory) {
    rig_memory memory;
    hw_world *world = rig_counted_world(numbers, &memory);
    hw_rope_def def = ledger_pendulum(100);
    def.break_force = 500;
    rig_add(world, def);
    memory.allowed = memory.allocations;
    CHECK(ledger_run(world, 0.5, HW_EVENT_BROKE, NULL) == 0);
    CHECK(hw_world_step(world) == HW_NO_MEMORY);
    memory.allowed = SIZE_MAX;
    CHECK(ledger_run(world, 1.0 / 60, HW_EVENT_BROKE, NULL) == 1);
    hw_world_destroy(world);
}

TEST_BOTH(edit_state, a_diff_names_a_fire) {
    hw_world *world = rig_world(numbers), *twin = rig_world(numbers);
    hw_rope_id rope = rig_add(world, ledger_pendulum(1));
    rig_add(twin, ledger_pendulum(1));
    REQUIRE(hw_rope_burn(world, (hw_burn){rope, HW_PLACE_END, .speed = 1}) == HW_OK);
    rig_check_difference(world, twin, "rope \"r\"", "end_burn");
    hw_world_destroy(world);
    hw_world_destroy(twin);
}

TEST(edit_state, the_bytes_are_those_of_the_proto_file) {
    hw_world *world = rig_world(HW_NUMBERS_FLOAT);
    editor_build(world);
    uint64_t seed = 9;
    for (uint32_t turn = 0; turn < 10 * EDITOR_COMMAND_TYPES; turn++) {
        hw_command command = editor_command(world, type_for(turn), &seed), *decoded = NULL;
        uint8_t bytes[512], theirs[512], again[512];
        size_t size = hw_command_encode(&command, bytes, sizeof bytes);
        hawser_Command message = hawser_Command_init_zero;
        pb_istream_t in = pb_istream_from_buffer(bytes, size);
        pb_ostream_t out = pb_ostream_from_buffer(theirs, sizeof theirs);
        REQUIRE(pb_decode(&in, hawser_Command_fields, &message));
        REQUIRE(pb_encode(&out, hawser_Command_fields, &message));
        REQUIRE(hw_command_decode(theirs, out.bytes_written, NULL, &decoded, NULL) == HW_OK);
        CHECK(hw_command_encode(decoded, again, sizeof again) == size &&
              memcmp(again, bytes, size) == 0);
        hw_command_free(decoded, NULL);
    }
    hw_world_destroy(world);
}
