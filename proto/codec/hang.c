#include "hang.h"

#include "proto/curve/catenary.h"

#include <math.h>
#include <string.h>

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* Takes away its part along `up`, and makes the rest a unit. Returns the length of that rest. */
static double make_level(double vector[3], const double up[3]) {
    double rise = dot(vector, up);
    for (int axis = 0; axis < 3; axis++) vector[axis] -= rise * up[axis];
    double length = sqrt(dot(vector, vector));
    for (int axis = 0; length > 0 && axis < 3; axis++) vector[axis] /= length;
    return length;
}

/* From the curve's point `from` to its next, as the points of `out` from `first` to `last`. */
static void hang_span(const hw_cord *curve, size_t from, const double up[3], const hw_cord *out,
                      size_t first, size_t last) {
    const double *start = curve->points + 3 * from, *end = start + 3;
    double level[3] = {end[0] - start[0], end[1] - start[1], end[2] - start[2]};
    double rise = dot(level, up), run = make_level(level, up);
    double length = fmax(curve->materials[from + 1] - curve->materials[from], 1e-9);
    hw_hanging_curve shape =
        hw_curve_hang((hw_point2){run > 1e-12 * fabs(rise) ? run : 0, rise}, length);
    for (size_t point = first; point <= last; point++) {
        double arc = length * (double)(point - first) / (double)(last - first);
        hw_point2 at = hw_curve_point(&shape, arc);
        for (size_t axis = 0; axis < 3; axis++)
            out->points[3 * point + axis] = start[axis] + at.x * level[axis] + at.y * up[axis];
        out->materials[point] = curve->materials[from] + arc;
        out->stations[point] = point == first && first > 0;
    }
    memcpy(out->points + 3 * last, end, 3 * sizeof *end);
}

void hw_cord_hang(const hw_cord *curve, const double gravity[3], const hw_cord *out) {
    double strength = sqrt(dot(gravity, gravity)), up[3] = {0, 1, 0};
    for (int axis = 0; strength > 0 && axis < 3; axis++) up[axis] = -gravity[axis] / strength;
    uint32_t spans = curve->layout.links, links = out->layout.links;
    double link = (curve->materials[spans] - curve->materials[0]) / links;
    for (uint32_t span = 0, first = 0; span < spans; span++) {
        double nearest = (curve->materials[span + 1] - curve->materials[0]) / link + 0.5;
        uint32_t last = span + 1 == spans
                            ? links
                            : (uint32_t)fmin(fmax(nearest, first + 1), links - (spans - 1 - span));
        hang_span(curve, span, up, out, first, last);
        first = last;
    }
}
