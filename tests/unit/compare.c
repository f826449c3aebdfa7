/* Finding where two recordings part. */
#include "replay/command_text.h"
#include "tests/support/process.h"
#include "tests/support/tape.h"
#include "tests/support/test.h"

#include <string.h>

enum { LAST_TICK = 70 };

typedef struct verdict {
    hw_status status;
    hw_error error;
    hw_comparison result;
    hw_difference difference;
} verdict;

static verdict compare_once(const test_tape *first, const test_tape *second) {
    hw_replay_def defs[2] = {tape_replay_def(first), tape_replay_def(second)};
    verdict found = {0};
    found.status = hw_compare(&defs[0], &defs[1], &found.result, &found.difference, &found.error);
    return found;
}

/* Also checks that the order of the two does not matter, and frees them. */
static verdict compare(test_tape first, test_tape second) {
    verdict found = compare_once(&first, &second), swapped = compare_once(&second, &first);
    CHECK(found.status == swapped.status && found.result.parting == swapped.result.parting);
    CHECK(found.result.has_difference == swapped.result.has_difference);
    CHECK(strcmp(found.difference.first, swapped.difference.second) == 0);
    tape_free(&first);
    tape_free(&second);
    return found;
}

static test_tape plain(hw_numbers numbers) {
    return tape_record((test_take){numbers, .last_tick = LAST_TICK});
}

static test_tape state_at(hw_numbers numbers, uint64_t tick) {
    hw_world *world = take_world(numbers);
    take_build(world);
    while (hw_world_tick(world) < tick) take_step(world);
    test_tape state = tape_of_state(world);
    hw_world_destroy(world);
    return state;
}

TEST_BOTH(compare, equal_runs_agree_whatever_their_start_and_length) {
    verdict found = compare(plain(numbers), plain(numbers));
    CHECK(found.status == HW_OK && found.result.parting == HW_PARTING_NONE);
    CHECK(found.result.ticks_compared == LAST_TICK + 1);

    found = compare(plain(numbers), tape_record((test_take){numbers, 90, 26, .every_state = true}));
    CHECK(found.result.parting == HW_PARTING_NONE && found.result.ticks_compared == 45);
    CHECK(found.result.first_tick[1] == 26 && found.result.last_tick[1] == 90);

    found =
        compare(plain(numbers), tape_record((test_take){numbers, 90, .first_recorded_tick = 80}));
    CHECK(found.status == HW_NOT_FOUND);
    CHECK_CONTAINS(found.error.message, "no tick in common");
}

TEST_BOTH(compare, names_a_flipped_bit_from_recorded_state) {
    verdict found =
        compare(plain(numbers),
                tape_record((test_take){numbers, 60, .every_state = true, .flip_tick = 33}));
    CHECK(found.result.parting == HW_PARTING_ARITHMETIC && found.result.tick == 33);
    CHECK(found.result.reproduced[0] && !found.result.reproduced[1]);
    CHECK(found.result.has_difference && found.result.difference_tick == 33);
    CHECK_CONTAINS(found.difference.object, "\"swing\", particle 3");
    CHECK_CONTAINS(found.difference.field, "position");
    CHECK(found.difference.ulps == 1);
    CHECK(strcmp(found.difference.first, found.difference.second) != 0);
}

TEST_BOTH(compare, falls_back_on_the_next_checkpoint) {
    verdict found = compare(plain(numbers), tape_record((test_take){numbers, 60, .flip_tick = 33}));
    CHECK(found.result.parting == HW_PARTING_ARITHMETIC && found.result.tick == 33);
    CHECK(found.result.has_difference && found.result.difference_tick == 40);
    CHECK_CONTAINS(found.difference.object, "\"swing\"");

    /* After the last checkpoint there is still the state in the end marker. */
    found = compare(plain(numbers), tape_record((test_take){numbers, 36, .flip_tick = 33}));
    CHECK(found.result.has_difference && found.result.difference_tick == 36);

    test_tape cut_off = tape_record((test_take){numbers, 39, .flip_tick = 33});
    cut_off.size--;
    found = compare(plain(numbers), cut_off);
    CHECK(found.result.tick == 33 && !found.result.has_difference);
}

TEST_BOTH(compare, tells_commands_from_arithmetic) {
    verdict found = compare(plain(numbers), tape_record((test_take){numbers, 60, .wind_tick = 31}));
    CHECK(found.result.parting == HW_PARTING_COMMANDS && found.result.command_tick == 31);
    CHECK(strcmp(found.result.command[0], "nothing") == 0);
    CHECK_CONTAINS(found.result.command[1], "set_wind: velocity [3, 0, 0]");
    CHECK(found.result.tick == 32 && found.result.difference_tick == 32);
    CHECK(found.result.reproduced[0] && found.result.reproduced[1] && found.result.has_difference);

    found = compare(plain(numbers),
                    tape_record((test_take){numbers, 60, .flip_tick = 30, .wind_tick = 31}));
    CHECK(found.result.parting == HW_PARTING_ARITHMETIC && found.result.tick == 30);

    found = compare(plain(numbers), tape_record((test_take){numbers, 60, 35, .wind_tick = 31}));
    CHECK(found.result.parting == HW_PARTING_EARLIER && found.result.tick == 35);
}

