/* The float number type: IEEE binary32. */
#ifndef HAWSER_NUM_REAL_H
#define HAWSER_NUM_REAL_H

#include "num/q32.h"
#include "num/variant.h"

#include <string.h>

typedef float real;
typedef uint32_t real_bits;

#define REAL(constant) ((float)(constant))

INLINE real real_from_double(double value) {
    return (float)value;
}

INLINE double real_to_double(real value) {
    return value;
}

INLINE real real_from_q32(q32 value) {
    return (float)q32_to_double(value);
}

INLINE q32 real_to_q32(real value) {
    return hw_q32_from_double(value);
}

INLINE real real_add(real a, real b) {
    return a + b;
}

INLINE real real_multiply(real a, real b) {
    return a * b;
}

INLINE real real_divide(real a, real b) {
    return a / b;
}

/* An integer that rises by one from each value to the next. */
INLINE int64_t real_rank(real value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 != 0 ? -(int64_t)(bits & INT32_MAX) - 1 : (int64_t)bits;
}

#endif
