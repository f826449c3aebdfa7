#include "host/system.h"

#include "base/error.h"

#include <signal.h>
#include <string.h>
#include <time.h>

static hw_time read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * HW_SECOND + now.tv_nsec;
}

hw_time hw_monotonic_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

hw_time hw_thread_time(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

hw_status hw_thread_start(pthread_t *thread, void *(*run)(void *), void *user, hw_error *error) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int failure = pthread_create(thread, NULL, run, user);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (failure == 0) return HW_OK;
    return hw_fail(error, HW_LIMIT, NULL, "cannot start a thread: %s", strerror(failure));
}

void hw_condition_init(pthread_cond_t *condition) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

bool hw_condition_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, hw_time deadline) {
    struct timespec until = {deadline / HW_SECOND, deadline % HW_SECOND};
    return pthread_cond_timedwait(condition, lock, &until) == 0;
}
