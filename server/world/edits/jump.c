#include "world/edits/jump.h"

#include "base/error.h"
#include "world/bounds.h"
#include "world/curves/curves.h"
#include "world/edits/edits.h"
#include "world/pins.h"
#include "world/shapes.h"
#include "world/validate.h"

static hw_status find_hold(hw_jump *jump, const hw_teleport *teleport) {
    const hw_state *state = &jump->world->state;
    const hw_rope *curve = hw_state_curve(state, teleport->rope);
    if (curve != NULL) {
        hw_move_pin where = {.place = teleport->place, .distance = teleport->distance};
        const hw_hold *pin = hw_pins_find(state, curve, &where, &jump->world->error);
        if (pin != NULL) jump->convoy.pin = hw_hold_link(state, pin);
        return pin != NULL ? HW_OK : HW_INVALID;
    }
    hw_draft draft;
    uint32_t row = 0;
    hw_status status = hw_edit_read(jump->world, teleport->rope, "rope", &draft);
    if (status == HW_OK)
        status = hw_edit_fastened_row(&draft, teleport->place, teleport->distance, &row);
    if (status == HW_OK) jump->convoy.pin = draft.rows[row].hold;
    hw_draft_release(&draft);
    return status;
}

static hw_status find_pin(hw_jump *jump, const hw_teleport *teleport) {
    hw_state *state = &jump->world->state;
    HW_TRY(find_hold(jump, teleport));
    const hw_rope *rope = &state->ropes[teleport->rope.index];
    const hw_hold *pin = hw_state_hold(state, jump->convoy.pin);
    if (pin == NULL || pin->kind != HW_HOLD_PIN || pin->collider != 0 || pin->pulley != 0) {
        return hw_fail(
            &jump->world->error, HW_INVALID, teleport->place == HW_PLACE_ALONG ? "distance" : "end",
            "that point of rope \"%s\" is not on a plain pin; teleport what holds it", rope->name);
    }
    jump->anchor = hw_rope_object(state, rope);
    jump->from = vec3_from_q32(hw_pin_place(pin));
    return HW_OK;
}

static hw_status find_anchor(hw_jump *jump, const hw_teleport *teleport) {
    hw_state *state = &jump->world->state;
    hw_error *error = &jump->world->error;
    int given = (teleport->rope.generation != 0) + (teleport->collider.generation != 0) +
                (teleport->body.generation != 0);
    if (given != 1)
        return hw_fail(error, HW_INVALID, "rope", "give one of rope, collider and body");
    if (teleport->rope.generation != 0) return find_pin(jump, teleport);
    if (teleport->body.generation != 0) {
        HW_TRY(hw_check_body_id(state, teleport->body, "body", error));
        const hw_body *body = &state->bodies.slots[teleport->body.index];
        jump->convoy.body = teleport->body.index + 1;
        jump->anchor = hw_body_object(state, body);
        jump->from = hw_body_point(body, (hw_vec3){0, 0, 0});
        return HW_OK;
    }
    HW_TRY(hw_check_movable(state, teleport->collider, error));
    const hw_collider *collider = &state->colliders.slots[teleport->collider.index];
    jump->convoy.collider = teleport->collider.index + 1;
    jump->anchor = hw_collider_object(state, collider);
    jump->from = vec3_from_q32(collider->frame.centre);
    return HW_OK;
}

static hw_status read_way(hw_jump *jump, const hw_teleport *teleport) {
    hw_error *error = &jump->world->error;
    HW_TRY(hw_check_vector(teleport->to, HW_MAX_COORDINATE, "to", "m", error));
    HW_TRY(hw_check_vector(teleport->turn, HW_MAX_TURN, "turn", "degrees", error));
    jump->to = teleport->to;
    if (jump->world->state.settings.plane == HW_PLANE_XY) {
        if (__builtin_fabs(jump->to.z - jump->from.z) > 1e-6) {
            return hw_fail(error, HW_INVALID, "to", "to must keep the z of %g under plane: xy",
                           jump->from.z);
        }
        if (teleport->turn.x != 0 || teleport->turn.y != 0)
            return hw_fail(error, HW_INVALID, "turn", "turn must be about z under plane: xy");
        jump->to.z = jump->from.z;
    }
    q32_vec3 turn = vec3_to_q32(teleport->turn), axis = hw_place_direction(turn);
    jump->turns = place_span(turn) != 0;
    jump->rotation = hw_rotation_about(axis, place_dot(axis, turn));
    jump->turn = quat_normal(hw_quat_of(jump->rotation));
    return HW_OK;
}

hw_status hw_jump_aim(hw_jump *jump, const hw_teleport *teleport) {
    HW_TRY(find_anchor(jump, teleport));
    return read_way(jump, teleport);
}
