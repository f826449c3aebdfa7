/* Turns a curve into a simulated rope in place, and back if what needed that is then refused. */
#include "base/error.h"
#include "base/memory.h"
#include "world/batches.h"
#include "world/curves/curves.h"
#include "world/ends.h"
#include "world/holds.h"
#include "world/units.h"

/* The particles hang as a chain does, which is a little lower than the curve's samples. */
static void lay_out(const hw_state *state, const hw_rope *rope, const hw_layout *layout) {
    hw_waypoint *at = layout->path;
    HW_EACH_HOLD(hold, state, rope) {
        *at = (hw_waypoint){.point.position = hw_curve_hold_place(state, hold),
                            .distance = q32_to_double(hold->distance),
                            .particle = hold->particle,
                            .has_particle = true};
        hw_particle *first = &layout->particles[hold->particle];
        *first = (hw_particle){.distance = at++->distance, .hold = hold};
        const hw_hold *next = hw_state_hold(state, hold->next);
        uint32_t links = next != NULL ? next->particle - hold->particle : 0;
        for (uint32_t i = 1; i < links; i++) {
            first[i].distance =
                first->distance + q32_to_double(next->distance - hold->distance) * i / links;
            first[i].velocity = hw_curve_velocity(state, hold, (double)i / links);
        }
    }
    hw_layout_place(layout);
}

static void give_gear(hw_state *state, hw_hold *hold) {
    hw_end point = {.kind = HW_END_PIN};
    if (hold->body != 0) point = hw_end_body((hw_body_id){hold->body - 1, 0}, (hw_vec3){0, 0, 0});
    if (hold->pulley != 0) point = hw_end_pulley((hw_pulley_id){hold->pulley - 1, 0});
    bool is_inner = hold->particle != 0 && hold->next != 0;
    const hw_vec3 any_way = {0, -1, 0}; /* only a joint would care */
    if (hw_end_needs_gear(state, &point, is_inner))
        *hw_hold_give_gear(state, hold) = hw_end_tackle(state, &point, is_inner ? NULL : &any_way);
}

static void convert(hw_world *world, const hw_rope *seated, const hw_layout *layout,
                    hw_former_curve *former) {
    hw_state *state = &world->state;
    hw_rope *rope = &state->ropes[former->index];
    lay_out(state, rope, layout);
    uint32_t count = 0;
    HW_EACH_HOLD(hold, state, rope) {
        former->holds[count].pull = hold->pull;
        former->holds[count++].still_ticks =
            hold->body != 0 ? state->bodies.slots[hold->body - 1].still_ticks : 0;
        hold->pull = 0;
        give_gear(state, hold);
    }
    hw_curve_enlist(state, rope, false);
    *rope = *seated;
    rope->digest = 0;
    rope->pull_threshold = 0;
    state->particle_count += rope->links + 1;
    if (rope->links > state->most_links) state->most_links = rope->links;
    hw_marks_set(&state->wearing, former->index, hw_rope_wears(rope));
    hw_rope_derive(state, rope);
    hw_layout_write(state, rope, layout, (hw_vec3){0, 0, 0});
    hw_events_add(world, HW_EVENT_SIMULATED, rope);
    world->revision++;
}

hw_status hw_curve_simulate(hw_world *world, uint32_t index, hw_former_curve **list) {
    hw_state *state = &world->state;
    const hw_allocator *allocator = &world->allocator;
    hw_rope record = hw_record_simulated(state->ropes[index]);
    if (state->particle_count + record.links + 1 > HW_MAX_PARTICLES) {
        return hw_fail(&world->error, HW_LIMIT, "rope",
                       "rope \"%s\" cannot be simulated: a world holds at most %d particles",
                       record.name, HW_MAX_PARTICLES);
    }
    uint32_t holds = hw_holds_count(state, &record);
    hw_layout layout = {.particles = hw_allocate(allocator, record.links + 1, sizeof(hw_particle)),
                        .path = hw_allocate(allocator, holds, sizeof(hw_waypoint)),
                        .links = record.links,
                        .path_count = holds,
                        .linear_density = record.linear_density,
                        .gravity = hw_rope_gravity(&state->settings, &record)};
    hw_former_curve *former =
        hw_allocate(allocator, 1, sizeof *former + holds * sizeof *former->holds);
    bool fits =
        layout.particles != NULL && layout.path != NULL && former != NULL &&
        hw_events_reserve(world) && hw_gears_reserve(state, holds, allocator) &&
        hw_world_reserve_scratch(world, state->kernel, record.links, state->colliders.count != 0) &&
        hw_batches_seat(state, &record, index, allocator);
    if (fits) {
        former->earlier = *list;
        former->record = state->ropes[index];
        former->index = index;
        convert(world, &record, &layout, former);
        *list = former;
    } else {
        hw_release(allocator, former);
    }
    hw_release(allocator, layout.particles);
    hw_release(allocator, layout.path);
    return fits ? HW_OK : hw_fail_memory(&world->error);
}

static void restore(hw_world *world, const hw_former_curve *former) {
    hw_state *state = &world->state;
    hw_rope *rope = &state->ropes[former->index];
    hw_batches_unseat(state, rope, &world->allocator);
    state->particle_count -= rope->links + 1;
    hw_marks_set(&state->wearing, former->index, false);
    hw_link next_named = rope->next_named;
    *rope = former->record;
    rope->next_named = next_named;
    hw_curve_enlist(state, rope, true);
    uint32_t count = 0;
    HW_EACH_HOLD(hold, state, rope) {
        hw_hold_drop_gear(state, hold);
        hold->pull = former->holds[count].pull;
        if (hold->body != 0)
            state->bodies.slots[hold->body - 1].still_ticks = former->holds[count].still_ticks;
        count++;
    }
}

void hw_former_curves_release(hw_world *world, hw_former_curve *list, bool undo) {
    for (hw_former_curve *earlier; list != NULL; list = earlier) {
        earlier = list->earlier;
        if (undo) restore(world, list);
        hw_release(&world->allocator, list);
    }
}
