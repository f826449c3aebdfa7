/* What recording costs the tick's thread, and whether a longer recording takes more memory to play.
 */
#include "cmd/bench.h"

#include "base/error.h"
#include "cmd/cmd.h"
#include "host/recording_thread.h"
#include "replay/slice.h"

#include <string.h>

/* Eight seconds, so that the mean holds its share of checkpoints. The two worlds take turns, and so
 * meet the same noise. */
enum { TURNS = 20, TICKS_A_TURN = 24 };

enum { REPLAYED_ROPES = 50, SHORT_TICKS = 300, LONG_TICKS = 10 * SHORT_TICKS };

static bool count_bytes(void *total, const uint8_t *bytes, size_t size) {
    (void)bytes;
    *(size_t *)total += size;
    return true;
}

static hw_status take_turn(hw_world *world, hw_recording_thread *recording, double *seconds,
                           hw_error *error) {
    double start = bench_seconds();
    for (int tick = 0; tick < TICKS_A_TURN; tick++) {
        bool was_dropped = false;
        hw_world_step(world);
        if (recording != NULL) HW_TRY(hw_recording_thread_tick(recording, &was_dropped, error));
    }
    *seconds += bench_seconds() - start;
    return HW_OK;
}

static hw_status time_ticks(bench_run *run, hw_world *plain, hw_world *recorded, hw_error *error) {
    size_t bytes = 0;
    hw_recorder_def def = hw_recorder_default();
    def.sink = (hw_sink){count_bytes, &bytes};
    hw_recording_thread *recording = NULL;
    HW_TRY(hw_recording_thread_start(recorded, &def, HW_WHEN_FULL_WAIT, &recording, error));
    double plain_seconds = 0, recorded_seconds = 0;
    hw_status status = HW_OK;
    for (int turn = 0; status == HW_OK && turn < TURNS; turn++) {
        (void)take_turn(plain, NULL, &plain_seconds, error);
        status = take_turn(recorded, recording, &recorded_seconds, error);
    }
    HW_TRY(hw_recording_thread_finish(recording, error));
    HW_TRY(status);

    double seconds = TURNS * TICKS_A_TURN / hw_world_default().tick_rate;
    double particles = (double)run->ropes * BENCH_HANG_PARTICLES;
    bench_report(run, (bench_result){"recording.tick", recorded_seconds / plain_seconds,
                                     "times a plain tick", BENCH_AT_MOST, 2});
    bench_report(run, (bench_result){"recording.size", (double)bytes / particles / seconds,
                                     "bytes a particle a second", BENCH_NO_GOAL, 0});
    return HW_OK;
}

static bool keep_bytes(void *user, const uint8_t *bytes, size_t size) {
    hw_byte_buffer *buffer = user;
    if (!hw_byte_buffer_make_room(buffer, size)) return false;
    memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += (uint32_t)size;
    return true;
}

static bool give_bytes(void *user, uint64_t offset, uint8_t *bytes, size_t size) {
    memcpy(bytes, ((const hw_byte_buffer *)user)->bytes + offset, size);
    return true;
}

static hw_status record(int ticks, hw_byte_buffer *buffer, hw_error *error) {
    hw_world *world = bench_hang_world(hw_world_default(), REPLAYED_ROPES);
    if (world == NULL) return hw_fail(error, HW_NO_MEMORY, NULL, "there is no world to record");
    hw_recorder_def def = hw_recorder_default();
    def.sink = (hw_sink){keep_bytes, buffer};
    hw_recorder *recorder = NULL;
    hw_status status = hw_recorder_create(world, &def, &recorder, error);
    for (int tick = 0; status == HW_OK && tick < ticks; tick++) {
        hw_world_step(world);
        status = hw_recorder_record(recorder, error);
    }
    if (status == HW_OK) status = hw_recorder_finish(recorder, error);
    hw_recorder_destroy(recorder);
    hw_world_destroy(world);
    return status;
}

static hw_status play(hw_byte_buffer *buffer, int ticks, bench_memory *memory, hw_error *error) {
    hw_replay_def def = hw_replay_default();
    def.source = (hw_source){give_bytes, buffer, buffer->size};
    def.allocator = bench_allocator(memory);
    hw_replay *replay = NULL;
    hw_status status = hw_replay_open(&def, &replay, error);
    while (status == HW_OK) status = hw_replay_next(replay, error);
    if (status == HW_NOT_FOUND)
        status = hw_replay_describe(replay).ticks_verified == (uint64_t)ticks
                     ? HW_OK
                     : hw_fail(error, HW_DAMAGED, NULL, "the recording does not verify");
    hw_replay_close(replay);
    return status;
}

static hw_status weigh_replays(bench_run *run, hw_error *error) {
    const int ticks[2] = {SHORT_TICKS, LONG_TICKS};
    bench_memory memory[2] = {{0}, {0}};
    for (int i = 0; i < 2; i++) {
        hw_byte_buffer buffer = {0};
        hw_status status = record(ticks[i], &buffer, error);
        if (status == HW_OK) status = play(&buffer, ticks[i], &memory[i], error);
        hw_byte_buffer_free(&buffer);
        HW_TRY(status);
    }
    /* The peak follows the largest chunk, and chunks differ a little with the motion. */
    bench_report(run, (bench_result){"replay.memory.ten_times_as_long",
                                     (double)memory[1].peak_bytes / (double)memory[0].peak_bytes,
                                     "times the peak", BENCH_AT_MOST, 1.1});
    return HW_OK;
}

bool bench_recording(bench_run *run) {
    hw_world *plain = bench_hang_world(hw_world_default(), run->ropes);
    hw_world *recorded = plain ? bench_hang_world(hw_world_default(), run->ropes) : NULL;
    hw_error error;
    bool is_done = recorded != NULL && time_ticks(run, plain, recorded, &error) == HW_OK &&
                   weigh_replays(run, &error) == HW_OK;
    if (recorded != NULL && !is_done) cmd_fail("%s", error.message);
    hw_world_destroy(recorded);
    hw_world_destroy(plain);
    return is_done;
}
