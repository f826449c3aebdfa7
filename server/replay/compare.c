/* Finding where two recordings part: first from hashes and commands, then down to the field. */
#include "base/error.h"
#include "base/memory.h"
#include "replay/command_text.h"
#include "replay/compare_side.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct comparer {
    hw_compare_side sides[2];
    hw_comparison result;
    hw_difference difference;
    bool versions_disagree; /* hashes differed, where that means nothing */
} comparer;

static bool either_has_ended(const comparer *both) {
    return both->sides[0].has_ended || both->sides[1].has_ended;
}

/* Moves whichever side is behind until both are at one tick, or one has ended. */
static hw_status line_up(comparer *both, hw_error *error) {
    hw_compare_side *sides = both->sides;
    while (!either_has_ended(both) && sides[0].info.tick != sides[1].info.tick)
        HW_TRY(hw_compare_side_next(&sides[sides[1].info.tick < sides[0].info.tick], error));
    return HW_OK;
}

static hw_status next_shared_tick(comparer *both, hw_error *error) {
    HW_TRY(hw_compare_side_next(&both->sides[0], error));
    HW_TRY(hw_compare_side_next(&both->sides[1], error));
    return line_up(both, error);
}

static hw_slice take_command(hw_frame *frame) {
    hw_slice command = {0};
    if (!hw_list_take(&frame->early_commands, &command))
        (void)hw_list_take(&frame->late_commands, &command);
    return command;
}

static void describe_commands(comparer *both, const hw_slice encoded[2]) {
    const hw_allocator *allocator = &both->sides[0].replay->frames.def.allocator;
    hw_comparison *result = &both->result;
    hw_command *commands[2] = {NULL, NULL};
    for (int i = 0; i < 2; i++) {
        (void)snprintf(result->command[i], sizeof result->command[i], "%s",
                       encoded[i].bytes == NULL ? "nothing" : "a command that is not known here");
        if (encoded[i].bytes != NULL)
            (void)hw_command_decode(encoded[i].bytes, encoded[i].size, allocator, &commands[i],
                                    NULL);
    }
    for (int i = 0; i < 2; i++) {
        if (commands[i] == NULL) continue;
        hw_command_text(commands[i], commands[1 - i], result->command[i],
                        sizeof result->command[i]);
        if (commands[i]->tick < result->command_tick) result->command_tick = commands[i]->tick;
    }
    for (int i = 0; i < 2; i++) hw_command_free(commands[i], allocator);
}

static void compare_commands(comparer *both) {
    hw_frame frames[2] = {both->sides[0].frame, both->sides[1].frame};
    hw_slice commands[2];
    do {
        for (int i = 0; i < 2; i++) commands[i] = take_command(&frames[i]);
        if (commands[0].bytes == NULL && commands[1].bytes == NULL) return;
    } while (hw_slice_equal(commands[0], commands[1]));

    hw_comparison *result = &both->result;
    result->parting = HW_PARTING_COMMANDS;
    result->command_tick = frames[0].tick;
    describe_commands(both, commands);
}

/* Whether both sides hold all that led to this tick from a state that was compared. */
static bool shares_history(const comparer *both) {
    const hw_compare_side *first = &both->sides[0], *second = &both->sides[1];
    if (first->frame.origin.bytes != NULL)
        return hw_slice_equal(first->frame.origin, second->frame.origin);
    return first->follows && second->follows;
}

static void compare_tick(comparer *both) {
    const hw_compare_side *sides = both->sides;
    hw_comparison *result = &both->result;
    result->ticks_compared++;
    bool has_history = shares_history(both);
    if (has_history && result->parting == HW_PARTING_NONE) compare_commands(both);
    if (sides[0].frame.hash == sides[1].frame.hash) return;

    bool is_same_type = sides[0].info.numbers == sides[1].info.numbers;
    if (is_same_type && sides[0].info.simulation_version != sides[1].info.simulation_version) {
        both->versions_disagree = true;
        return;
    }
    result->states_differ = true;
    result->tick = sides[0].frame.tick;
    for (int i = 0; i < 2; i++) result->hash[i] = sides[i].frame.hash;
    if (result->parting == HW_PARTING_NONE)
        result->parting = has_history ? HW_PARTING_ARITHMETIC : HW_PARTING_EARLIER;
    if (!is_same_type) result->parting = HW_PARTING_NUMBERS;
}

