/* The forces with which a curve's spans pull on what holds them. */
#include "world/curves/curves.h"
#include "world/units.h"

enum { MAX_NEWTON_STEPS = 60 };

/* The stretch of a rigid curve under all that could hang from it, about as for a simulated rope. */
static const double rigid_strain = 1e-5;
/* The most slack, as a share of its length, for which a span's sag counts as shallow. */
static const double shallow_slack = 0.01;

static hw_rope laden(const hw_rope *rope, double mass) {
    hw_rope record = *rope;
    record.inner_mass = most(mass - hw_rope_total_mass(rope), 0);
    return record;
}

double hw_curve_stiffness(const hw_settings *settings, const hw_rope *rope, double mass) {
    hw_rope record = laden(rope, mass);
    double rigid = hw_rope_weight(settings, &record) / rigid_strain;
    return rope->stiffness > 0 ? least(rope->stiffness, 100 * rigid) : rigid;
}

double hw_curve_yield_tension(const hw_settings *settings, const hw_rope *rope, double mass) {
    hw_rope record = laden(rope, mass);
    double tension = hw_rope_yield_tension(settings, &record);
    return tension > 0 ? tension : HW_UNLIMITED;
}

/* The root of strain = T / EA - (weight / T)² / 24, with the weight across the chord. Times T² it
 * is convex above its root, where the start lies, so the steps only fall. */
static double shallow_tension(double strain, double weight, double stiffness) {
    double sag = weight * weight / 24;
    double tension = stiffness * most(strain, 0) + __builtin_sqrt(weight * stiffness) + weight;
    for (int step = 0; step < MAX_NEWTON_STEPS && tension > 0; step++) {
        double share = tension / stiffness;
        double next = tension - (tension * tension * (share - strain) - sag) /
                                    (tension * (3 * share - 2 * strain));
        if (!(next < tension * (1 - 1e-12))) break;
        tension = next;
    }
    return tension;
}

static void pull_along(hw_vec3 direction, double tension, hw_vec3 weight, double start_share,
                       hw_vec3 forces[2]) {
    forces[0] = vec3_advance(vec3_scale(direction, tension), weight, start_share);
    forces[1] = vec3_advance(vec3_scale(direction, -tension), weight, 1 - start_share);
}

/* As it hangs between points that it cannot move. Near taut, its stretch limits its tension. */
static void hanging_forces(const hw_settings *settings, const hw_rope *rope,
                           const hw_curve_span *span, hw_vec3 weight, hw_vec3 forces[2]) {
    const hw_hanging_curve *curve = &span->curve;
    double chord = vec3_distance(span->plane.start, span->end), strain = chord / curve->length - 1;
    double per_length = vec3_length(weight) / curve->length;
    forces[0] = vec3_advance(vec3_scale(span->plane.level, per_length * curve->scale), weight,
                             curve->vertex / curve->length);
    forces[1] = vec3_sub(weight, forces[0]);
    if (strain < -shallow_slack) return;

    double tension = shallow_tension(strain, vec3_length(weight) * curve->end.x / chord,
                                     hw_curve_stiffness(settings, rope, 0));
    if (!curve->taut && per_length * curve->scale * chord <= tension * curve->end.x) return;
    /* A steep rope cannot stand on its lower end. */
    tension = most(least(tension, hw_curve_yield_tension(settings, rope, 0)),
                   vec3_length(weight) * __builtin_fabs(curve->end.y) / (2 * chord));
    pull_along(vec3_scale(vec3_sub(span->end, span->plane.start), 1 / chord), tension, weight, 0.5,
               forces);
}

static bool is_on_a_solid_body(const hw_state *state, const hw_hold *hold) {
    return hold->body != 0 && !state->bodies.slots[hold->body - 1].build.is_knot;
}

/* A body feels the pull alone, so the weight is borne by whatever else holds the span. */
void hw_curve_span_forces(const hw_state *state, const hw_hold *hold, hw_vec3 forces[2]) {
    const hw_rope *rope = &state->ropes[hold->rope];
    const hw_hold *ends[2] = {hold, &state->holds[hold->next - 1]};
    hw_curve_span span = hw_curve_span_from(state, hold);
    hw_vec3 weight = vec3_scale(hw_rope_gravity(&state->settings, rope),
                                rope->linear_density * span.curve.length);
    bool on_body[2] = {is_on_a_solid_body(state, ends[0]), is_on_a_solid_body(state, ends[1])};
    if (hold->pull > 0 || (span.curve.taut && (ends[0]->body != 0 || ends[1]->body != 0))) {
        pull_along(vec3_unit(vec3_sub(span.end, span.plane.start), (hw_vec3){0, -1, 0}), hold->pull,
                   on_body[0] && on_body[1] ? (hw_vec3){0, 0, 0} : weight,
                   0.5 * (1 + on_body[1] - on_body[0]), forces);
        return;
    }
    hanging_forces(&state->settings, rope, &span, weight, forces);
    for (int end = 0; end < 2; end++) {
        if (on_body[end]) forces[end] = (hw_vec3){0, 0, 0};
    }
}
