#include "num/q32.h"

static uint64_t magnitude(q32 value) {
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

static q32 saturate(uint64_t size, bool negative) {
    q32 value = size > (uint64_t)Q32_SATURATED ? Q32_SATURATED : (q32)size;
    return negative ? -value : value;
}

q32 hw_q32_from_double(double value) {
    const double limit = 1073741824.0;
    if (value != value) return 0;
    if (value > limit) value = limit;
    if (value < -limit) value = -limit;
    double scaled = value * 4294967296.0;
    q32 whole = (q32)scaled;
    double rest = scaled - (double)whole;
    return whole + (rest >= 0.5) - (rest <= -0.5);
}

q32 hw_q32_multiply_narrow(q32 a, q32 b) {
    bool negative = (a < 0) != (b < 0);
    uint64_t a_high = magnitude(a) >> 32, a_low = (uint32_t)magnitude(a);
    uint64_t b_high = magnitude(b) >> 32, b_low = (uint32_t)magnitude(b);
    uint64_t high = a_high * b_high, middle = a_high * b_low + a_low * b_high;
    if (high >> 27 != 0 || middle >> 59 != 0) return saturate(UINT64_MAX, negative);

    /* Halves round upward, which for a negative product is toward zero. */
    uint64_t half = (uint64_t)Q32_ONE / 2 - negative;
    return saturate((high << 32) + middle + ((a_low * b_low + half) >> 32), negative);
}

q32 hw_q32_divide_narrow(q32 a, q32 b) {
    bool negative = (a < 0) != (b < 0);
    uint64_t dividend = magnitude(a), divisor = magnitude(b);
    if (dividend >> 27 >= divisor) return saturate(UINT64_MAX, negative);

    uint64_t quotient = dividend / divisor, remainder = dividend % divisor;
    for (int bit = 0; bit < 32; bit++) {
        remainder <<= 1;
        bool fits = remainder >= divisor;
        quotient = quotient << 1 | fits;
        if (fits) remainder -= divisor;
    }
    return saturate(quotient, negative);
}

q32 hw_q32_sqrt_narrow(q32 a) {
    if (a <= 0) return 0;
    uint64_t digits = (uint64_t)a, root = 0, remainder = 0;
    for (int bit = 0; bit < 48; bit++) {
        remainder = remainder << 2 | digits >> 62;
        digits <<= 2;
        uint64_t trial = root << 2 | 1;
        bool fits = remainder >= trial;
        root = root << 1 | fits;
        if (fits) remainder -= trial;
    }
    return (q32)root;
}

#if defined(__SIZEOF_INT128__) && !defined(__wasm__)
__extension__ typedef unsigned __int128 uint128;

q32 hw_q32_divide(q32 a, q32 b) {
    bool negative = (a < 0) != (b < 0);
    uint64_t dividend = magnitude(a), divisor = magnitude(b);
    if (dividend >> 27 >= divisor) return saturate(UINT64_MAX, negative);
    return saturate((uint64_t)(((uint128)dividend << 32) / divisor), negative);
}

q32 hw_q32_sqrt(q32 a) {
    if (a <= 0) return 0;
    /* The estimate is within one of the root, and the integers settle which. */
    q32 root = (q32)(__builtin_sqrt((double)a) * 65536.0);
    int64_t remainder = (int64_t)(((uint64_t)a << 32) - (uint64_t)root * (uint64_t)root);
    return root - (remainder < 0) + (remainder > 2 * root);
}
#else
q32 hw_q32_divide(q32 a, q32 b) {
    return hw_q32_divide_narrow(a, b);
}

q32 hw_q32_sqrt(q32 a) {
    return hw_q32_sqrt_narrow(a);
}
#endif

q32 hw_q32_distance(q32_vec3 a, q32_vec3 b) {
    q32_vec3 v = {{b.axis[0] - a.axis[0], b.axis[1] - a.axis[1], b.axis[2] - a.axis[2]}};
    /* Shifted down until no square saturates. */
    uint64_t largest = magnitude(v.axis[0]) | magnitude(v.axis[1]) | magnitude(v.axis[2]);
    int shift = 0;
    while (largest >> shift >> 45 != 0) shift++;
    q32 squares = 0;
    for (int axis = 0; axis < 3; axis++) {
        squares += q32_multiply(v.axis[axis] >> shift, v.axis[axis] >> shift);
    }
    return saturate((uint64_t)hw_q32_sqrt(squares) << shift, false);
}
