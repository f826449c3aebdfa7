#include "world/colliders/collider_check.h"

#include "base/error.h"
#include "num/vec3.h"
#include "world/bounds.h"
#include "world/validate.h"

/* `largest` is 0 for a size that the kind does not use. */
static hw_status check_size(double value, double largest, const char *field, hw_shape_kind kind,
                            hw_error *error) {
    if (largest > 0) return hw_check_range(value, HW_MIN_SHAPE_SIZE, largest, field, "m", error);
    if (value == 0) return HW_OK;
    return hw_fail(error, HW_INVALID, field, "%s has %g where a %s takes nothing", field, value,
                   hw_shape_name(kind));
}

hw_status hw_check_shape(const hw_shape *shape, double largest, hw_error *error) {
    hw_shape_kind kind = shape->kind;
    if (hw_shape_name(kind) == NULL) {
        return hw_fail(error, HW_INVALID, "shape.kind",
                       "shape.kind must be plane, sphere, capsule, box, mesh or height_field");
    }
    bool is_box = kind == HW_SHAPE_BOX, has_area = is_box || kind == HW_SHAPE_HEIGHT_FIELD;
    bool is_round = kind == HW_SHAPE_SPHERE || kind == HW_SHAPE_CAPSULE;
    HW_TRY(check_size(shape->radius, is_round ? largest : 0, "shape.radius", kind, error));
    HW_TRY(check_size(shape->length, kind == HW_SHAPE_CAPSULE ? largest : 0, "shape.length", kind,
                      error));
    HW_TRY(check_size(shape->size.x, has_area ? largest : 0, "shape.size", kind, error));
    HW_TRY(check_size(shape->size.y, is_box ? largest : 0, "shape.size", kind, error));
    return check_size(shape->size.z, has_area ? largest : 0, "shape.size", kind, error);
}

hw_status hw_check_collider(const hw_state *state, const hw_collider *record, hw_error *error) {
    HW_TRY(hw_name_check(record->name, error));
    HW_TRY(hw_check_shape(&record->shape, HW_MAX_SHAPE_SIZE, error));
    HW_TRY(hw_check_range(record->friction, 0, 100, "friction", "", error));
    const q32 *tilt = record->rotation.vector.axis;
    if (record->shape.kind == HW_SHAPE_HEIGHT_FIELD && (tilt[0] != 0 || tilt[2] != 0)) {
        return hw_fail(error, HW_INVALID, "rotation",
                       "a height field's rotation must be about the y axis");
    }
    if (state->colliders.count >= HW_MAX_COLLIDERS) {
        return hw_fail(error, HW_LIMIT, NULL, "a world holds at most %d colliders",
                       HW_MAX_COLLIDERS);
    }
    if (hw_collider_named(&state->colliders, record->name) != NULL) {
        return hw_fail(error, HW_INVALID, "name", "name \"%s\" is taken by another collider",
                       record->name);
    }
    return HW_OK;
}

static hw_status check_room(const hw_state *state, uint64_t triangles, const char *field,
                            hw_error *error) {
    if (state->colliders.triangle_count + triangles <= HW_MAX_TRIANGLES) return HW_OK;
    return hw_fail(error, HW_LIMIT, field, "a world holds at most %d triangles", HW_MAX_TRIANGLES);
}

static hw_status check_mesh(const hw_state *state, const hw_mesh_source *source, hw_error *error) {
    if (source->vertex_count == 0)
        return hw_fail(error, HW_INVALID, "vertices", "a mesh needs vertices");
    if (source->vertex_count > 3 * HW_MAX_TRIANGLES) {
        return hw_fail(error, HW_LIMIT, "vertices", "a mesh has at most %d vertices",
                       3 * HW_MAX_TRIANGLES);
    }
    if (source->indices == NULL || source->index_count == 0 || source->index_count % 3 != 0) {
        return hw_fail(error, HW_INVALID, "indices",
                       "a mesh needs three indices for each triangle, and at least one triangle");
    }
    HW_TRY(check_room(state, source->index_count / 3, "indices", error));
    for (uint32_t i = 0; i < source->index_count; i++) {
        if (source->indices[i] < source->vertex_count) continue;
        return hw_fail(error, HW_INVALID, "indices",
                       "indices[%lu] is %lu, but there are only %lu vertices", (unsigned long)i,
                       (unsigned long)source->indices[i], (unsigned long)source->vertex_count);
    }
    return HW_OK;
}

static hw_status check_field(const hw_state *state, hw_vec3 size, const hw_mesh_source *source,
                             hw_error *error) {
    uint32_t columns = source->columns;
    if (columns < 2) return hw_fail(error, HW_INVALID, "columns", "columns must be at least 2");
    uint32_t rows = source->height_count / columns;
    if (rows < 2 || source->height_count % columns != 0) {
        return hw_fail(error, HW_INVALID, "heights",
                       "heights must be two or more whole rows of %lu, not %lu values",
                       (unsigned long)columns, (unsigned long)source->height_count);
    }
    HW_TRY(check_room(state, 2 * (uint64_t)(columns - 1) * (rows - 1), "heights", error));
    if (least(size.x / (columns - 1), size.z / (rows - 1)) >= HW_MIN_SHAPE_SIZE) return HW_OK;
    return hw_fail(error, HW_INVALID, "shape.size",
                   "shape.size must leave at least %g m between heights", HW_MIN_SHAPE_SIZE);
}

hw_status hw_check_triangles(const hw_state *state, const hw_collider *record,
                             const hw_mesh_source *source, hw_error *error) {
    hw_shape_kind kind = record->shape.kind;
    if (kind != HW_SHAPE_MESH && (source->vertex_count != 0 || source->index_count != 0)) {
        return hw_fail(error, HW_INVALID, "vertices", "a %s takes no vertices or indices",
                       hw_shape_name(kind));
    }
    if (kind != HW_SHAPE_HEIGHT_FIELD && (source->height_count != 0 || source->columns != 0)) {
        return hw_fail(error, HW_INVALID, "heights", "a %s takes no heights or columns",
                       hw_shape_name(kind));
    }
    if (!hw_shape_has_triangles(kind)) return HW_OK;
    return kind == HW_SHAPE_MESH ? check_mesh(state, source, error)
                                 : check_field(state, record->shape.size, source, error);
}

hw_status hw_read_rotation(hw_quat given, hw_rotation *rotation, hw_error *error) {
    hw_vec3 vector = {given.x, given.y, given.z};
    double length = __builtin_sqrt(vec3_dot(vector, vector) + given.w * given.w);
    if (!(length >= 1e-100 && length <= 1e100)) {
        return hw_fail(error, HW_INVALID, "rotation", "rotation must be finite and not zero");
    }
    rotation->vector = vec3_to_q32(vec3_scale(vector, 1 / length));
    rotation->w = hw_q32_from_double(given.w / length);
    return HW_OK;
}
