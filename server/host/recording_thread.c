#include "host/recording_thread.h"

#include "base/error.h"
#include "host/system.h"
#include "replay/capture.h"

#include <stdlib.h>

/* Waking a thread costs as much as a small world's tick, so small captures go in batches. */
enum { BATCH_TICKS = 64, BATCH_BYTES = 1 << 20 };

/* Written captures are filled again, so that a steady tick allocates nothing. */
enum { MOST_SPARE_BYTES = 32 << 20, FEWEST_SPARES = 2 };

#define LONGEST_WAIT (900 * HW_MILLISECOND) /* of a tick for the sink: a little above a chunk */

struct hw_recording_thread {
    hw_recorder *recorder;
    hw_when_full when_full;
    hw_capture *last_capture; /* kept ready, so that ending cannot fail for want of one */
    bool is_dropping;
    pthread_t writer;
    hw_time flush_at; /* the writer's */

    pthread_mutex_t lock; /* guards all below, and is never held across a write */
    pthread_cond_t has_work, has_room;
    hw_capture *queue[HW_MAX_QUEUED_TICKS], *spares[HW_MAX_QUEUED_TICKS];
    uint32_t queue_start, queue_count, spare_count;
    size_t queued_bytes, spare_bytes;
    bool is_ending;
    hw_error failure;
};

/* Returns the capture if it is not wanted. */
static hw_capture *keep_as_spare(hw_recording_thread *thread, hw_capture *capture) {
    size_t size = hw_capture_memory(capture);
    bool has_enough =
        thread->spare_count >= FEWEST_SPARES && thread->spare_bytes + size > MOST_SPARE_BYTES;
    if (has_enough || thread->spare_count == HW_MAX_QUEUED_TICKS) return capture;
    thread->spares[thread->spare_count++] = capture;
    thread->spare_bytes += size;
    return NULL;
}

/* Returns NULL if the queue is empty, and the recording is ending or a chunk is overdue. */
static hw_capture *await_capture(hw_recording_thread *thread, bool *is_ending) {
    pthread_mutex_lock(&thread->lock);
    while (thread->queue_count == 0 && !thread->is_ending) {
        if (thread->when_full == HW_WHEN_FULL_WAIT)
            pthread_cond_wait(&thread->has_work, &thread->lock);
        else if (!hw_condition_wait_until(&thread->has_work, &thread->lock, thread->flush_at))
            break;
    }
    hw_capture *capture = thread->queue_count > 0 ? thread->queue[thread->queue_start] : NULL;
    *is_ending = thread->is_ending;
    pthread_mutex_unlock(&thread->lock);
    return capture;
}

static void retire_capture(hw_recording_thread *thread, hw_capture *capture,
                           const hw_error *failure) {
    pthread_mutex_lock(&thread->lock);
    if (failure != NULL) thread->failure = *failure;
    thread->queue_start = (thread->queue_start + 1) % HW_MAX_QUEUED_TICKS;
    thread->queue_count--;
    thread->queued_bytes -= hw_capture_memory(capture);
    hw_capture *unwanted = keep_as_spare(thread, capture);
    pthread_cond_signal(&thread->has_room);
    pthread_mutex_unlock(&thread->lock);
    hw_capture_destroy(unwanted);
}

static void *write_captures(void *user) {
    hw_recording_thread *thread = user;
    const hw_capture flush = {.ends_chunk = true};
    for (;;) {
        hw_error error;
        bool is_ending = false;
        hw_capture *capture = await_capture(thread, &is_ending);
        if (capture == NULL && is_ending) break;
        const hw_capture *next = capture != NULL ? capture : &flush;
        if (next->ends_chunk) thread->flush_at = hw_monotonic_now() + LONGEST_WAIT;
        bool is_written = hw_recorder_write(thread->recorder, next, &error) == HW_OK;
        if (capture != NULL) retire_capture(thread, capture, is_written ? NULL : &error);
    }
    /* The world's thread now only waits for this one to end. */
    (void)hw_recorder_write(thread->recorder, thread->last_capture, &thread->failure);
    return NULL;
}

static void destroy(hw_recording_thread *thread) {
    for (uint32_t i = 0; i < thread->spare_count; i++) hw_capture_destroy(thread->spares[i]);
    hw_capture_destroy(thread->last_capture);
    hw_recorder_destroy(thread->recorder);
    pthread_cond_destroy(&thread->has_room);
    pthread_cond_destroy(&thread->has_work);
    pthread_mutex_destroy(&thread->lock);
    free(thread);
}

