/* The threads that step a server's worlds. */
#include "host/crew.h"
#include "tests/support/operator.h"
#include "tests/support/test.h"

#include <stdatomic.h>

/* It runs until it is let go. */
typedef struct held_job {
    hw_job job; /* first, so that each leads to the other */
    atomic_bool has_begun, may_end;
    bool is_done;
} held_job;

static void run_held(hw_job *job) {
    held_job *self = (held_job *)job;
    self->has_begun = true;
    while (!self->may_end) (void)test_nap(1);
}

static void end_held(hw_job *job) {
    ((held_job *)job)->is_done = true;
}

static hw_time read_clock(void *now) {
    return *(_Atomic hw_time *)now;
}

static void wake_nobody(void *user) {
    (void)user;
}

static bool begins(hw_crew *crew, const held_job *job) {
    hw_crew_tend(crew);
    return job->has_begun;
}

static bool ends(hw_crew *crew, const held_job *job) {
    hw_crew_collect(crew);
    return job->is_done;
}

TEST(crew, a_thread_that_was_held_up_and_replaced_takes_no_further_job) {
    _Atomic hw_time now = HW_SECOND;
    hw_crew_def def = {.threads = 1,
                       .most_threads = 4,
                       .now = read_clock,
                       .wake = wake_nobody,
                       .user = (void *)&now};
    hw_crew *crew = NULL;
    REQUIRE(hw_crew_create(&def, &crew, NULL) == HW_OK);
    held_job jobs[3] = {0};
    for (int index = 0; index < 3; index++) {
        jobs[index].job = (hw_job){.run = run_held, .done = end_held};
        hw_crew_hand_in(crew, &jobs[index].job);
    }
    AWAIT(begins(crew, &jobs[0]));
    now += HW_CREW_PATIENCE;
    AWAIT(begins(crew, &jobs[1]));
    jobs[0].may_end = true;
    AWAIT(ends(crew, &jobs[0]));
    (void)test_nap(50);
    CHECK(!jobs[2].has_begun);
    jobs[1].may_end = jobs[2].may_end = true;
    hw_crew_finish(crew);
    CHECK(jobs[1].is_done && jobs[2].is_done);
    hw_crew_destroy(crew);
}
