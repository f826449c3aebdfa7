/* Fixed point on any vector of 64-bit lanes. Part of each vector lanes.h, which gives `wide`,
 * multiply_low_halves() and m_any(). */
#ifndef HAWSER_NUM_VECTOR_H
#define HAWSER_NUM_VECTOR_H

typedef wide mask;
typedef int64_t signed_wide __attribute__((vector_size(sizeof(wide))));

INLINE wide w_splat(real value) {
    return (wide){0} + (uint64_t)value;
}

INLINE wide w_add(wide a, wide b) {
    return a + b;
}

INLINE wide w_sub(wide a, wide b) {
    return a - b;
}

INLINE mask w_less(wide a, wide b) {
    return (mask)((signed_wide)a < (signed_wide)b);
}

INLINE wide w_select(mask choose, wide a, wide b) {
    return (choose & a) | (~choose & b);
}

INLINE wide w_min(wide a, wide b) {
    return w_select(w_less(a, b), a, b);
}

INLINE wide w_max(wide a, wide b) {
    return w_select(w_less(b, a), a, b);
}

INLINE wide w_abs(wide a) {
    return w_max(a, -a);
}

INLINE mask m_and(mask a, mask b) {
    return a & b;
}

INLINE mask m_or(mask a, mask b) {
    return a | b;
}

INLINE mask m_select(mask choose, mask a, mask b) {
    return w_select(choose, a, b);
}

static __attribute__((noinline, cold, const, unused)) wide multiply_each_lane(wide a, wide b) {
    for (int lane = 0; lane < LANES; lane++)
        a[lane] = (uint64_t)q32_multiply((q32)a[lane], (q32)b[lane]);
    return a;
}

/* Factors under 2^13 cannot saturate. With that added they are positive, so unsigned multiplies
 * serve, and the bias comes off the product exactly. Larger factors are rare. */
INLINE wide w_mul(wide a, wide b) {
    const int range_bits = 45;
    const uint64_t bias = UINT64_C(1) << range_bits;
    wide x = a + bias, y = b + bias;
    if (__builtin_expect(m_any((x | y) & ~(2 * bias - 1)), 0)) return multiply_each_lane(a, b);

    wide x_high = x >> 32, y_high = y >> 32;
    wide high = multiply_low_halves(x_high, y_high) << 32;
    wide middle = multiply_low_halves(x_high, y) + multiply_low_halves(x, y_high);
    wide low = (multiply_low_halves(x, y) + (uint64_t)Q32_ONE / 2) >> 32;
    return high + middle + low - ((x + b) << (range_bits - 32));
}

INLINE wide w_div(wide a, wide b) {
    for (int lane = 0; lane < LANES; lane++)
        a[lane] = (uint64_t)hw_q32_divide((q32)a[lane], (q32)b[lane]);
    return a;
}

INLINE wide w_sqrt(wide a) {
    for (int lane = 0; lane < LANES; lane++) a[lane] = (uint64_t)hw_q32_sqrt((q32)a[lane]);
    return a;
}

#endif
