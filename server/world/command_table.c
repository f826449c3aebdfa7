#include "world/command_table.h"

#include "base/memory.h"

static const hw_field rope_id_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_rope_id, index)},
    {HW_FIELD(2, UNSIGNED, hw_rope_id, generation)},
    {0},
};

static const hw_field collider_id_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_collider_id, index)},
    {HW_FIELD(2, UNSIGNED, hw_collider_id, generation)},
    {0},
};

static const hw_field end_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_end, kind)},
    {HW_FIELD(2, STRUCT, hw_end, position), .members = hw_vec3_fields},
    {HW_FIELD(3, DOUBLE, hw_end, mass)},
    {HW_FIELD(4, STRUCT, hw_end, collider), .members = collider_id_fields},
    {0},
};

static const hw_field via_fields[] = {
    {HW_FIELD(1, STRUCT, hw_via, point), .members = end_fields},
    {HW_FIELD(2, DOUBLE, hw_via, distance)},
    {0},
};

static const hw_field load_fields[] = {
    {HW_FIELD(1, DOUBLE, hw_load, distance)},
    {HW_FIELD(2, DOUBLE, hw_load, mass)},
    {0},
};

static const hw_field create_rope_fields[] = {
    {HW_FIELD(1, TEXT_POINTER, hw_rope_def, name)},
    {HW_FIELD(2, UNSIGNED, hw_rope_def, links)},
    {HW_FIELD(3, DOUBLE, hw_rope_def, length)},
    {HW_FIELD(4, DOUBLE, hw_rope_def, linear_density)},
    {HW_FIELD(5, DOUBLE, hw_rope_def, radius)},
    {HW_FIELD(6, DOUBLE, hw_rope_def, drag)},
    {HW_FIELD(7, DOUBLE, hw_rope_def, friction)},
    {HW_FIELD(8, DOUBLE, hw_rope_def, stiffness)},
    {HW_FIELD(9, DOUBLE, hw_rope_def, max_tension)},
    {HW_FIELD(10, STRUCT, hw_rope_def, velocity), .members = hw_vec3_fields},
    {HW_FIELD(11, UNSIGNED, hw_rope_def, solver)},
    {HW_FIELD(12, UNSIGNED, hw_rope_def, passes)},
    {HW_FIELD(13, STRUCT, hw_rope_def, start), .members = end_fields},
    {HW_FIELD(14, STRUCT, hw_rope_def, end), .members = end_fields},
    {HW_LIST_FIELD(15, hw_rope_def, via, via_count), .members = via_fields},
    {HW_LIST_FIELD(16, hw_rope_def, loads, load_count), .members = load_fields},
    {HW_FIELD(17, UNSIGNED, hw_rope_def, collision)},
    {HW_FIELD(18, UNSIGNED, hw_rope_def, layers)},
    {HW_FIELD(19, UNSIGNED, hw_rope_def, mask)},
    {HW_FIELD(20, DOUBLE, hw_rope_def, contact_damping)},
    {0},
};

static const hw_field remove_rope_fields[] = {
    {HW_FIELD(1, STRUCT, hw_remove_rope, rope), .members = rope_id_fields},
    {0},
};

static const hw_field move_pin_fields[] = {
    {HW_FIELD(1, STRUCT, hw_move_pin, rope), .members = rope_id_fields},
    {HW_FIELD(2, UNSIGNED, hw_move_pin, place)},
    {HW_FIELD(3, DOUBLE, hw_move_pin, distance)},
    {HW_FIELD(4, STRUCT, hw_move_pin, to), .members = hw_vec3_fields},
    {HW_FIELD(5, DOUBLE, hw_move_pin, over)},
    {0},
};

static const hw_field quat_fields[] = {
    {HW_FIELD(1, DOUBLE, hw_quat, x)},
    {HW_FIELD(2, DOUBLE, hw_quat, y)},
    {HW_FIELD(3, DOUBLE, hw_quat, z)},
    {HW_FIELD(4, DOUBLE, hw_quat, w)},
    {0},
};

