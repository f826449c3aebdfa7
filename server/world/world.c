#include "world/world.h"

#include "base/error.h"
#include "base/memory.h"
#include "num/environment.h"
#include "world/cells.h"
#include "world/validate.h"

static hw_settings settings_from(const hw_world_def *def) {
    return (hw_settings){
        .tick = def->first_tick,
        .tick_rate = def->tick_rate,
        .substeps = def->substeps,
        .passes = def->passes,
        .numbers = def->numbers,
        .solver = def->solver == HW_SOLVER_DEFAULT ? HW_SOLVER_DIRECT : def->solver,
        .plane = def->plane,
        .gravity = def->gravity,
        .wind = def->wind,
        .sleep = def->sleep,
    };
}

static hw_status check_machine(const hw_world_def *def, hw_error *error) {
    if (!hw_simd_available(def->simd)) {
        const char *name = hw_simd_name(def->simd);
        return hw_fail(error, HW_UNSUPPORTED, "simd", "this machine cannot run the %s path",
                       name != NULL ? name : "requested");
    }
    if (def->jobs.run == NULL) return HW_OK;
    return hw_check_range(def->jobs.workers, 1, HW_MAX_WORKERS, "workers", "", error);
}

hw_status hw_world_create(const hw_world_def *def, hw_world **world, hw_error *error) {
    *world = NULL;
    if (def == NULL || def->size == 0) {
        return hw_fail(error, HW_INVALID, "size",
                       "a world's def must come from hw_world_default()");
    }
    hw_world_def whole = hw_world_default();
    hw_copy_sized(&whole, sizeof whole, def, def->size);
    hw_settings settings = settings_from(&whole);
    hw_float_mode mode = hw_float_mode_enter();
    hw_status status = hw_check_settings(&settings, error);
    hw_float_mode_leave(mode);
    HW_TRY(status);
    HW_TRY(check_machine(&whole, error));

    hw_world *made = hw_allocate(&whole.allocator, 1, sizeof *made);
    if (made == NULL) return hw_fail_memory(error);
    made->state.settings = settings;
    made->simd = whole.simd == HW_SIMD_AUTO ? hw_simd_best() : whole.simd;
    made->allocator = whole.allocator;
    made->jobs = whole.jobs.run != NULL ? whole.jobs : (hw_jobs){.workers = 1};
    hw_state_bind(&made->state, made->simd);
    *world = made;
    return HW_OK;
}

void hw_world_destroy(hw_world *world) {
    if (world == NULL) return;
    hw_allocator allocator = world->allocator;
    hw_state_release(&world->state, &allocator);
    hw_islands_release(&world->islands, &allocator);
    hw_release(&allocator, world->scratch);
    hw_release(&allocator, world->events);
    hw_release(&allocator, world->rope_boxes.extents);
    hw_lookout_release(&world->lookout, &allocator);
    hw_release(&allocator, world);
}

void hw_world_settings(const hw_world *world, hw_world_def *def) {
    const hw_settings *settings = &world->state.settings;
    hw_world_def whole = {
        .substeps = settings->substeps,
        .tick_rate = settings->tick_rate,
        .first_tick = settings->tick,
        .numbers = settings->numbers,
        .solver = settings->solver,
        .passes = settings->passes,
        .plane = settings->plane,
        .gravity = settings->gravity,
        .wind = settings->wind,
        .sleep = settings->sleep,
        .simd = world->simd,
        .allocator = world->allocator,
        .jobs = world->jobs,
    };
    hw_copy_sized(def, def->size, &whole, sizeof whole);
}

void hw_world_note_restore(hw_world *world) {
    world->event_count = world->published_events = 0;
    world->revision++;
    world->ropes_may_touch = true;
}

uint64_t hw_world_tick(const hw_world *world) {
    return world->state.settings.tick;
}

uint64_t hw_world_revision(const hw_world *world) {
    return world->revision;
}

const char *hw_world_error(const hw_world *world) {
    return world->error.message;
}

const hw_error *hw_world_error_detail(const hw_world *world) {
    return &world->error;
}
