/* With a the scale and z = end.x / 2a, the length fixes sinh(z)/z = sqrt(length² - end.y²)/end.x.
 * Each formula is arranged to keep its digits on nearly taut and nearly vertical spans. */
#include "proto/curve/catenary.h"

#include "proto/curve/elementary.h"

enum { MAX_NEWTON_STEPS = 50, NEAREST_POINT_STEPS = 12 };

static double hypotenuse(double a, double b) {
    return __builtin_sqrt(a * a + b * b);
}

static double log_sinh_ratio(double z) {
    if (z > 1) return z + hw_log1p(-hw_expm1(-2 * z) / (2 * z) - 1);
    double series = 0;
    for (int term = 18; term >= 2; term -= 2) series = (1 + series) * z * z / (term * (term + 1));
    return hw_log1p(series);
}

static double coth(double z) {
    return -2 / hw_expm1(-2 * z) - 1;
}

/* The function is convex and the start is above the root, so the steps only fall. */
static double solve_half_angle(double log_ratio) {
    double z = __builtin_sqrt(6 * log_ratio) + 2 * log_ratio;
    for (int step = 0; step < MAX_NEWTON_STEPS; step++) {
        double slope = z < 1e-3 ? z / 3 : coth(z) - 1 / z;
        double next = z - (log_sinh_ratio(z) - log_ratio) / slope;
        if (!(next < z)) break;
        z = next;
    }
    return z;
}

hw_hanging_curve hw_curve_hang(hw_point2 end, double length) {
    hw_hanging_curve curve = {.end = end, .length = length};
    double chord = hypotenuse(end.x, end.y);
    if (!(length > chord)) {
        curve.taut = true;
    } else if (end.x < 1e-12 * length) {
        curve.vertex = (length - end.y) / 2;
    } else {
        double z =
            solve_half_angle(hw_log1p((length - chord) * (length + chord) / (end.x * end.x)) / 2);
        curve.scale = end.x / (2 * z);
        curve.vertex = (length - end.y * coth(z)) / 2;
    }
    return curve;
}

hw_point2 hw_curve_point(const hw_hanging_curve *curve, double arc) {
    double share = arc / curve->length, a = curve->scale;
    if (curve->taut) return (hw_point2){curve->end.x * share, curve->end.y * share};
    if (arc <= 0) return (hw_point2){0, 0};

    double from = -curve->vertex, to = arc - curve->vertex;
    double from_height = hypotenuse(a, from), to_height = hypotenuse(a, to);
    double y = arc * (from + to) / (from_height + to_height);
    if (a == 0) return (hw_point2){curve->end.x * share, y};
    if (from * to <= 0) return (hw_point2){a * (hw_asinh(to / a) - hw_asinh(from / a)), y};
    return (hw_point2){a * hw_asinh(arc * (from + to) / (to * from_height + from * to_height)), y};
}

static hw_point2 tangent_at(const hw_hanging_curve *curve, double arc) {
    hw_point2 along = curve->taut ? curve->end : (hw_point2){curve->scale, arc - curve->vertex};
    double size = hypotenuse(along.x, along.y);
    return size > 0 ? (hw_point2){along.x / size, along.y / size} : along;
}

double hw_curve_distance(const hw_hanging_curve *curve, hw_point2 point, double arc) {
    double nearest = 1e300, stride = 1;
    for (int step = 0; step < NEAREST_POINT_STEPS; step++) {
        hw_point2 on_curve = hw_curve_point(curve, arc), tangent = tangent_at(curve, arc);
        hw_point2 offset = {point.x - on_curve.x, point.y - on_curve.y};
        double distance = hypotenuse(offset.x, offset.y);
        double ahead = offset.x * tangent.x + offset.y * tangent.y;
        /* Outside a tight bend, whole steps overshoot. */
        if (distance < nearest) {
            nearest = distance;
        } else {
            stride /= 2;
        }
        if (ahead * ahead <= 1e-8 * distance * distance) break;
        arc += stride * ahead;
        arc = arc < 0 ? 0 : arc > curve->length ? curve->length : arc;
    }
    return nearest;
}
