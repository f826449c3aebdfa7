/* Vectors of doubles, for laying ropes out and for reading them back. */
#ifndef HAWSER_NUM_VEC3_H
#define HAWSER_NUM_VEC3_H

#include "num/q32.h"

#include <hawser/types.h>

static inline hw_vec3 vec3_add(hw_vec3 a, hw_vec3 b) {
    return (hw_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline hw_vec3 vec3_sub(hw_vec3 a, hw_vec3 b) {
    return (hw_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline hw_vec3 vec3_scale(hw_vec3 a, double factor) {
    return (hw_vec3){a.x * factor, a.y * factor, a.z * factor};
}

/* a + b * factor */
static inline hw_vec3 vec3_advance(hw_vec3 a, hw_vec3 b, double factor) {
    return vec3_add(a, vec3_scale(b, factor));
}

static inline double vec3_dot(hw_vec3 a, hw_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double vec3_length(hw_vec3 a) {
    return __builtin_sqrt(vec3_dot(a, a));
}

static inline double vec3_distance(hw_vec3 a, hw_vec3 b) {
    return vec3_length(vec3_sub(b, a));
}

static inline q32_vec3 vec3_to_q32(hw_vec3 a) {
    return (q32_vec3){{hw_q32_from_double(a.x), hw_q32_from_double(a.y), hw_q32_from_double(a.z)}};
}

static inline hw_vec3 vec3_from_q32(q32_vec3 a) {
    return (hw_vec3){q32_to_double(a.axis[0]), q32_to_double(a.axis[1]), q32_to_double(a.axis[2])};
}

static inline double least(double a, double b) {
    return a < b ? a : b;
}

static inline double most(double a, double b) {
    return a > b ? a : b;
}

#endif
