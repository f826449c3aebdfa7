/* Copies the sections of curves that pull on bodies into an island, and their tensions back. */
#include "solver/island/cables.h"
#include "world/bodies/bodies.h"
#include "world/curves/curves.h"
#include "world/pins.h"
#include "world/units.h"

#define EACH_CURVE(index, islands, group)                                                          \
    for (uint32_t(index) = (islands)->members[(group)->first].first_curve - 1;                     \
         (index) != UINT32_MAX; (index) = (islands)->members[index].next - 1)

#define EACH_HOLD_TO(hold, state, first, last)                                                     \
    for (hw_hold * (hold) = (first); (hold) != hw_state_hold(state, (last)->next);                 \
         (hold) = hw_state_hold(state, (hold)->next))

static void load_point(const hw_world *world, const hw_island *island, const hw_hold *hold,
                       hw_cable_point *point) {
    const hw_state *state = &world->state;
    *point = (hw_cable_point){0};
    if (hold->body != 0) {
        point->body =
            &island->bodies[world->islands.members[state->slot_count + hold->body - 1].place];
        point->arm =
            vec3_sub(vec3_from_q32(hold->offset), state->bodies.slots[hold->body - 1].own_centre);
        return;
    }
    /* Its path has already gone on by this tick. */
    point->place = vec3_from_q32(hw_place_between(
        hold->from, hold->to, hold->elapsed > 0 ? hold->elapsed - 1 : 0, hold->duration));
    point->travel = vec3_sub(vec3_from_q32(hw_pin_place(hold)), point->place);
}

/* A game's body is tied by its coupling, which lies in series with the rope. */
static void couple(const hw_state *state, const hw_hold *hold, hw_cable *cable) {
    const hw_body *body = hold->body != 0 ? &state->bodies.slots[hold->body - 1] : NULL;
    if (body == NULL || body->kind != HW_BODY_GAME) return;
    hw_spring own = cable->spring, tie = hw_body_coupling(&state->settings, body);
    double share = own.stiffness / (own.stiffness + tie.stiffness); /* of the stretch, in the tie */
    cable->spring = (hw_spring){.stiffness = tie.stiffness * share,
                                .damping = tie.damping * share * share +
                                           own.damping * (1 - share) * (1 - share),
                                .max_force = least(own.max_force, tie.max_force)};
    cable->is_rigid = false;
}

static bool load_cable(const hw_world *world, const hw_island *island, hw_hold *first,
                       hw_arena *arena, hw_cable *cable) {
    const hw_state *state = &world->state;
    const hw_rope *rope = &state->ropes[first->rope];
    const hw_hold *last = hw_section_end(state, first), *before = NULL;
    double length = q32_to_double(last->distance - first->distance);
    double stiffness = hw_curve_stiffness(&state->settings, rope, island->mass) / length;
    *cable = (hw_cable){
        .gravity = hw_rope_gravity(&state->settings, rope),
        .length = length * rope->pull_threshold,
        .spring = {stiffness, stiffness * HW_RELAXATION_TIME, HW_UNLIMITED},
        .yield_tension = hw_curve_yield_tension(&state->settings, rope, island->mass),
        .is_rigid = rope->stiffness == 0,
        .tension = first->pull,
    };
    EACH_HOLD_TO(hold, state, first, last) cable->point_count++;
    if (!HW_TAKE(arena, cable->points, cable->point_count)) return false;
    hw_cable_point *point = cable->points;
    EACH_HOLD_TO(hold, state, first, last) {
        load_point(world, island, hold, point);
        couple(state, hold, cable);
        if (point->body != NULL && point->body->build->is_knot) {
            const hw_hold *after = hold != last ? hw_state_hold(state, hold->next) : hold;
            point->mass =
                rope->linear_density / 2 *
                q32_to_double(after->distance - (before != NULL ? before : hold)->distance);
        }
        before = hold;
        point++;
    }
    return true;
}

bool hw_island_load_cables(const hw_world *world, const hw_group *group, hw_arena *arena,
                           hw_island *island) {
    const hw_state *state = &world->state;
    uint32_t count = 0;
    EACH_CURVE(index, &world->islands, group) {
        HW_EACH_SECTION(first, state, &state->ropes[index]) count += hw_section_pulls(state, first);
    }
    if (count == 0) return true;
    if (!HW_TAKE(arena, island->cables, count)) return false;
    island->cables_end = island->cables;
    EACH_CURVE(index, &world->islands, group) {
        HW_EACH_SECTION(first, state, &state->ropes[index]) {
            if (hw_section_pulls(state, first) &&
                !load_cable(world, island, first, arena, island->cables_end++))
                return false;
        }
    }
    return true;
}

void hw_island_store_cables(hw_world *world, const hw_group *group, const hw_island *island) {
    const hw_state *state = &world->state;
    const hw_cable *cable = island->cables;
    EACH_CURVE(index, &world->islands, group) {
        HW_EACH_SECTION(first, state, &state->ropes[index]) {
            if (!hw_section_pulls(state, first)) continue;
            const hw_hold *last = hw_section_end(state, first);
            for (hw_hold *hold = first; hold != last; hold = hw_state_hold(state, hold->next))
                hold->pull = least(cable->tension, HW_UNLIMITED);
            cable++;
        }
    }
}

double hw_island_curve_mass(const hw_world *world, const hw_group *group) {
    double mass = 0;
    EACH_CURVE(index, &world->islands, group)
    mass += hw_rope_total_mass(&world->state.ropes[index]);
    return mass;
}
