/* What the server's parts ask of the system alike: its clocks, and threads. */
#ifndef HAWSER_HOST_SYSTEM_H
#define HAWSER_HOST_SYSTEM_H

#include "proto/clock.h"

#include <hawser/types.h>
#include <pthread.h>

hw_time hw_monotonic_now(void);

/* The processor time that the calling thread has had. */
hw_time hw_thread_time(void);

static inline double hw_seconds_of(hw_time time) {
    return (double)time / (double)HW_SECOND;
}

static inline hw_time hw_time_of(double seconds) {
    return (hw_time)(seconds * (double)HW_SECOND);
}

/* No signal is delivered on it, so a write that would raise SIGXFSZ or SIGPIPE just fails. */
hw_status hw_thread_start(pthread_t *thread, void *(*run)(void *), void *user, hw_error *error);

/* A condition whose deadlines are monotonic times. The wait gives false once one has passed. */
void hw_condition_init(pthread_cond_t *condition);
bool hw_condition_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, hw_time deadline);

#endif
