/* The fixed number type: Q32.32. */
#ifndef HAWSER_NUM_REAL_H
#define HAWSER_NUM_REAL_H

#include "num/q32.h"
#include "num/variant.h"

typedef q32 real;
typedef uint64_t real_bits;

#define REAL(constant) Q32(constant)

INLINE real real_from_double(double value) {
    return hw_q32_from_double(value);
}

INLINE double real_to_double(real value) {
    return q32_to_double(value);
}

INLINE real real_from_q32(q32 value) {
    return value;
}

INLINE q32 real_to_q32(real value) {
    return value;
}

INLINE real real_add(real a, real b) {
    return (real)((uint64_t)a + (uint64_t)b);
}

INLINE real real_multiply(real a, real b) {
    return q32_multiply(a, b);
}

INLINE real real_divide(real a, real b) {
    return hw_q32_divide(a, b);
}

/* An integer that rises by one from each value to the next. */
INLINE int64_t real_rank(real value) {
    return value;
}

#endif