static hw_status start(hw_recording_thread *thread, hw_world *world, const hw_recorder_def *def,
                       hw_error *error) {
    HW_TRY(hw_recorder_create(world, def, &thread->recorder, error));
    thread->last_capture = hw_capture_create(thread->recorder);
    if (thread->last_capture == NULL) return hw_fail_memory(error);
    return hw_thread_start(&thread->writer, write_captures, thread, error);
}

hw_status hw_recording_thread_start(hw_world *world, const hw_recorder_def *def,
                                    hw_when_full when_full, hw_recording_thread **thread,
                                    hw_error *error) {
    *thread = NULL;
    hw_recording_thread *made = malloc(sizeof *made);
    if (made == NULL) return hw_fail_memory(error);
    *made = (hw_recording_thread){.when_full = when_full,
                                  .lock = PTHREAD_MUTEX_INITIALIZER,
                                  .flush_at = hw_monotonic_now() + LONGEST_WAIT,
                                  .has_room = PTHREAD_COND_INITIALIZER};
    hw_condition_init(&made->has_work);
    hw_status status = start(made, world, def, error);
    if (status == HW_OK) *thread = made;
    if (status != HW_OK) destroy(made);
    return status;
}

static bool is_full(const hw_recording_thread *thread) {
    return thread->queue_count == HW_MAX_QUEUED_TICKS ||
           (thread->queue_count >= 2 && thread->queued_bytes >= HW_MAX_QUEUED_BYTES);
}

/* Decides whether this tick is dropped, and if not gives a spare capture if there is one. */
static hw_status make_room(hw_recording_thread *thread, hw_capture **spare, hw_error *error) {
    pthread_mutex_lock(&thread->lock);
    while (thread->when_full == HW_WHEN_FULL_WAIT && is_full(thread))
        pthread_cond_wait(&thread->has_room, &thread->lock);
    thread->is_dropping = is_full(thread) || (thread->is_dropping && thread->queue_count > 0);
    hw_status status = thread->failure.status;
    if (status != HW_OK && error != NULL) *error = thread->failure;
    if (status == HW_OK && !thread->is_dropping && thread->spare_count > 0) {
        *spare = thread->spares[--thread->spare_count];
        thread->spare_bytes -= hw_capture_memory(*spare);
    }
    pthread_mutex_unlock(&thread->lock);
    return status;
}

static void enqueue(hw_recording_thread *thread, hw_capture *capture) {
    pthread_mutex_lock(&thread->lock);
    thread->queue[(thread->queue_start + thread->queue_count++) % HW_MAX_QUEUED_TICKS] = capture;
    thread->queued_bytes += hw_capture_memory(capture);
    bool is_due = hw_capture_ends_chunk(capture) || thread->queue_count >= BATCH_TICKS ||
                  thread->queued_bytes >= BATCH_BYTES;
    pthread_mutex_unlock(&thread->lock);
    if (is_due) pthread_cond_signal(&thread->has_work);
}

hw_status hw_recording_thread_tick(hw_recording_thread *thread, bool *was_dropped,
                                   hw_error *error) {
    hw_capture *capture = NULL;
    *was_dropped = false;
    HW_TRY(make_room(thread, &capture, error));
    *was_dropped = thread->is_dropping;
    if (thread->is_dropping) return HW_OK;

    if (capture == NULL) capture = hw_capture_create(thread->recorder);
    if (capture == NULL) return hw_fail_memory(error);
    hw_status status = hw_recorder_capture(thread->recorder, capture, error);
    if (status == HW_OK) enqueue(thread, capture);
    if (status != HW_OK) hw_capture_destroy(capture);
    return status;
}

hw_status hw_recording_thread_finish(hw_recording_thread *thread, hw_error *error) {
    hw_recorder_capture_end(thread->recorder, thread->last_capture);
    pthread_mutex_lock(&thread->lock);
    thread->is_ending = true;
    pthread_cond_signal(&thread->has_work);
    pthread_mutex_unlock(&thread->lock);
    pthread_join(thread->writer, NULL);

    hw_status status = thread->failure.status;
    if (status != HW_OK && error != NULL) *error = thread->failure;
    destroy(thread);
    return status;
}
