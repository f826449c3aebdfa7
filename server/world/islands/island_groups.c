/* Finds which ropes and bodies are tied together, or could touch in this tick. */
#include "base/memory.h"
#include "world/colliders/colliders.h"
#include "world/curves/curves.h"
#include "world/rigging/slides.h"
#include "world/units.h"
#include "world/world.h"

/* Curves are no members, and cost nothing here unless they are restless. */
#define EACH_BUT_CURVES(index, state, count)                                                       \
    for (uint32_t(index) = 0; ((index) = hw_skip_curves(state, index)) < (count); (index)++)

/* m/s that anything may gain in a tick, and still meet only members of its own island. */
static const double speed_allowance = 1;

bool hw_rope_needs_island_itself(const hw_rope *rope) {
    const hw_bending *bending = &rope->bending;
    if (bending->stiffness > 0 || bending->damping > 0 || bending->max_angle > 0) return true;
    return rope->touches_itself || rope->sliding_ticks != 0;
}

static bool has_island_holds(const hw_state *state, const hw_rope *rope) {
    if (state->gear_count == 0 && state->bodies.count == 0) return false;
    HW_EACH_HOLD(hold, state, rope) {
        const hw_tackle *tackle = hw_hold_tackle(state, hold);
        if (hold->kind == HW_HOLD_BODY || hold->kind == HW_HOLD_HAND) return true;
        if (tackle == NULL) continue;
        const hw_swivel *swivel = &tackle->swivel;
        if (tackle->flow.runs || swivel->clamped || swivel->swing_x.on || swivel->swing_z.on ||
            swivel->twist.on)
            return true;
    }
    return false;
}

bool hw_rope_needs_island(const hw_state *state, const hw_rope *rope) {
    return hw_rope_needs_island_itself(rope) || has_island_holds(state, rope) ||
           hw_rope_slides(state, rope);
}

static bool has_islands(const hw_state *state) {
    if (state->bodies.count != 0) return true;
    EACH_BUT_CURVES(i, state, state->slot_count) {
        const hw_rope *rope = &state->ropes[i];
        if (rope->touches_ropes || hw_rope_needs_island(state, rope)) return true;
    }
    return false;
}

static uint32_t first_of_group(hw_member *members, uint32_t index) {
    while (members[index].parent != index) {
        members[index].parent = members[members[index].parent].parent;
        index = members[index].parent;
    }
    return index;
}

static void unite(hw_member *members, uint32_t a, uint32_t b) {
    members[a].is_grouped = members[b].is_grouped = true;
    a = first_of_group(members, a);
    b = first_of_group(members, b);
    members[a > b ? a : b].parent = a > b ? b : a;
}

static double allowance(const hw_settings *settings) {
    double tick = 1 / settings->tick_rate;
    return (speed_allowance + vec3_length(settings->gravity) * tick) * tick;
}

static hw_extents sweep_of_body(const hw_settings *settings, const hw_body *body) {
    const hw_motion *motion = &body->motion;
    hw_mat3 axes = quat_axes(motion->rotation);
    hw_extents box = {motion->centre, motion->centre};
    for (uint32_t i = 0; i < body->part_count; i++) {
        hw_convex part = hw_convex_placed(&body->parts[i], motion->centre, &axes);
        hw_vec3 extent = hw_convex_extent(&part);
        hw_extents_include(&box, vec3_sub(part.centre, extent));
        hw_extents_include(&box, vec3_add(part.centre, extent));
    }
    hw_vec3 move = vec3_scale(motion->velocity, 1 / settings->tick_rate);
    hw_extents moved = {vec3_add(box.low, move), vec3_add(box.high, move)};
    hw_extents_include(&box, moved.low);
    hw_extents_include(&box, moved.high);
    double turn = least(vec3_length(motion->spin) / settings->tick_rate, 1);
    return hw_extents_widened(box, turn * body->build.reach + allowance(settings));
}

