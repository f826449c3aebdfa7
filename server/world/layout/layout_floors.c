/* Finds the spans of a new rope that hang into a floor, and has them laid on it.
 *
 * Otherwise slack would take seconds to be eased out of the ground, and would stay threaded through
 * a slab. What is too small to lie on is left to contact. */
#include "world/colliders/colliders.h"
#include "world/layout/layout.h"
#include "world/overlap.h"
#include "world/queries/query.h"
#include "world/units.h"

enum { MOST_LIFTS = 9 };

typedef enum fit { FIT_NONE, FIT_OVERHANGS, FIT_BORNE } fit;

static const double steepest = 0.7; /* the cosine of a floor's slope */

typedef struct site {
    const hw_state *state;
    const hw_rope *rope;
    const hw_layout *layout;
    hw_stretch span;
} site;

/* The ray is a radius above the link, since people put a pin on the ground at a height of 0. */
static bool sinks_into_floor(const site *here, hw_vec3 from, hw_vec3 to, hw_vec3 up,
                             hw_floor *floor) {
    const hw_rope *rope = here->rope;
    hw_hit hit;
    hw_search search = {
        .probe = {vec3_advance(from, up, rope->radius), vec3_unit(vec3_sub(to, from), up), true},
        .toucher = rope,
        .limit = vec3_distance(from, to),
        .hits = (uint8_t *)&hit,
        .hit_size = sizeof hit,
        .capacity = 1,
    };
    hw_search_colliders(&search, &here->state->colliders);
    if (search.count == 0 || hit.distance <= 0 || vec3_dot(hit.normal, up) < steepest) return false;
    hw_vec3 normal = vec3_unit(hw_in_plane(&here->state->settings, hit.normal), up);
    *floor = (hw_floor){vec3_advance(hit.point, normal, rope->radius), normal};
    return true;
}

/* Looks on from the link that starts at `*next`, and leaves that beyond what it finds. */
static bool find_floor(const site *here, uint32_t *next, hw_floor *floor) {
    const hw_particle *particles = here->layout->particles;
    hw_vec3 up = vec3_unit(vec3_scale(here->layout->gravity, -1), (hw_vec3){0, 1, 0});
    while (*next < here->span.last) {
        hw_vec3 a = particles[*next].position, b = particles[*next + 1].position;
        ++*next;
        bool descends = vec3_dot(vec3_sub(b, a), up) < 0;
        if (sinks_into_floor(here, descends ? a : b, descends ? b : a, up, floor)) return true;
    }
    return false;
}

static double depth_of(const site *here, hw_convex shape) {
    return -hw_deepest_collider_overlap(here->state, here->rope, shape).meeting.gap;
}

static double depth_at(const site *here, uint32_t particle, double reach) {
    hw_vec3 centre = here->layout->particles[particle].position;
    return depth_of(here, hw_ball_at(centre, here->rope->radius + reach));
}

/* Beyond what its ends make it, which may be tied inside something. */
static double burial(const site *here) {
    double deepest = 0;
    for (uint32_t i = here->span.first; i < here->span.last; i++) {
        const hw_particle *at = &here->layout->particles[i];
        hw_vec3 link = vec3_sub(at[1].position, at->position);
        double length = vec3_length(link);
        hw_convex shape = hw_capsule_along(at->position, vec3_scale(link, 1 / length), length,
                                           here->rope->radius);
        deepest = most(deepest, depth_of(here, shape));
    }
    return deepest - most(depth_at(here, here->span.first, 0), depth_at(here, here->span.last, 0));
}

static fit support_of(const site *here, hw_stretch lying, double lift) {
    const hw_particle *at = &here->layout->particles[here->span.first];
    double reach = at[1].distance - at->distance + here->rope->radius + 3 * lift;
    uint32_t i = lying.first + 1;
    while (i < lying.last && depth_at(here, i, reach) > 0) i++;
    if (i >= lying.last) return FIT_BORNE;
    bool lands = depth_at(here, lying.first, reach) > 0 && depth_at(here, lying.last, reach) > 0;
    return lands ? FIT_OVERHANGS : FIT_NONE;
}

/* Uneven ground is taken for a plane that is lifted clear of it. The lift at least doubles, as a
 * mesh is a shell, and does not tell how far below it a rope is. */
static fit lay_clear(const site *here, hw_floor floor, hw_loop loop) {
    double lift = 0;
    hw_stretch lying;
    for (int i = 0; i < MOST_LIFTS && hw_layout_lay(here->layout, here->span, &floor, loop, &lying);
         i++) {
        double depth = burial(here), step = most(depth, lift);
        if (depth < here->rope->radius / 2) return support_of(here, lying, lift);
        floor.point = vec3_advance(floor.point, floor.normal, step);
        lift += step;
    }
    return FIT_NONE;
}

static bool lay_best(const site *here, hw_floor floor) {
    bool is_flat = here->state->settings.plane == HW_PLANE_XY;
    int fallback = HW_LOOP_COUNT;
    for (int loop = is_flat ? HW_LOOP_FORWARDS : 0; loop < HW_LOOP_COUNT; loop++) {
        fit found = lay_clear(here, floor, (hw_loop)loop);
        if (found == FIT_BORNE) return true;
        if (found == FIT_OVERHANGS && loop < fallback) fallback = loop;
    }
    return fallback < HW_LOOP_COUNT && lay_clear(here, floor, (hw_loop)fallback) != FIT_NONE;
}

static void rest_span(const site *here) {
    uint32_t next = here->span.first;
    hw_floor floor;
    /* One for each leg, as they may come down on different things. */
    for (int legs = 0; legs < 2 && find_floor(here, &next, &floor); legs++) {
        if (lay_best(here, floor)) return;
        hw_layout_hang(here->layout, here->span.first, here->span.last);
    }
}

void hw_layout_rest_on_floors(const hw_state *state, const hw_rope *rope, const hw_layout *layout) {
    if (rope->collision == HW_COLLISION_NONE || !hw_colliders_exist(state)) return;
    site here = {state, rope, layout, {0, 0}};
    for (uint32_t i = 1; i <= layout->links; i++) {
        if (layout->particles[i].hangs) continue;
        here.span = (hw_stretch){here.span.last, i};
        if (i > here.span.first + 1) rest_span(&here);
    }
}
