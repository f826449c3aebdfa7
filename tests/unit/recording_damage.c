/* Recordings that are cut off, damaged, forged or of another kind. */
#include "replay/chunk.h"
#include "tests/support/process.h"
#include "tests/support/tape.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

/* Chunks 0 to 5 hold ten ticks each, the even ones start at checkpoints, and 6 is the end. */
enum { LAST_TICK = 59, END_CHUNK = 6 };

static uint32_t chunk_at(const test_tape *tape, size_t offset) {
    uint32_t number = 0;
    while (tape_chunk_offset(tape, number + 1) <= offset) number++;
    return number;
}

/* Every byte near a chunk's edges, and a sample of the rest. */
static bool is_worth_trying(const test_tape *tape, size_t offset) {
    uint32_t chunk = chunk_at(tape, offset);
    return offset % 23 == 0 || offset <= tape_chunk_offset(tape, chunk) + HW_CHUNK_HEAD_SIZE ||
           offset + 1 == tape_chunk_offset(tape, chunk + 1);
}

TEST_BOTH(recording_damage, cut_off_plays_to_its_last_whole_chunk) {
    uint64_t hashes[LAST_TICK + 1];
    test_tape tape = tape_record((test_take){numbers, LAST_TICK, .hashes = hashes});
    for (size_t size = 0; size < tape.size; size++) {
        if (!is_worth_trying(&tape, size)) continue;
        tape_outcome outcome = tape_play(&(test_tape){tape.bytes, size}, hashes);
        uint32_t whole_chunks = chunk_at(&tape, size);
        if (whole_chunks == 0) {
            CHECK(outcome.status == HW_DAMAGED);
            CHECK_CONTAINS(outcome.error.message, size == 0 ? "empty" : "cut off");
            continue;
        }
        CHECK(outcome.status == HW_NOT_FOUND && outcome.info.cut_off);
        CHECK(outcome.info.ticks_verified == (uint64_t)whole_chunks * TAPE_CHUNK_TICKS);
        CHECK(outcome.info.damaged_chunks == 0 && outcome.info.desyncs == 0);
        CHECK_CONTAINS(outcome.notices, "cut off");
    }
    tape_free(&tape);
}

TEST(recording_damage, bytes_after_the_end_marker_are_named_and_are_no_cut) {
    test_tape tape = tape_record((test_take){HW_NUMBERS_FLOAT, .last_tick = LAST_TICK});
    uint8_t *longer = calloc(tape.size + 2 * (size_t)HW_CHUNK_HEAD_SIZE, 1);
    REQUIRE(longer != NULL);
    memcpy(longer, tape.bytes, tape.size);
    for (size_t stray = 1; stray <= 2 * (size_t)HW_CHUNK_HEAD_SIZE; stray += HW_CHUNK_HEAD_SIZE) {
        tape_outcome outcome = tape_play(&(test_tape){longer, tape.size + stray}, NULL);
        CHECK(!outcome.info.cut_off && outcome.info.damaged_chunks == 1);
        CHECK(outcome.info.ticks_verified == LAST_TICK + 1);
        CHECK_CONTAINS(outcome.notices, "after its end marker");
    }
    free(longer);
    tape_free(&tape);
}

static void check_only_lost(const tape_outcome *outcome, uint32_t chunk) {
    uint64_t first_lost = (uint64_t)chunk * TAPE_CHUNK_TICKS;
    uint64_t next_checkpoint = (first_lost / TAPE_KEY_TICKS + 1) * TAPE_KEY_TICKS;
    CHECK(outcome->status == HW_NOT_FOUND && outcome->info.desyncs == 0);
    CHECK(outcome->info.damaged_chunks == 1);
    CHECK_CONTAINS(outcome->notices, "damaged");
    for (uint64_t tick = 0; tick <= LAST_TICK; tick++)
        CHECK(outcome->played[tick] == (tick < first_lost || tick >= next_checkpoint));
}

TEST_BOTH(recording_damage, a_flipped_bit_costs_only_the_ticks_up_to_the_next_checkpoint) {
    uint64_t hashes[LAST_TICK + 1];
    test_tape tape = tape_record((test_take){numbers, LAST_TICK, .hashes = hashes});
    for (size_t offset = 0; offset < tape.size; offset++) {
        if (!is_worth_trying(&tape, offset)) continue;
        uint32_t chunk = chunk_at(&tape, offset);
        tape.bytes[offset] ^= (uint8_t)(1 << offset % 8);
        tape_outcome outcome = tape_play(&tape, hashes);
        tape.bytes[offset] ^= (uint8_t)(1 << offset % 8);
        if (offset < HW_PREAMBLE_SIZE) {
            CHECK(outcome.status != HW_NOT_FOUND && outcome.error.message[0] != '\0');
        } else {
            check_only_lost(&outcome, chunk);
        }
    }
    tape_free(&tape);
}

TEST_BOTH(recording_damage, names_the_chunk_and_where_play_resumes) {
    test_tape tape = tape_record((test_take){numbers, .last_tick = LAST_TICK});
    tape.bytes[tape_chunk_offset(&tape, 2) + HW_CHUNK_HEAD_SIZE + 9] ^= 1;
    tape_outcome outcome = tape_play(&tape, NULL);
    CHECK_CONTAINS(outcome.notices, "chunk 2 (byte ");
    CHECK_CONTAINS(outcome.notices, "ticks 20 to 29");
    CHECK_CONTAINS(outcome.notices, "resumes at the checkpoint of tick 40");
    tape_free(&tape);
}

