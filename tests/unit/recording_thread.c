/* The thread that writes a recording, against sinks that stall or fail. */
#include "host/recording_thread.h"
#include "tests/support/process.h"
#include "tests/support/tape.h"
#include "tests/support/test.h"

#include <pthread.h>
#include <string.h>
#include <unistd.h>

typedef struct slow_disk {
    test_tape tape;
    pthread_mutex_t gate; /* writes stall while the test holds it */
    size_t room;
} slow_disk;

static bool write_slowly(void *user, const uint8_t *bytes, size_t size) {
    slow_disk *disk = user;
    pthread_mutex_lock(&disk->gate);
    pthread_mutex_unlock(&disk->gate);
    size_t left = disk->room - disk->tape.size;
    if (left > 0) (void)tape_sink(&disk->tape).write(&disk->tape, bytes, size < left ? size : left);
    return size <= left;
}

static hw_recording_thread *start(hw_world *world, slow_disk *disk, hw_when_full when_full) {
    hw_recorder_def def = take_recorder_def(NULL);
    def.sink = (hw_sink){write_slowly, disk};
    hw_recording_thread *thread = NULL;
    REQUIRE(hw_recording_thread_start(world, &def, when_full, &thread, NULL) == HW_OK);
    take_build(world);
    return thread;
}

TEST_BOTH(recording_thread, writes_the_same_bytes_as_the_plain_recorder) {
    enum { LAST_TICK = HW_MAX_QUEUED_TICKS + 200 };
    slow_disk disk = {.gate = PTHREAD_MUTEX_INITIALIZER, .room = SIZE_MAX};
    hw_world *world = take_world(numbers);
    hw_recording_thread *thread = start(world, &disk, HW_WHEN_FULL_WAIT);
    for (int tick = 0; tick <= LAST_TICK; tick++) {
        if (tick > 0) take_step(world);
        bool was_dropped = true;
        CHECK(hw_recording_thread_tick(thread, &was_dropped, NULL) == HW_OK && !was_dropped);
    }
    CHECK(hw_recording_thread_finish(thread, NULL) == HW_OK);
    hw_world_destroy(world);

    test_tape plain = tape_record((test_take){numbers, .last_tick = LAST_TICK});
    CHECK(plain.size == disk.tape.size && memcmp(plain.bytes, disk.tape.bytes, plain.size) == 0);
    tape_free(&plain);
    tape_free(&disk.tape);
}

static bool tick_is_dropped(hw_recording_thread *thread, const hw_world *world, uint64_t *hashes) {
    bool was_dropped = false;
    CHECK(hw_recording_thread_tick(thread, &was_dropped, NULL) == HW_OK);
    hashes[hw_world_tick(world)] = hw_world_hash(world);
    return was_dropped;
}

TEST_BOTH(recording_thread, a_stalled_disk_costs_a_gap_and_holds_up_no_tick) {
    enum { STALLED_TICKS = HW_MAX_QUEUED_TICKS + 100 };
    uint64_t hashes[TAPE_MAX_TICKS];
    slow_disk disk = {.gate = PTHREAD_MUTEX_INITIALIZER, .room = SIZE_MAX};
    hw_world *world = take_world(numbers);
    pthread_mutex_lock(&disk.gate);
    hw_recording_thread *thread = start(world, &disk, HW_WHEN_FULL_DROP);
    uint64_t dropped = 0;
    for (int tick = 0; tick < STALLED_TICKS; tick++, take_step(world))
        dropped += tick_is_dropped(thread, world, hashes);
    pthread_mutex_unlock(&disk.gate);
    CHECK(dropped >= 100 - TAPE_CHUNK_TICKS);

    /* A dropped tick leaves no trace, so it may be offered until the queue has drained. */
    CHECK(hw_wind_set(world, (hw_wind){.velocity = {3, 0, 0}}) == HW_OK);
    for (int tries = 0; tick_is_dropped(thread, world, hashes) && tries < 60000; tries++)
        usleep(1000);
    for (int tick = 0; tick < 30; tick++) {
        take_step(world);
        CHECK(!tick_is_dropped(thread, world, hashes));
    }
    CHECK(hw_recording_thread_finish(thread, NULL) == HW_OK);
    hw_world_destroy(world);

    tape_outcome outcome = tape_play(&disk.tape, hashes);
    CHECK(outcome.info.gaps >= 1 && outcome.info.damaged_chunks == 0 && !outcome.info.cut_off);
    CHECK(outcome.info.ticks_verified == STALLED_TICKS + 31 - dropped);
    CHECK_CONTAINS(outcome.notices, "left ticks out");
    tape_free(&disk.tape);
}

TEST_BOTH(recording_thread, a_full_disk_leaves_what_was_written_playable) {
    slow_disk disk = {.gate = PTHREAD_MUTEX_INITIALIZER, .room = 6000};
    hw_world *world = take_world(numbers);
    hw_recording_thread *thread = start(world, &disk, HW_WHEN_FULL_WAIT);
    hw_status status = HW_OK;
    bool was_dropped = false;
    for (int tick = 0; status == HW_OK && tick < TAPE_MAX_TICKS; tick++, take_step(world))
        status = hw_recording_thread_tick(thread, &was_dropped, NULL);
    CHECK(status == HW_IO && hw_recording_thread_finish(thread, NULL) == HW_IO);
    hw_world_destroy(world);

    tape_outcome outcome = tape_play(&disk.tape, NULL);
    CHECK(outcome.info.cut_off && outcome.info.damaged_chunks == 0);
    CHECK(outcome.info.ticks_verified >= TAPE_CHUNK_TICKS);
    tape_free(&disk.tape);
}
