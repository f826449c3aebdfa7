#include "proto/curve/elementary.h"

#include <stdint.h>
#include <string.h>

/* The high part has so few digits that its multiples are exact. */
static const double ln2_high = 0x1.62e42fee00000p-1, ln2_low = 0x1.a39ef35793c76p-33;

enum { EXPONENT_BIAS = 1023, MANTISSA_BITS = 52 };

static double power_of_two(int exponent) {
    uint64_t bits = (uint64_t)(exponent + EXPONENT_BIAS) << MANTISSA_BITS;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static int exponent_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (int)(bits >> MANTISSA_BITS) - EXPONENT_BIAS;
}

double hw_expm1(double x) {
    if (!(x > -40)) return -1;
    if (x > 700) x = 700;
    int doublings = (int)(x / ln2_high + (x < 0 ? -0.5 : 0.5));
    double rest = (x - doublings * ln2_high) - doublings * ln2_low;
    double series = 0;
    for (int term = 14; term >= 1; term--) series = (1 + series) * rest / term;
    double scale = power_of_two(doublings);
    return scale * series + (scale - 1);
}

double hw_log1p(double x) {
    /* 1 + x is 2^halvings times a value near 1, whose log is 2 atanh(ratio). */
    int halvings = exponent_of((1 + x) * 1.4142135623730951);
    double excess = halvings == 0 ? x : (1 + x) * power_of_two(-halvings) - 1;
    double ratio = excess / (2 + excess), series = 0;
    for (int term = 23; term >= 1; term -= 2) series = series * ratio * ratio + 1.0 / term;
    return halvings * ln2_high + (2 * ratio * series + halvings * ln2_low);
}

double hw_asinh(double x) {
    double size = x < 0 ? -x : x;
    double result = hw_log1p(size + size * size / (1 + __builtin_sqrt(1 + size * size)));
    return x < 0 ? -result : result;
}
