/* One tick of a world. Islands share nothing, nor do batches, so any worker may take any of them.
 */
#include "base/error.h"
#include "base/memory.h"
#include "num/environment.h"
#include "world/batches.h"
#include "world/bodies/bodies.h"
#include "world/colliders/colliders.h"
#include "world/curves/curves.h"
#include "world/edits/edits.h"
#include "world/followers/followers.h"
#include "world/rigging/flows.h"
#include "world/rigging/grabs.h"
#include "world/world.h"

enum { CACHE_LINE = 64 };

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

static void run_stages(hw_world *world) {
    hw_state *state = &world->state;
    /* Ropes count their stillness again, so a waking within the step must not be skipped. */
    state->all_awake_until = 0;
    hw_colliders_begin_tick(state);
    hw_float_mode mode = hw_float_mode_enter();
    hw_grabs_begin_tick(state);
    hw_curves_begin_tick(state);
    hw_islands_step(world);
    hw_batches_step(world);
    hw_colliders_end_tick(state);
    hw_bodies_end_tick(state);
    hw_ropes_wear(world);
    hw_curves_end_tick(world);
    hw_flows_end_tick(world);
    hw_grabs_end_tick(world);
    hw_followers_end_tick(world);
    hw_lookout_end_tick(world);
    hw_float_mode_leave(mode);
    hw_events_publish(world);
    state->settings.tick++;
    state->settings.has_stepped = true;
}

/* Each stage does without what it cannot get, so only the allocator knows that one had to. */
hw_status hw_world_step(hw_world *world) {
    hw_memory_watch watch = {.watched = world->allocator};
    world->allocator = hw_watching_allocator(&watch);
    run_stages(world);
    world->allocator = watch.watched;
    if (!watch.has_failed) return HW_OK;
    return hw_fail(&world->error, HW_NO_MEMORY, NULL,
                   "out of memory: a part of the world missed the step to tick %llu",
                   (unsigned long long)world->state.settings.tick);
}
