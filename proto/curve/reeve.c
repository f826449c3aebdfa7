/* A catenary's tension is its weight per length times its height above a level line, so spans that
 * share a tension share that line. With z as in catenary.c, a span's middle is D(z) above the line:
 *
 *   4 D² = (y coth z)² + (x cosh z / z)²
 *
 * which is convex. So each depth has a shallow curve and a deep one. Only one span can be deep and
 * stay so: the leader, whose line can rise least. Its z is found by halving. */
#include "proto/curve/reeve.h"

#include "proto/curve/elementary.h"

enum { HALVINGS = 44, ROUGH_HALVINGS = 16, MAX_NEWTON_STEPS = 30 };

static const double deepest = 40; /* z */

typedef struct hang {
    double length, depth;
    double slope; /* of 4 D² against z */
} hang;

/* A vertical span gets just enough width to have a curve. */
static hw_point2 widened(hw_point2 end, double length) {
    return (hw_point2){end.x > 1e-6 * length ? end.x : 1e-6 * length, end.y};
}

static hang hang_at(hw_point2 end, double z) {
    double grown = hw_expm1(z), sinh = (grown + grown / (grown + 1)) / 2, cosh = grown + 1 - sinh;
    double level = end.x * sinh / z, wide = end.x * cosh / z, tall = end.y * cosh / sinh;
    return (hang){
        .length = __builtin_sqrt(end.y * end.y + level * level),
        .depth = __builtin_sqrt(tall * tall + wide * wide) / 2,
        .slope = 2 * (wide * (level - wide / z) - tall * end.y / (sinh * sinh)),
    };
}

static double least_depth(hw_point2 end) {
    double low = 1, high = deepest;
    for (int i = 0; i < ROUGH_HALVINGS; i++) {
        double z = (low + high) / 2;
        *(hang_at(end, z).slope < 0 ? &low : &high) = z;
    }
    return hang_at(end, low).depth;
}

/* The start is below the root, so the steps only rise. */
static double shallow_length(hw_point2 end, double depth) {
    double z = __builtin_sqrt(end.x * end.x + end.y * end.y) / (2 * depth);
    hang at = hang_at(end, z);
    for (int step = 0; step < MAX_NEWTON_STEPS && at.slope < 0; step++) {
        double rise = 4 * (depth - at.depth) * (depth + at.depth) / at.slope;
        if (!(rise > 1e-13 * z && z + rise < deepest)) break;
        z += rise;
        at = hang_at(end, z);
    }
    return at.length;
}

typedef struct leader {
    uint32_t index;
    double middle; /* its height */
} leader;

static leader find_leader(const hw_reeved_span *spans, uint32_t count, double length) {
    leader found = {0};
    double height = 0, lowest_line = 1e300;
    for (uint32_t i = 0; i < count; i++) {
        double middle = height + spans[i].end.y / 2;
        height += spans[i].end.y;
        double line = middle - least_depth(widened(spans[i].end, length));
        /* Among equals the first leads, whatever the rounding. */
        if (line > lowest_line - 1e-9 * length) continue;
        lowest_line = line;
        found = (leader){i, middle};
    }
    return found;
}

/* Returns the sum. */
static double hang_all(hw_reeved_span *spans, uint32_t count, double length, leader lead,
                       double z) {
    hang led = hang_at(widened(spans[lead.index].end, length), z);
    double line = lead.middle - led.depth, height = 0, sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        hw_point2 end = widened(spans[i].end, length);
        spans[i].length =
            i == lead.index ? led.length : shallow_length(end, height + end.y / 2 - line);
        sum += spans[i].length;
        height += spans[i].end.y;
    }
    return sum;
}

void hw_curve_reeve(hw_reeved_span *spans, uint32_t count, double length) {
    double path = 0;
    for (hw_reeved_span *span = spans; span < spans + count; span++) {
        hw_point2 end = widened(span->end, length);
        span->length = __builtin_sqrt(end.x * end.x + end.y * end.y);
        path += span->length;
    }
    if (count == 1 || !(length > path)) {
        for (uint32_t i = 0; i < count; i++) spans[i].length *= length / path;
        return;
    }
    leader lead = find_leader(spans, count, length);
    double low = 0, high = deepest, sum = 0;
    for (int i = 0; i < HALVINGS; i++) {
        double z = (low + high) / 2;
        sum = hang_all(spans, count, length, lead, z);
        *(sum < length ? &low : &high) = z;
    }
    spans[lead.index].length += length - sum;
}
