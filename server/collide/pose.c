#include "collide/pose.h"

q32_vec3 hw_place_cross(q32_vec3 a, q32_vec3 b) {
    q32_vec3 cross;
    for (int axis = 0; axis < 3; axis++) {
        int next = (axis + 1) % 3, last = (axis + 2) % 3;
        cross.axis[axis] =
            q32_multiply(a.axis[next], b.axis[last]) - q32_multiply(a.axis[last], b.axis[next]);
    }
    return cross;
}

q32_vec3 hw_place_direction(q32_vec3 a) {
    if (place_span(a) == 0) return a;
    /* Scaled to about a thousand, where squares neither saturate nor lose digits. */
    int shift = __builtin_clzll((uint64_t)place_span(a)) - 21;
    for (int axis = 0; axis < 3; axis++) {
        q32 scale = INT64_C(1) << (shift < 0 ? -shift : shift);
        a.axis[axis] = shift < 0 ? a.axis[axis] / scale : a.axis[axis] * scale;
    }
    q32 length = hw_q32_sqrt(place_dot(a, a));
    /* Twice the quotient, so that it can round to nearest. */
    for (int axis = 0; axis < 3; axis++) {
        q32 doubled = hw_q32_divide(2 * a.axis[axis], length);
        a.axis[axis] = doubled - doubled / 2;
    }
    return a;
}

q32 hw_share_of(q32 whole, uint32_t part, uint32_t parts) {
    if (part == parts) return whole;
    return whole / parts * part + whole % parts * part / parts;
}

q32_vec3 hw_place_between(q32_vec3 from, q32_vec3 to, uint32_t part, uint32_t parts) {
    if (part == parts) return to;
    for (int axis = 0; axis < 3; axis++) {
        from.axis[axis] += hw_share_of(to.axis[axis] - from.axis[axis], part, parts);
    }
    return from;
}

q32_vec3 hw_frame_place(const hw_frame *frame, q32_vec3 offset) {
    q32_vec3 place = frame->centre;
    for (int axis = 0; axis < 3; axis++) {
        place = place_add(place, place_scale(frame->axes[axis], offset.axis[axis]));
    }
    return place;
}

typedef struct sine_cosine {
    q32 sine, cosine;
} sine_cosine;

static q32 radians_of(q32 degrees) {
    return q32_multiply(degrees, Q32(1024 * HW_RADIANS_PER_DEGREE)) / 1024;
}

/* Degrees, because whole quarter turns then come off exactly. */
static sine_cosine sine_cosine_of(q32 degrees) {
    const q32 quarter = 90 * Q32_ONE;
    q32 turned = (degrees % (4 * quarter) + 4 * quarter) + quarter / 2;
    q32 angle = radians_of(turned % quarter - quarter / 2), square = q32_multiply(angle, angle);
    q32 sine = Q32_ONE, cosine = Q32_ONE;
    for (int term = 12; term >= 2; term -= 2) {
        sine = Q32_ONE - q32_multiply(sine, square) / (term * (term + 1));
        cosine = Q32_ONE - q32_multiply(cosine, square) / (term * (term - 1));
    }
    sine = q32_multiply(sine, angle);
    switch (turned / quarter % 4) {
    case 0: return (sine_cosine){sine, cosine};
    case 1: return (sine_cosine){cosine, -sine};
    case 2: return (sine_cosine){-sine, -cosine};
    default: return (sine_cosine){-cosine, sine};
    }
}

hw_rotation hw_rotation_about(q32_vec3 unit_axis, q32 degrees) {
    sine_cosine half = sine_cosine_of(degrees / 2);
    return (hw_rotation){place_scale(unit_axis, half.sine), half.cosine};
}

hw_rotation hw_rotation_then(hw_rotation first, hw_rotation second) {
    q32_vec3 vector =
        place_add(place_scale(first.vector, second.w), place_scale(second.vector, first.w));
    vector = place_add(vector, hw_place_cross(second.vector, first.vector));
    q32 w = q32_multiply(first.w, second.w) - place_dot(first.vector, second.vector);
    /* One step of Newton's method keeps rounding from building up in the length. */
    q32 factor = (3 * Q32_ONE - place_dot(vector, vector) - q32_multiply(w, w)) / 2;
    return (hw_rotation){place_scale(vector, factor), q32_multiply(w, factor)};
}

void hw_rotation_axes(hw_rotation rotation, q32_vec3 axes[3]) {
    const q32 *v = rotation.vector.axis;
    for (int axis = 0; axis < 3; axis++) {
        int next = (axis + 1) % 3, last = (axis + 2) % 3;
        q32 *out = axes[axis].axis;
        out[axis] =
            Q32_ONE - q32_multiply(2 * v[next], v[next]) - q32_multiply(2 * v[last], v[last]);
        out[next] = q32_multiply(2 * v[axis], v[next]) + q32_multiply(2 * v[last], rotation.w);
        out[last] = q32_multiply(2 * v[axis], v[last]) - q32_multiply(2 * v[next], rotation.w);
    }
}

q32 hw_rotation_between(hw_rotation from, hw_rotation to, q32_vec3 *unit_axis) {
    from.w = -from.w;
    hw_rotation turn = hw_rotation_then(from, to);
    if (turn.w < 0) turn = (hw_rotation){place_scale(turn.vector, -Q32_ONE), -turn.w};
    *unit_axis = hw_place_direction(turn.vector);
    q32 sine = place_dot(*unit_axis, turn.vector), half = 0;

    /* Each round adds the sine of what is left, which cubes the error. */
    for (int round = 0; round < 5; round++) {
        sine_cosine guess = sine_cosine_of(half);
        q32 left = q32_multiply(sine, guess.cosine) - q32_multiply(turn.w, guess.sine);
        half += q32_multiply(left, Q32(1 / HW_RADIANS_PER_DEGREE));
    }
    return half > 0 ? 2 * half : 0;
}
