/* Pushes a body, or puts it somewhere. */
#include "base/error.h"
#include "world/bodies/bodies.h"
#include "world/bodies/body_check.h"
#include "world/bodies/heft.h"
#include "world/bounds.h"
#include "world/pins.h"
#include "world/queries/query.h"
#include "world/riders.h"
#include "world/validate.h"
#include "world/wake.h"

static bool is_zero(hw_vec3 vector) {
    return vector.x == 0 && vector.y == 0 && vector.z == 0;
}

static hw_status check_push(const hw_state *state, const hw_push_body *push, hw_error *error) {
    HW_TRY(hw_check_body_id(state, push->body, "body", error));
    if (state->bodies.slots[push->body.index].kind == HW_BODY_GAME) {
        return hw_fail(error, HW_INVALID, "body", "body \"%s\" is the game's own; push it there",
                       state->bodies.slots[push->body.index].name);
    }
    HW_TRY(hw_check_vector(push->impulse, HW_MAX_PUSH, "impulse", "N s", error));
    HW_TRY(hw_check_vector(push->angular_impulse, HW_MAX_PUSH, "angular_impulse", "N m s", error));
    HW_TRY(hw_check_vector(push->force, HW_MAX_PUSH, "force", "N", error));
    HW_TRY(hw_check_vector(push->torque, HW_MAX_PUSH, "torque", "N m", error));
    HW_TRY(hw_check_vector(push->offset, HW_MAX_COORDINATE, "offset", "m", error));
    return hw_check_move_time(&state->settings, push->over, error);
}

/* One that is beyond the limits already may still be slowed. */
static hw_status check_gain(hw_vec3 before, hw_vec3 after, double limit, const char *field,
                            hw_error *error) {
    if (vec3_length(after) <= most(limit, vec3_length(before))) return HW_OK;
    return hw_fail(error, HW_LIMIT, field,
                   "%s would take the body beyond %g m/s or %g degrees a second", field,
                   HW_MAX_SPEED, HW_MAX_SPIN);
}

hw_status hw_world_push_body(hw_world *world, const hw_push_body *push) {
    hw_state *state = &world->state;
    const hw_settings *settings = &state->settings;
    HW_TRY(check_push(state, push, &world->error));
    hw_body *body = &state->bodies.slots[push->body.index];
    const hw_motion *motion = &body->motion;
    hw_vec3 arm = push->at_offset ? hw_body_arm(body, push->offset) : (hw_vec3){0};
    hw_heft heft = hw_heft_of(state, body);
    hw_kick kick = hw_heft_kick(&heft, arm, push->impulse, push->angular_impulse);
    hw_vec3 velocity = vec3_add(motion->velocity, kick.velocity),
            spin = vec3_add(motion->spin, kick.spin);
    HW_TRY(check_gain(motion->velocity, velocity, HW_MAX_SPEED, "impulse", &world->error));
    HW_TRY(check_gain(motion->spin, spin, HW_MAX_SPIN * HW_RADIANS_PER_DEGREE,
                      is_zero(push->angular_impulse) ? "impulse" : "angular_impulse",
                      &world->error));

    hw_body_set_going(state, body, velocity, spin);
    if (push->over > 0 || !is_zero(push->force) || !is_zero(push->torque)) {
        body->shove = (hw_shove){push->force, push->torque, push->at_offset, push->offset,
                                 hw_move_ticks(settings, push->over, 0)};
        hw_body_plan_tick(settings, body);
    }
    return HW_OK;
}

static hw_status read_pose(const hw_state *state, const hw_body *body, const hw_place_body *place,
                           hw_vec3 *position, hw_quat *rotation, hw_error *error) {
    if (place->turns) HW_TRY(hw_read_quat(place->rotation, "rotation", rotation, error));
    if (place->moves) {
        HW_TRY(hw_check_vector(place->position, HW_MAX_COORDINATE, "position", "m", error));
        *position = place->position;
    }
    if (state->settings.plane != HW_PLANE_XY) return HW_OK;
    HW_EACH_RIDER(hold, state, body) {
        hw_vec3 offset = vec3_from_q32(hold->offset);
        double z = hw_body_point(body, offset).z;
        if (__builtin_fabs(position->z + quat_rotate(*rotation, offset).z - z) <= 1e-6) continue;
        return hw_fail(error, HW_INVALID, place->moves ? "position" : "rotation",
                       "a body must keep each of its ropes at its z under plane: xy");
    }
    return HW_OK;
}

hw_status hw_world_place_body(hw_world *world, const hw_place_body *place) {
    hw_state *state = &world->state;
    hw_error *error = &world->error;
    HW_TRY(hw_check_body_id(state, place->body, "body", error));
    hw_body *body = &state->bodies.slots[place->body.index];
    hw_vec3 position = hw_body_point(body, (hw_vec3){0}), spin = body->motion.spin;
    hw_quat rotation = body->motion.rotation;
    HW_TRY(read_pose(state, body, place, &position, &rotation, error));
    if (place->sets_velocity)
        HW_TRY(hw_check_vector(place->velocity, HW_MAX_SPEED, "velocity", "m/s", error));
    if (place->sets_angular_velocity) HW_TRY(hw_read_spin(place->angular_velocity, &spin, error));

    if (place->moves || place->turns) {
        if (body->part_count != 0) hw_wake_near(state, body->motion.centre, body->build.reach);
        hw_body_set_pose(body, position, rotation);
        hw_body_plan_tick(&state->settings, body);
        hw_queries_follow_body(world, body);
    }
    hw_body_set_going(state, body, place->sets_velocity ? place->velocity : body->motion.velocity,
                      spin);
    return HW_OK;
}