static test_tape without(const test_tape *tape, size_t start, size_t end) {
    test_tape rest = {0};
    hw_sink sink = tape_sink(&rest);
    REQUIRE(sink.write(&rest, tape->bytes, start) &&
            sink.write(&rest, tape->bytes + end, tape->size - end));
    return rest;
}

TEST_BOTH(recording_damage, lost_chunks_and_lost_bytes_are_noticed) {
    uint64_t hashes[LAST_TICK + 1];
    test_tape tape = tape_record((test_take){numbers, LAST_TICK, .hashes = hashes});
    for (uint32_t chunk = 0; chunk < END_CHUNK; chunk++) {
        test_tape rest =
            without(&tape, tape_chunk_offset(&tape, chunk), tape_chunk_offset(&tape, chunk + 1));
        tape_outcome outcome = tape_play(&rest, hashes);
        check_only_lost(&outcome, chunk);
        tape_free(&rest);
    }
    size_t middle = tape_chunk_offset(&tape, 2) + HW_CHUNK_HEAD_SIZE + 10;
    test_tape rest = without(&tape, middle, middle + 50);
    tape_outcome outcome = tape_play(&rest, hashes);
    CHECK(outcome.info.damaged_chunks > 0 && outcome.info.ticks_verified == 40);
    tape_free(&rest);
    tape_free(&tape);
}

TEST(recording_damage, time_never_runs_backwards) {
    test_tape tape = tape_record((test_take){HW_NUMBERS_FLOAT, .last_tick = LAST_TICK});
    test_tape twice = without(&tape, tape.size, 0);
    tape_outcome outcome = tape_play(&twice, NULL);
    CHECK(outcome.info.ticks_played == LAST_TICK + 1 && outcome.info.damaged_chunks > 0);
    tape_free(&twice);
    tape_free(&tape);
}

TEST(recording_damage, a_newer_format_and_another_kind_are_refused) {
    test_tape tape = tape_record((test_take){HW_NUMBERS_FLOAT, .last_tick = 1});
    hw_preamble_encode(HW_RECORDING_FORMAT + 1, tape.bytes);
    tape_outcome outcome = tape_play(&tape, NULL);
    CHECK(outcome.status == HW_UNSUPPORTED);
    CHECK_CONTAINS(outcome.error.message, "needs a newer Hawser");
    memcpy(tape.bytes, "ropes:", 6);
    outcome = tape_play(&tape, NULL);
    CHECK(outcome.status == HW_INVALID);
    CHECK_CONTAINS(outcome.error.message, "not a Hawser recording");
    tape_free(&tape);
}

typedef struct forger {
    uint64_t random;
    int part;
    uint8_t bytes[16384];
} forger;

static uint32_t next_random(forger *self) {
    self->random = self->random * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(self->random >> 33);
}

static void forge_part(hw_frame *frame, void *user) {
    forger *self = user;
    hw_slice *parts[] = {&frame->header, &frame->origin,   &frame->early_commands, &frame->state,
                         &frame->ropes,  &frame->snapshot, &frame->events};
    hw_slice *part = parts[self->part];
    if (part->size == 0 || next_random(self) % 2 == 0) return;
    REQUIRE(part->size <= sizeof self->bytes);
    memcpy(self->bytes, part->bytes, part->size);
    self->bytes[next_random(self) % part->size] = (uint8_t)next_random(self);
    part->bytes = self->bytes;
    uint32_t fate = next_random(self) % 8;
    if (fate == 0) part->size = next_random(self) % part->size;
    if (fate == 1) *part = (hw_slice){0};
}

/* Good checksums around wrong contents. The sanitizers judge what the checks here cannot. */
TEST_BOTH(recording_damage, forged_frames_are_survived) {
    test_tape tapes[2] = {tape_record((test_take){numbers, .last_tick = LAST_TICK})};
    tapes[1] = tape_of_next_simulation_version(&tapes[0]);
    uint64_t complaints = 0;
    for (int round = 0; round < 280; round++) {
        forger self = {.random = (uint64_t)round, .part = round % 7};
        const test_tape *tape = &tapes[round % 2];
        test_tape forged = tape_edit(tape, forge_part, &self);
        tape_outcome outcome = tape_play(&forged, NULL);
        CHECK(outcome.status == HW_NOT_FOUND || outcome.status == HW_DAMAGED);
        complaints += outcome.info.damaged_chunks + outcome.info.desyncs > 0;

        hw_replay_def first = tape_replay_def(tape), second = tape_replay_def(&forged);
        hw_comparison result;
        hw_difference difference;
        hw_status status = hw_compare(&first, &second, &result, &difference, NULL);
        CHECK(status == HW_OK || status == HW_DAMAGED);
        tape_free(&forged);
    }
    CHECK(complaints > 70);
    tape_free(&tapes[0]);
    tape_free(&tapes[1]);
}

static bool refuse_read(void *user, uint64_t offset, uint8_t *bytes, size_t size) {
    const test_tape *tape = user;
    memcpy(bytes, tape->bytes + offset, size);
    return offset < tape->size / 2;
}

TEST(recording_damage, a_source_that_fails_is_no_verdict) {
    test_tape tape = tape_record((test_take){HW_NUMBERS_FLOAT, .last_tick = LAST_TICK});
    hw_replay_def def = tape_replay_def(&tape);
    def.source.read = refuse_read;
    hw_replay *replay = NULL;
    hw_status status = hw_replay_open(&def, &replay, NULL);
    while (status == HW_OK) status = hw_replay_next(replay, NULL);
    CHECK(status == HW_IO && !hw_replay_describe(replay).cut_off);
    hw_replay_close(replay);
    tape_free(&tape);
}
