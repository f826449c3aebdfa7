/* Writes a checkpoint's colliders, and reads them back, trusting nothing. */
#include "base/error.h"
#include "world/bounds.h"
#include "world/checkpoint/checkpoint_format.h"
#include "world/colliders/collider_check.h"
#include "world/colliders/collider_motion.h"
#include "world/pins.h"
#include "world/state_table.h"

static void write_slot(hw_writer *writer, const hw_collider *collider) {
    hw_fields_write_nested(writer, HW_TAG_COLLIDER, hw_collider_fields, collider);
    if (collider->mesh != NULL)
        hw_fields_write_nested(writer, HW_TAG_MESH, hw_mesh_fields, &collider->mesh->source);
}

void hw_checkpoint_write_colliders(hw_writer *writer, const hw_state *state) {
    for (uint32_t i = 0; i < state->colliders.slot_count; i++) {
        hw_writer measure = {0};
        write_slot(&measure, &state->colliders.slots[i]);
        hw_write_length(writer, HW_TAG_COLLIDER_SLOT, measure.size);
        write_slot(writer, &state->colliders.slots[i]);
    }
}

static bool is_unit(q32_vec3 vector, q32 w) {
    if (!place_within(vector, 2 * Q32_ONE) || w != q32_clamp(w, 2 * Q32_ONE)) return false;
    return place_abs(place_dot(vector, vector) + q32_multiply(w, w) - Q32_ONE) <= Q32(1e-8);
}

static bool is_valid_path(const hw_collider_path *path, bool flat) {
    const q32 limit = Q32(HW_MAX_COORDINATE);
    if (!place_within(path->from, limit) || !place_within(path->to, limit)) return false;
    if (path->duration == 0) return path->elapsed == 0 && place_equal(path->from, path->to);
    return path->elapsed < path->duration && path->duration <= HW_MAX_MOVE_TICKS &&
           (!flat || path->from.axis[2] == path->to.axis[2]);
}

static bool is_valid_spin(const hw_collider_spin *spin, bool flat) {
    if (spin->duration == 0)
        return spin->elapsed == 0 && spin->degrees == 0 && place_within(spin->axis, 0);
    return spin->elapsed < spin->duration && spin->duration <= HW_MAX_MOVE_TICKS &&
           is_unit(spin->axis, 0) && spin->degrees > 0 && spin->degrees <= Q32(2 * HW_MAX_TURN) &&
           spin->degrees / spin->duration <= Q32(HW_MAX_TURN_PER_TICK + 1) &&
           (!flat || (spin->axis.axis[0] == 0 && spin->axis.axis[1] == 0));
}

static bool has_valid_points(const hw_mesh_source *source) {
    const q32 limit = Q32(HW_MAX_COORDINATE);
    for (uint32_t i = 0; i < source->vertex_count; i++) {
        if (!place_within(source->vertices[i], limit)) return false;
    }
    for (uint32_t i = 0; i < source->height_count; i++) {
        if (source->heights[i] != q32_clamp(source->heights[i], limit)) return false;
    }
    return true;
}

static hw_status check_slot(const hw_state *state, const hw_collider *record,
                            const hw_mesh_source *source, hw_error *error) {
    HW_TRY(hw_check_collider(state, record, error));
    HW_TRY(hw_check_triangles(state, record, source, error));
    bool flat = state->settings.plane == HW_PLANE_XY;
    if (!is_unit(record->rotation.vector, record->rotation.w))
        return hw_checkpoint_fail(error, "collider's rotation");
    if (!is_valid_path(&record->path, flat) || !is_valid_spin(&record->spin, flat) ||
        (hw_shape_has_triangles(record->shape.kind) && hw_collider_has_plans(record)))
        return hw_checkpoint_fail(error, "collider's move");
    return has_valid_points(source) ? HW_OK : hw_checkpoint_fail(error, "mesh");
}

/* Release the source whatever the result. */
static hw_status read_slot(hw_reader reader, hw_state *state, hw_mesh_source *source,
                           const hw_allocator *allocator, hw_error *error) {
    hw_collider record = {0};
    for (hw_wire_field field; hw_read_field(&reader, &field);) {
        if (field.tag == HW_TAG_COLLIDER) {
            HW_TRY(hw_fields_read(field.content, hw_collider_fields, &record, NULL, error));
        } else if (field.tag == HW_TAG_MESH) {
            HW_TRY(hw_fields_read(field.content, hw_mesh_fields, source, allocator, error));
        }
    }
    hw_collider_set *set = &state->colliders;
    if (reader.damaged || record.generation == 0 || set->slot_count == HW_MAX_COLLIDERS)
        return hw_checkpoint_fail(error, "list of colliders");
    if (record.shape.kind == 0) {
        record = (hw_collider){.generation = record.generation};
    } else {
        HW_TRY(check_slot(state, &record, source, error));
    }
    return hw_collider_set_fill(set, set->slot_count, record, source, allocator, error);
}

hw_status hw_checkpoint_read_colliders(hw_reader message, hw_state *state,
                                       const hw_allocator *allocator, hw_error *error) {
    for (hw_wire_field field; hw_read_field(&message, &field);) {
        if (field.tag != HW_TAG_COLLIDER_SLOT) continue;
        hw_mesh_source source = {0};
        hw_status status = read_slot(field.content, state, &source, allocator, error);
        hw_fields_release(hw_mesh_fields, &source, allocator);
        HW_TRY(status);
    }
    return HW_OK;
}
