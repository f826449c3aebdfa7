/* Takes the batches through a tick. They share nothing, so any worker may take any of them. */
#include "base/prefetch.h"
#include "num/environment.h"
#include "world/air.h"
#include "world/batches.h"
#include "world/cells.h"
#include "world/colliders/colliders.h"
#include "world/islands/tows.h"
#include "world/world.h"

typedef struct tick_job {
    hw_world *world;
    uint32_t workers;
    uint32_t next_batch; /* changed atomically */
} tick_job;

typedef struct batch_job {
    const hw_state *state;
    const hw_batch_slot *slot;
    const hw_air *air;
} batch_job;

static void gather(void *user, uint32_t lane, struct hw_gathering *gathering) {
    const batch_job *job = user;
    job->state->type->gather(job->state, gathering, &job->state->ropes[job->slot->ropes[lane] - 1]);
}

static void blow(void *user, uint32_t lane, const hw_gusting *gusting) {
    const batch_job *job = user;
    hw_link rope = job->slot->ropes[lane];
    if (rope != 0)
        job->state->type->blow(job->state, &job->state->ropes[rope - 1], job->air, gusting);
}

/* The lanes whose ropes are stepped, and the bodies that they tow. */
typedef struct roll_call {
    hw_tick_input input;
    hw_group *groups[HW_MAX_LANES];
    hw_tow tows[HW_MAX_LANES];
} roll_call;

static bool takes_part(hw_world *world, hw_rope *rope, const hw_air *air, roll_call *call) {
    const hw_state *state = &world->state;
    hw_group *group = hw_towed_group(&world->islands, (uint32_t)(rope - state->ropes));
    if (group != NULL) {
        call->groups[rope->lane] = group;
        group->is_due = !hw_tow_load(world, group, &call->tows[rope->lane]);
        call->input.towing |= (uint32_t)!group->is_due << rope->lane;
        return !group->is_due;
    }
    if (rope->paused || hw_islands_take(&world->islands, state, rope) ||
        state->type->stays_asleep(state, rope, air))
        return false;
    call->input.driven |= (uint32_t)rope->pins_move << rope->lane;
    state->type->prepare_tick(state, rope, air);
    return true;
}

static void call_roll(hw_world *world, hw_batch_slot *slot, const hw_air *air, roll_call *call) {
    slot->awake = slot->awake_links = slot->awake_longest = 0;
    for (uint32_t lane = 0; lane < world->state.kernel->lanes; lane++) {
        if (slot->ropes[lane] == 0) continue;
        hw_rope *rope = &world->state.ropes[slot->ropes[lane] - 1];
        if (!takes_part(world, rope, air, call)) {
            call->input.sleepers |= 1U << lane;
            continue;
        }
        slot->awake |= 1U << lane;
        slot->awake_links += rope->links;
        if (rope->links > slot->awake_longest) slot->awake_longest = rope->links;
    }
}

static void finish_lanes(hw_world *world, hw_batch_slot *slot, const roll_call *call,
                         uint32_t failed) {
    const hw_state *state = &world->state;
    slot->failed = failed & ~call->input.towing;
    for (uint32_t lane = 0; lane < state->kernel->lanes; lane++) {
        if (call->input.towing >> lane & 1) {
            call->groups[lane]->is_due = failed >> lane & 1;
            if (!call->groups[lane]->is_due)
                hw_tow_store(world, call->groups[lane], &call->tows[lane]);
        } else if (state->settings.sleep && (slot->awake & ~failed) >> lane & 1) {
            hw_rope *rope = &state->ropes[slot->ropes[lane] - 1];
            state->type->count_stillness(state, rope, state->type->is_still(state, rope));
        }
    }
}

static void prefetch_ropes(const hw_state *state, const hw_batch_slot *slot) {
    for (uint32_t lane = 0; lane < state->kernel->lanes; lane++) {
        if (slot->ropes[lane] != 0)
            hw_prefetch(&state->ropes[slot->ropes[lane] - 1], sizeof(hw_rope));
    }
}

static void step_batch(hw_world *world, hw_batch_slot *slot, const hw_batch_slot *next,
                       const hw_air *air, void *scratch) {
    const hw_state *state = &world->state;
    batch_job job = {state, slot, air};
    roll_call call;
    hw_tick_input *input = &call.input;
    *input = (hw_tick_input){.windy = air->blows, .user = &job, .tows = call.tows};
    call_roll(world, slot, air, &call);
    if (slot->awake == 0) return;

    hw_batch batch = slot->batch;
    batch.longest = slot->awake_longest;
    if (batch.solver == HW_SOLVER_DIRECT && hw_colliders_exist(state)) input->gather = gather;
    if (state->settings.wind.gusts > 0) input->blow = blow;
    if (next != NULL && next->awake != 0) {
        input->next_cells = next->batch.cells;
        input->next_bytes = next->cell_bytes;
        prefetch_ropes(state, next);
    }
    finish_lanes(world, slot, &call, state->kernel->step(&batch, input, scratch));
}

static void retry_failures(hw_world *world) {
    for (uint32_t i = 0; i < world->state.batch_count; i++) {
        hw_batch_slot *slot = &world->state.batches[i];
        for (uint32_t lane = 0; slot->failed != 0; lane++, slot->failed >>= 1) {
            if (slot->failed & 1) hw_island_retry_rope(world, slot->ropes[lane] - 1);
        }
    }
}

/* Each worker takes what is left, so one that starts late holds up nobody. Turns shrink toward the
 * end, to let all finish together. Returns the end of the turn. */
static uint32_t take_turn(tick_job *job, uint32_t *first) {
    uint32_t count = job->world->state.batch_count;
    uint32_t taken = __atomic_load_n(&job->next_batch, __ATOMIC_RELAXED);
    uint32_t size = 1 + (taken < count ? count - taken : 0) / (4 * job->workers);
    *first = __atomic_fetch_add(&job->next_batch, size, __ATOMIC_RELAXED);
    return *first + size < count ? *first + size : count;
}

static void step_share(void *context, uint32_t worker) {
    tick_job *job = context;
    const hw_state *state = &job->world->state;
    void *scratch = job->world->scratch + worker * job->world->scratch_share;

    /* Each thread has a floating-point mode of its own. */
    hw_float_mode mode = hw_float_mode_enter();
    hw_air air = hw_air_now(&state->settings);
    for (uint32_t i, end; (end = take_turn(job, &i)) > i;) {
        for (; i < end; i++) {
            hw_batch_slot *slot = &state->batches[i];
            bool has_next = i + 1 < (job->workers == 1 ? state->batch_count : end);
            if (slot->used != 0)
                step_batch(job->world, slot, has_next ? slot + 1 : NULL, &air, scratch);
        }
    }
    hw_float_mode_leave(mode);
}

void hw_batches_step(hw_world *world) {
    uint32_t count = world->state.batch_count;
    tick_job job = {world, world->jobs.workers < count ? world->jobs.workers : count, 0};
    if (job.workers > 1) {
        world->jobs.run(world->jobs.user, step_share, &job, job.workers);
    } else if (job.workers == 1) {
        step_share(&job, 0);
    }
    hw_islands_step_untowed(world);
    retry_failures(world);
    hw_batches_regroup(&world->state, &world->allocator);
}
