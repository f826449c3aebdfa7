#include "world/ends.h"

#include "base/error.h"
#include "world/bodies/bodies.h"
#include "world/bodies/body_check.h"
#include "world/bounds.h"
#include "world/colliders/collider_motion.h"
#include "world/shapes.h"
#include "world/validate.h"

hw_end hw_pulley_mount(const hw_state *state, const hw_pulley *pulley) {
    if (pulley->body != 0) {
        const hw_body *body = &state->bodies.slots[pulley->body - 1];
        return hw_end_body(hw_body_id_of(&state->bodies, body), pulley->offset);
    }
    if (pulley->collider == 0) return hw_end_pin(pulley->offset);
    const hw_collider *collider = &state->colliders.slots[pulley->collider - 1];
    return hw_end_collider(hw_collider_id_of(&state->colliders, collider), pulley->offset);
}

static hw_end anchor_of(const hw_state *state, const hw_end *point) {
    if (point->kind != HW_END_PULLEY) return *point;
    return hw_pulley_mount(state, &state->pulleys.slots[point->pulley.index]);
}

hw_vec3 hw_end_place(const hw_state *state, const hw_end *point) {
    hw_end anchor = anchor_of(state, point);
    if (anchor.kind == HW_END_BODY) {
        return hw_body_point(&state->bodies.slots[anchor.body.index], anchor.position);
    }
    if (anchor.kind != HW_END_COLLIDER) return anchor.position;
    const hw_collider *collider = &state->colliders.slots[anchor.collider.index];
    return vec3_from_q32(hw_frame_place(&collider->frame, vec3_to_q32(anchor.position)));
}

hw_quat hw_end_rotation(const hw_state *state, const hw_end *point) {
    hw_end anchor = anchor_of(state, point);
    if (anchor.kind == HW_END_BODY) return state->bodies.slots[anchor.body.index].motion.rotation;
    if (anchor.kind != HW_END_COLLIDER) return (hw_quat){0, 0, 0, 1};
    return hw_quat_of(hw_collider_rotation(&state->colliders.slots[anchor.collider.index]));
}

hw_end hw_end_in_place(const hw_state *state, hw_end to, hw_vec3 place) {
    to.position = (hw_vec3){0, 0, 0};
    bool is_point = to.kind == HW_END_PULLEY ||
                    (to.kind == HW_END_BODY && state->bodies.slots[to.body.index].build.is_knot);
    if (is_point) return to;
    to.position = quat_rotate(quat_inverse(hw_end_rotation(state, &to)),
                              vec3_sub(place, hw_end_place(state, &to)));
    return to;
}

bool hw_end_has_joint(const hw_end *point) {
    const hw_joint *joint = &point->joint;
    return joint->clamped || joint->swing_x.on || joint->swing_z.on || joint->twist.on;
}

static hw_status check_limit(const hw_limit *limit, double widest, hw_field_name field,
                             hw_error *error) {
    if (!limit->on) return HW_OK;
    HW_TRY(hw_check_range(limit->low, -widest, widest, field.text, "degrees", error));
    return hw_check_range(limit->high, limit->low, widest, field.text, "degrees", error);
}

static hw_status check_joint(const hw_state *state, const hw_end *point, const char *name,
                             hw_error *error) {
    if (!hw_end_has_joint(point)) return HW_OK;
    bool is_knot =
        point->kind == HW_END_BODY && state->bodies.slots[point->body.index].build.is_knot;
    if (point->kind == HW_END_FREE || is_knot) {
        return hw_fail(error, HW_INVALID, name, "%s is %s, which cannot limit or clamp a rope",
                       name, is_knot ? "a knot" : "free");
    }
    const hw_joint *joint = &point->joint;
    HW_TRY(hw_check_vector(joint->direction, HW_MAX_COORDINATE,
                           hw_member_name(name, "direction").text, "", error));
    HW_TRY(check_limit(&joint->swing_x, 90, hw_member_name(name, "swing_x"), error));
    HW_TRY(check_limit(&joint->swing_z, 90, hw_member_name(name, "swing_z"), error));
    return check_limit(&joint->twist, HW_MAX_TURN, hw_member_name(name, "twist"), error);
}

static hw_status check_anchor(const hw_state *state, const hw_end *point, const char *name,
                              hw_error *error) {
    switch (point->kind) {
    case HW_END_FREE:
    case HW_END_PIN: return HW_OK;
    case HW_END_COLLIDER:
        return hw_check_collider_id(state, point->collider, hw_member_name(name, "collider").text,
                                    error);
    case HW_END_BODY:
        return hw_check_body_id(state, point->body, hw_member_name(name, "body").text, error);
    case HW_END_PULLEY:
        return hw_check_pulley_id(state, point->pulley, hw_member_name(name, "pulley").text, error);
    }
    return hw_fail(error, HW_INVALID, name,
                   "%s must be free, a pin, or on a collider, a body or a pulley", name);
}

