/* Vectors, rotations and straight paths in Q32.32, from integer arithmetic alone. */
#ifndef HAWSER_COLLIDE_POSE_H
#define HAWSER_COLLIDE_POSE_H

#include "collide/places.h"

#define HW_RADIANS_PER_DEGREE 0.017453292519943295

/* A unit quaternion. */
typedef struct hw_rotation {
    q32_vec3 vector;
    q32 w;
} hw_rotation;

static inline q32 place_abs(q32 value) {
    return value < 0 ? -value : value;
}

static inline q32_vec3 place_add(q32_vec3 a, q32_vec3 b) {
    return (q32_vec3){{a.axis[0] + b.axis[0], a.axis[1] + b.axis[1], a.axis[2] + b.axis[2]}};
}

static inline q32_vec3 place_sub(q32_vec3 a, q32_vec3 b) {
    return (q32_vec3){{a.axis[0] - b.axis[0], a.axis[1] - b.axis[1], a.axis[2] - b.axis[2]}};
}

static inline q32_vec3 place_scale(q32_vec3 a, q32 factor) {
    return (q32_vec3){{q32_multiply(a.axis[0], factor), q32_multiply(a.axis[1], factor),
                       q32_multiply(a.axis[2], factor)}};
}

static inline q32 place_dot(q32_vec3 a, q32_vec3 b) {
    return q32_multiply(a.axis[0], b.axis[0]) + q32_multiply(a.axis[1], b.axis[1]) +
           q32_multiply(a.axis[2], b.axis[2]);
}

static inline bool place_equal(q32_vec3 a, q32_vec3 b) {
    return a.axis[0] == b.axis[0] && a.axis[1] == b.axis[1] && a.axis[2] == b.axis[2];
}

/* The sum of the components' sizes, which is at least the length. */
static inline q32 place_span(q32_vec3 a) {
    return place_abs(a.axis[0]) + place_abs(a.axis[1]) + place_abs(a.axis[2]);
}

static inline bool place_within(q32_vec3 a, q32 limit) {
    return a.axis[0] == q32_clamp(a.axis[0], limit) && a.axis[1] == q32_clamp(a.axis[1], limit) &&
           a.axis[2] == q32_clamp(a.axis[2], limit);
}

static inline bool hw_bounds_meet(const hw_bounds *a, const hw_bounds *b) {
    bool meet = true;
    for (int axis = 0; axis < 3; axis++) {
        meet &= a->low.axis[axis] <= b->high.axis[axis];
        meet &= b->low.axis[axis] <= a->high.axis[axis];
    }
    return meet;
}

static inline void hw_bounds_include(hw_bounds *bounds, q32_vec3 place) {
    for (int axis = 0; axis < 3; axis++) {
        q32 value = place.axis[axis], *low = &bounds->low.axis[axis],
            *high = &bounds->high.axis[axis];
        *low = value < *low ? value : *low;
        *high = value > *high ? value : *high;
    }
}

q32_vec3 hw_place_cross(q32_vec3 a, q32_vec3 b);

/* A unit vector, as exact for a short vector as for a long one. Zero gives zero. */
q32_vec3 hw_place_direction(q32_vec3 a);

/* whole * part / parts, for a part up to `parts`, which is below 2^31. */
q32 hw_share_of(q32 whole, uint32_t part, uint32_t parts);
q32_vec3 hw_place_between(q32_vec3 from, q32_vec3 to, uint32_t part, uint32_t parts);

/* Where a point that is given along the frame's axes is in the world. */
q32_vec3 hw_frame_place(const hw_frame *frame, q32_vec3 offset);

hw_rotation hw_rotation_about(q32_vec3 unit_axis, q32 degrees);
hw_rotation hw_rotation_then(hw_rotation first, hw_rotation second);
void hw_rotation_axes(hw_rotation rotation, q32_vec3 axes[3]);

/* The shorter turn from one to the other, in degrees. */
q32 hw_rotation_between(hw_rotation from, hw_rotation to, q32_vec3 *unit_axis);

#endif
