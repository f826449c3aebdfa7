/* Turns a move_collider command into a path and a spin. */
#include "base/error.h"
#include "num/vec3.h"
#include "world/bounds.h"
#include "world/colliders/collider_check.h"
#include "world/colliders/collider_motion.h"
#include "world/pins.h"
#include "world/riders.h"
#include "world/units.h"
#include "world/validate.h"
#include "world/world.h"

/* How far from the z axis a turn under plane: xy may be and still count as rounding. */
#define MAX_TILT_DEGREES Q32(1e-4)

typedef struct move_plan {
    const hw_state *state;
    const hw_collider *collider;
    const hw_move_collider *move;
    hw_error *error;
    double speed; /* m/s that it and its pins may go at */
    double lever; /* m from its centre to its furthest corner or pin */
} move_plan;

static double length_of(q32_vec3 vector) {
    return vec3_length(vec3_from_q32(vector));
}

static void measure(move_plan *plan) {
    const hw_state *state = plan->state;
    plan->speed = HW_MAX_SPEED;
    plan->lever = hw_collider_reach(plan->collider);
    HW_EACH_RIDER(pin, state, plan->collider) {
        plan->speed =
            least(plan->speed, hw_rope_max_speed(&state->settings, &state->ropes[pin->rope]));
        plan->lever = most(plan->lever, length_of(pin->offset));
    }
}

static hw_status plan_path(const move_plan *plan, hw_collider_path *path) {
    const hw_state *state = plan->state;
    HW_TRY(hw_check_vector(plan->move->to, HW_MAX_COORDINATE, "to", "m", plan->error));
    *path = (hw_collider_path){plan->collider->frame.centre, vec3_to_q32(plan->move->to), 0, 0};
    q32_vec3 way = place_sub(path->to, path->from);
    if (state->settings.plane == HW_PLANE_XY && way.axis[2] != 0) {
        return hw_fail(plan->error, HW_INVALID, "to",
                       "to must keep the collider's z of %g under plane: xy",
                       q32_to_double(path->from.axis[2]));
    }
    HW_EACH_RIDER(pin, state, plan->collider) {
        HW_TRY(hw_pins_check_target(state, pin, vec3_from_q32(place_add(hw_pin_place(pin), way)),
                                    plan->error));
    }
    if (place_span(way) != 0) {
        path->duration =
            hw_move_ticks(&state->settings, plan->move->over, length_of(way) / plan->speed);
    }
    return HW_OK;
}

static hw_status aim_spin(const move_plan *plan, hw_collider_spin *spin) {
    const hw_move_collider *move = plan->move;
    const hw_quat *given = &move->rotation;
    bool has_target = given->x != 0 || given->y != 0 || given->z != 0 || given->w != 0;
    HW_TRY(hw_check_vector(move->turn, HW_MAX_TURN, "turn", "degrees", plan->error));
    q32_vec3 turn = vec3_to_q32(move->turn);
    if (!has_target) {
        spin->axis = hw_place_direction(turn);
        spin->degrees = place_dot(spin->axis, turn);
    } else if (place_span(turn) != 0) {
        return hw_fail(plan->error, HW_INVALID, "turn", "give either turn or rotation, not both");
    } else {
        hw_rotation target;
        HW_TRY(hw_read_rotation(*given, &target, plan->error));
        spin->degrees =
            hw_rotation_between(hw_collider_rotation(plan->collider), target, &spin->axis);
        turn = place_scale(spin->axis, spin->degrees);
    }
    if (plan->state->settings.plane != HW_PLANE_XY) return HW_OK;
    if (place_abs(turn.axis[0]) + place_abs(turn.axis[1]) > MAX_TILT_DEGREES) {
        return hw_fail(plan->error, HW_INVALID, has_target ? "rotation" : "turn",
                       "a collider turns only about the z axis under plane: xy");
    }
    spin->axis = (q32_vec3){{0, 0, turn.axis[2] < 0 ? -Q32_ONE : Q32_ONE}};
    spin->degrees = place_abs(turn.axis[2]);
    return HW_OK;
}

static hw_status plan_spin(const move_plan *plan, hw_collider_spin *spin) {
    *spin = (hw_collider_spin){0};
    HW_TRY(aim_spin(plan, spin));
    if (spin->degrees <= 0) {
        *spin = (hw_collider_spin){0};
        return HW_OK;
    }
    const hw_settings *settings = &plan->state->settings;
    double degrees = q32_to_double(spin->degrees);
    double at_top_speed = degrees * HW_RADIANS_PER_DEGREE * plan->lever / plan->speed;
    double at_top_rate = degrees / HW_MAX_TURN_PER_TICK / settings->tick_rate;
    spin->duration = hw_move_ticks(settings, plan->move->over, most(at_top_speed, at_top_rate));
    return HW_OK;
}

hw_status hw_check_movable(const hw_state *state, hw_collider_id id, hw_error *error) {
    HW_TRY(hw_check_collider_id(state, id, "collider", error));
    const hw_collider *collider = &state->colliders.slots[id.index];
    if (collider->mesh != NULL) {
        return hw_fail(error, HW_UNSUPPORTED, "collider", "a %s cannot move or turn",
                       hw_shape_name(collider->shape.kind));
    }
    if (collider->follower == 0) return HW_OK;
    return hw_fail(error, HW_UNSUPPORTED, "collider", "only its follower moves this collider");
}

hw_status hw_world_move_collider(hw_world *world, const hw_move_collider *move) {
    hw_state *state = &world->state;
    hw_error *error = &world->error;
    HW_TRY(hw_check_movable(state, move->collider, error));
    hw_collider *collider = &state->colliders.slots[move->collider.index];
    if (!move->moves && !move->turns)
        return hw_fail(error, HW_INVALID, "moves", "move_collider must move, turn or do both");
    HW_TRY(hw_check_move_time(&state->settings, move->over, error));

    move_plan plan = {.state = state, .collider = collider, .move = move, .error = error};
    measure(&plan);
    hw_collider_path path = collider->path;
    hw_collider_spin spin = collider->spin;
    if (move->moves) HW_TRY(plan_path(&plan, &path));
    if (move->turns) {
        HW_TRY(plan_spin(&plan, &spin));
        collider->rotation = hw_collider_rotation(collider);
    }
    collider->path = path;
    collider->spin = spin;
    hw_collider_set_update(&state->colliders, collider);
    return HW_OK;
}
