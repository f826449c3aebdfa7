/* Rotations and 3x3 matrices of doubles. */
#ifndef HAWSER_NUM_MAT3_H
#define HAWSER_NUM_MAT3_H

#include "num/vec3.h"

typedef struct hw_mat3 {
    hw_vec3 x, y, z; /* rows */
} hw_mat3;

static inline hw_mat3 mat3_diagonal(double value) {
    return (hw_mat3){{value, 0, 0}, {0, value, 0}, {0, 0, value}};
}

/* a bt */
static inline hw_mat3 mat3_outer(hw_vec3 a, hw_vec3 b) {
    return (hw_mat3){vec3_scale(b, a.x), vec3_scale(b, a.y), vec3_scale(b, a.z)};
}

/* `along` for what lies along the unit vector, and `across` for the rest. */
static inline hw_mat3 mat3_axial(hw_vec3 unit, double along, double across) {
    hw_mat3 m = mat3_outer(vec3_scale(unit, along - across), unit);
    m.x.x += across;
    m.y.y += across;
    m.z.z += across;
    return m;
}

/* What takes v to a x v. */
static inline hw_mat3 mat3_crossing(hw_vec3 a) {
    return (hw_mat3){{0, -a.z, a.y}, {a.z, 0, -a.x}, {-a.y, a.x, 0}};
}

static inline hw_mat3 mat3_add(hw_mat3 a, hw_mat3 b) {
    return (hw_mat3){vec3_add(a.x, b.x), vec3_add(a.y, b.y), vec3_add(a.z, b.z)};
}

static inline hw_mat3 mat3_scale(hw_mat3 a, double factor) {
    return (hw_mat3){vec3_scale(a.x, factor), vec3_scale(a.y, factor), vec3_scale(a.z, factor)};
}

static inline hw_mat3 mat3_transpose(hw_mat3 a) {
    return (hw_mat3){{a.x.x, a.y.x, a.z.x}, {a.x.y, a.y.y, a.z.y}, {a.x.z, a.y.z, a.z.z}};
}

static inline hw_vec3 mat3_apply(const hw_mat3 *m, hw_vec3 v) {
    return (hw_vec3){vec3_dot(m->x, v), vec3_dot(m->y, v), vec3_dot(m->z, v)};
}

static inline hw_vec3 mat3_apply_transposed(const hw_mat3 *m, hw_vec3 v) {
    return vec3_advance(vec3_advance(vec3_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}

static inline hw_mat3 mat3_multiply(hw_mat3 a, hw_mat3 b) {
    return (hw_mat3){mat3_apply_transposed(&b, a.x), mat3_apply_transposed(&b, a.y),
                     mat3_apply_transposed(&b, a.z)};
}

/* For a matrix that is far from singular. */
static inline hw_mat3 mat3_inverse(hw_mat3 a) {
    hw_mat3 cofactors = {vec3_cross(a.y, a.z), vec3_cross(a.z, a.x), vec3_cross(a.x, a.y)};
    return mat3_scale(mat3_transpose(cofactors), 1 / vec3_dot(a.x, cofactors.x));
}

static inline hw_quat quat_inverse(hw_quat q) {
    return (hw_quat){-q.x, -q.y, -q.z, q.w};
}

static inline hw_quat quat_normal(hw_quat q) {
    double scale = 1 / __builtin_sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (hw_quat){q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

static inline hw_quat quat_then(hw_quat first, hw_quat second) {
    hw_vec3 a = {first.x, first.y, first.z}, b = {second.x, second.y, second.z};
    hw_vec3 v = vec3_advance(vec3_advance(vec3_cross(b, a), a, second.w), b, first.w);
    return (hw_quat){v.x, v.y, v.z, first.w * second.w - vec3_dot(a, b)};
}

static inline hw_vec3 quat_rotate(hw_quat q, hw_vec3 v) {
    hw_vec3 axis = {q.x, q.y, q.z}, twice = vec3_scale(vec3_cross(axis, v), 2);
    return vec3_add(vec3_advance(v, twice, q.w), vec3_cross(axis, twice));
}

/* Its rows are where the rotation takes x, y and z. */
static inline hw_mat3 quat_axes(hw_quat q) {
    return (hw_mat3){quat_rotate(q, (hw_vec3){1, 0, 0}), quat_rotate(q, (hw_vec3){0, 1, 0}),
                     quat_rotate(q, (hw_vec3){0, 0, 1})};
}

/* A turn by a rotation vector, true to a thousandth up to one radian. */
static inline hw_quat quat_small_turn(hw_vec3 radians) {
    double squared = vec3_dot(radians, radians);
    hw_vec3 v = vec3_scale(radians, 0.5 + squared * (1.0 / 24 + squared / 240));
    return quat_normal((hw_quat){v.x, v.y, v.z, 1});
}

#endif
