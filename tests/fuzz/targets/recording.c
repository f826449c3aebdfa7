/* Recordings: playing, seeking and comparing. The target compresses and seals the frames itself,
 * since a changed byte would otherwise only ever fail a checksum. */
#include "replay/chunk_reader.h"
#include "replay/replay.h"
#include "tests/fuzz/targets/worlds.h"

#include <stdlib.h>
#include <zstd.h>

/* Tags 1 to 3 are the frames of a chunk of that kind. The numbers go into the next chunk's head. */
enum { RAW = 4, FIRST_TICK = 5, LAST_TICK = 6, NUMBER = 7 };
enum { MOST_TICKS = 16 };

static bool write_tape(void *tape, const uint8_t *bytes, size_t size) {
    return size == 0 || hw_queue_push(tape, bytes, size);
}

static bool read_tape(void *user, uint64_t offset, uint8_t *bytes, size_t size) {
    const hw_queue *tape = user;
    FUZZ_ASSERT(offset <= tape->size && size <= tape->size - offset);
    memcpy(bytes, hw_queue_front(tape) + offset, size);
    return true;
}

static void seal(hw_queue *tape, hw_chunk_head *head, hw_reader frames) {
    size_t room = ZSTD_compressBound(frames.size);
    uint8_t *chunk = malloc(HW_CHUNK_HEAD_SIZE + room);
    FUZZ_ASSERT(chunk != NULL);
    uint8_t *stored = chunk + HW_CHUNK_HEAD_SIZE;
    head->plain_size = (uint32_t)frames.size;
    head->stored_size = (uint32_t)ZSTD_compress(stored, room, frames.bytes, frames.size, -5);
    head->checksum = hw_chunk_checksum((hw_slice){stored, head->stored_size});
    hw_chunk_head_encode(head, chunk);
    FUZZ_ASSERT(write_tape(tape, chunk, HW_CHUNK_HEAD_SIZE + head->stored_size));
    head->number++;
    free(chunk);
}

static hw_queue tape_of(hw_reader input) {
    hw_queue tape = {0};
    uint8_t preamble[HW_PREAMBLE_SIZE];
    hw_preamble_encode(HW_RECORDING_FORMAT, preamble);
    FUZZ_ASSERT(write_tape(&tape, preamble, sizeof preamble));
    hw_chunk_head head = {0};
    for (hw_wire_field field; hw_read_field(&input, &field);) {
        if (field.tag == FIRST_TICK) head.first_tick = field.value;
        if (field.tag == LAST_TICK) head.last_tick = field.value;
        if (field.tag == NUMBER) head.number = (uint32_t)field.value;
        if (field.tag == RAW)
            FUZZ_ASSERT(write_tape(&tape, field.content.bytes, field.content.size));
        if (field.tag > HW_CHUNK_END) continue;
        head.kind = (hw_chunk_kind)field.tag;
        seal(&tape, &head, field.content);
    }
    return tape;
}

static void check_notice(void *user, hw_notice kind, const char *message) {
    (void)user, (void)kind;
    fuzz_check_message(message);
}

static hw_replay_def def_of(const hw_queue *tape) {
    hw_replay_def def = hw_replay_default();
    def.simd = HW_SIMD_SCALAR;
    def.source = (hw_source){read_tape, (void *)tape, tape->size};
    def.allocator = fuzz_allocator();
    def.notice = check_notice;
    return def;
}

/* False if it had to stop early, at a world that is slow to step. */
static bool play(hw_replay *replay, int ticks) {
    for (; ticks > 0 && hw_replay_next(replay, NULL) == HW_OK; ticks--) {
        hw_view view = hw_view_of_replay(replay);
        fuzz_read_view(&view);
        if (!fuzz_is_quick(replay->world)) return false;
    }
    return ticks > 0;
}

static hw_queue record(const hw_scene *scene, hw_numbers numbers) {
    hw_queue tape = {0};
    hw_world *world = fuzz_empty_world(scene, numbers);
    hw_recorder_def def = hw_recorder_default();
    def.sink = (hw_sink){write_tape, &tape};
    def.chunk_seconds = 0.04;
    def.snapshot_rate = 25;
    hw_recorder *recorder = NULL;
    FUZZ_ASSERT(hw_scene_populate(scene, world, NULL) == HW_OK);
    FUZZ_ASSERT(hw_recorder_create(world, &def, &recorder, NULL) == HW_OK);
    for (int tick = 0; hw_recorder_record(recorder, NULL) == HW_OK && tick < FUZZ_TICKS; tick++)
        fuzz_play_tick(scene, world);
    FUZZ_ASSERT(hw_recorder_finish(recorder, NULL) == HW_OK);
    hw_recorder_destroy(recorder);
    hw_world_destroy(world);
    return tape;
}

