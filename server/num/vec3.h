/* Vectors of doubles. */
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

static inline hw_vec3 vec3_cross(hw_vec3 a, hw_vec3 b) {
    return (hw_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline hw_vec3 vec3_across(hw_vec3 a, hw_vec3 unit) {
    return vec3_advance(a, unit, -vec3_dot(a, unit));
}

/* a at a share of 0, and b at 1. */
static inline hw_vec3 vec3_between(hw_vec3 a, hw_vec3 b, double share) {
    return vec3_advance(a, vec3_sub(b, a), share);
}

static inline double vec3_length(hw_vec3 a) {
    return __builtin_sqrt(vec3_dot(a, a));
}

static inline double vec3_distance(hw_vec3 a, hw_vec3 b) {
    return vec3_length(vec3_sub(b, a));
}

/* `fallback` stands in for a vector that is too short to have a direction. */
static inline hw_vec3 vec3_unit(hw_vec3 a, hw_vec3 fallback) {
    double length = vec3_length(a);
    return length > 1e-100 ? vec3_scale(a, 1 / length) : fallback;
}

/* Some unit vector at right angles to a unit vector. */
static inline hw_vec3 vec3_aside(hw_vec3 unit) {
    hw_vec3 aside = __builtin_fabs(unit.z) < 0.7 ? (hw_vec3){unit.y, -unit.x, 0}
                                                 : (hw_vec3){0, unit.z, -unit.y};
    return vec3_scale(aside, 1 / vec3_length(aside));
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

/* No longer than `limit`, which is above 0. */
static inline hw_vec3 vec3_limited(hw_vec3 a, double limit) {
    return vec3_scale(a, limit / most(vec3_length(a), limit));
}

static inline hw_vec3 vec3_least(hw_vec3 a, hw_vec3 b) {
    return (hw_vec3){least(a.x, b.x), least(a.y, b.y), least(a.z, b.z)};
}

static inline hw_vec3 vec3_most(hw_vec3 a, hw_vec3 b) {
    return (hw_vec3){most(a.x, b.x), most(a.y, b.y), most(a.z, b.z)};
}

static inline double within(double value, double low, double high) {
    return least(most(value, low), high);
}

#endif
