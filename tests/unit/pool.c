/* The threads behind --threads. */
#include "host/pool.h"
#include "tests/support/test.h"

#include <uv.h>

enum { THREADS = 4, ROUNDS = 500 };

static void count_call(void *context, uint32_t index) {
    ((int *)context)[index]++;
}

TEST(pool, runs_each_task_once_before_it_returns) {
    hw_pool *pool = NULL;
    REQUIRE(hw_pool_create(THREADS, &pool, NULL) == HW_OK);
    hw_jobs jobs = hw_pool_jobs(pool);
    CHECK(jobs.workers == THREADS);
    for (uint32_t round = 0; round < ROUNDS; round++) {
        int calls[THREADS] = {0};
        uint32_t count = round % (THREADS + 1);
        jobs.run(jobs.user, count_call, calls, count);
        for (uint32_t i = 0; i < THREADS; i++) CHECK(calls[i] == (i < count));
    }
    hw_pool_destroy(pool);
}

typedef struct meeting {
    uv_mutex_t lock;
    uv_cond_t arrival;
    int arrived, met;
} meeting;

static void meet(void *context, uint32_t index) {
    const uint64_t give_up_nanoseconds = 20e9;
    meeting *all = context;
    (void)index;
    uv_mutex_lock(&all->lock);
    all->arrived++;
    uv_cond_broadcast(&all->arrival);
    while (all->arrived < THREADS) {
        if (uv_cond_timedwait(&all->arrival, &all->lock, give_up_nanoseconds) != 0) break;
    }
    all->met += all->arrived == THREADS;
    uv_mutex_unlock(&all->lock);
}

TEST(pool, tasks_run_side_by_side) {
    hw_pool *pool = NULL;
    meeting all = {0};
    REQUIRE(uv_mutex_init(&all.lock) == 0 && uv_cond_init(&all.arrival) == 0);
    REQUIRE(hw_pool_create(THREADS, &pool, NULL) == HW_OK);
    hw_jobs jobs = hw_pool_jobs(pool);
    jobs.run(jobs.user, meet, &all, THREADS);
    CHECK(all.met == THREADS);
    hw_pool_destroy(pool);
    uv_cond_destroy(&all.arrival);
    uv_mutex_destroy(&all.lock);
}
