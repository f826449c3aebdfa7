#include "world/shapes.h"

#include "num/environment.h"
#include "num/vec3.h"

/* Stands for input that has no rotation, and is refused wherever it is used. */
static const hw_quat no_rotation = {0, 0, 0, __builtin_nan("")};

hw_shape hw_shape_plane(void) {
    return (hw_shape){.kind = HW_SHAPE_PLANE};
}

hw_shape hw_shape_sphere(double radius) {
    return (hw_shape){.kind = HW_SHAPE_SPHERE, .radius = radius};
}

hw_shape hw_shape_capsule(double length, double radius) {
    return (hw_shape){.kind = HW_SHAPE_CAPSULE, .radius = radius, .length = length};
}

hw_shape hw_shape_box(hw_vec3 size) {
    return (hw_shape){.kind = HW_SHAPE_BOX, .size = size};
}

hw_shape hw_shape_mesh(void) {
    return (hw_shape){.kind = HW_SHAPE_MESH};
}

hw_shape hw_shape_height_field(double size_x, double size_z) {
    return (hw_shape){.kind = HW_SHAPE_HEIGHT_FIELD, .size = {size_x, 0, size_z}};
}

hw_quat hw_quat_of(hw_rotation rotation) {
    hw_vec3 vector = vec3_from_q32(rotation.vector);
    return (hw_quat){vector.x, vector.y, vector.z, q32_to_double(rotation.w)};
}

static hw_quat turn_up_to(hw_vec3 direction) {
    double length = vec3_length(direction);
    if (!(length >= 1e-100 && length <= 1e100)) return no_rotation;
    hw_vec3 unit = {direction.x / length, direction.y / length, direction.z / length};
    double level = unit.x * unit.x + unit.z * unit.z;
    if (unit.y < 0 && level < 1e-100) return (hw_quat){0, 0, 1, 0};
    /* This is 1 + y, in a form that keeps its digits when the direction is nearly down. */
    double w = unit.y < 0 ? level / (1 - unit.y) : 1 + unit.y;
    double size = __builtin_sqrt(level + w * w);
    return (hw_quat){unit.z / size, 0, (0 - unit.x) / size, w / size};
}

hw_quat hw_quat_from_up(hw_vec3 direction) {
    /* Volatile keeps the arithmetic between the changes of mode. */
    volatile hw_vec3 given = direction;
    hw_float_mode mode = hw_float_mode_enter();
    volatile hw_quat turn = turn_up_to(given);
    hw_float_mode_leave(mode);
    return turn;
}

hw_quat hw_quat_from_degrees(hw_vec3 degrees) {
    const double angles[3] = {degrees.x, degrees.y, degrees.z};
    hw_rotation rotation = {.w = Q32_ONE};
    for (int axis = 0; axis < 3; axis++) {
        if (!(__builtin_fabs(angles[axis]) <= 1e9)) return no_rotation;
        q32_vec3 unit = {{0}};
        unit.axis[axis] = Q32_ONE;
        rotation =
            hw_rotation_then(rotation, hw_rotation_about(unit, hw_q32_from_double(angles[axis])));
    }
    return hw_quat_of(rotation);
}
