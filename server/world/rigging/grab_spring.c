/* Chooses a grab's strength and stiffness from what it holds, so that any load feels direct. */
#include "num/vec3.h"
#include "world/bodies/bodies.h"
#include "world/riders.h"
#include "world/rigging/grabs.h"
#include "world/units.h"

static const double standard_gravity = 9.81;
static const double hand_strength = 5, body_strength = 10; /* times the weight that is held */
static const double weakest_hand = 200;                    /* N */
static const double share_of_break_force = 0.5, share_in_a_swing = 0.05;
static const double full_stretch = 0.02; /* m at which the spring reaches its cap */

/* With the heaviest chain of bodies and ropes that is tied to it, `depth` more ropes deep. */
static double mass_on_rope(const hw_state *state, const hw_rope *rope, hw_link from, int depth) {
    double heaviest = 0;
    HW_EACH_HOLD(hold, state, rope) {
        if (hold->kind != HW_HOLD_BODY || hold->body == from) continue;
        const hw_body *body = &state->bodies.slots[hold->body - 1];
        double beyond = 0;
        HW_EACH_RIDER(tie, state, body) {
            if (depth == 0) break;
            if (tie->rope == hold->rope) continue;
            beyond =
                most(beyond, mass_on_rope(state, &state->ropes[tie->rope], hold->body, depth - 1));
        }
        heaviest = most(heaviest, body->build.mass + beyond);
    }
    return hw_rope_total_mass(rope) + heaviest;
}

hw_spring hw_grab_spring(const hw_state *state, const hw_grab_def *def, const hw_rope *rope,
                         const hw_body *body) {
    bool is_hand = rope == NULL || body == NULL;
    if (body != NULL && body->kind == HW_BODY_GAME) return hw_body_coupling(&state->settings, body);
    double mass = body != NULL ? body->build.mass : 0;
    if (mass == 0 && rope != NULL) mass = mass_on_rope(state, rope, 0, 1);
    double gravity = most(vec3_length(state->settings.gravity), standard_gravity);
    double full_acceleration = gravity * (is_hand ? hand_strength : body_strength);

    hw_spring spring = {def->stiffness, def->damping, def->max_force};
    if (spring.max_force == 0) {
        spring.max_force = most(mass * full_acceleration, weakest_hand);
        if (is_hand && rope != NULL && rope->break_force > 0) {
            double spare = most(rope->break_force - mass * gravity, 0.1 * rope->break_force);
            spring.max_force = least(spring.max_force, share_of_break_force * spare);
        }
    }
    /* A cap far beyond the load is no reason to make the spring harder still. */
    double usual_force = least(spring.max_force, most(mass * full_acceleration, weakest_hand));
    if (spring.stiffness == 0) spring.stiffness = usual_force / full_stretch;
    if (spring.damping == 0) {
        double moved = most(mass, usual_force / full_acceleration);
        spring.damping = 2 * __builtin_sqrt(spring.stiffness * moved);
    }
    return spring;
}

bool hw_hand_is_careful(const hw_rope *rope, const hw_spring *spring) {
    return spring->max_force <= share_of_break_force * rope->break_force;
}

/* Swung at this speed on the whole rope, its load would pull with a small share of that force. */
double hw_careful_speed(const hw_state *state, const hw_rope *rope) {
    return __builtin_sqrt(share_in_a_swing * rope->break_force * rope->length /
                          mass_on_rope(state, rope, 0, 1));
}
