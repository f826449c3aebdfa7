/* Threads that run jobs in the order given, and grow in number while some are held up.
 *
 * Every call is for the one thread that owns the crew. */
#ifndef HAWSER_HOST_CREW_H
#define HAWSER_HOST_CREW_H

#include "proto/clock.h"

#include <hawser/types.h>

/* A thread that has been at one job for this long no longer keeps others waiting. */
#define HW_CREW_PATIENCE (2 * HW_MILLISECOND)

typedef struct hw_job hw_job;

struct hw_job {
    void (*run)(hw_job *job);  /* on one of the crew's threads */
    void (*done)(hw_job *job); /* from hw_crew_collect(); it may free the job or hand it in again */
    bool can_wait;             /* to be collected, until the queue is empty */
    hw_time processor_time;    /* that `run` took */
    hw_job *next;
};

typedef struct hw_crew_def {
    uint32_t threads, most_threads;
    int niceness;

    /* Both are called on the crew's threads too. `wake` says that there is something to collect. */
    hw_time (*now)(void *user);
    void (*wake)(void *user);
    void *user;
} hw_crew_def;

typedef struct hw_crew hw_crew;

hw_status hw_crew_create(const hw_crew_def *def, hw_crew **crew, hw_error *error);

/* No job may be out. `crew` may be NULL. */
void hw_crew_destroy(hw_crew *crew);

void hw_crew_hand_in(hw_crew *crew, hw_job *job);

/* Starts what was handed in. While jobs are out, call it every HW_CREW_PATIENCE. */
void hw_crew_tend(hw_crew *crew);

void hw_crew_collect(hw_crew *crew);

/* Collects until no job is out. */
void hw_crew_finish(hw_crew *crew);

uint32_t hw_crew_jobs_out(const hw_crew *crew);

#endif
