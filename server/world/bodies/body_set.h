/* A world's bodies and knots: their records, and the indices that are kept in step with them. */
#ifndef HAWSER_WORLD_BODY_SET_H
#define HAWSER_WORLD_BODY_SET_H

#include "solver/island/rigid.h"
#include "world/names.h"

#include <hawser/body.h>

/* A force and a torque that last for some ticks. */
typedef struct hw_shove {
    hw_vec3 force, torque;
    bool at_offset;
    hw_vec3 offset;
    uint32_t ticks; /* that are left; with none, all is zero */
} hw_shove;

/* What the ropes did to a game's body in one tick. */
typedef struct hw_pull {
    hw_vec3 force, torque;
} hw_pull;

/* A report may understate its lateness by this many ticks, or overstate it. */
enum { HW_LATENESS_DOUBT = 5, HW_PULLS = HW_MAX_LATENESS + HW_LATENESS_DOUBT + 1 };

typedef struct hw_body {
    uint32_t generation;
    bool exists;
    char name[HW_MAX_NAME + 1];
    hw_motion motion;
    uint32_t still_ticks; /* as a rope's */
    hw_body_kind kind;
    double mass, friction;
    hw_vec3 inertia; /* as it was given: all zero for that of its shape */
    uint32_t locks;
    hw_net_id net; /* that a knot belongs to, if any */
    bool contact_events;
    hw_shove shove;
    hw_part *shapes; /* `part_count` of them, as they were given */

    /* Only for a game's body. */
    hw_coupling coupling;
    hw_pull *pulls; /* the latest first */
    uint32_t pull_count;
    double floor;         /* m against gravity: where the game's own ground last bore its centre */
    uint32_t floor_ticks; /* for which that ground is still believed to be there */
    bool is_standing;     /* on it, in the tick to come */
    hw_vec3 reported_velocity;
    uint32_t ticks_unreported; /* 0 before the first report */

    /* The rest follow from the state, and are worked out again on a restore. The drags, the gravity
     * scale, the layers and the mask are state that is kept in `build`. */
    hw_build build;
    hw_vec3 own_centre; /* of mass: along its axes, from its `position` */
    hw_convex *parts;   /* along its axes, from its centre of mass */
    uint32_t part_count;
    hw_link first_rider; /* among the holds */
    hw_link next_named;
    size_t stored_at;
} hw_body;

typedef struct hw_body_set {
    hw_body *slots;
    uint32_t slot_count, slot_capacity;
    uint32_t count;
    uint32_t first_free; /* no slot below it is empty */
    hw_names names;

    /* The bodies' arrays, one after another. The gaps close when it is full. */
    uint8_t *store;
    size_t store_live, store_used, store_capacity;
} hw_body_set;

hw_body *hw_body_named(const hw_body_set *set, const char *name);

/* The lowest empty slot, so that ids follow from the state alone. It may be one past the last. */
uint32_t hw_body_set_lowest_free(hw_body_set *set);

/* Stores a valid record with copies of its shapes and pulls. An empty record only keeps its
 * generation. Returns NULL, having changed nothing that counts, if memory runs out. */
hw_body *hw_body_set_fill(hw_body_set *set, uint32_t index, const hw_body *record,
                          const hw_allocator *allocator);
void hw_body_set_vacate(hw_body_set *set, hw_body *body);

/* A copy cannot fail once its room is reserved. */
bool hw_body_set_reserve_copy(hw_body_set *target, const hw_body_set *source,
                              const hw_allocator *allocator);
void hw_body_set_copy(hw_body_set *target, const hw_body_set *source);
void hw_body_set_release(hw_body_set *set, const hw_allocator *allocator);

/* NULL for a stale id. */
static inline hw_body *hw_body_at(const hw_body_set *set, hw_body_id id) {
    if (id.index >= set->slot_count) return NULL;
    hw_body *body = &set->slots[id.index];
    return body->exists && body->generation == id.generation ? body : NULL;
}

static inline hw_body_id hw_body_id_of(const hw_body_set *set, const hw_body *body) {
    return (hw_body_id){(uint32_t)(body - set->slots), body->generation};
}

/* From its centre to a point that is given along its axes, from its `position`. */
static inline hw_vec3 hw_body_arm(const hw_body *body, hw_vec3 offset) {
    return quat_rotate(body->motion.rotation, vec3_sub(offset, body->own_centre));
}

static inline hw_vec3 hw_body_point(const hw_body *body, hw_vec3 offset) {
    return vec3_add(body->motion.centre, hw_body_arm(body, offset));
}

static inline hw_vec3 hw_body_point_velocity(const hw_body *body, hw_vec3 offset) {
    return vec3_add(body->motion.velocity,
                    vec3_cross(body->motion.spin, hw_body_arm(body, offset)));
}

#endif
