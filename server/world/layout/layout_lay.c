/* Lays a span on a flat floor, with every link at its rest length.
 *
 * A leg hangs from each end and meets the floor along it. The legs share one level pull, which is
 * found so that the rest of the span just reaches from foot to foot. If there is still too much
 * when the legs hang straight down, it lies in a loop. */
#include "num/vec3.h"
#include "world/layout/layout.h"
#include "world/span.h"

enum { MOST_HALVINGS = 48 };

/* Pulls and weights are in metres of rope. x runs towards the other end. */
typedef struct leg {
    hw_particle *top;
    int step;             /* from one particle to the next one down */
    double height, slope; /* of the top above the floor, and of the floor */
    double carried;       /* the upward pull at the top */
    uint32_t links;
    hw_point2 foot;
} leg;

typedef struct laying {
    leg legs[2];
    hw_span span;
    uint32_t links;
    double linear_density, weight, tolerance;
} laying;

static double link_below(const leg *side, const hw_particle *at) {
    return __builtin_fabs(at[side->step].distance - at->distance);
}

static hw_particle *foot_of(const leg *side) {
    return side->top + (ptrdiff_t)side->step * (ptrdiff_t)side->links;
}

/* Returns how far the foot is above the floor. */
static double follow(const laying *rope, leg *side, double pull, bool place) {
    side->foot = (hw_point2){0, 0};
    side->links = 0;
    for (double carried = side->carried; carried + pull * side->slope > 0;) {
        hw_particle *at = foot_of(side), *next = at + side->step;
        double scale = link_below(side, at) / __builtin_sqrt(pull * pull + carried * carried);
        side->foot = (hw_point2){side->foot.x + scale * pull, side->foot.y - scale * carried};
        if (++side->links == rope->links) break;
        carried -= hw_particle_weight(next, rope->linear_density);
        if (!place) continue;
        hw_vec3 out =
            vec3_advance(side->top->position, rope->span.level, side->step * side->foot.x);
        next->position = vec3_advance(out, rope->span.up, side->foot.y);
    }
    return side->height + side->foot.y - side->slope * side->foot.x;
}

static bool reach_floor(const laying *rope, leg *side, double pull) {
    double low = -pull * side->slope, high = low + rope->weight;
    side->carried = low;
    double height = follow(rope, side, pull, false);
    for (int i = 0; i < MOST_HALVINGS && __builtin_fabs(height) > rope->tolerance; i++) {
        side->carried = (low + high) / 2;
        height = follow(rope, side, pull, false);
        *(height > 0 ? &low : &high) = side->carried;
    }
    return height <= rope->tolerance;
}

/* The rope between the feet, less the way between them. It rises with the pull. */
static double spare_rope(laying *rope, double pull) {
    leg *first = rope->legs, *last = first + 1;
    if (!reach_floor(rope, first, pull) || !reach_floor(rope, last, pull) ||
        first->links + last->links > rope->links)
        return __builtin_inf();
    double level = rope->span.end.x - first->foot.x - last->foot.x;
    return foot_of(last)->distance - foot_of(first)->distance -
           level * __builtin_sqrt(1 + first->slope * first->slope);
}

/* It errs on the low side, so that what lies on the floor is straight. */
static double find_pull(laying *rope) {
    double low = link_below(rope->legs, rope->legs->top) / 16, high = 1e4 * rope->weight;
    double spare = spare_rope(rope, low);
    for (int i = 0; i < MOST_HALVINGS && spare < -8 * rope->tolerance; i++) {
        double pull = __builtin_sqrt(low * high), found = spare_rope(rope, pull);
        *(found > 0 ? &high : &low) = pull;
        if (found <= 0) spare = found;
    }
    return low;
}

/* A fold leans to one side of the line of its feet, which must be the upper. */
static void turn_upwards(hw_particle *first, const hw_particle *last, hw_vec3 line, hw_vec3 up) {
    double rise = 0;
    for (const hw_particle *at = first + 1; at < last; at++)
        rise += vec3_dot(vec3_across(vec3_sub(at->position, first->position), line), up);
    if (rise >= 0) return;
    for (hw_particle *at = first + 1; at < last; at++) {
        hw_vec3 aside = vec3_across(vec3_sub(at->position, first->position), line);
        at->position = vec3_advance(at->position, aside, -2);
    }
}

static void lay_between_feet(const hw_layout *layout, const laying *rope, const hw_floor *floor,
                             hw_loop loop, hw_stretch feet) {
    hw_particle *first = &layout->particles[feet.first], *last = &layout->particles[feet.last];
    hw_vec3 along = vec3_advance(rope->span.level, rope->span.up, rope->legs->slope);
    along = vec3_unit(along, along);
    bool folds = loop >= HW_LOOP_FORWARDS;
    if (folds) along = vec3_unit(vec3_sub(last->position, first->position), along);

    /* A loop has the shape of a span that hangs along the floor. */
    hw_layout flat = *layout;
    flat.gravity = vec3_scale(folds ? along : vec3_cross(along, floor->normal),
                              loop == HW_LOOP_LEFT || loop == HW_LOOP_BACKWARDS ? -1 : 1);
    hw_layout_hang(&flat, feet.first, feet.last);
    if (folds) turn_upwards(first, last, along, floor->normal);
}

static bool keeps_lengths(const hw_particle *first, const hw_particle *last) {
    for (const hw_particle *at = first; at < last; at++) {
        double share =
            vec3_distance(at->position, at[1].position) / (at[1].distance - at->distance);
        if (!(__builtin_fabs(share - 1) < 1e-4)) return false;
    }
    return true;
}

bool hw_layout_lay(const hw_layout *layout, hw_stretch span, const hw_floor *floor, hw_loop loop,
                   hw_stretch *lying) {
    hw_particle *first = &layout->particles[span.first], *last = &layout->particles[span.last];
    laying rope = {
        .legs = {{.top = first, .step = 1}, {.top = last, .step = -1}},
        .span = hw_span_between(first->position, last->position, layout->gravity),
        .links = span.last - span.first,
        .linear_density = layout->linear_density,
        .weight = first[1].distance - first->distance,
    };
    rope.tolerance = 1e-6 * rope.weight;
    for (const hw_particle *at = first + 1; at < last; at++)
        rope.weight += hw_particle_weight(at, rope.linear_density);
    double upright = vec3_dot(floor->normal, rope.span.up);
    for (leg *side = rope.legs; side < rope.legs + 2; side++) {
        double height = vec3_dot(vec3_sub(side->top->position, floor->point), floor->normal);
        side->height = most(height / upright, 0);
        side->slope = -side->step * vec3_dot(floor->normal, rope.span.level) / upright;
    }

    double pull = find_pull(&rope);
    if (spare_rope(&rope, pull) == __builtin_inf()) return false;
    for (leg *side = rope.legs; side < rope.legs + 2; side++) follow(&rope, side, pull, true);
    *lying = (hw_stretch){span.first + rope.legs[0].links, span.last - rope.legs[1].links};
    lay_between_feet(layout, &rope, floor, loop, *lying);
    return keeps_lengths(first, last);
}
