/* Hangs a chain of straight links in equilibrium, so that a new rope starts at rest.
 *
 * Link i points along its tension, (level pull, upward pull + the weight before it). The catenary
 * gives both pulls for a smooth rope. They are refined until the chain, loads and all, meets its
 * end. */
#include "num/vec3.h"
#include "world/layout/layout.h"
#include "world/span.h"

enum { MAX_STEPS = 200 };

typedef struct chain {
    hw_particle *particles;
    uint32_t links;
    double linear_density;
    double length, weight; /* weights are in metres of rope */
    hw_span span;
} chain;

/* Where the chain ends, and how that changes with the pulls. */
typedef struct reach {
    hw_point2 end;
    double x_by_x, x_by_y, y_by_y;
} reach;

static double rest_length(const chain *rope, uint32_t link) {
    return rope->particles[link + 1].distance - rope->particles[link].distance;
}

static double weight_before(const chain *rope, uint32_t link) {
    return link == 0 ? 0 : hw_particle_weight(&rope->particles[link], rope->linear_density);
}

static reach follow(const chain *rope, hw_point2 pull, bool place) {
    reach result = {{0, 0}, 0, 0, 0};
    for (uint32_t link = 0; link < rope->links; link++) {
        if (place && link > 0)
            rope->particles[link].position = hw_span_point(&rope->span, result.end);
        pull.y += weight_before(rope, link);
        double squared = pull.x * pull.x + pull.y * pull.y;
        double scale = rest_length(rope, link) / __builtin_sqrt(squared), slope = scale / squared;
        result.end.x += scale * pull.x;
        result.end.y += scale * pull.y;
        result.x_by_x += slope * pull.y * pull.y;
        result.x_by_y -= slope * pull.x * pull.y;
        result.y_by_y += slope * pull.x * pull.x;
    }
    return result;
}

typedef struct bracket {
    double low, high;
} bracket;

/* A Newton step on a rising function, or a halving where that would leave the bracket. */
static double improve(bracket *range, double guess, double miss, double slope) {
    *(miss < 0 ? &range->low : &range->high) = guess;
    double next = slope > 0 ? guess - miss / slope : guess;
    return next > range->low && next < range->high ? next : (range->low + range->high) / 2;
}

static bool is_met(const chain *rope, double miss, double tolerance) {
    return __builtin_fabs(miss) <= tolerance * rope->length;
}

static reach settle_upward_pull(const chain *rope, hw_point2 *pull) {
    /* The link that has the mean slope lies somewhere between the first and the last. */
    double sine = rope->span.end.y / rope->length;
    double mean = pull->x * sine / __builtin_sqrt(1 - sine * sine);
    bracket range = {mean - rope->weight, mean};
    pull->y = least(most(pull->y, range.low), range.high);
    reach found = follow(rope, *pull, false);
    for (int step = 0; step < MAX_STEPS && !is_met(rope, found.end.y - rope->span.end.y, 1e-12);
         step++) {
        double next = improve(&range, pull->y, found.end.y - rope->span.end.y, found.y_by_y);
        if (next == pull->y) break;
        pull->y = next;
        found = follow(rope, *pull, false);
    }
    return found;
}

static void hang_open(const chain *rope) {
    hw_hanging_curve curve = hw_curve_hang(rope->span.end, rope->length);
    double heaviness = most(rope->weight / rope->length, 1);
    hw_point2 pull = {most(curve.scale, 1e-9 * rope->length) * heaviness,
                      (rest_length(rope, 0) / 2 - curve.vertex) * heaviness};
    bracket range = {0, 1e6 * rope->weight + pull.x};
    for (int step = 0; step < MAX_STEPS; step++) {
        reach found = settle_upward_pull(rope, &pull);
        double miss = found.end.x - rope->span.end.x;
        if (is_met(rope, miss, 1e-11) || step + 1 == MAX_STEPS) break;
        pull.x = improve(&range, pull.x, miss,
                         found.x_by_x - found.x_by_y * found.x_by_y / found.y_by_y);
    }
    follow(rope, pull, true);
}

