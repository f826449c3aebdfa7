#include "world/sockets.h"

#include "num/vec3.h"
#include "world/pins.h"

/* A socket is a ball about its pin. This many times the pin's depth takes in a slanting way out. */
static const double socket_radius = 2.5;
static const double slender = 0.25; /* the most girth for a half length */

static double depth_in(const hw_solid *solid, const hw_frame *frame, q32_vec3 place,
                       double margin) {
    q32_vec3 offset = place_sub(place, frame->centre);
    double inside = HW_UNLIMITED, outside = 0, radius = q32_to_double(solid->radius);
    for (int axis = 0; axis < 3; axis++) {
        double gap = q32_to_double(place_abs(place_dot(offset, frame->axes[axis])) -
                                   solid->half_sizes.axis[axis]);
        if (gap > radius + margin) return -gap;
        inside = least(inside, most(-gap, 0));
        outside += most(gap, 0) * most(gap, 0);
    }
    return radius + inside - __builtin_sqrt(outside);
}

/* From its long axis to its edges; 0 unless it is a beam or a pole. */
static double girth_of(const hw_solid *solid) {
    hw_vec3 half = vec3_from_q32(solid->half_sizes);
    double longest = most(most(half.x, half.y), half.z), radius = q32_to_double(solid->radius);
    double girth = radius + __builtin_sqrt(most(vec3_dot(half, half) - longest * longest, 0));
    return girth < slender * longest ? girth : 0;
}

/* Rope that runs out of a beam's very surface would else be dragged along it, half sunk in. */
static double socket_of(const hw_state *state, const hw_hold *pin, const hw_solid *solid,
                        double rope_radius) {
    /* Both as the tick will leave them. */
    hw_frame frame = hw_collider_frame(state, solid->index, 1, 1);
    double depth = depth_in(solid, &frame, hw_pin_place(pin), rope_radius);
    if (depth <= -rope_radius / 2) return 0;
    const hw_tackle *tackle = hw_hold_tackle(state, pin);
    double reach = depth > rope_radius / 2 ? socket_radius * depth : 0;
    return tackle != NULL && tackle->flow.runs ? most(reach, 1.5 * girth_of(solid)) : reach;
}

bool hw_meets_socket(const hw_state *state, const hw_rope *rope, const hw_solid *solid,
                     const hw_bounds *bounds) {
    if (solid->kind != HW_SHAPE_BOX && solid->kind != HW_SHAPE_SPHERE &&
        solid->kind != HW_SHAPE_CAPSULE)
        return false;
    HW_EACH_PIN(pin, state, rope) {
        double reach = socket_of(state, pin, solid, rope->radius);
        if (reach == 0) continue;
        hw_vec3 point = vec3_from_q32(hw_pin_place(pin));
        hw_vec3 nearest =
            vec3_least(vec3_most(point, vec3_from_q32(bounds->low)), vec3_from_q32(bounds->high));
        if (vec3_distance(point, nearest) < reach) return true;
    }
    return false;
}