const hw_field hw_shape_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_shape, kind)},
    {HW_FIELD(2, DOUBLE, hw_shape, radius)},
    {HW_FIELD(3, DOUBLE, hw_shape, length)},
    {HW_FIELD(4, STRUCT, hw_shape, size), .members = hw_vec3_fields},
    {0},
};

static const hw_field create_collider_fields[] = {
    {HW_FIELD(1, TEXT_POINTER, hw_collider_def, name)},
    {HW_FIELD(2, STRUCT, hw_collider_def, shape), .members = hw_shape_fields},
    {HW_FIELD(3, STRUCT, hw_collider_def, position), .members = hw_vec3_fields},
    {HW_FIELD(4, STRUCT, hw_collider_def, rotation), .members = quat_fields},
    {HW_FIELD(5, DOUBLE, hw_collider_def, friction)},
    {HW_FIELD(6, UNSIGNED, hw_collider_def, layers)},
    {HW_FIELD(7, UNSIGNED, hw_collider_def, mask)},
    {HW_ARRAY_FIELD(8, PACKED64, hw_collider_def, vertices, vertex_count)},
    {HW_ARRAY_FIELD(9, PACKED32, hw_collider_def, indices, index_count)},
    {HW_ARRAY_FIELD(10, PACKED64, hw_collider_def, heights, height_count)},
    {HW_FIELD(11, UNSIGNED, hw_collider_def, columns)},
    {0},
};

static const hw_field remove_collider_fields[] = {
    {HW_FIELD(1, STRUCT, hw_remove_collider, collider), .members = collider_id_fields},
    {0},
};

static const hw_field move_collider_fields[] = {
    {HW_FIELD(1, STRUCT, hw_move_collider, collider), .members = collider_id_fields},
    {HW_FIELD(2, FLAG, hw_move_collider, moves)},
    {HW_FIELD(3, FLAG, hw_move_collider, turns)},
    {HW_FIELD(4, STRUCT, hw_move_collider, to), .members = hw_vec3_fields},
    {HW_FIELD(5, STRUCT, hw_move_collider, turn), .members = hw_vec3_fields},
    {HW_FIELD(6, STRUCT, hw_move_collider, rotation), .members = quat_fields},
    {HW_FIELD(7, DOUBLE, hw_move_collider, over)},
    {0},
};

static const struct {
    const char *name;
    const hw_field *fields;
} commands[] = {
    [HW_COMMAND_CREATE_ROPE] = {"create_rope", create_rope_fields},
    [HW_COMMAND_REMOVE_ROPE] = {"remove_rope", remove_rope_fields},
    [HW_COMMAND_MOVE_PIN] = {"move_pin", move_pin_fields},
    [HW_COMMAND_SET_WIND] = {"set_wind", hw_wind_fields},
    [HW_COMMAND_CREATE_COLLIDER] = {"create_collider", create_collider_fields},
    [HW_COMMAND_REMOVE_COLLIDER] = {"remove_collider", remove_collider_fields},
    [HW_COMMAND_MOVE_COLLIDER] = {"move_collider", move_collider_fields},
};

const char *hw_command_name(hw_command_type type) {
    return (size_t)type < HW_COUNT_OF(commands) ? commands[type].name : NULL;
}

const hw_field *hw_command_fields(hw_command_type type) {
    return (size_t)type < HW_COUNT_OF(commands) ? commands[type].fields : NULL;
}

hw_command hw_command_complete(const hw_command *command) {
    hw_command complete = hw_command_default(command->type);
    hw_copy_sized(&complete, sizeof complete, command, command->size);
    if (complete.type == HW_COMMAND_CREATE_ROPE && complete.as.create_rope.size != 0) {
        hw_rope_def def = hw_rope_default();
        hw_copy_sized(&def, sizeof def, &complete.as.create_rope, complete.as.create_rope.size);
        complete.as.create_rope = def;
    }
    if (complete.type == HW_COMMAND_CREATE_COLLIDER && complete.as.create_collider.size != 0) {
        hw_collider_def def = hw_collider_default();
        hw_copy_sized(&def, sizeof def, &complete.as.create_collider,
                      complete.as.create_collider.size);
        complete.as.create_collider = def;
    }
    return complete;
}
