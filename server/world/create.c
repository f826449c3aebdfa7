/* Creates a rope: judges its def, lays it out, and gives it a slot. */
#include "base/error.h"
#include "base/memory.h"
#include "world/curves/curves.h"
#include "world/def.h"
#include "world/ends.h"
#include "world/holds.h"
#include "world/layout/layout.h"
#include "world/overlap.h"
#include "world/rigging/winches.h"
#include "world/slots.h"
#include "world/units.h"
#include "world/world.h"

static hw_status add_rope(hw_world *world, hw_rope record, const hw_layout *layout,
                          hw_vec3 velocity) {
    hw_state *state = &world->state;
    uint32_t hold_count = 0, gear_count = 0;
    record.inner_mass = 0;
    for (uint32_t i = 0; i <= record.links; i++) {
        const hw_particle *at = &layout->particles[i];
        bool is_inner = i > 0 && i < record.links;
        hold_count += at->held != NULL || at->load > 0;
        gear_count += at->held != NULL && hw_end_needs_gear(state, at->held, is_inner);
        if (is_inner) record.inner_mass += at->load;
    }
    record.start_mass = layout->particles[0].load;
    record.end_mass = layout->particles[record.links].load;

    uint32_t index = hw_slots_lowest_free(state);
    uint32_t previous = index < state->slot_count ? state->ropes[index].generation : 0;
    record.generation = hw_next_generation(previous);
    bool announce = state->settings.has_stepped;
    if ((announce && !hw_events_reserve(world)) ||
        !hw_gears_reserve(state, gear_count, &world->allocator) ||
        !hw_world_reserve_scratch(world, state->kernel, record.links,
                                  state->colliders.count != 0)) {
        return hw_fail_memory(&world->error);
    }
    hw_rope *rope = hw_slots_fill(state, index, record, hold_count, &world->allocator);
    if (rope == NULL) return hw_fail_memory(&world->error);

    hw_layout_write(state, rope, layout, velocity);
    world->ropes_may_touch |= rope->touches_ropes;
    if (announce) hw_events_add(world, HW_EVENT_CREATED, rope);
    world->revision++;
    world->created.rope = hw_id_of(state, rope);
    return HW_OK;
}

static void place_waypoints(const hw_state *state, const hw_rope_def *def, hw_layout *layout) {
    for (uint32_t i = 0; i < layout->path_count; i++) {
        const hw_end *point = hw_path_point(def, i);
        hw_waypoint *at = &layout->path[i];
        *at = (hw_waypoint){.point = *point, .given = point};
        at->point.position = hw_end_place(state, point);
        if (state->settings.plane == HW_PLANE_XY)
            at->point.position.z = layout->path->point.position.z;
    }
}

static hw_status lay_out(hw_world *world, const hw_rope_def *def, hw_rope record) {
    hw_layout layout = {
        .particles = hw_allocate(&world->allocator, def->links + 1, sizeof(hw_particle)),
        .links = def->links,
        .path_count = def->via_count + 2,
        .linear_density = def->linear_density,
        .gravity = hw_rope_gravity(&world->state.settings, &record),
    };
    layout.path = hw_allocate(&world->allocator, layout.path_count, sizeof(hw_waypoint));
    hw_status status = HW_NO_MEMORY;
    if (layout.particles == NULL || layout.path == NULL) {
        hw_fail_memory(&world->error);
    } else {
        place_waypoints(&world->state, def, &layout);
        status = hw_layout_divide(&layout, def, &world->allocator, &world->error);
    }
    if (status == HW_OK && def->mode == HW_MODE_CATENARY) {
        status = hw_curve_add(world, record, &layout);
    } else if (status == HW_OK) {
        hw_layout_place(&layout);
        status = hw_layout_keep_corners(&world->state, &record, &layout, def, &world->allocator);
        if (status == HW_OK) hw_layout_rest_on_floors(&world->state, &record, &layout);
        status = status == HW_OK ? add_rope(world, record, &layout, def->velocity)
                                 : hw_fail_memory(&world->error);
    }
    if (status == HW_OK && def->mode == HW_MODE_SIMULATED)
        hw_winches_start(&world->state, world->created.rope, def);
    hw_release(&world->allocator, layout.particles);
    hw_release(&world->allocator, layout.path);
    return status;
}

hw_status hw_world_create_rope(hw_world *world, const hw_rope_def *def) {
    hw_rope record;
    HW_TRY(hw_read_rope_def(&world->state, def, &record, &world->error));
    HW_TRY(hw_winches_reserve(world, def));
    if (def->via_count == 0 || def->mode != HW_MODE_SIMULATED ||
        record.collision == HW_COLLISION_NONE || !hw_solids_exist(&world->state))
        return lay_out(world, def, record);

    hw_rope_def led;
    hw_via *memory = hw_layout_detours(&world->state, &record, def, &led, &world->allocator);
    if (memory == NULL) return hw_fail_memory(&world->error);
    hw_status status = lay_out(world, &led, record);
    /* An error must speak of the caller's own via points. */
    if (status == HW_INVALID) status = lay_out(world, def, record);
    hw_release(&world->allocator, memory);
    return status;
}