TEST_BOTH(compare, takes_bare_checkpoints) {
    verdict found = compare(state_at(numbers, 33), plain(numbers));
    CHECK(found.status == HW_OK && found.result.parting == HW_PARTING_NONE);
    CHECK(found.result.ticks_compared == 1);

    found = compare(state_at(numbers, 33), tape_record((test_take){numbers, 60, .wind_tick = 31}));
    CHECK(found.result.tick == 33 && found.result.has_difference);

    CHECK(compare(state_at(numbers, 5), state_at(numbers, 5)).result.parting == HW_PARTING_NONE);
    found = compare(state_at(numbers, 5), state_at(numbers, 6));
    CHECK(found.status == HW_OK && found.result.states_differ && found.result.has_difference);

    test_tape damaged = state_at(numbers, 5);
    damaged.size /= 2;
    found = compare(plain(numbers), damaged);
    CHECK(found.status != HW_OK && strcmp(found.error.field, "second") == 0);
}

TEST(compare, number_types_never_agree) {
    verdict found = compare(plain(HW_NUMBERS_FLOAT), plain(HW_NUMBERS_FIXED));
    CHECK(found.status == HW_OK && found.result.parting == HW_PARTING_NUMBERS);
}

static test_tape of_next_version(test_tape tape) {
    test_tape next = tape_of_next_simulation_version(&tape);
    tape_free(&tape);
    return next;
}

TEST_BOTH(compare, another_simulation_version_is_no_desync) {
    verdict found = compare(plain(numbers), of_next_version(plain(numbers)));
    CHECK(found.result.parting == HW_PARTING_VERSIONS && !found.result.states_differ);

    test_take windy = {numbers, 60, .wind_tick = 31};
    found = compare(plain(numbers), of_next_version(tape_record(windy)));
    CHECK(found.result.parting == HW_PARTING_COMMANDS && !found.result.states_differ);

    /* Two of one foreign version still compare by hash. */
    test_take flipped = {numbers, 60, .flip_tick = 33};
    found = compare(of_next_version(plain(numbers)), of_next_version(tape_record(flipped)));
    CHECK(found.result.parting == HW_PARTING_ARITHMETIC && found.result.tick == 33);
}

TEST(compare, says_which_members_of_two_commands_differ) {
    hw_via via[2] = {{.distance = 1}, {.distance = 1 + 0x1p-52}};
    hw_vec3 vertices[2][2] = {{{0, 0, 0}, {1, 2, 3}}, {{0, 0, 0}, {1, 2.5, 3}}};
    hw_command ropes[2], meshes[2];
    for (int i = 0; i < 2; i++) {
        ropes[i] = hw_command_default(HW_COMMAND_CREATE_ROPE);
        ropes[i].as.create_rope = (hw_rope_def){
            .name = "r", .links = 9, .drag = 0.25 * i, .via = &via[i], .via_count = 1};
        meshes[i] = hw_command_default(HW_COMMAND_CREATE_COLLIDER);
        meshes[i].as.create_collider =
            (hw_collider_def){.vertices = vertices[i], .vertex_count = 2};
    }
    char text[192];
    hw_command_text(&ropes[0], &ropes[1], text, sizeof text);
    CHECK(strcmp(text, "create_rope: name \"r\", drag 0, via[0].distance 1") == 0);
    hw_command_text(&ropes[1], &ropes[0], text, sizeof text);
    CHECK_CONTAINS(text, "drag 0.25, via[0].distance 1.0000000000000002");
    hw_command_text(&meshes[1], &meshes[0], text, sizeof text);
    CHECK_CONTAINS(text, "create_collider: vertices (2) with 2.5 in item 1");
    hw_command_text(&ropes[0], &meshes[0], text, sizeof text);
    CHECK_CONTAINS(text, "links 9, via (1)");
}

TEST(compare, recording_and_playing_refuse_a_def_that_did_not_start_as_the_default) {
    test_tape tape = tape_record((test_take){HW_NUMBERS_FLOAT, .last_tick = 1});
    hw_replay_def good = tape_replay_def(&tape), bare = {.source = good.source};
    hw_comparison result;
    hw_difference difference;
    hw_error error;
    CHECK(hw_compare(&good, &bare, &result, &difference, &error) == HW_INVALID);
    CHECK_CONTAINS(error.message, "hw_replay_default()");
    hw_replay *replay = NULL;
    CHECK(hw_replay_open(NULL, &replay, NULL) == HW_INVALID);

    hw_world *world = take_world(HW_NUMBERS_FLOAT);
    hw_recorder *recorder = NULL;
    hw_recorder_def def = {.sink = tape_sink(&tape)};
    CHECK(hw_recorder_create(world, &def, &recorder, &error) == HW_INVALID);
    CHECK_CONTAINS(error.message, "hw_recorder_default()");
    hw_world_destroy(world);
    tape_free(&tape);
}
