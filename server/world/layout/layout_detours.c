/* Leads a new rope's path round what it cuts into beside a via point.
 *
 * One point above a bar says "over the bar", but the straight legs from it pass through the bar's
 * shoulders. Under load, easing out of that would throw the loads. */
#include "base/memory.h"
#include "world/bounds.h"
#include "world/ends.h"
#include "world/layout/layout.h"
#include "world/overlap.h"
#include "world/units.h"

enum { MOST_DETOURS = 64 };

static const double shortest_leg = 2 * HW_MIN_REST_LENGTH; /* links */
/* Of a rope that is held at both ends. Easing out of the solid would stretch it as much. */
static const double most_stretch = 0.02;

/* Where the leg from `corner` to `other` must pass instead, if it cuts a shoulder there. */
static bool find_detour(const hw_state *state, const hw_rope *rope, double link, hw_vec3 corner,
                        hw_vec3 other, hw_vec3 *detour) {
    double length = vec3_distance(corner, other);
    if (length < 2 * shortest_leg * link) return false;
    hw_vec3 direction = vec3_scale(vec3_sub(other, corner), 1 / length);
    hw_meeting cut =
        hw_deepest_overlap(state, rope, hw_capsule_along(corner, direction, length, rope->radius))
            .meeting;
    if (cut.gap >= -rope->radius / 2 || __builtin_fabs(vec3_dot(cut.normal, direction)) > 0.1)
        return false;

    *detour = vec3_advance(vec3_advance(cut.point, cut.normal, rope->radius),
                           hw_in_plane(&state->settings, cut.normal), -cut.gap);
    double away = vec3_distance(*detour, corner);
    hw_convex around = hw_ball_at(corner, rope->radius + most(link, away / 2));
    return least(away, vec3_distance(*detour, other)) > shortest_leg * link &&
           hw_deepest_overlap(state, rope, around).meeting.gap < 0;
}

static hw_vec3 place_of(const hw_state *state, const hw_rope_def *def, uint32_t index) {
    return hw_end_place(state, hw_path_point(def, index));
}

static bool only_shapes(const hw_rope_def *def, uint32_t index) {
    const hw_end *point = hw_path_point(def, index);
    return index > 0 && index <= def->via_count && point->kind == HW_END_FREE && point->mass == 0;
}

static double path_length(const hw_state *state, const hw_rope_def *def) {
    double length = 0;
    for (uint32_t i = 0; i <= def->via_count; i++)
        length += vec3_distance(place_of(state, def, i), place_of(state, def, i + 1));
    return length;
}

/* Returns the length that it gave, which is none if the end is held or has too little. */
static double draw_in(hw_end *end, hw_vec3 towards, double length) {
    double leg = vec3_distance(end->position, towards);
    if (end->kind != HW_END_FREE || leg < 2 * length) return 0;
    end->position = vec3_between(end->position, towards, length / leg);
    return length;
}

/* Free ends give the rope that the detours take, if it has none to spare. */
static bool find_rope_for(const hw_state *state, hw_rope_def *def, double allowed) {
    double lack = path_length(state, def) - allowed;
    if (lack <= 0) return true;
    double shares = (def->start.kind == HW_END_FREE) + (def->end.kind == HW_END_FREE);
    if (shares == 0) return lack < most_stretch * def->length;
    double given = draw_in(&def->start, place_of(state, def, 1), lack / shares) +
                   draw_in(&def->end, place_of(state, def, def->via_count), lack / shares);
    return given > 0.99 * lack;
}

hw_via *hw_layout_detours(const hw_state *state, const hw_rope *rope, const hw_rope_def *def,
                          hw_rope_def *led, const hw_allocator *allocator) {
    hw_via *via = hw_allocate(allocator, def->via_count + MOST_DETOURS, sizeof *via);
    if (via == NULL) return NULL;
    for (uint32_t i = 0; i < def->via_count; i++) via[i] = def->via[i];
    *led = *def;
    led->via = via;
    double link = def->length / def->links;
    for (uint32_t leg = 0;
         leg <= led->via_count && led->via_count < def->via_count + MOST_DETOURS;) {
        hw_vec3 from = place_of(state, led, leg), to = place_of(state, led, leg + 1), detour;
        if (!(only_shapes(led, leg) && find_detour(state, rope, link, from, to, &detour)) &&
            !(only_shapes(led, leg + 1) && find_detour(state, rope, link, to, from, &detour))) {
            leg++;
            continue;
        }
        for (uint32_t i = led->via_count++; i > leg; i--) via[i] = via[i - 1];
        via[leg] = (hw_via){.point = hw_end_free(detour)};
    }
    double allowed = most(def->length, path_length(state, def));
    if (!find_rope_for(state, led, allowed)) *led = *def;
    return via;
}