/* Where a bar from `pivot` meets a link from `tip`. Of the two places, the lower. */
static hw_point2 elbow(hw_point2 pivot, double bar, hw_point2 tip, double link) {
    hw_point2 way = {tip.x - pivot.x, tip.y - pivot.y};
    double gap = __builtin_sqrt(way.x * way.x + way.y * way.y);
    if (gap <= 1e-9 * bar) return (hw_point2){pivot.x, pivot.y - bar};
    double along = least(most((bar * bar - link * link + gap * gap) / (2 * gap), -bar), bar);
    double aside = __builtin_sqrt(bar * bar - along * along) * (way.x < 0 ? -1 : 1);
    return (hw_point2){pivot.x + (way.x * along + way.y * aside) / gap,
                       pivot.y + (way.y * along - way.x * aside) / gap};
}

/* Two legs hang straight down and one link joins them. That link would be slack, so the longer
 * leg leans aside until it is at its length. */
static void hang_folded(const chain *rope, uint32_t fold) {
    const hw_particle *particles = rope->particles;
    double first_leg = particles[fold].distance - particles->distance;
    double last_leg = particles[rope->links].distance - particles[fold + 1].distance;
    hw_point2 start = {0, 0}, end = rope->span.end;
    hw_point2 first_foot = {0, -first_leg}, last_foot = {end.x, end.y - last_leg};
    if (first_leg >= last_leg) {
        first_foot = elbow(start, first_leg, last_foot, rest_length(rope, fold));
    } else {
        last_foot = elbow(end, last_leg, first_foot, rest_length(rope, fold));
    }
    for (uint32_t i = 1; i < rope->links; i++) {
        bool first = i <= fold;
        hw_point2 top = first ? start : end, foot = first ? first_foot : last_foot;
        double share = (particles[i].distance - particles[first ? 0 : rope->links].distance) /
                       (first ? first_leg : -last_leg);
        hw_point2 point = {top.x + (foot.x - top.x) * share, top.y + (foot.y - top.y) * share};
        rope->particles[i].position = hw_span_point(&rope->span, point);
    }
}

/* The link that can bridge the feet of two vertical legs, or `links` if the span is too wide. */
static uint32_t find_fold(const chain *rope) {
    hw_point2 end = rope->span.end;
    for (uint32_t link = 0; link < rope->links; link++) {
        double bridge = rest_length(rope, link);
        double first_leg = rope->particles[link].distance - rope->particles->distance;
        double rise = end.y - (rope->length - first_leg - bridge) + first_leg;
        if (end.x * end.x + rise * rise <= bridge * bridge * (1 + 1e-9)) return link;
    }
    return rope->links;
}

void hw_layout_hang(const hw_layout *layout, uint32_t first, uint32_t last) {
    hw_particle *start = &layout->particles[first];
    const hw_particle *end = &layout->particles[last];
    chain rope = {
        .particles = start,
        .links = last - first,
        .linear_density = layout->linear_density,
        .length = end->distance - start->distance,
        .span = hw_span_between(start->position, end->position, layout->gravity),
    };
    if (rope.links < 2) return;
    if (rope.length <= vec3_distance(start->position, end->position) * (1 + 1e-9)) {
        for (hw_particle *at = start + 1; at < end; at++) {
            at->position = vec3_advance(start->position, vec3_sub(end->position, start->position),
                                        (at->distance - start->distance) / rope.length);
        }
        return;
    }
    for (uint32_t link = 1; link < rope.links; link++) {
        rope.weight += weight_before(&rope, link);
        start[link].hangs = true;
    }
    uint32_t fold = find_fold(&rope);
    if (fold < rope.links) {
        hang_folded(&rope, fold);
    } else {
        hang_open(&rope);
    }
}
