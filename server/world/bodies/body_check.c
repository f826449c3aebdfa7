#include "world/bodies/body_check.h"

#include "base/error.h"
#include "world/bounds.h"
#include "world/colliders/collider_check.h"
#include "world/validate.h"

#include <stdio.h>

static double quat_square(hw_quat q) {
    return q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
}

bool hw_quat_is_unit(hw_quat rotation) {
    return __builtin_fabs(quat_square(rotation) - 1) <= 1e-6;
}

hw_status hw_read_quat(hw_quat given, const char *field, hw_quat *unit, hw_error *error) {
    if (!(quat_square(given) >= 1e-200 && quat_square(given) <= 1e200))
        return hw_fail(error, HW_INVALID, field, "%s must be finite and not zero", field);
    *unit = quat_normal(given);
    return HW_OK;
}

hw_status hw_read_spin(hw_vec3 degrees, hw_vec3 *spin, hw_error *error) {
    HW_TRY(hw_check_vector(degrees, HW_MAX_SPIN, "angular_velocity", "degrees a second", error));
    *spin = vec3_scale(degrees, HW_RADIANS_PER_DEGREE);
    return HW_OK;
}

hw_part hw_part_clean(const hw_shape *shape, hw_vec3 position, hw_quat rotation) {
    hw_part part = {.shape = {shape->kind, shape->radius, shape->length, shape->size, {0}},
                    .position = position,
                    .rotation = rotation};
    if (rotation.x == 0 && rotation.y == 0 && rotation.z == 0 && rotation.w == 0)
        part.rotation.w = 1;
    /* One that cannot be normalised is refused with the rest of its part. */
    (void)hw_read_quat(part.rotation, "rotation", &part.rotation, NULL);
    return part;
}

hw_status hw_check_part(const hw_part *part, hw_error *error) {
    hw_shape_kind kind = part->shape.kind;
    if (kind != HW_SHAPE_SPHERE && kind != HW_SHAPE_CAPSULE && kind != HW_SHAPE_BOX) {
        return hw_fail(error, HW_INVALID, "shape.kind",
                       "a body's shape must be a sphere, a capsule or a box");
    }
    HW_TRY(hw_check_shape(&part->shape, HW_MAX_BODY_SIZE, error));
    HW_TRY(hw_check_vector(part->position, HW_MAX_BODY_SIZE, "position", "m", error));
    if (hw_quat_is_unit(part->rotation)) return HW_OK;
    return hw_fail(error, HW_INVALID, "rotation", "rotation must be finite");
}

static hw_status check_parts(const hw_body *record, hw_error *error) {
    if (record->kind == HW_BODY_KNOT) {
        if (record->part_count == 0) return HW_OK;
        return hw_fail(error, HW_INVALID, "shape", "a knot takes no shape");
    }
    if (record->part_count == 0)
        return hw_fail(error, HW_INVALID, "shape", "a body needs a shape, or parts");
    if (record->part_count > HW_MAX_PARTS)
        return hw_fail(error, HW_LIMIT, "parts", "a body has at most %d parts", HW_MAX_PARTS);
    if (record->part_count == 1) return hw_check_part(record->shapes, error);
    for (uint32_t i = 0; i < record->part_count; i++) {
        hw_error cause;
        if (hw_check_part(&record->shapes[i], &cause) == HW_OK) continue;
        char field[sizeof cause.field];
        (void)snprintf(field, sizeof field, "parts[%lu].%.30s", (unsigned long)i, cause.field);
        return hw_fail(error, cause.status, field, "in parts[%lu], %.400s", (unsigned long)i,
                       cause.message);
    }
    return HW_OK;
}

