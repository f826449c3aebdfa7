/* Copies of a world's state in memory, for rollback. */
#include "base/error.h"
#include "base/memory.h"
#include "world/world.h"

#include <hawser/checkpoint.h>

struct hw_savepoint {
    hw_state state;
    hw_simd simd;
    hw_allocator allocator;
};

hw_status hw_savepoint_create(hw_world *world, hw_savepoint **savepoint) {
    *savepoint = hw_allocate(&world->allocator, 1, sizeof **savepoint);
    if (*savepoint == NULL) return hw_fail_memory(&world->error);
    (*savepoint)->allocator = world->allocator;
    hw_status status = hw_savepoint_save(*savepoint, world);
    if (status != HW_OK) {
        hw_savepoint_destroy(*savepoint);
        *savepoint = NULL;
    }
    return status;
}

void hw_savepoint_destroy(hw_savepoint *savepoint) {
    if (savepoint == NULL) return;
    hw_allocator allocator = savepoint->allocator;
    hw_state_release(&savepoint->state, &allocator);
    hw_release(&allocator, savepoint);
}

hw_status hw_savepoint_save(hw_savepoint *savepoint, hw_world *world) {
    if (!hw_state_copy(&savepoint->state, &world->state, &savepoint->allocator))
        return hw_fail_memory(&world->error);
    savepoint->simd = world->simd;
    return HW_OK;
}

hw_status hw_savepoint_restore(const hw_savepoint *savepoint, hw_world *world) {
    const hw_state *saved = &savepoint->state;
    if (savepoint->simd != world->simd) {
        return hw_fail(&world->error, HW_UNSUPPORTED, "simd",
                       "a savepoint from the %s path does not restore on %s; use a checkpoint",
                       hw_simd_name(savepoint->simd), hw_simd_name(world->simd));
    }
    if (!hw_world_reserve_scratch(world, saved->kernel, saved->most_links,
                                  saved->colliders.count != 0) ||
        !hw_state_copy(&world->state, saved, &world->allocator)) {
        return hw_fail_memory(&world->error);
    }
    hw_world_note_restore(world);
    return HW_OK;
}
