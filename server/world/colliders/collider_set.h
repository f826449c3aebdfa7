/* A world's colliders: their records, and the indices that are kept in step with them. */
#ifndef HAWSER_WORLD_COLLIDER_SET_H
#define HAWSER_WORLD_COLLIDER_SET_H

#include "collide/mesh.h"
#include "collide/pose.h"
#include "num/vec3.h"
#include "world/names.h"

#include <hawser/collider.h>

typedef struct hw_collider_path {
    q32_vec3 from, to;          /* m; equal while it is still */
    uint32_t elapsed, duration; /* ticks; zero while it is still */
} hw_collider_path;

/* All zero while it does not turn. */
typedef struct hw_collider_spin {
    q32_vec3 axis;
    q32 degrees;
    uint32_t elapsed, duration; /* ticks */
} hw_collider_spin;

/* Colliders that are listed, so that nothing need look through them all. */
typedef enum hw_roll { HW_ROLL_PLANES, HW_ROLL_MOVERS, HW_ROLL_COUNT } hw_roll;

typedef struct hw_collider {
    uint32_t generation;
    char name[HW_MAX_NAME + 1];
    double friction;
    hw_collider_path path;
    hw_rotation rotation; /* at the start of its spin */
    hw_collider_spin spin;
    hw_mesh *mesh;
    uint32_t layers, mask;
    hw_shape shape; /* its kind is 0 in an empty slot */

    /* The rest follow from the state, and are worked out again on a restore. */
    hw_bounds bounds; /* all that it passes through in this tick; unused for a plane */
    q32_vec3 half_sizes;
    q32 radius, root_friction;
    hw_link roll_places[HW_ROLL_COUNT];
    hw_frame frame;  /* at the start of this tick */
    uint64_t digest; /* of its state */
    hw_link next_named;
    hw_link first_rider; /* among the pins */
    hw_link follower;    /* that carries it */
    hw_mesh *spare_mesh; /* only while a copy is under way */
} hw_collider;

typedef struct hw_collider_set {
    hw_collider *slots;
    uint32_t slot_count, slot_capacity;
    uint32_t count, triangle_count;
    uint32_t first_free; /* no slot below it is empty */
    uint64_t digest;     /* the sum of the slots' */
    hw_names names;
    hw_tree tree; /* of all but planes */
    struct {
        uint32_t *indices;
        uint32_t count, capacity;
    } rolls[HW_ROLL_COUNT];
} hw_collider_set;

/* NULL for a stale id. */
hw_collider *hw_collider_at(const hw_collider_set *set, hw_collider_id id);
hw_collider *hw_collider_named(const hw_collider_set *set, const char *name);

static inline hw_collider_id hw_collider_id_of(const hw_collider_set *set,
                                               const hw_collider *collider) {
    return (hw_collider_id){(uint32_t)(collider - set->slots), collider->generation};
}

static inline bool hw_collider_is_moving(const hw_collider *collider) {
    return collider->roll_places[HW_ROLL_MOVERS] != 0;
}

/* m from its centre to its furthest point, for a sphere, a capsule or a box. */
static inline double hw_collider_reach(const hw_collider *collider) {
    return vec3_length(vec3_from_q32(collider->half_sizes)) + collider->shape.radius;
}

static inline bool hw_shape_has_triangles(hw_shape_kind kind) {
    return kind == HW_SHAPE_MESH || kind == HW_SHAPE_HEIGHT_FIELD;
}

/* The lowest empty slot, so that ids follow from the state alone. It may be one past the last. */
uint32_t hw_collider_set_lowest_free(hw_collider_set *set);

/* Stores a valid record, and builds its triangles from `source` if it has any. An empty record only
 * keeps its generation. A refusal changes nothing that counts. */
hw_status hw_collider_set_fill(hw_collider_set *set, uint32_t index, hw_collider record,
                               const hw_mesh_source *source, const hw_allocator *allocator,
                               hw_error *error);
void hw_collider_set_vacate(hw_collider_set *set, hw_collider *collider);

/* To be called once a collider's path or spin has changed. */
void hw_collider_set_update(hw_collider_set *set, hw_collider *collider);

/* A copy cannot fail once its room is reserved, and must then be made. */
bool hw_collider_set_reserve_copy(hw_collider_set *target, const hw_collider_set *source,
                                  const hw_allocator *allocator);
void hw_collider_set_copy(hw_collider_set *target, const hw_collider_set *source);
void hw_collider_set_release(hw_collider_set *set, const hw_allocator *allocator);

#endif
