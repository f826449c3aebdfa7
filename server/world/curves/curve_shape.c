/* Where a curve hangs. */
#include "proto/curve/reeve.h"
#include "world/bounds.h"
#include "world/curves/curves.h"
#include "world/holds.h"
#include "world/pins.h"
#include "world/units.h"

#include <hawser/catenary.h>

hw_vec3 hw_curve_hold_place(const hw_state *state, const hw_hold *hold) {
    if (hold->body == 0) return vec3_from_q32(hw_pin_place(hold));
    return hw_body_point(&state->bodies.slots[hold->body - 1], vec3_from_q32(hold->offset));
}

hw_hold *hw_section_end(const hw_state *state, const hw_hold *first) {
    hw_hold *hold = hw_state_hold(state, first->next);
    while (hold != NULL && hold->pulley != 0 && hold->next != 0)
        hold = hw_state_hold(state, hold->next);
    return hold;
}

bool hw_section_pulls(const hw_state *state, const hw_hold *first) {
    for (const hw_hold *hold = first, *last = hw_section_end(state, first);;
         hold = hw_state_hold(state, hold->next)) {
        if (hold->body != 0 || hold == last) return hold->body != 0;
    }
}

static hw_span plane_from(const hw_state *state, const hw_hold *hold) {
    return hw_span_between(hw_curve_hold_place(state, hold),
                           hw_curve_hold_place(state, hw_state_hold(state, hold->next)),
                           hw_rope_gravity(&state->settings, &state->ropes[hold->rope]));
}

/* Each span keeps enough rope for a link. */
static void reeve_section(const hw_state *state, hw_hold *first) {
    const hw_hold *last = hw_section_end(state, first);
    hw_reeved_span spans[HW_MAX_CATENARY_PULLEYS + 1];
    uint32_t count = 0;
    for (const hw_hold *hold = first; hold != last; hold = hw_state_hold(state, hold->next))
        spans[count++].end = plane_from(state, hold).end;
    hw_curve_reeve(spans, count, q32_to_double(last->distance - first->distance));

    q32 shortest = hw_q32_from_double(HW_MIN_REST_LENGTH * state->ropes[first->rope].unit_length);
    q32 distance = first->distance;
    hw_hold *hold = first;
    for (uint32_t i = 0; i + 1 < count; i++) {
        q32 earliest = hold->distance + shortest,
            latest = last->distance - (count - 1 - i) * shortest;
        distance += hw_q32_from_double(spans[i].length);
        hold = hw_state_hold(state, hold->next);
        hold->distance = distance > earliest ? distance : earliest;
        if (hold->distance > latest) hold->distance = latest;
    }
}

void hw_curve_reshape(const hw_state *state, const hw_rope *rope) {
    HW_EACH_SECTION(first, state, rope) {
        if (hw_section_end(state, first) != hw_state_hold(state, first->next))
            reeve_section(state, first);
    }
    /* Each takes the nearest sample that leaves one for every other. */
    uint32_t left = hw_holds_count(state, rope), earliest = 0;
    HW_EACH_HOLD(hold, state, rope) {
        double nearest = q32_to_double(hold->distance) / rope->unit_length + 0.5;
        hold->particle = (uint32_t)least(most(nearest, earliest), rope->curve_links - --left);
        earliest = hold->particle + 1;
    }
}

hw_curve_span hw_curve_span_from(const hw_state *state, const hw_hold *hold) {
    const hw_hold *next = hw_state_hold(state, hold->next);
    hw_curve_span span = {.plane = plane_from(state, hold),
                          .end = hw_curve_hold_place(state, next),
                          .links = next->particle - hold->particle};
    span.curve = hw_curve_hang(span.plane.end, q32_to_double(next->distance - hold->distance));
    return span;
}

hw_vec3 hw_curve_span_point(const hw_curve_span *span, uint32_t sample) {
    if (sample == span->links) return span->end;
    return hw_span_point(&span->plane,
                         hw_curve_point(&span->curve, span->curve.length * sample / span->links));
}
