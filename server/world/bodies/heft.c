#include "world/bodies/heft.h"

#include "world/bodies/bodies.h"
#include "world/bounds.h"
#include "world/readout.h"
#include "world/riders.h"

/* A grab and a game's body hold by a spring, which passes on nothing at once. */
static bool is_rigid(const hw_state *state, const hw_hold *hold) {
    return hold->gear == 0 || hw_hold_tackle(state, hold)->spring.stiffness == 0;
}

/* Half of the span to each side. */
static double mass_of_curve_at(const hw_state *state, const hw_hold *hold) {
    const hw_rope *rope = &state->ropes[hold->rope];
    const hw_hold *before = hold,
                  *after = hold->next != 0 ? hw_state_hold(state, hold->next) : hold;
    HW_EACH_HOLD(other, state, rope) {
        if (other->particle < hold->particle) before = other;
    }
    return rope->linear_density * q32_to_double(after->distance - before->distance) / 2;
}

/* Only a knot feels a curve's mass. */
static double mass_at(const hw_state *state, const hw_body *body, const hw_hold *hold) {
    if (hw_hold_is_on_curve(state, hold))
        return body->build.is_knot ? mass_of_curve_at(state, hold) : 0;
    hw_reading reading = hw_read_rope(state, &state->ropes[hold->rope]);
    double inverse =
        state->type->get(reading.lane, hw_cell(hold->particle, HW_COLUMN_INVERSE_MASS));
    return inverse > 0 && is_rigid(state, hold) ? reading.unit.mass / inverse : 0;
}

static hw_mat3 with_point_mass(hw_mat3 inertia, hw_vec3 arm, double mass) {
    hw_mat3 crossing = mat3_crossing(arm);
    return mat3_add(inertia, mat3_scale(mat3_multiply(mat3_transpose(crossing), crossing), mass));
}

hw_heft hw_heft_of(hw_state *state, hw_body *body) {
    hw_heft heft = {.mass = body->build.mass,
                    .inertia = hw_body_inertia(body, body->motion.rotation),
                    .locks = body->build.locks};
    hw_riders_sort(state, body);
    /* One by one about their common centre, so that nothing large has to be taken off again. */
    HW_EACH_RIDER(hold, state, body) {
        double mass = mass_at(state, body, hold), share = mass / (heft.mass + mass);
        hw_vec3 apart = vec3_sub(hw_body_arm(body, vec3_from_q32(hold->offset)), heft.centre);
        heft.inertia = with_point_mass(heft.inertia, apart, heft.mass * share);
        heft.centre = vec3_advance(heft.centre, apart, share);
        heft.mass += mass;
    }
    return heft;
}

hw_kick hw_heft_kick(const hw_heft *heft, hw_vec3 arm, hw_vec3 impulse, hw_vec3 angular_impulse) {
    hw_vec3 turn = vec3_add(angular_impulse, vec3_cross(vec3_sub(arm, heft->centre), impulse));
    hw_vec3 spin = hw_spin_from(heft->inertia, heft->locks, turn);
    return (hw_kick){vec3_advance(vec3_cross(heft->centre, spin), impulse, 1 / heft->mass), spin};
}

void hw_body_set_going(const hw_state *state, hw_body *body, hw_vec3 velocity, hw_vec3 spin) {
    hw_body_set_velocities(&state->settings, body, velocity, spin);
    body->still_ticks = 0;
    HW_EACH_RIDER(hold, state, body) {
        if (hw_hold_is_on_curve(state, hold) || !is_rigid(state, hold)) continue;
        hw_reading reading = hw_read_rope(state, &state->ropes[hold->rope]);
        hw_vec3 own = hw_in_plane(&state->settings,
                                  hw_body_point_velocity(body, vec3_from_q32(hold->offset)));
        const double speeds[] = {own.x, own.y, own.z};
        for (uint32_t axis = 0; axis < 3; axis++) {
            state->type->set(
                reading.lane, hw_cell(hold->particle, HW_COLUMN_STEP + axis),
                within(speeds[axis] / reading.unit.speed, -HW_MAX_DRIVEN_STEP, HW_MAX_DRIVEN_STEP));
        }
    }
}

void hw_body_kick(const hw_state *state, hw_body *body, hw_kick kick) {
    hw_body_set_going(state, body, vec3_add(body->motion.velocity, kick.velocity),
                      vec3_add(body->motion.spin, kick.spin));
}
