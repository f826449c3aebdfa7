#include "world/nets/net_table.h"

#include "world/command_table.h"

const hw_field hw_net_id_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_net_id, index)},
    {HW_FIELD(2, UNSIGNED, hw_net_id, generation)},
    {0},
};

const hw_field hw_weave_fields[] = {
    {HW_FIELD(1, STRUCT, hw_weave, net), .members = hw_net_id_fields},
    {HW_FIELD(2, UNSIGNED, hw_weave, rows)},
    {HW_FIELD(3, UNSIGNED, hw_weave, columns)},
    {HW_FIELD(4, FLAG, hw_weave, is_column)},
    {HW_FIELD(5, UNSIGNED, hw_weave, line)},
    {HW_FIELD(6, DOUBLE, hw_weave, spacing)},
    {HW_FIELD(7, DOUBLE, hw_weave, areal_density)},
    {HW_FIELD(8, UNSIGNED, hw_weave, method)},
    {0},
};

static const hw_field pin_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_net_pin, first_row)},
    {HW_FIELD(2, UNSIGNED, hw_net_pin, last_row)},
    {HW_FIELD(3, UNSIGNED, hw_net_pin, first_column)},
    {HW_FIELD(4, UNSIGNED, hw_net_pin, last_column)},
    {HW_FIELD(5, STRUCT, hw_net_pin, to), .members = hw_end_fields},
    {HW_FIELD(6, FLAG, hw_net_pin, in_place)},
    {0},
};

const hw_field hw_create_net_fields[] = {
    {HW_FIELD(1, TEXT_POINTER, hw_net_def, name)},
    {HW_FIELD(2, UNSIGNED, hw_net_def, rows)},
    {HW_FIELD(3, UNSIGNED, hw_net_def, columns)},
    {HW_FIELD(4, UNSIGNED, hw_net_def, links)},
    {HW_FIELD(5, STRUCT, hw_net_def, position), .members = hw_vec3_fields},
    {HW_FIELD(6, STRUCT, hw_net_def, across), .members = hw_vec3_fields},
    {HW_FIELD(7, STRUCT, hw_net_def, down), .members = hw_vec3_fields},
    {HW_FIELD(8, DOUBLE, hw_net_def, slack)},
    {HW_FIELD(9, DOUBLE, hw_net_def, areal_density)},
    {HW_FIELD(10, DOUBLE, hw_net_def, linear_density)},
    {HW_FIELD(11, UNSIGNED, hw_net_def, method)},
    {HW_FIELD(12, UNSIGNED, hw_net_def, collision)},
    {HW_FIELD(13, DOUBLE, hw_net_def, radius)},
    {HW_FIELD(14, DOUBLE, hw_net_def, drag)},
    {HW_FIELD(15, DOUBLE, hw_net_def, friction)},
    {HW_FIELD(16, DOUBLE, hw_net_def, stiffness)},
    {HW_FIELD(17, DOUBLE, hw_net_def, break_force)},
    {HW_FIELD(18, DOUBLE, hw_net_def, contact_damping)},
    {HW_FIELD(19, DOUBLE, hw_net_def, gravity_scale)},
    {HW_FIELD(20, DOUBLE, hw_net_def, drag_coefficient)},
    {HW_FIELD(21, STRUCT, hw_net_def, velocity), .members = hw_vec3_fields},
    {HW_FIELD(22, UNSIGNED, hw_net_def, layers)},
    {HW_FIELD(23, UNSIGNED, hw_net_def, mask)},
    {HW_FIELD(24, FLAG, hw_net_def, touches_ropes)},
    {HW_LIST_FIELD(25, hw_net_def, pins, pin_count), .members = pin_fields},
    {0},
};

const hw_field hw_remove_net_fields[] = {
    {HW_FIELD(1, STRUCT, hw_remove_net, net), .members = hw_net_id_fields},
    {0},
};