hw_status hw_check_body_mass(hw_body_kind kind, double mass, hw_vec3 inertia, hw_error *error) {
    bool is_knot = kind == HW_BODY_KNOT;
    HW_TRY(hw_check_range(mass, is_knot ? 0 : HW_MIN_BODY_MASS, HW_MAX_LOAD, "mass", "kg", error));
    if (inertia.x == 0 && inertia.y == 0 && inertia.z == 0) return HW_OK;
    if (is_knot) return hw_fail(error, HW_INVALID, "inertia", "a knot takes no inertia");
    /* As if all its mass lay at the least or at the greatest distance that a shape allows. */
    double low = mass * HW_MIN_SHAPE_SIZE * HW_MIN_SHAPE_SIZE / 100;
    double high = mass * HW_MAX_BODY_SIZE * HW_MAX_BODY_SIZE * 100;
    HW_TRY(hw_check_range(inertia.x, low, high, "inertia", "kg m^2", error));
    HW_TRY(hw_check_range(inertia.y, low, high, "inertia", "kg m^2", error));
    return hw_check_range(inertia.z, low, high, "inertia", "kg m^2", error);
}

static hw_status check_coupling(const hw_body *record, hw_error *error) {
    const hw_coupling *coupling = &record->coupling;
    HW_TRY(hw_check_range(coupling->stiffness, 0, HW_MAX_PUSH, "coupling.stiffness", "N/m", error));
    HW_TRY(hw_check_range(coupling->damping, 0, HW_MAX_PUSH, "coupling.damping", "N s/m", error));
    HW_TRY(hw_check_range(coupling->max_force, 0, HW_MAX_PUSH, "coupling.max_force", "N", error));
    if (record->kind == HW_BODY_GAME ||
        coupling->stiffness + coupling->damping + coupling->max_force == 0) {
        return HW_OK;
    }
    return hw_fail(error, HW_INVALID, "coupling", "coupling belongs with a body of the game's own");
}

hw_status hw_check_body(const hw_state *state, const hw_body *record, hw_error *error) {
    const hw_build *build = &record->build;
    HW_TRY(hw_name_check(record->name, error));
    if (hw_body_kind_name(record->kind) == NULL)
        return hw_fail(error, HW_INVALID, "kind", "kind must be dynamic, knot or game");
    HW_TRY(check_parts(record, error));
    HW_TRY(hw_check_body_mass(record->kind, record->mass, record->inertia, error));
    HW_TRY(hw_check_range(build->drag, 0, 1000, "drag", "1/s", error));
    HW_TRY(hw_check_range(build->angular_drag, 0, 1000, "angular_drag", "1/s", error));
    HW_TRY(hw_check_range(build->gravity_scale, -100, 100, "gravity_scale", "", error));
    HW_TRY(hw_check_range(record->friction, 0, 100, "friction", "", error));
    if (record->locks > (HW_LOCK_X | HW_LOCK_Y | HW_LOCK_Z))
        return hw_fail(error, HW_INVALID, "locks", "locks must name only the axes x, y and z");
    HW_TRY(check_coupling(record, error));
    if (state->bodies.count >= HW_MAX_BODIES) {
        return hw_fail(error, HW_LIMIT, NULL, "a world holds at most %d bodies and knots",
                       HW_MAX_BODIES);
    }
    if (hw_body_named(&state->bodies, record->name) == NULL) return HW_OK;
    return hw_fail(error, HW_INVALID, "name", "name \"%s\" is taken by another body or knot",
                   record->name);
}

hw_status hw_check_pulley(const hw_state *state, const hw_pulley *record, hw_error *error) {
    HW_TRY(hw_name_check(record->name, error));
    HW_TRY(hw_check_vector(record->offset, HW_MAX_COORDINATE, "mount", "m", error));
    HW_TRY(hw_check_range(record->radius, 0, 100, "radius", "m", error));
    HW_TRY(hw_check_range(record->friction, 0, 1, "friction", "", error));
    if (state->pulleys.count >= HW_MAX_PULLEYS)
        return hw_fail(error, HW_LIMIT, NULL, "a world holds at most %d pulleys", HW_MAX_PULLEYS);
    if (hw_pulley_named(&state->pulleys, record->name) == NULL) return HW_OK;
    return hw_fail(error, HW_INVALID, "name", "name \"%s\" is taken by another pulley",
                   record->name);
}

hw_status hw_check_pulley_id(const hw_state *state, hw_pulley_id id, const char *field,
                             hw_error *error) {
    if (hw_pulley_at(&state->pulleys, id) != NULL) return HW_OK;
    return hw_fail_stale("pulley", id.index, id.generation, field, error);
}
