/* Q32.32 arithmetic on single values: the fixed number type, and places in the world for both. */
#ifndef HAWSER_NUM_Q32_H
#define HAWSER_NUM_Q32_H

#include <stdbool.h>
#include <stdint.h>

typedef int64_t q32;

typedef struct q32_vec3 {
    q32 axis[3];
} q32_vec3;

#define Q32_ONE (INT64_C(1) << 32)
#define Q32(constant) ((q32)((constant)*4294967296.0 + ((constant) < 0 ? -0.5 : 0.5)))

/* Products and quotients saturate at 2^27, so that a sum of fifteen of them cannot overflow. */
#define Q32_SATURATED (INT64_C(1) << 59)

_Static_assert((INT64_C(-2) >> 1) == -1, "right shifts must keep the sign");

/* Rounds to nearest and saturates at 2^30. NaN gives 0. */
q32 hw_q32_from_double(double value);

/* Rounds toward zero. Dividing by zero saturates, with the sign of `a`. */
q32 hw_q32_divide(q32 a, q32 b);

/* Rounds down. A negative value gives 0. */
q32 hw_q32_sqrt(q32 a);

q32 hw_q32_distance(q32_vec3 a, q32_vec3 b);

/* The same bits from 64-bit integers alone, for targets without __int128. */
q32 hw_q32_multiply_narrow(q32 a, q32 b);
q32 hw_q32_divide_narrow(q32 a, q32 b);
q32 hw_q32_sqrt_narrow(q32 a);

static inline double q32_to_double(q32 value) {
    return (double)value / 4294967296.0;
}

static inline q32 q32_clamp(q32 value, q32 limit) {
    return value > limit ? limit : value < -limit ? -limit : value;
}

/* Rounds to nearest, and halves upward. */
static inline q32 q32_multiply(q32 a, q32 b) {
#ifdef __SIZEOF_INT128__
    __extension__ __int128 product = (__int128)a * b + Q32_ONE / 2;
    int64_t high = (int64_t)(product >> 64);
    const uint64_t high_limit = Q32_SATURATED >> 32;
    if (__builtin_expect((uint64_t)high + high_limit >= 2 * high_limit, 0)) {
        return high < 0 ? -Q32_SATURATED : Q32_SATURATED;
    }
    return (q32)(product >> 32);
#else
    return hw_q32_multiply_narrow(a, b);
#endif
}

#endif
