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

/* Pi / 2 in three parts, of which the first two have exact multiples up to 2^20. */
static const double right_angle_parts[3] = {0x1.921fb54400000p+0, 0x1.0b4611a600000p-34,
                                            0x1.3198a2e037073p-69};
static const double right_angle = 0x1.921fb54442d18p+0;

/* The sine of x plus so many right angles. */
static double shifted_sine(double x, int64_t right_angles) {
    if (!(__builtin_fabs(x) < 1e15)) x = 0;
    int64_t taken = (int64_t)(x / right_angle + (x < 0 ? -0.5 : 0.5));
    for (int part = 0; part < 3; part++) x -= (double)taken * right_angle_parts[part];
    uint64_t quadrant = (uint64_t)(taken + right_angles);
    double series = 1;
    for (int power = quadrant & 1 ? 18 : 19; power >= 2; power -= 2)
        series = 1 - series * (x * x / (power * (power - 1)));
    if (!(quadrant & 1)) series *= x;
    return quadrant & 2 ? -series : series;
}

double hw_sin(double x) {
    return shifted_sine(x, 0);
}

double hw_cos(double x) {
    return shifted_sine(x, 1);
}

/* For a slope from 0 to 1. The angle is halved until the series is short. */
static double angle_of_slope(double slope) {
    double parts = 1, series = 0;
    while (slope > 0.25) {
        slope /= 1 + __builtin_sqrt(1 + slope * slope);
        parts *= 2;
    }
    for (int power = 27; power >= 1; power -= 2) series = 1.0 / power - series * slope * slope;
    return parts * slope * series;
}

double hw_atan2(double y, double x) {
    double rise = __builtin_fabs(y), run = __builtin_fabs(x);
    if (rise == 0 && run == 0) return 0;
    double angle =
        rise > run ? right_angle - angle_of_slope(run / rise) : angle_of_slope(rise / run);
    if (x < 0) angle = 2 * right_angle - angle;
    return y < 0 ? -angle : angle;
}