/* A sleeper's box is kept, so that it costs next to nothing. */
static bool needs_box(hw_member *member, uint64_t tick) {
    bool is_kept = !member->is_awake && member->asleep_until == tick && tick != 0;
    member->asleep_until = member->is_awake ? 0 : tick + 1;
    return !is_kept;
}

static void enlist_body(hw_islands *islands, const hw_state *state, uint32_t index) {
    hw_member *member = &islands->members[index];
    hw_body *body = hw_member_body(state, index);
    uint32_t ticks = hw_ticks_to_sleep(&state->settings);
    member->is_grouped = body->exists;
    member->is_awake = body->exists && (ticks == 0 || body->still_ticks < ticks);
    member->may_touch = body->exists && body->part_count != 0;
    if (!member->may_touch) return;
    if (needs_box(member, state->settings.tick))
        member->box = sweep_of_body(&state->settings, body);
    islands->magnets[islands->magnet_count++] = index;
    if (member->is_awake || !body->build.touches_solids || !hw_colliders_move(state)) return;
    hw_bounds bounds = hw_extents_to_bounds(member->box);
    if (!hw_colliders_move_near(state, &bounds, body->build.layers, body->build.mask)) return;
    member->is_awake = true;
    body->still_ticks = 0;
}

static void enlist_rope(hw_islands *islands, const hw_state *state, uint32_t index,
                        const struct hw_air *air) {
    hw_member *member = &islands->members[index];
    hw_rope *rope = &state->ropes[index];
    bool takes_part = rope->links != 0 && !rope->paused && rope->solver == HW_SOLVER_DIRECT;
    member->is_grouped = takes_part && hw_rope_needs_island(state, rope);
    member->is_awake = takes_part && !state->type->stays_asleep(state, rope, air);
    member->may_touch = takes_part && rope->collision != HW_COLLISION_NONE;
    if (member->may_touch && rope->touches_ropes) islands->magnets[islands->magnet_count++] = index;
    if (!member->is_grouped) return;
    HW_EACH_HOLD(hold, state, rope) {
        if (hold->kind == HW_HOLD_BODY)
            unite(islands->members, index, state->slot_count + hold->body - 1);
    }
}

typedef struct neighbour_search {
    hw_islands *islands;
    const hw_state *state;
    uint32_t index;
} neighbour_search;

static hw_bounds bounds_of_magnet(void *user, uint32_t item) {
    const hw_islands *islands = user;
    return hw_extents_to_bounds(islands->members[islands->magnets[item]].box);
}

static bool may_meet(const hw_state *state, uint32_t a, uint32_t b) {
    const hw_rope *ropes[2] = {hw_member_rope(state, a), hw_member_rope(state, b)};
    uint32_t layers[2], masks[2];
    bool both_solid = true;
    for (int i = 0; i < 2; i++) {
        if (ropes[i] != NULL) {
            layers[i] = ropes[i]->layers;
            masks[i] = ropes[i]->mask;
            both_solid = false;
            continue;
        }
        const hw_build *build = &state->bodies.slots[(i == 0 ? a : b) - state->slot_count].build;
        layers[i] = build->layers;
        masks[i] = build->mask;
        both_solid &= build->touches_solids;
    }
    return (both_solid || ropes[0] != NULL || ropes[1] != NULL) &&
           hw_layers_meet(layers[0], masks[0], layers[1], masks[1]);
}

static void meet_magnet(void *user, uint32_t item) {
    const neighbour_search *search = user;
    hw_member *members = search->islands->members;
    uint32_t other = search->islands->magnets[item];
    if (other != search->index &&
        hw_extents_meet(&members[other].box, &members[search->index].box) &&
        may_meet(search->state, search->index, other)) {
        unite(members, search->index, other);
    }
}

