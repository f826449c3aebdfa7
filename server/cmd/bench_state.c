/* The cost of hashing, saving and restoring about 10,000 particles, against stepping them. */
#include "cmd/bench.h"

#include "cmd/cmd.h"

#include <math.h>
#include <stdlib.h>

enum { ROPES = 10000 / BENCH_HANG_PARTICLES + 1, ROUNDS = 60 };

enum { STEP, HASH, SAVE, RESTORE, WRITE, READ, OPERATIONS };

typedef struct subject {
    hw_world *world;
    hw_savepoint *savepoint;
    uint8_t *bytes;
    size_t capacity, size;
    volatile uint64_t hash;
} subject;

static hw_status perform(subject *on, int operation) {
    switch (operation) {
    case STEP: hw_world_step(on->world); return HW_OK;
    case HASH: on->hash = hw_world_hash(on->world); return HW_OK;
    case SAVE: return hw_savepoint_save(on->savepoint, on->world);
    case RESTORE: return hw_savepoint_restore(on->savepoint, on->world);
    case WRITE: on->size = hw_world_save(on->world, on->bytes, on->capacity); return HW_OK;
    default:
        return on->size > on->capacity ? HW_LIMIT
                                       : hw_world_restore(on->world, on->bytes, on->size);
    }
}

static bool time_operations(subject *on, double fastest[OPERATIONS]) {
    for (int round = 0; round < ROUNDS; round++) {
        for (int operation = 0; operation < OPERATIONS; operation++) {
            double start = bench_seconds();
            if (perform(on, operation) != HW_OK) return false;
            double taken = bench_seconds() - start;
            fastest[operation] = round == 0 ? taken : fmin(fastest[operation], taken);
        }
    }
    return true;
}

bool bench_state(bench_run *run) {
    subject on = {.world = bench_hang_world(hw_world_default(), ROPES)};
    if (on.world == NULL) return false;
    on.capacity = 2 * hw_world_save(on.world, NULL, 0);
    on.bytes = malloc(on.capacity);
    double fastest[OPERATIONS];
    bool timed = on.bytes != NULL && hw_savepoint_create(on.world, &on.savepoint) == HW_OK &&
                 time_operations(&on, fastest);
    hw_savepoint_destroy(on.savepoint);
    hw_world_destroy(on.world);
    free(on.bytes);
    if (!timed) return cmd_fail("out of memory") == CMD_OK;

    static const char *const names[OPERATIONS] = {
        [HASH] = "state.hash",
        [SAVE] = "state.savepoint.save",
        [RESTORE] = "state.savepoint.restore",
        [WRITE] = "state.checkpoint.save",
        [READ] = "state.checkpoint.restore",
    };
    for (int operation = HASH; operation < OPERATIONS; operation++) {
        bench_bound bound = operation < WRITE ? BENCH_AT_MOST : BENCH_NO_GOAL;
        bench_report(run, (bench_result){names[operation], fastest[operation] / fastest[STEP],
                                         "times a step", bound, 1});
    }
    return true;
}
