#include "host/pool.h"

#include "base/error.h"

#include <stdlib.h>
#include <uv.h>

struct hw_pool {
    uv_thread_t helpers[HW_MAX_WORKERS - 1];
    uint32_t helper_count;

    uv_mutex_t lock; /* guards all below */
    uv_cond_t work_posted, work_ended;
    hw_task task;
    void *context;
    uint32_t count, started, ended;
    bool closing;
};

/* Called with the lock held, which it lets go of around each task. */
static void take_tasks(hw_pool *pool) {
    while (pool->started < pool->count) {
        uint32_t index = pool->started++;
        hw_task task = pool->task;
        void *context = pool->context;
        uv_mutex_unlock(&pool->lock);
        task(context, index);
        uv_mutex_lock(&pool->lock);
        if (++pool->ended == pool->count) uv_cond_signal(&pool->work_ended);
    }
}

static void help(void *user) {
    hw_pool *pool = user;
    uv_mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (pool->started == pool->count) uv_cond_wait(&pool->work_posted, &pool->lock);
        take_tasks(pool);
    }
    uv_mutex_unlock(&pool->lock);
}

static void run(void *user, hw_task task, void *context, uint32_t count) {
    hw_pool *pool = user;
    uv_mutex_lock(&pool->lock);
    pool->task = task;
    pool->context = context;
    pool->count = count;
    pool->started = pool->ended = 0;
    if (count > 1) uv_cond_broadcast(&pool->work_posted);
    take_tasks(pool);
    while (pool->ended < count) uv_cond_wait(&pool->work_ended, &pool->lock);
    uv_mutex_unlock(&pool->lock);
}

static int create_locks(hw_pool *pool) {
    int failure = uv_mutex_init(&pool->lock);
    if (failure != 0) return failure;
    failure = uv_cond_init(&pool->work_posted);
    if (failure == 0) {
        failure = uv_cond_init(&pool->work_ended);
        if (failure == 0) return 0;
        uv_cond_destroy(&pool->work_posted);
    }
    uv_mutex_destroy(&pool->lock);
    return failure;
}

static hw_status fail_to_start(hw_error *error, int failure) {
    return hw_fail(error, HW_LIMIT, NULL, "cannot start threads: %s", uv_strerror(failure));
}

hw_status hw_pool_create(uint32_t threads, hw_pool **pool, hw_error *error) {
    *pool = NULL;
    if (threads < 1 || threads > HW_MAX_WORKERS) {
        return hw_fail(error, HW_INVALID, NULL, "expected 1 to %d threads", HW_MAX_WORKERS);
    }
    hw_pool *made = calloc(1, sizeof *made);
    if (made == NULL) return hw_fail_memory(error);
    int failure = create_locks(made);
    if (failure != 0) {
        free(made);
        return fail_to_start(error, failure);
    }
    for (; made->helper_count + 1 < threads; made->helper_count++) {
        failure = uv_thread_create(&made->helpers[made->helper_count], help, made);
        if (failure != 0) {
            hw_pool_destroy(made);
            return fail_to_start(error, failure);
        }
    }
    *pool = made;
    return HW_OK;
}

void hw_pool_destroy(hw_pool *pool) {
    if (pool == NULL) return;
    uv_mutex_lock(&pool->lock);
    pool->closing = true;
    uv_cond_broadcast(&pool->work_posted);
    uv_mutex_unlock(&pool->lock);
    for (uint32_t i = 0; i < pool->helper_count; i++) (void)uv_thread_join(&pool->helpers[i]);
    uv_cond_destroy(&pool->work_ended);
    uv_cond_destroy(&pool->work_posted);
    uv_mutex_destroy(&pool->lock);
    free(pool);
}

hw_jobs hw_pool_jobs(hw_pool *pool) {
    return (hw_jobs){.run = run, .user = pool, .workers = pool->helper_count + 1};
}
