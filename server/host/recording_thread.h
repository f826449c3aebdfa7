/* A recorder whose coding, compression and writes run on a thread of their own. */
#ifndef HAWSER_HOST_RECORDING_THREAD_H
#define HAWSER_HOST_RECORDING_THREAD_H

#include <hawser/recording.h>

/* The queue's bounds. Two ticks fit whatever their size. */
enum { HW_MAX_QUEUED_TICKS = 1024, HW_MAX_QUEUED_BYTES = 128 << 20 };

typedef struct hw_recording_thread hw_recording_thread;

/* While the queue is full, a tick either waits or is left out of the recording. One that
 * drops runs in real time, so its ticks also reach the sink within a second if the world slows down
 * or stands still. */
typedef enum hw_when_full { HW_WHEN_FULL_WAIT, HW_WHEN_FULL_DROP } hw_when_full;

/* The sink is called only from the new thread, on which no signal is delivered. */
hw_status hw_recording_thread_start(hw_world *world, const hw_recorder_def *def,
                                    hw_when_full when_full, hw_recording_thread **thread,
                                    hw_error *error);

/* As hw_recorder_record(), but a failed write shows at a later tick. Dropping lasts until the queue
 * is empty, so that a slow disk is not asked for a checkpoint at every other tick. */
hw_status hw_recording_thread_tick(hw_recording_thread *thread, bool *was_dropped, hw_error *error);

/* Waits for the queue and the end marker to be written, and frees the thread. */
hw_status hw_recording_thread_finish(hw_recording_thread *thread, hw_error *error);

#endif
