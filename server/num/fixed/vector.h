/* Fixed point on any vector of 64-bit lanes. Part of each vector lanes.h, which gives `wide`,
 * `doubles`, MULTIPLIES_WHOLE_LANES, multiply_low_halves(), roots_of() and m_any(). */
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

INLINE mask m_without(mask a, mask b) {
    return a & ~b;
}

INLINE mask m_select(mask choose, mask a, mask b) {
    return w_select(choose, a, b);
}

static __attribute__((noinline, cold, const, unused)) wide multiply_each_lane(wide a, wide b) {
    for (int lane = 0; lane < LANES; lane++)
        a[lane] = (uint64_t)q32_multiply((q32)a[lane], (q32)b[lane]);
    return a;
}

INLINE wide multiply_in_three_parts(wide a, wide b) {
    wide a_high = (wide)((signed_wide)a >> 32), b_high = (wide)((signed_wide)b >> 32);
    wide low = (multiply_low_halves(a, b) + (uint64_t)Q32_ONE / 2) >> 32;
    return a * b_high + a_high * (b & UINT32_MAX) + low;
}

/* Factors under 2^13 cannot saturate. With that added they are positive, so unsigned multiplies
 * serve, and the bias comes off the product exactly. Larger factors are rare. */
INLINE wide w_mul(wide a, wide b) {
    const int range_bits = 45;
    const uint64_t bias = UINT64_C(1) << range_bits;
    wide x = a + bias, y = b + bias;
    if (__builtin_expect(m_any((x | y) & ~(2 * bias - 1)), 0)) return multiply_each_lane(a, b);
    if (MULTIPLIES_WHOLE_LANES) return multiply_in_three_parts(a, b);

    wide x_high = x >> 32, y_high = y >> 32;
    wide high = multiply_low_halves(x_high, y_high) << 32;
    wide middle = multiply_low_halves(x_high, y) + multiply_low_halves(x, y_high);
    wide low = (multiply_low_halves(x, y) + (uint64_t)Q32_ONE / 2) >> 32;
    return high + middle + low - ((x + b) << (range_bits - 32));
}

static __attribute__((noinline, cold, const, unused)) wide divide_each_lane(wide a, wide b) {
    for (int lane = 0; lane < LANES; lane++)
        a[lane] = (uint64_t)hw_q32_divide((q32)a[lane], (q32)b[lane]);
    return a;
}

static __attribute__((noinline, cold, const, unused)) wide root_of_each_lane(wide a) {
    for (int lane = 0; lane < LANES; lane++) a[lane] = (uint64_t)hw_q32_sqrt((q32)a[lane]);
    return a;
}

/* From 2^52 to 2^53 a double's last bit is 1, so these convert whole numbers under 2^52. */
#define BITS_OF_2_52 UINT64_C(0x4330000000000000)

INLINE doubles to_doubles(wide a) {
    return (doubles)(a | BITS_OF_2_52) - 0x1p52;
}

INLINE wide from_doubles(doubles a) {
    return (wide)(a + 0x1p52) - BITS_OF_2_52;
}

/* Doubles estimate the quotient to within one, and the remainder settles it. */
INLINE wide w_div(wide a, wide b) {
    wide size = w_abs(a), quotient = from_doubles(to_doubles(size) * 0x1p32 / to_doubles(b));
    if (__builtin_expect(m_any((size | b | (b - 1) | quotient) >> 51), 0))
        return divide_each_lane(a, b);
    quotient -= ((size << 32) - quotient * b) >> 63;
    return w_select(w_less(a, w_splat(0)), -quotient, quotient);
}

/* The same for the root. */
INLINE wide w_sqrt(wide a) {
    if (__builtin_expect(m_any(a >> 52), 0)) return root_of_each_lane(a);
    wide root = from_doubles(roots_of(to_doubles(a)) * 0x1p16);
    return root - (((a << 32) - root * root) >> 63);
}

#endif
