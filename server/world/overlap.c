#include "world/overlap.h"

#include "world/colliders/colliders.h"

typedef struct overlap_search {
    hw_ground_search ground;
    hw_overlap deepest;
} overlap_search;

bool hw_solids_exist(const hw_state *state) {
    return hw_colliders_exist(state) || state->bodies.count != 0;
}

hw_convex hw_capsule_along(hw_vec3 from, hw_vec3 direction, double length, double radius) {
    hw_vec3 other = __builtin_fabs(direction.x) < 0.5 ? (hw_vec3){1, 0, 0} : (hw_vec3){0, 1, 0};
    hw_vec3 side = vec3_across(other, direction);
    side = vec3_scale(side, 1 / vec3_length(side));
    return (hw_convex){vec3_advance(from, direction, length / 2),
                       {side, direction, vec3_cross(side, direction)},
                       {0, length / 2, 0},
                       radius};
}

static void keep_deepest(hw_ground_search *ground, const hw_ground *found) {
    overlap_search *search = (overlap_search *)ground;
    if (found->meeting.gap < search->deepest.meeting.gap)
        search->deepest = (hw_overlap){found->meeting, found->root_friction};
}

static void meet_body(overlap_search *search, const hw_rope *rope, const hw_body *body) {
    if (body->part_count == 0 ||
        !hw_layers_meet(rope->layers, rope->mask, body->build.layers, body->build.mask))
        return;
    const hw_convex *shape = &search->ground.part;
    double reach = body->build.reach + shape->half_sizes.y + shape->radius;
    if (vec3_distance(shape->centre, body->motion.centre) > reach) return;
    hw_mat3 axes = quat_axes(body->motion.rotation);
    for (uint32_t i = 0; i < body->part_count; i++) {
        hw_convex part = hw_convex_placed(&body->parts[i], body->motion.centre, &axes);
        hw_meeting found[HW_MAX_MANIFOLD];
        for (uint32_t k = hw_meet_convex(shape, &part, 0, found); k-- > 0;) {
            if (found[k].gap < search->deepest.meeting.gap)
                search->deepest = (hw_overlap){found[k], body->build.root_friction};
        }
    }
}

static overlap_search search_colliders(const hw_state *state, const hw_rope *rope,
                                       hw_convex shape) {
    hw_build build = {.layers = rope->layers, .mask = rope->mask};
    hw_mover stand_in = {.build = &build, .index = HW_MAX_BODIES};
    overlap_search search = {
        .ground = {.body = &stand_in, .part = shape, .substeps = 1, .add = keep_deepest}};
    if (hw_colliders_exist(state)) hw_island_find_ground(state, &search.ground);
    search.ground.body = NULL;
    return search;
}

hw_overlap hw_deepest_collider_overlap(const hw_state *state, const hw_rope *rope,
                                       hw_convex shape) {
    return search_colliders(state, rope, shape).deepest;
}

hw_overlap hw_deepest_overlap(const hw_state *state, const hw_rope *rope, hw_convex shape) {
    overlap_search search = search_colliders(state, rope, shape);
    for (uint32_t i = 0; i < state->bodies.slot_count; i++)
        meet_body(&search, rope, &state->bodies.slots[i]);
    return search.deepest;
}

hw_overlap hw_deepest_overlap_in(const hw_islands *islands, const hw_state *state,
                                 const hw_rope *rope, hw_convex shape) {
    overlap_search search = search_colliders(state, rope, shape);
    /* In its group's list, all the bodies come after a rope. */
    const hw_group rest = {.first = (uint32_t)(rope - state->ropes)};
    HW_EACH_MEMBER(index, islands, &rest) {
        const hw_body *body = hw_member_body(state, index);
        if (body != NULL) meet_body(&search, rope, body);
    }
    return search.deepest;
}
