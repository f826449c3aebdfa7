#include "tape.h"

#include "host/whole_file.h"
#include "recording.pb.h"
#include "replay/chunk_reader.h"
#include "replay/chunk_writer.h"
#include "tamper.h"
#include "test.h"

#include <pb_decode.h>
#include <pb_encode.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool append(void *user, const uint8_t *bytes, size_t size) {
    test_tape *tape = user;
    uint8_t *grown = realloc(tape->bytes, tape->size + size);
    if (grown == NULL) return false;
    memcpy(grown + tape->size, bytes, size);
    *tape = (test_tape){grown, tape->size + size};
    return true;
}

static bool read_part(void *user, uint64_t offset, uint8_t *bytes, size_t size) {
    const test_tape *tape = user;
    REQUIRE(offset <= tape->size && size <= tape->size - offset);
    memcpy(bytes, tape->bytes + offset, size);
    return true;
}

hw_sink tape_sink(test_tape *tape) {
    return (hw_sink){.write = append, .user = tape};
}

hw_replay_def tape_replay_def(const test_tape *tape) {
    hw_replay_def def = hw_replay_default();
    def.source = (hw_source){.read = read_part, .user = (void *)tape, .size = tape->size};
    return def;
}

void tape_free(test_tape *tape) {
    free(tape->bytes);
    *tape = (test_tape){0};
}

test_tape tape_read(const char *path) {
    char *bytes = NULL;
    size_t size = 0;
    REQUIRE(hw_read_whole_file(path, 1 << 28, &bytes, &size, NULL) == HW_OK);
    return (test_tape){(uint8_t *)bytes, size};
}

test_tape tape_of_state(const hw_world *world) {
    size_t size = hw_world_save(world, NULL, 0);
    test_tape tape = {malloc(size), size};
    REQUIRE(tape.bytes != NULL && hw_world_save(world, tape.bytes, size) == size);
    return tape;
}

hw_world *take_world(hw_numbers numbers) {
    hw_world_def def = hw_world_default();
    def.numbers = numbers;
    hw_world *world = NULL;
    REQUIRE(hw_world_create(&def, &world, NULL) == HW_OK);
    return world;
}

static void add_rope(hw_world *world, const char *name, uint32_t links, hw_end end) {
    hw_rope_def def = hw_rope_default();
    def.name = name;
    def.links = links;
    def.length = 2;
    def.start = hw_end_pin((hw_vec3){0, 3, 0});
    def.end = end;
    hw_rope_id rope;
    REQUIRE(hw_rope_create(world, &def, &rope) == HW_OK);
}

static hw_rope_id rope_named(const hw_world *world, const char *name) {
    hw_rope_id rope = {0};
    REQUIRE(hw_rope_find(world, name, &rope));
    return rope;
}

void take_build(hw_world *world) {
    add_rope(world, "swing", 8, hw_end_load((hw_vec3){2, 3, 0}, 1));
    add_rope(world, "span", 5, hw_end_pin((hw_vec3){1, 3, 1}));
}

void take_step(hw_world *world) {
    uint64_t tick = hw_world_tick(world);
    if (tick == TAPE_MOVE_TICK)
        CHECK(hw_pin_move(world, rope_named(world, "swing"), HW_PLACE_START, (hw_vec3){0, 3, 0.5},
                          0.5) == HW_OK);
    if (tick == TAPE_CREATE_TICK) add_rope(world, "extra", 3, hw_end_free((hw_vec3){0, 3, 2}));
    if (tick == TAPE_REMOVE_TICK) CHECK(hw_rope_remove(world, rope_named(world, "extra")) == HW_OK);
    hw_world_step(world);
}

hw_recorder_def take_recorder_def(test_tape *tape) {
    hw_recorder_def def = hw_recorder_default();
    def.name = "take";
    def.chunk_seconds = TAPE_CHUNK_TICKS / 60.0;
    def.checkpoint_seconds = TAPE_KEY_TICKS / 60.0;
    def.sink = tape_sink(tape);
    return def;
}

test_tape tape_record(test_take take) {
    test_tape tape = {0};
    hw_recorder_def def = take_recorder_def(&tape);
    def.every_state = take.every_state;
    hw_world *world = take_world(take.numbers);
    hw_recorder *recorder = NULL;
    for (uint64_t tick = 0; tick <= take.last_tick; tick++) {
        if (tick > 0) take_step(world);
        if (tick == take.first_recorded_tick)
            REQUIRE(hw_recorder_create(world, &def, &recorder, NULL) == HW_OK);
        if (tick == 0) take_build(world);
        if (tick > 0 && tick == take.flip_tick)
            flip_position_bit(world, rope_named(world, "swing"), 3);
        if (recorder != NULL) REQUIRE(hw_recorder_record(recorder, NULL) == HW_OK);
        if (take.hashes != NULL) take.hashes[tick] = hw_world_hash(world);
        if (tick > 0 && tick == take.wind_tick)
            CHECK(hw_wind_set(world, (hw_wind){.velocity = {3, 0, 0}}) == HW_OK);
    }
    REQUIRE(hw_recorder_finish(recorder, NULL) == HW_OK);
    hw_recorder_destroy(recorder);
    hw_world_destroy(world);
    return tape;
}

