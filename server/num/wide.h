/* The wide number, with one rope in each lane, and its vectors and symmetric matrices.
 *
 * The include path picks lanes.h, which gives LANES, the types `wide` and `mask`, and:
 *
 *   w_splat w_add w_sub w_mul w_div w_sqrt w_abs w_min w_max w_less w_select
 *   m_and m_or m_without m_select m_any
 *
 * Each gives the same bits in every variant of a number type. w_min(a, b) is a < b ? a : b, and
 * w_max(a, b) is a > b ? a : b, so each gives b when a is NaN. */
#ifndef HAWSER_NUM_WIDE_H
#define HAWSER_NUM_WIDE_H

#include "lanes.h"

#define W(constant) w_splat(REAL(constant))

_Static_assert(sizeof(wide) == LANES * sizeof(real), "a wide is an array of reals in memory");

typedef struct wide3 {
    wide x, y, z;
} wide3;

typedef struct symmetric3 {
    wide xx, yy, zz, xy, xz, yz;
} symmetric3;

INLINE mask m_none(void) {
    return w_less(W(0), W(0));
}

INLINE mask m_all(void) {
    return w_less(W(0), W(1));
}

INLINE wide w_whole(int value) {
    return w_splat(real_from_q32(value * Q32_ONE));
}

INLINE real w_lane(const wide *value, int lane) {
    real single;
    __builtin_memcpy(&single, (const real *)value + lane, sizeof single);
    return single;
}

INLINE void w_set_lane(wide *value, int lane, real single) {
    __builtin_memcpy((real *)value + lane, &single, sizeof single);
}

INLINE wide w_clamp(wide value, wide limit) {
    return w_min(w_max(value, w_sub(W(0), limit)), limit);
}

INLINE wide3 v_zero(void) {
    return (wide3){W(0), W(0), W(0)};
}

INLINE wide3 v_add(wide3 a, wide3 b) {
    return (wide3){w_add(a.x, b.x), w_add(a.y, b.y), w_add(a.z, b.z)};
}

INLINE wide3 v_sub(wide3 a, wide3 b) {
    return (wide3){w_sub(a.x, b.x), w_sub(a.y, b.y), w_sub(a.z, b.z)};
}

INLINE wide3 v_scale(wide3 a, wide factor) {
    return (wide3){w_mul(a.x, factor), w_mul(a.y, factor), w_mul(a.z, factor)};
}

INLINE wide v_dot(wide3 a, wide3 b) {
    return w_add(w_add(w_mul(a.x, b.x), w_mul(a.y, b.y)), w_mul(a.z, b.z));
}

INLINE wide3 v_cross(wide3 a, wide3 b) {
    return (wide3){w_sub(w_mul(a.y, b.z), w_mul(a.z, b.y)), w_sub(w_mul(a.z, b.x), w_mul(a.x, b.z)),
                   w_sub(w_mul(a.x, b.y), w_mul(a.y, b.x))};
}

INLINE wide3 v_across(wide3 a, wide3 unit) {
    return v_sub(a, v_scale(unit, v_dot(a, unit)));
}

/* At least its length, and cheaper. */
INLINE wide v_size(wide3 a) {
    return w_add(w_add(w_abs(a.x), w_abs(a.y)), w_abs(a.z));
}

/* On any axis. */
INLINE wide v_largest(wide3 a) {
    return w_max(w_max(w_abs(a.x), w_abs(a.y)), w_abs(a.z));
}

INLINE wide3 v_min(wide3 a, wide3 b) {
    return (wide3){w_min(a.x, b.x), w_min(a.y, b.y), w_min(a.z, b.z)};
}

INLINE wide3 v_max(wide3 a, wide3 b) {
    return (wide3){w_max(a.x, b.x), w_max(a.y, b.y), w_max(a.z, b.z)};
}

INLINE wide3 v_select(mask choose, wide3 a, wide3 b) {
    return (wide3){w_select(choose, a.x, b.x), w_select(choose, a.y, b.y),
                   w_select(choose, a.z, b.z)};
}

INLINE wide3 v_clamp(wide3 a, wide limit) {
    return (wide3){w_clamp(a.x, limit), w_clamp(a.y, limit), w_clamp(a.z, limit)};
}

INLINE wide3 s_apply(const symmetric3 *m, wide3 v) {
    return (wide3){v_dot((wide3){m->xx, m->xy, m->xz}, v), v_dot((wide3){m->xy, m->yy, m->yz}, v),
                   v_dot((wide3){m->xz, m->yz, m->zz}, v)};
}

/* For a and b that are parallel. */
INLINE symmetric3 s_less_outer(symmetric3 m, wide3 a, wide3 b) {
    return (symmetric3){w_sub(m.xx, w_mul(a.x, b.x)), w_sub(m.yy, w_mul(a.y, b.y)),
                        w_sub(m.zz, w_mul(a.z, b.z)), w_sub(m.xy, w_mul(a.x, b.y)),
                        w_sub(m.xz, w_mul(a.x, b.z)), w_sub(m.yz, w_mul(a.y, b.z))};
}

/* What the number types do best in different ways:
 *
 *   v_length(v)
 *   v_is_shorter(v, length)
 *   w_rounds_coarsely(size)
 *   s_factor(S, w, &G, &P)    G = inverse(S + w I) and P = w G S, for positive definite S */
#include "algebra.h"

#endif
