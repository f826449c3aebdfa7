#include "world/followers/follower_table.h"

#include "world/bodies/body_table.h"
#include "world/command_table.h"
#include "world/followers/follower_set.h"

static const hw_field id_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_follower_id, index)},
    {HW_FIELD(2, UNSIGNED, hw_follower_id, generation)},
    {0},
};

const hw_field hw_create_follower_fields[] = {
    {HW_FIELD(1, TEXT_POINTER, hw_follower_def, name)},
    {HW_FIELD(2, STRUCT, hw_follower_def, rope), .members = hw_rope_id_fields},
    {HW_FIELD(3, DOUBLE, hw_follower_def, distance)},
    {HW_FIELD(4, DOUBLE, hw_follower_def, fraction)},
    {HW_FIELD(5, UNSIGNED, hw_follower_def, snap)},
    {HW_FIELD(6, STRUCT, hw_follower_def, facing), .members = hw_vec3_fields},
    {HW_FIELD(7, STRUCT, hw_follower_def, sensor), .members = hw_part_fields},
    {HW_FIELD(8, UNSIGNED, hw_follower_def, sensor_mask)},
    {HW_FIELD(9, STRUCT, hw_follower_def, collider), .members = hw_part_fields},
    {HW_FIELD(10, DOUBLE, hw_follower_def, friction)},
    {HW_FIELD(11, UNSIGNED, hw_follower_def, layers)},
    {HW_FIELD(12, UNSIGNED, hw_follower_def, mask)},
    {0},
};

const hw_field hw_remove_follower_fields[] = {
    {HW_FIELD(1, STRUCT, hw_remove_follower, follower), .members = id_fields},
    {0},
};

const hw_field hw_move_follower_fields[] = {
    {HW_FIELD(1, STRUCT, hw_move_follower, follower), .members = id_fields},
    {HW_FIELD(2, DOUBLE, hw_move_follower, distance)},
    {HW_FIELD(3, DOUBLE, hw_move_follower, fraction)},
    {0},
};

const hw_field hw_set_contact_events_fields[] = {
    {HW_FIELD(1, STRUCT, hw_set_contact_events, rope), .members = hw_rope_id_fields},
    {HW_FIELD(2, STRUCT, hw_set_contact_events, body), .members = hw_body_id_fields},
    {HW_FIELD(3, FLAG, hw_set_contact_events, on)},
    {0},
};

const hw_field hw_follower_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_follower, generation)},
    {HW_FIELD(2, FLAG, hw_follower, exists)},
    {HW_FIELD(3, TEXT, hw_follower, name)},
    {HW_FIELD(4, STRUCT, hw_follower, rope), .members = hw_rope_id_fields},
    {HW_FIELD(5, DOUBLE, hw_follower, material)},
    {HW_FIELD(6, UNSIGNED, hw_follower, snap)},
    {HW_FIELD(7, FLAG, hw_follower, reversed)},
    {HW_FIELD(8, STRUCT, hw_follower, position), .members = hw_vec3_fields},
    {HW_FIELD(9, STRUCT, hw_follower, velocity), .members = hw_vec3_fields},
    {HW_FIELD(10, STRUCT, hw_follower, rotation), .members = hw_quat_fields},
    {HW_FIELD(11, STRUCT, hw_follower, sensor), .members = hw_part_fields},
    {HW_FIELD(12, UNSIGNED, hw_follower, sensor_mask)},
    {HW_FIELD(13, STRUCT, hw_follower, collider), .members = hw_collider_id_fields},
    {HW_FIELD(14, STRUCT, hw_follower, collider_offset), .members = hw_vec3_fields},
    {HW_FIELD(15, STRUCT, hw_follower, collider_rotation), .members = hw_quat_fields},
    {0},
};

static const hw_field object_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_object, kind)},
    {HW_FIELD(2, UNSIGNED, hw_object, index)},
    {HW_FIELD(3, UNSIGNED, hw_object, generation)},
    {HW_FIELD(4, TEXT, hw_object, name)},
    {0},
};

const hw_field hw_pair_fields[] = {
    {HW_FIELD(1, STRUCT, hw_pair, first), .members = object_fields},
    {HW_FIELD(2, STRUCT, hw_pair, second), .members = object_fields},
    {0},
};
