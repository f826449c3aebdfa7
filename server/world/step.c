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
    size_t share = kernel->scratch_size(links, colliders);
    if (share <= world->scratch_share) return true;
    share += CACHE_LINE - share % CACHE_LINE;
    uint8_t *scratch = hw_allocate(&world->allocator, world->jobs.workers, share);
    if (scratch == NULL) return false;
    hw_release(&world->allocator, world->scratch);
    world->scratch = scratch;
    world->scratch_share = share;
    return true;
}

typedef struct batch_job {
    const hw_state *state;
    const hw_batch_slot *slot;
} batch_job;

static void gather(void *user, struct hw_gathering *gathering) {
    const batch_job *job = user;
    job->state->type->gather(job->state, gathering, job->slot);
}

static void step_batch(const hw_state *state, const hw_batch_slot *slot, const hw_air *air,
                       void *scratch) {
    hw_rope *awake[HW_MAX_LANES];
    uint32_t awake_count = 0;
    batch_job job = {state, slot};
    hw_tick_input input = {.windy = air->blows, .user = &job};
    for (uint32_t lane = 0; lane < state->kernel->lanes; lane++) {
        if (slot->ropes[lane] == 0) continue;
        hw_rope *rope = &state->ropes[slot->ropes[lane] - 1];
        if (state->type->stays_asleep(state, rope, air)) {
            input.sleepers |= 1U << lane;
        } else {
            awake[awake_count++] = rope;
        }
    }
    if (awake_count == 0) return;

    for (uint32_t i = 0; i < awake_count; i++) state->type->prepare_tick(state, awake[i], air);
    if (slot->batch.solver == HW_SOLVER_DIRECT && hw_colliders_exist(state)) input.gather = gather;
    state->kernel->step(&slot->batch, &input, scratch);
    for (uint32_t i = 0; state->settings.sleep && i < awake_count; i++)
        state->type->count_stillness(state, awake[i]);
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
