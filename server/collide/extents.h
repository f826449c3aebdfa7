/* Boxes along the world's axes, in doubles. */
#ifndef HAWSER_COLLIDE_EXTENTS_H
#define HAWSER_COLLIDE_EXTENTS_H

#include "collide/places.h"
#include "num/vec3.h"

typedef struct hw_extents {
    hw_vec3 low, high;
} hw_extents;

static inline hw_extents hw_extents_around(hw_vec3 middle, hw_vec3 extent) {
    return (hw_extents){vec3_sub(middle, extent), vec3_add(middle, extent)};
}

static inline void hw_extents_include(hw_extents *box, hw_vec3 point) {
    *box = (hw_extents){vec3_least(box->low, point), vec3_most(box->high, point)};
}

static inline hw_extents hw_extents_widened(hw_extents box, double margin) {
    hw_vec3 all = {margin, margin, margin};
    return (hw_extents){vec3_sub(box.low, all), vec3_add(box.high, all)};
}

static inline bool hw_extents_meet(const hw_extents *a, const hw_extents *b) {
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y &&
           b->low.y <= a->high.y && a->low.z <= b->high.z && b->low.z <= a->high.z;
}

static inline hw_bounds hw_extents_to_bounds(hw_extents box) {
    return (hw_bounds){vec3_to_q32(box.low), vec3_to_q32(box.high)};
}

#endif