static void keep_notice(void *user, hw_notice kind, const char *message) {
    tape_outcome *outcome = user;
    size_t used = strlen(outcome->notices);
    (void)kind;
    (void)snprintf(outcome->notices + used, sizeof outcome->notices - used, "%s\n", message);
}

tape_outcome tape_play(const test_tape *tape, const uint64_t *hashes) {
    tape_outcome outcome = {0};
    hw_replay_def def = tape_replay_def(tape);
    def.notice = keep_notice;
    def.user = &outcome;
    hw_replay *replay = NULL;
    outcome.status = hw_replay_open(&def, &replay, &outcome.error);
    if (outcome.status != HW_OK) return outcome;
    while ((outcome.status = hw_replay_next(replay, &outcome.error)) == HW_OK) {
        uint64_t tick = hw_replay_describe(replay).tick;
        REQUIRE(tick < TAPE_MAX_TICKS);
        outcome.played[tick] = true;
        const hw_world *world = hw_replay_world(replay);
        if (hashes != NULL) CHECK(world != NULL && hw_world_hash(world) == hashes[tick]);
    }
    outcome.info = hw_replay_describe(replay);
    hw_replay_close(replay);
    return outcome;
}

test_tape tape_edit(const test_tape *tape, void (*edit)(hw_frame *frame, void *user), void *user) {
    test_tape copy = {0};
    hw_chunk_reader reader;
    hw_chunk_writer writer;
    hw_chunk chunk;
    REQUIRE(hw_chunk_reader_open(&reader, tape_replay_def(tape).source, NULL, NULL) == HW_OK);
    hw_chunk_writer_init(&writer, tape_sink(&copy), NULL);
    while (hw_chunk_reader_next(&reader, &chunk, NULL) == HW_OK &&
           chunk.condition == HW_CHUNK_WHOLE) {
        for (hw_frame frame; hw_frame_take(&chunk.frames, &frame);) {
            edit(&frame, user);
            bool is_end = chunk.head.kind == HW_CHUNK_END;
            REQUIRE((is_end ? hw_chunk_writer_end : hw_chunk_writer_add)(&writer, &frame, NULL) ==
                    HW_OK);
        }
        REQUIRE(hw_chunk_writer_flush(&writer, NULL) == HW_OK);
    }
    hw_chunk_writer_free(&writer);
    hw_chunk_reader_free(&reader);
    return copy;
}

/* Other arithmetic gives other hashes, and checkpoints that this release may not read. */
static void move_to_next_version(hw_frame *frame, void *header_bytes) {
    frame->hash = ~frame->hash;
    if (frame->state.bytes != NULL) frame->state = (hw_slice){(const uint8_t *)"unknown", 7};
    if (frame->header.bytes == NULL) return;
    hawser_RecordingHeader header = hawser_RecordingHeader_init_zero;
    pb_istream_t in = pb_istream_from_buffer(frame->header.bytes, frame->header.size);
    REQUIRE(pb_decode(&in, hawser_RecordingHeader_fields, &header));
    header.simulation_version = hw_simulation_version() + 1;
    pb_ostream_t out = pb_ostream_from_buffer(header_bytes, hawser_RecordingHeader_size);
    REQUIRE(pb_encode(&out, hawser_RecordingHeader_fields, &header));
    frame->header = (hw_slice){header_bytes, out.bytes_written};
}

test_tape tape_of_next_simulation_version(const test_tape *tape) {
    uint8_t header_bytes[hawser_RecordingHeader_size];
    return tape_edit(tape, move_to_next_version, header_bytes);
}

size_t tape_chunk_offset(const test_tape *tape, uint32_t number) {
    size_t offset = HW_PREAMBLE_SIZE;
    for (uint32_t i = 0; i < number; i++) {
        hw_chunk_head head = {0};
        REQUIRE(offset + HW_CHUNK_HEAD_SIZE <= tape->size &&
                hw_chunk_head_decode(tape->bytes + offset, &head));
        offset += HW_CHUNK_HEAD_SIZE + head.stored_size;
    }
    return offset;
}
