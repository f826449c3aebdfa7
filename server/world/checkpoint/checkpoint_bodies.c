/* Writes a checkpoint's bodies and pulleys, and reads them back, trusting nothing. */
#include "world/bodies/bodies.h"
#include "world/bodies/body_check.h"
#include "world/bodies/body_table.h"
#include "world/bounds.h"
#include "world/checkpoint/checkpoint_format.h"
#include "world/pins.h"

void hw_checkpoint_write_bodies(hw_writer *writer, const hw_state *state) {
    for (uint32_t i = 0; i < state->bodies.slot_count; i++) {
        hw_fields_write_nested(writer, HW_TAG_BODY_SLOT, hw_body_fields, &state->bodies.slots[i]);
    }
    for (uint32_t i = 0; i < state->pulleys.slot_count; i++) {
        hw_fields_write_nested(writer, HW_TAG_PULLEY_SLOT, hw_pulley_fields,
                               &state->pulleys.slots[i]);
    }
}

static bool is_within(hw_vec3 vector, double limit) {
    return vec3_length(vector) <= 2 * limit;
}

static bool is_valid_motion(const hw_motion *motion) {
    return is_within(motion->centre, HW_WORLD_EDGE) && hw_quat_is_unit(motion->rotation) &&
           is_within(motion->velocity, HW_WORLD_EDGE) && is_within(motion->spin, HW_WORLD_EDGE) &&
           is_within(motion->rope_force, HW_UNLIMITED) &&
           is_within(motion->rope_torque, HW_UNLIMITED) &&
           is_within(motion->contact_force, HW_UNLIMITED);
}

static bool is_valid_shove(const hw_shove *shove) {
    double limit = shove->ticks != 0 ? HW_MAX_PUSH : 0;
    return is_within(shove->force, limit) && is_within(shove->torque, limit) &&
           is_within(shove->offset, HW_MAX_COORDINATE) && shove->ticks <= HW_MAX_MOVE_TICKS;
}

static bool has_valid_pulls(const hw_body *body) {
    bool is_game = body->kind == HW_BODY_GAME;
    for (uint32_t i = 0; i < body->pull_count; i++) {
        if (!is_within(body->pulls[i].force, HW_UNLIMITED) ||
            !is_within(body->pulls[i].torque, HW_UNLIMITED))
            return false;
    }
    return body->pull_count == (is_game ? HW_PULLS : 0) && (is_game || !body->is_standing) &&
           __builtin_fabs(body->floor) <= HW_WORLD_EDGE &&
           is_within(body->reported_velocity, HW_MAX_SPEED);
}

/* Release the record whatever the result. */
static hw_status read_body(hw_reader reader, hw_state *state, hw_body *record,
                           const hw_allocator *allocator, hw_error *error) {
    hw_body_set *set = &state->bodies;
    HW_TRY(hw_fields_read(reader, hw_body_fields, record, allocator, error));
    if (record->generation == 0 || set->slot_count == HW_MAX_BODIES)
        return hw_checkpoint_fail(error, "list of bodies");
    if (record->exists) {
        HW_TRY(hw_check_body(state, record, error));
        if (!is_valid_motion(&record->motion) || !is_valid_shove(&record->shove) ||
            !has_valid_pulls(record))
            return hw_checkpoint_fail(error, "body's motion");
    }
    hw_body *body = hw_body_set_fill(set, set->slot_count, record, allocator);
    if (body == NULL) return hw_fail_memory(error);
    if (body->exists) hw_body_derive(&state->settings, body);
    return HW_OK;
}

static bool has_valid_mount(const hw_state *state, const hw_pulley *pulley) {
    if (pulley->body != 0) {
        return pulley->collider == 0 && pulley->body <= state->bodies.slot_count &&
               state->bodies.slots[pulley->body - 1].exists;
    }
    return pulley->collider == 0 || (pulley->collider <= state->colliders.slot_count &&
                                     state->colliders.slots[pulley->collider - 1].shape.kind != 0);
}

static hw_status read_pulley(hw_reader reader, hw_state *state, const hw_allocator *allocator,
                             hw_error *error) {
    hw_pulley_set *set = &state->pulleys;
    hw_pulley record = {0};
    HW_TRY(hw_fields_read(reader, hw_pulley_fields, &record, NULL, error));
    if (record.generation == 0 || set->slot_count == HW_MAX_PULLEYS ||
        !has_valid_mount(state, &record))
        return hw_checkpoint_fail(error, "list of pulleys");
    if (record.exists) HW_TRY(hw_check_pulley(state, &record, error));
    if (hw_pulley_set_fill(set, set->slot_count, &record, allocator) != NULL) return HW_OK;
    return hw_fail_memory(error);
}

hw_status hw_checkpoint_read_bodies(hw_reader message, hw_state *state,
                                    const hw_allocator *allocator, hw_error *error) {
    hw_reader again = message;
    for (hw_wire_field field; hw_read_field(&message, &field);) {
        if (field.tag != HW_TAG_BODY_SLOT) continue;
        hw_body record = {0};
        hw_status status = read_body(field.content, state, &record, allocator, error);
        hw_fields_release(hw_body_fields, &record, allocator);
        HW_TRY(status);
    }
    for (hw_wire_field field; hw_read_field(&again, &field);) {
        if (field.tag == HW_TAG_PULLEY_SLOT)
            HW_TRY(read_pulley(field.content, state, allocator, error));
    }
    return HW_OK;
}
