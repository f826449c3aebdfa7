/* A hand's spring on a body, as a force that lasts a tick.
 *
 * The force is what the spring will give at the tick's end, once the body has answered it, and so
 * is stable for any mass. With W the held point's inverse mass, e its distance from the hand and v
 * its speed towards it, both as they would then be without the force:
 *
 *     (1 + (h damping + h^2 stiffness) W) force = stiffness e - damping v */
#include "num/mat3.h"
#include "world/rigging/grabs.h"
#include "world/units.h"

/* Along the world's axes. Locks are left out: a body that gives less than this is only damped. */
static hw_mat3 inverse_inertia_of(const hw_body *body) {
    if (body->build.is_knot) return mat3_diagonal(0);
    hw_mat3 axes = quat_axes(body->motion.rotation);
    hw_mat3 own = mat3_scale(mat3_inverse(mat3_scale(body->build.inertia, 1 / body->build.mass)),
                             1 / body->build.mass);
    return mat3_multiply(mat3_transpose(axes), mat3_multiply(own, axes));
}

static double gain_of(const hw_settings *settings, const hw_spring *spring) {
    double tick = 1 / settings->tick_rate;
    return tick * (spring->damping + tick * spring->stiffness);
}

static hw_mat3 point_inverse_mass(const hw_body *body, const hw_mat3 *inverse_inertia,
                                  hw_vec3 arm) {
    hw_mat3 crossing = mat3_crossing(arm);
    return mat3_add(
        mat3_diagonal(1 / body->build.mass),
        mat3_multiply(mat3_transpose(crossing), mat3_multiply(*inverse_inertia, crossing)));
}

double hw_drag_full_stretch(const hw_settings *settings, const hw_drag *drag, const hw_body *body) {
    const hw_spring *spring = &drag->spring;
    return spring->max_force / spring->stiffness *
           (1 + gain_of(settings, spring) / body->build.mass);
}

void hw_drag_body(const hw_settings *settings, hw_drag *drag, hw_body *body, hw_vec3 hand) {
    const hw_spring *spring = &drag->spring;
    hw_build *build = &body->build;
    double tick = 1 / settings->tick_rate;
    hw_vec3 arm = hw_body_arm(body, drag->offset);
    hw_mat3 inverse_inertia = inverse_inertia_of(body);

    /* With what already pushes it, or several hands would each make the whole correction. */
    hw_vec3 acceleration = vec3_add(vec3_scale(build->force, 1 / body->build.mass),
                                    vec3_cross(mat3_apply(&inverse_inertia, build->torque), arm));
    hw_vec3 velocity = vec3_advance(hw_body_point_velocity(body, drag->offset), acceleration, tick);
    hw_vec3 gap = vec3_sub(hand, vec3_advance(hw_body_point(body, drag->offset), velocity, tick));
    hw_vec3 lag = vec3_sub(vec3_scale(vec3_sub(hand, drag->hand), settings->tick_rate), velocity);
    hw_vec3 pull = vec3_advance(vec3_scale(gap, spring->stiffness), lag, spring->damping);

    hw_mat3 give = mat3_inverse(
        mat3_add(mat3_diagonal(1), mat3_scale(point_inverse_mass(body, &inverse_inertia, arm),
                                              gain_of(settings, spring))));
    hw_vec3 force = hw_in_plane(settings, mat3_apply(&give, hw_in_plane(settings, pull)));
    double size = vec3_length(force);
    if (size > spring->max_force) force = vec3_scale(force, spring->max_force / size);

    build->force = vec3_add(build->force, force);
    build->torque = vec3_add(build->torque, vec3_cross(arm, force));
    drag->force = vec3_sub((hw_vec3){0, 0, 0}, force);
    drag->hand = hand;
}
