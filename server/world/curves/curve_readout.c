/* Reads a curve back as if it had particles. */
#include "world/curves/curves.h"

#include <hawser/catenary.h>

void hw_curve_describe(const hw_state *state, const hw_rope *rope, hw_rope_info *info) {
    info->mode = HW_MODE_CATENARY;
    info->pull_threshold = rope->pull_threshold;
    info->asleep = hw_curve_is_at_rest(state, rope);
    HW_EACH_SPAN(hold, state, rope) {
        if (hold->particle != 0 && hold->next != rope->last_hold) continue;
        hw_vec3 forces[2];
        hw_curve_span_forces(state, hold, forces);
        if (hold->particle == 0) info->start_force = forces[0];
        info->end_force = forces[1];
    }
}

static hw_vec3 velocity_of(const hw_state *state, const hw_hold *hold) {
    if (hold->body != 0) {
        return hw_body_point_velocity(&state->bodies.slots[hold->body - 1],
                                      vec3_from_q32(hold->offset));
    }
    if (hold->duration == 0) return (hw_vec3){0, 0, 0};
    return vec3_scale(vec3_from_q32(place_sub(hold->to, hold->from)),
                      state->settings.tick_rate / hold->duration);
}

hw_vec3 hw_curve_velocity(const hw_state *state, const hw_hold *hold, double share) {
    return vec3_between(velocity_of(state, hold),
                        velocity_of(state, hw_state_hold(state, hold->next)), share);
}

uint32_t hw_curve_vectors(const hw_state *state, const hw_rope *rope, bool are_velocities,
                          hw_vec3 *out, uint32_t capacity) {
    HW_EACH_SPAN(hold, state, rope) {
        if (hold->particle >= capacity) break;
        hw_curve_span span = hw_curve_span_from(state, hold);
        for (uint32_t i = 0; i <= span.links && hold->particle + i < capacity; i++) {
            out[hold->particle + i] = are_velocities
                                          ? hw_curve_velocity(state, hold, (double)i / span.links)
                                          : hw_curve_span_point(&span, i);
        }
    }
    return rope->curve_links + 1;
}

uint32_t hw_curve_link_values(const hw_state *state, const hw_rope *rope, bool are_tensions,
                              double *out, uint32_t capacity) {
    HW_EACH_SPAN(hold, state, rope) {
        if (hold->particle >= capacity) break;
        const hw_hold *next = hw_state_hold(state, hold->next);
        uint32_t links = next->particle - hold->particle;
        hw_vec3 forces[2] = {0};
        if (are_tensions) hw_curve_span_forces(state, hold, forces);
        for (uint32_t i = 0; i < links && hold->particle + i < capacity; i++) {
            hw_vec3 pull = vec3_between(forces[0], vec3_scale(forces[1], -1), (i + 0.5) / links);
            out[hold->particle + i] = are_tensions
                                          ? vec3_length(pull)
                                          : q32_to_double(next->distance - hold->distance) / links;
        }
    }
    return rope->curve_links;
}

double hw_curve_length(const hw_state *state, const hw_rope *rope) {
    double length = 0;
    HW_EACH_SPAN(hold, state, rope) {
        const hw_hold *next = hw_state_hold(state, hold->next);
        length +=
            most(q32_to_double(next->distance - hold->distance),
                 vec3_distance(hw_curve_hold_place(state, hold), hw_curve_hold_place(state, next)));
    }
    return length;
}

uint32_t hw_rope_supports(const hw_world *world, hw_rope_id id, hw_support *out,
                          uint32_t capacity) {
    const hw_state *state = &world->state;
    const hw_rope *curve = hw_state_curve(state, id);
    uint32_t count = 0;
    if (curve == NULL) return 0;
    HW_EACH_HOLD(hold, state, curve) {
        if (count++ >= capacity) continue;
        out[count - 1] =
            (hw_support){.position = hw_curve_hold_place(state, hold),
                         .distance = q32_to_double(hold->distance),
                         .sample = hold->particle,
                         .is_pulley = hold->pulley != 0 && hold->particle != 0 && hold->next != 0};
    }
    return count;
}
