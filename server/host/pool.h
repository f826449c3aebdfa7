/* Threads that share the steps of worlds, one step at a time. */
#ifndef HAWSER_HOST_POOL_H
#define HAWSER_HOST_POOL_H

#include <hawser/world.h>

typedef struct hw_pool hw_pool;

/* `threads` counts the caller's, which works too. */
hw_status hw_pool_create(uint32_t threads, hw_pool **pool, hw_error *error);

/* `pool` may be NULL. */
void hw_pool_destroy(hw_pool *pool);

hw_jobs hw_pool_jobs(hw_pool *pool);

#endif
