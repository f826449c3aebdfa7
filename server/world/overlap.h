/* How deep a shape that stands for a bit of rope is in the colliders and bodies that it touches. */
#ifndef HAWSER_WORLD_OVERLAP_H
#define HAWSER_WORLD_OVERLAP_H

#include "collide/convex.h"
#include "world/islands/islands.h"

typedef struct hw_overlap {
    hw_meeting meeting; /* its gap is negative, or 0 if nothing is met */
    double root_friction;
} hw_overlap;

bool hw_solids_exist(const hw_state *state);

/* `direction` has length 1. */
hw_convex hw_capsule_along(hw_vec3 from, hw_vec3 direction, double length, double radius);

static inline hw_convex hw_ball_at(hw_vec3 centre, double radius) {
    return hw_capsule_along(centre, (hw_vec3){0, 1, 0}, 0, radius);
}

hw_overlap hw_deepest_collider_overlap(const hw_state *state, const hw_rope *rope, hw_convex shape);

/* It looks at every body, so keep it off the common path. */
hw_overlap hw_deepest_overlap(const hw_state *state, const hw_rope *rope, hw_convex shape);

/* Of the bodies, only those in the rope's own island: other threads may be moving the rest. */
hw_overlap hw_deepest_overlap_in(const hw_islands *islands, const hw_state *state,
                                 const hw_rope *rope, hw_convex shape);

#endif