static void unite_neighbours(hw_islands *islands, const hw_state *state) {
    const hw_settings *settings = &state->settings;
    EACH_BUT_CURVES(i, state, state->slot_count) {
        hw_member *member = &islands->members[i];
        if (!member->may_touch || !needs_box(member, settings->tick)) continue;
        member->box = hw_extents_widened(
            state->type->sweep(state, &state->ropes[i], settings->substeps), allowance(settings));
    }
    hw_tree_build(&islands->tree, islands->magnet_count, bounds_of_magnet, islands);
    EACH_BUT_CURVES(i, state, islands->member_count) {
        neighbour_search search = {islands, state, i};
        if (!islands->members[search.index].may_touch) continue;
        hw_bounds bounds = hw_extents_to_bounds(islands->members[search.index].box);
        hw_tree_near(&islands->tree, &bounds, meet_magnet, &search);
    }
}

/* The member that is a curve's last body, once all its bodies are united; or 0. */
static hw_link unite_on_curve(hw_member *members, const hw_state *state, uint32_t index) {
    hw_link last = 0;
    HW_EACH_HOLD(hold, state, &state->ropes[index]) {
        if (hold->body == 0) continue;
        if (last != 0) unite(members, last - 1, state->slot_count + hold->body - 1);
        last = state->slot_count + hold->body;
    }
    return last;
}

static void list_curves(hw_member *members, const hw_state *state) {
    HW_EACH_RESTLESS(index, state) members[index].next = unite_on_curve(members, state, index);
    HW_EACH_RESTLESS(index, state) {
        if (members[index].next == 0 || state->ropes[index].paused) continue;
        hw_member *first = &members[first_of_group(members, members[index].next - 1)];
        members[index].next = first->first_curve;
        first->first_curve = index + 1;
    }
}

/* From the last member to the first, so that each list rises. */
static void list_groups(hw_islands *islands, const hw_state *state) {
    hw_member *members = islands->members;
    for (uint32_t i = islands->member_count;
         (i = hw_marks_last_clear(&state->curves.all, i)) != HW_NO_MARK;) {
        if (!members[i].is_grouped) continue;
        hw_member *first = &members[first_of_group(members, i)];
        if (first != &members[i]) {
            members[i].next = first->next;
            first->next = i + 1;
            first->is_awake |= members[i].is_awake;
        } else if (first->is_awake) {
            islands->groups[islands->group_count++] = (hw_group){i, true};
        }
    }
}

bool hw_islands_find(hw_world *world, const struct hw_air *air) {
    const hw_state *state = &world->state;
    hw_islands *islands = &world->islands;
    uint32_t count = state->slot_count + state->bodies.slot_count;
    bool has_moved = islands->revision != world->revision || islands->member_count != count;
    islands->member_count = islands->group_count = islands->magnet_count = 0;
    /* Without gear or colliders, only an edit can give a rope the need. */
    bool is_plain = state->gear_count == 0 && !hw_colliders_exist(state);
    bool is_empty = (is_plain && islands->stays_empty && islands->revision == world->revision) ||
                    !has_islands(state);
    islands->stays_empty = is_plain && is_empty;
    if (is_empty) {
        islands->revision = world->revision;
        return true;
    }
    const hw_allocator *allocator = &world->allocator;
    if (!hw_reserve(allocator, &islands->members, &islands->member_capacity, count,
                    sizeof(hw_member)) ||
        !hw_reserve(allocator, &islands->groups, &islands->group_capacity, count,
                    sizeof(hw_group)) ||
        !hw_reserve(allocator, &islands->magnets, &islands->magnet_capacity, count,
                    sizeof(uint32_t))) {
        return false;
    }
    islands->member_count = count;
    islands->revision = world->revision;
    EACH_BUT_CURVES(i, state, count) {
        islands->members[i].parent = i;
        islands->members[i].next = islands->members[i].first_curve = 0;
        islands->members[i].towed_group = 0;
        if (has_moved) islands->members[i].asleep_until = 0;
    }
    for (uint32_t i = state->slot_count; i < count; i++) enlist_body(islands, state, i);
    EACH_BUT_CURVES(i, state, state->slot_count) enlist_rope(islands, state, i, air);
    if (islands->magnet_count != 0) {
        if (!hw_tree_reserve(&islands->tree, islands->magnet_count, allocator)) return false;
        unite_neighbours(islands, state);
    }
    list_curves(islands->members, state);
    list_groups(islands, state);
    return true;
}