static hw_status compare_hashes(comparer *both, hw_error *error) {
    hw_comparison *result = &both->result;
    while (!result->states_differ) {
        HW_TRY(next_shared_tick(both, error));
        if (either_has_ended(both)) break;
        compare_tick(both);
    }
    if (result->parting == HW_PARTING_NONE && both->versions_disagree)
        result->parting = HW_PARTING_VERSIONS;
    for (int i = 0; i < 2; i++) {
        hw_compare_side *side = &both->sides[i];
        while (!result->states_differ && !side->has_ended)
            HW_TRY(hw_compare_side_next(side, error));
        result->simulation_version[i] = side->info.simulation_version;
        result->numbers[i] = side->info.numbers;
        result->first_tick[i] = side->info.first_tick;
        result->last_tick[i] = side->info.tick;
        result->damaged_chunks[i] = side->info.damaged_chunks;
    }
    return HW_OK;
}

static bool try_states(comparer *both) {
    hw_compare_side *sides = both->sides;
    if (sides[0].info.tick != sides[1].info.tick) return false;
    const hw_world *first = hw_compare_side_state(&sides[0]);
    const hw_world *second = hw_compare_side_state(&sides[1]);
    if (first == NULL || second == NULL || !hw_world_diff(first, second, &both->difference))
        return false;
    both->result.has_difference = true;
    both->result.difference_tick = sides[0].info.tick;
    return true;
}

/* The sides take turns, so that one is still at the other's last tick when that one ends. */
static hw_status find_field(comparer *both, hw_error *error) {
    hw_compare_side *sides = both->sides;
    for (int i = 0; i < 2; i++) {
        HW_TRY(hw_compare_side_simulate(&sides[i], both->result.tick, error));
        while (!sides[i].has_ended && sides[i].info.tick < both->result.tick)
            HW_TRY(hw_compare_side_next(&sides[i], error));
        both->result.reproduced[i] = sides[i].replay != NULL && sides[i].replay->was_stepped;
    }
    while (!try_states(both)) {
        int behind = sides[1].info.tick < sides[0].info.tick;
        if (sides[0].info.tick == sides[1].info.tick)
            behind = sides[0].has_ended ||
                     (!sides[1].has_ended && hw_compare_side_state(&sides[0]) != NULL);
        if (sides[behind].has_ended) break;
        HW_TRY(hw_compare_side_next(&sides[behind], error));
    }
    return HW_OK;
}

/* Two checkpoints are compared whatever their ticks, for the tick is a field like any other. */
static void compare_checkpoints(comparer *both) {
    hw_comparison *result = &both->result;
    const hw_compare_side *sides = both->sides;
    result->parting = HW_PARTING_EARLIER;
    result->states_differ = true;
    result->tick = result->difference_tick = sides[0].info.tick;
    for (int i = 0; i < 2; i++) result->hash[i] = sides[i].info.hash;
    result->has_difference = hw_world_diff(sides[0].restored, sides[1].restored, &both->difference);
}

static hw_status compare(comparer *both, const hw_replay_def *first, const hw_replay_def *second,
                         hw_error *error) {
    const hw_comparison *result = &both->result;
    HW_TRY(hw_compare_side_open(&both->sides[0], first, "first", error));
    HW_TRY(hw_compare_side_open(&both->sides[1], second, "second", error));
    HW_TRY(compare_hashes(both, error));
    if (result->ticks_compared > 0) return result->states_differ ? find_field(both, error) : HW_OK;
    if (both->sides[0].replay != NULL || both->sides[1].replay != NULL)
        return hw_fail(error, HW_NOT_FOUND, NULL,
                       "they have no tick in common: the first holds ticks %" PRIu64 " to %" PRIu64
                       ", and the second %" PRIu64 " to %" PRIu64,
                       result->first_tick[0], result->last_tick[0], result->first_tick[1],
                       result->last_tick[1]);
    compare_checkpoints(both);
    return HW_OK;
}

hw_status hw_compare_sized(const hw_replay_def *first, const hw_replay_def *second,
                           hw_comparison *comparison, size_t comparison_size,
                           hw_difference *difference, size_t difference_size, hw_error *error) {
    comparer both = {0};
    hw_status status = compare(&both, first, second, error);
    hw_compare_side_close(&both.sides[0]);
    hw_compare_side_close(&both.sides[1]);
    memset(comparison, 0, comparison_size);
    memset(difference, 0, difference_size);
    hw_copy_sized(comparison, comparison_size, &both.result, sizeof both.result);
    hw_copy_sized(difference, difference_size, &both.difference, sizeof both.difference);
    return status;
}