static void compare_with_sound(const hw_replay_def *def) {
    static hw_queue sound;
    if (sound.size == 0) sound = record(fuzz_small_scene(FUZZ_PLAIN), HW_NUMBERS_FLOAT);
    hw_replay_def other = def_of(&sound);
    hw_comparison comparison;
    hw_difference difference;
    hw_error error;
    if (hw_compare(def, &other, &comparison, &difference, &error) != HW_OK)
        fuzz_check_message(error.message);
}

static bool run(const uint8_t *bytes, size_t size) {
    hw_queue tape = tape_of((hw_reader){bytes, size, false});
    hw_replay_def def = def_of(&tape);
    hw_replay *replay = NULL;
    bool is_whole = false;
    if (hw_replay_open(&def, &replay, NULL) == HW_OK && play(replay, MOST_TICKS)) {
        hw_replay_info info = hw_replay_describe(replay);
        is_whole = info.ticks_played > FUZZ_TICKS && info.damaged_chunks + info.desyncs == 0;
        if (hw_replay_seek(replay, info.tick, NULL) == HW_OK) (void)play(replay, 1);
        if (info.ticks_verified > 0) compare_with_sound(&def);
    }
    hw_replay_close(replay);
    hw_queue_free(&tape);
    return is_whole;
}

/* Copies a list, a frame or a header, at depth 0, 1 or 2, with only what plays from snapshots. */
static void add_unverifiable(hw_queue *out, hw_reader message, int depth) {
    enum { HEADER = 3, ORIGIN = 4, STATE = 7, SIMULATION_VERSION = 2 };
    const uint8_t *start = message.bytes;
    for (hw_wire_field field; hw_read_field(&message, &field); start = message.bytes) {
        hw_queue inner = {0};
        if (depth == 0 || (depth == 1 && field.tag == HEADER)) {
            add_unverifiable(&inner, field.content, depth + 1);
            fuzz_add_bytes(out, field.tag, hw_queue_front(&inner), inner.size);
        } else if (depth == 2 && field.tag == SIMULATION_VERSION) {
            fuzz_add_number(out, field.tag, field.value + 1);
        } else if (depth == 1 && field.tag >= ORIGIN && field.tag <= STATE) {
            fuzz_add_bytes(out, field.tag, NULL, 0);
        } else {
            FUZZ_ASSERT(write_tape(out, start, (size_t)(message.bytes - start)));
        }
        hw_queue_free(&inner);
    }
}

static void emit_tape(fuzz_emit *emit, const hw_queue *tape, bool is_verifiable) {
    hw_chunk_reader reader;
    hw_queue input = {0};
    FUZZ_ASSERT(hw_chunk_reader_open(&reader, def_of(tape).source, NULL, NULL) == HW_OK);
    for (hw_chunk chunk; hw_chunk_reader_next(&reader, &chunk, NULL) == HW_OK &&
                         chunk.condition == HW_CHUNK_WHOLE;) {
        hw_queue frames = {0};
        if (is_verifiable) FUZZ_ASSERT(write_tape(&frames, chunk.frames.bytes, chunk.frames.size));
        if (!is_verifiable)
            add_unverifiable(&frames, (hw_reader){chunk.frames.bytes, chunk.frames.size, false}, 0);
        fuzz_add_number(&input, FIRST_TICK, chunk.head.first_tick);
        fuzz_add_number(&input, LAST_TICK, chunk.head.last_tick);
        fuzz_add_bytes(&input, chunk.head.kind, hw_queue_front(&frames), frames.size);
        hw_queue_free(&frames);
    }
    hw_chunk_reader_free(&reader);
    fuzz_emit_and_free(emit, &input);
}

static void make_seeds(fuzz_emit *emit) {
    for (int which = 0; which < FUZZ_SCENE_COUNT; which++) {
        hw_queue tape = record(fuzz_small_scene(which), (hw_numbers)(which % 2));
        emit_tape(emit, &tape, false);
        if (which <= FUZZ_GROUND) emit_tape(emit, &tape, true);
        hw_queue_free(&tape);
    }
}

const fuzz_target fuzz_recording = {"recording", false, run, make_seeds};
