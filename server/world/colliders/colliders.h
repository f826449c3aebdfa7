/* What the step needs of the colliders. Between the two tick calls they are only read, and so any
 * thread may ask; nothing here allocates. */
#ifndef HAWSER_WORLD_COLLIDERS_H
#define HAWSER_WORLD_COLLIDERS_H

#include "collide/places.h"
#include "world/state.h"

#include <hawser/collider.h>

/* What contact needs of a collider. A sphere and a capsule are boxes with no width, rounded. */
typedef struct hw_solid {
    uint32_t index; /* of the collider */
    hw_shape_kind kind;
    q32_vec3 half_sizes; /* of the box before rounding; unused for a plane or triangles */
    q32 radius;
    q32 root_friction; /* the square root of its friction */
    uint32_t layers, mask;
    bool moves;             /* in this tick */
    const hw_rope *carrier; /* the rope whose follower it is on, or NULL */
} hw_solid;

/* Before the ropes step: sends the pins that ride moving colliders on their way. */
void hw_colliders_begin_tick(hw_state *state);
/* After they have: puts each collider where its move took it, in the broad phase too. */
void hw_colliders_end_tick(hw_state *state);

bool hw_colliders_exist(const hw_state *state);
/* Whether any moves in this tick. */
bool hw_colliders_move(const hw_state *state);

/* Visits, once each and in any order, the colliders that may be within the bounds at some time in
 * this tick. Which they are depends on the state alone, never on the broad phase's history. */
void hw_colliders_near(const hw_state *state, const hw_bounds *bounds,
                       void (*visit)(void *user, const hw_solid *solid), void *user);

enum { HW_MAX_LISTED_SOLIDS = 64 };

typedef struct hw_solid_list {
    uint32_t layers, mask;
    const hw_rope *rope;
    uint32_t count, left_out;
    hw_solid solids[HW_MAX_LISTED_SOLIDS];
} hw_solid_list;

/* Those of them that touch something with these layers and this mask, in order of index. A rope,
 * which may be NULL, does not touch those that it carries. */
void hw_colliders_list(const hw_state *state, const hw_bounds *bounds, uint32_t layers,
                       uint32_t mask, const hw_rope *rope, hw_solid_list *list);
bool hw_colliders_move_near(const hw_state *state, const hw_bounds *bounds, uint32_t layers,
                            uint32_t mask);

/* At the start of one of the tick's substeps. */
hw_frame hw_collider_frame(const hw_state *state, uint32_t index, uint32_t substep,
                           uint32_t substeps);

/* Visits a mesh's or height field's triangles whose own bounds meet the bounds, in an order that
 * depends on the state alone. A height field's also count when the bounds lie below them; one
 * that is turned leaves out those whose cells are clear of the bounds. */
void hw_triangles_near(const hw_state *state, uint32_t index, const hw_bounds *bounds,
                       void (*visit)(void *user, const hw_triangle *triangle), void *user);

#endif
