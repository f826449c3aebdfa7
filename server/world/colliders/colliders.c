#include "world/colliders/colliders.h"

#include "base/prefetch.h"
#include "world/colliders/collider_motion.h"
#include "world/followers/followers.h"
#include "world/riders.h"

typedef struct solid_search {
    const hw_state *state;
    const hw_collider *slots;
    const hw_bounds *bounds;
    void (*visit)(void *user, const hw_solid *solid);
    void *user;
} solid_search;

static hw_collider *on_roll(const hw_collider_set *set, hw_roll roll, uint32_t place) {
    return &set->slots[set->rolls[roll].indices[place]];
}

void hw_colliders_begin_tick(hw_state *state) {
    for (uint32_t i = 0; i < state->colliders.rolls[HW_ROLL_MOVERS].count; i++) {
        hw_riders_follow(state, on_roll(&state->colliders, HW_ROLL_MOVERS, i));
    }
}

void hw_colliders_end_tick(hw_state *state) {
    hw_collider_set *set = &state->colliders;
    /* From the end, because one that stops gives its place to the last. */
    for (uint32_t i = set->rolls[HW_ROLL_MOVERS].count; i-- > 0;) {
        hw_collider *collider = on_roll(set, HW_ROLL_MOVERS, i);
        hw_collider_advance(collider);
        hw_collider_set_update(set, collider);
    }
}

bool hw_colliders_exist(const hw_state *state) {
    return state->colliders.count != 0;
}

bool hw_colliders_move(const hw_state *state) {
    return state->colliders.rolls[HW_ROLL_MOVERS].count != 0;
}

static void visit_solid(const solid_search *search, uint32_t index) {
    const hw_collider *collider = &search->slots[index];
    hw_solid solid = {
        .index = index,
        .kind = collider->shape.kind,
        .half_sizes = collider->half_sizes,
        .radius = collider->radius,
        .root_friction = collider->root_friction,
        .layers = collider->layers,
        .mask = collider->mask,
        .moves = hw_collider_is_moving(collider),
        .carrier = collider->follower != 0 ? hw_collider_carrier(search->state, collider) : NULL,
    };
    search->visit(search->user, &solid);
}

/* The tree's boxes depend on its history, so the collider's own bounds decide. */
static void visit_if_near(void *user, uint32_t index) {
    const solid_search *search = user;
    hw_prefetch(&search->slots[index], sizeof(hw_collider));
    if (hw_bounds_meet(&search->slots[index].bounds, search->bounds)) visit_solid(search, index);
}

static bool plane_reaches(const hw_collider *plane, const hw_bounds *bounds) {
    const hw_frame *frame = &plane->frame;
    q32_vec3 low = place_sub(bounds->low, frame->centre),
             high = place_sub(bounds->high, frame->centre);
    q32 height = 0;
    for (int axis = 0; axis < 3; axis++) {
        q32 share = frame->axes[1].axis[axis];
        height += q32_multiply(share, share < 0 ? high.axis[axis] : low.axis[axis]);
    }
    if (!hw_collider_is_moving(plane)) return height <= 0;
    q32 rise = place_dot(frame->axes[1], frame->move), lever = place_span(frame->move);
    for (int axis = 0; axis < 3; axis++) {
        lever += high.axis[axis] > -low.axis[axis] ? high.axis[axis] >> 1 : -low.axis[axis] >> 1;
    }
    return height <= (rise > 0 ? rise : 0) + 2 * q32_multiply(lever, place_span(frame->turn));
}

void hw_colliders_near(const hw_state *state, const hw_bounds *bounds,
                       void (*visit)(void *user, const hw_solid *solid), void *user) {
    const hw_collider_set *set = &state->colliders;
    solid_search search = {state, set->slots, bounds, visit, user};
    for (uint32_t i = 0; i < set->rolls[HW_ROLL_PLANES].count; i++) {
        uint32_t index = set->rolls[HW_ROLL_PLANES].indices[i];
        if (plane_reaches(&set->slots[index], bounds)) visit_solid(&search, index);
    }
    hw_tree_near(&set->tree, bounds, visit_if_near, &search);
}

/* Keeps the lowest indices, in order, since the broad phase visits in any. */
static void list_solid(void *user, const hw_solid *solid) {
    hw_solid_list *list = user;
    if (!hw_layers_meet(list->layers, list->mask, solid->layers, solid->mask)) return;
    if (solid->carrier != NULL && solid->carrier == list->rope) return;
    uint32_t place = list->count;
    if (place == HW_MAX_LISTED_SOLIDS) {
        list->left_out++;
        if (list->solids[--place].index < solid->index) return;
    } else {
        list->count++;
    }
    for (; place > 0 && list->solids[place - 1].index > solid->index; place--)
        list->solids[place] = list->solids[place - 1];
    list->solids[place] = *solid;
}

void hw_colliders_list(const hw_state *state, const hw_bounds *bounds, uint32_t layers,
                       uint32_t mask, const hw_rope *rope, hw_solid_list *list) {
    list->layers = layers;
    list->mask = mask;
    list->rope = rope;
    list->count = list->left_out = 0;
    hw_colliders_near(state, bounds, list_solid, list);
}

typedef struct watch {
    uint32_t layers, mask;
    bool disturbed;
} watch;

static void note_mover(void *user, const hw_solid *solid) {
    watch *over = user;
    over->disturbed |=
        solid->moves && hw_layers_meet(over->layers, over->mask, solid->layers, solid->mask);
}

bool hw_colliders_move_near(const hw_state *state, const hw_bounds *bounds, uint32_t layers,
                            uint32_t mask) {
    watch over = {layers, mask, false};
    hw_colliders_near(state, bounds, note_mover, &over);
    return over.disturbed;
}

hw_frame hw_collider_frame(const hw_state *state, uint32_t index, uint32_t substep,
                           uint32_t substeps) {
    const hw_collider *collider = &state->colliders.slots[index];
    if (substep == 0 || !hw_collider_is_moving(collider)) return collider->frame;
    return hw_collider_frame_at(collider, substep, substeps);
}

void hw_triangles_near(const hw_state *state, uint32_t index, const hw_bounds *bounds,
                       void (*visit)(void *user, const hw_triangle *triangle), void *user) {
    hw_mesh_near(state->colliders.slots[index].mesh, bounds, visit, user);
}