hw_status hw_check_end(const hw_state *state, const hw_end *point, const char *name,
                       hw_error *error) {
    HW_TRY(check_anchor(state, point, name, error));
    HW_TRY(hw_check_vector(point->position, HW_MAX_COORDINATE, name, "m", error));
    bool is_knot =
        point->kind == HW_END_BODY && state->bodies.slots[point->body.index].build.is_knot;
    if ((is_knot || point->kind == HW_END_PULLEY) && vec3_length(point->position) != 0) {
        return hw_fail(error, HW_INVALID, hw_member_name(name, "offset").text,
                       "%s is at a %s, and so takes no offset", name, is_knot ? "knot" : "pulley");
    }
    HW_TRY(hw_check_vector(hw_end_place(state, point), HW_MAX_COORDINATE, name, "m", error));
    if (point->kind != HW_END_FREE && point->mass != 0) {
        return hw_fail(error, HW_INVALID, hw_member_name(name, "mass").text,
                       "%s is %s, and so takes no mass", name,
                       anchor_of(state, point).kind == HW_END_BODY ? "on a body" : "a pin");
    }
    return check_joint(state, point, name, error);
}

hw_hold hw_end_hold(const hw_state *state, const hw_end *point) {
    hw_end anchor = anchor_of(state, point);
    hw_hold hold = {.pulley = point->kind == HW_END_PULLEY ? point->pulley.index + 1 : 0};
    if (anchor.kind != HW_END_PIN) hold.offset = vec3_to_q32(anchor.position);
    if (anchor.kind == HW_END_BODY) {
        hold.kind = HW_HOLD_BODY;
        hold.body = anchor.body.index + 1;
        return hold;
    }
    hold.collider = anchor.kind == HW_END_COLLIDER ? anchor.collider.index + 1 : 0;
    hold.from = hold.to = vec3_to_q32(hw_end_place(state, point));
    return hold;
}

/* NULL unless the point is on a body of the game's own. */
static const hw_body *game_body_of(const hw_state *state, const hw_end *point) {
    hw_end anchor = anchor_of(state, point);
    if (anchor.kind != HW_END_BODY) return NULL;
    const hw_body *body = &state->bodies.slots[anchor.body.index];
    return body->kind == HW_BODY_GAME ? body : NULL;
}

bool hw_end_needs_gear(const hw_state *state, const hw_end *point, bool is_inner) {
    return (is_inner ? point->kind == HW_END_PULLEY : hw_end_has_joint(point)) ||
           game_body_of(state, point) != NULL;
}

static hw_angle_range range_of(hw_limit limit) {
    if (!limit.on) return (hw_angle_range){0};
    return (hw_angle_range){true, limit.low * HW_RADIANS_PER_DEGREE,
                            limit.high * HW_RADIANS_PER_DEGREE};
}

static hw_swivel swivel_of(const hw_state *state, const hw_end *point, hw_vec3 into_rope) {
    const hw_joint *joint = &point->joint;
    hw_vec3 as_it_starts = quat_rotate(quat_inverse(hw_end_rotation(state, point)), into_rope);
    hw_vec3 direction = vec3_unit(joint->direction, vec3_unit(as_it_starts, (hw_vec3){0, -1, 0}));
    return (hw_swivel){.clamped = joint->clamped,
                       .frame = quat_normal(hw_quat_from_up(direction)),
                       .swing_x = range_of(joint->swing_x),
                       .swing_z = range_of(joint->swing_z),
                       .twist = range_of(joint->twist)};
}

hw_tackle hw_end_tackle(const hw_state *state, const hw_end *point, const hw_vec3 *into_rope) {
    hw_tackle tackle = {0};
    const hw_body *game_body = game_body_of(state, point);
    if (game_body != NULL) tackle.spring = hw_body_coupling(&state->settings, game_body);
    if (into_rope != NULL && hw_end_has_joint(point))
        tackle.swivel = swivel_of(state, point, *into_rope);
    if (into_rope == NULL && point->kind == HW_END_PULLEY) {
        tackle.flow = (hw_flow){.runs = true,
                                .acceleration = HW_UNLIMITED,
                                .friction = state->pulleys.slots[point->pulley.index].friction,
                                .drum = HW_UNLIMITED};
    }
    return tackle;
}
