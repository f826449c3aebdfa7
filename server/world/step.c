/* One tick of a world. Batches share nothing, so any worker may take any of them. */
#include "base/memory.h"
#include "num/environment.h"
#include "world/air.h"
#include "world/cells.h"
#include "world/colliders.h"
#include "world/world.h"

enum { CACHE_LINE = 64 };

typedef struct tick_job {
    hw_world *world;
    uint32_t workers;
} tick_job;

bool hw_world_reserve_scratch(hw_world *world, const hw_kernel *kernel, uint32_t links,
                              bool colliders) {
    (void)colliders;
    size_t share = (size_t)(links + 1) * kernel->scratch_row_size;
    if (share <= world->scratch_share) return true;
    share += CACHE_LINE - share % CACHE_LINE;
    uint8_t *scratch = hw_allocate(&world->allocator, world->jobs.workers, share);
    if (scratch == NULL) return false;
    hw_release(&world->allocator, world->scratch);
    world->scratch = scratch;
    world->scratch_share = share;
    return true;
}

static void step_batch(const hw_state *state, const hw_batch_slot *slot, const hw_air *air,
                       void *scratch) {
    for (uint32_t lane = 0; lane < state->kernel->lanes; lane++) {
        if (slot->ropes[lane] != 0)
            state->type->prepare_tick(state, &state->ropes[slot->ropes[lane] - 1], air);
    }
    state->kernel->step(&slot->batch, air->blows, scratch);
}

static void step_share(void *context, uint32_t worker) {
    const tick_job *job = context;
    const hw_state *state = &job->world->state;
    void *scratch = job->world->scratch + worker * job->world->scratch_share;

    /* Each thread has a floating-point mode of its own. */
    hw_float_mode mode = hw_float_mode_enter();
    hw_air air = hw_air_now(&state->settings);
    for (uint32_t i = worker; i < state->batch_count; i += job->workers) {
        if (state->batches[i].used != 0) step_batch(state, &state->batches[i], &air, scratch);
    }
    hw_float_mode_leave(mode);
}

void hw_world_step(hw_world *world) {
    hw_state *state = &world->state;
    tick_job job = {world, world->jobs.workers < state->batch_count ? world->jobs.workers
                                                                    : state->batch_count};
    hw_colliders_begin_tick(state);
    if (job.workers > 1) {
        world->jobs.run(world->jobs.user, step_share, &job, job.workers);
    } else if (job.workers == 1) {
        step_share(&job, 0);
    }
    hw_colliders_end_tick(state);
    hw_events_publish(world);
    state->settings.tick++;
    state->settings.has_stepped = true;
}
