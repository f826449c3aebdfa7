#include "world/bodies/body_table.h"

#include "world/command_table.h"
#include "world/nets/net_table.h"
#include "world/state.h"

const hw_field hw_pulley_id_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_pulley_id, index)},
    {HW_FIELD(2, UNSIGNED, hw_pulley_id, generation)},
    {0},
};

static const hw_field limit_fields[] = {
    {HW_FIELD(1, FLAG, hw_limit, on)},
    {HW_FIELD(2, DOUBLE, hw_limit, low)},
    {HW_FIELD(3, DOUBLE, hw_limit, high)},
    {0},
};

const hw_field hw_joint_fields[] = {
    {HW_FIELD(1, STRUCT, hw_joint, direction), .members = hw_vec3_fields},
    {HW_FIELD(2, FLAG, hw_joint, clamped)},
    {HW_FIELD(3, STRUCT, hw_joint, swing_x), .members = limit_fields},
    {HW_FIELD(4, STRUCT, hw_joint, swing_z), .members = limit_fields},
    {HW_FIELD(5, STRUCT, hw_joint, twist), .members = limit_fields},
    {0},
};

const hw_field hw_part_fields[] = {
    {HW_FIELD(1, STRUCT, hw_part, shape), .members = hw_shape_fields},
    {HW_FIELD(2, STRUCT, hw_part, position), .members = hw_vec3_fields},
    {HW_FIELD(3, STRUCT, hw_part, rotation), .members = hw_quat_fields},
    {0},
};

static const hw_field coupling_fields[] = {
    {HW_FIELD(1, DOUBLE, hw_coupling, stiffness)},
    {HW_FIELD(2, DOUBLE, hw_coupling, damping)},
    {HW_FIELD(3, DOUBLE, hw_coupling, max_force)},
    {0},
};

const hw_field hw_create_body_fields[] = {
    {HW_FIELD(1, TEXT_POINTER, hw_body_def, name)},
    {HW_FIELD(2, UNSIGNED, hw_body_def, kind)},
    {HW_FIELD(3, STRUCT, hw_body_def, shape), .members = hw_shape_fields},
    {HW_LIST_FIELD(4, hw_body_def, parts, part_count), .members = hw_part_fields},
    {HW_FIELD(5, DOUBLE, hw_body_def, mass)},
    {HW_FIELD(6, STRUCT, hw_body_def, inertia), .members = hw_vec3_fields},
    {HW_FIELD(7, STRUCT, hw_body_def, position), .members = hw_vec3_fields},
    {HW_FIELD(8, STRUCT, hw_body_def, rotation), .members = hw_quat_fields},
    {HW_FIELD(9, STRUCT, hw_body_def, velocity), .members = hw_vec3_fields},
    {HW_FIELD(10, STRUCT, hw_body_def, angular_velocity), .members = hw_vec3_fields},
    {HW_FIELD(11, DOUBLE, hw_body_def, drag)},
    {HW_FIELD(12, DOUBLE, hw_body_def, angular_drag)},
    {HW_FIELD(13, DOUBLE, hw_body_def, friction)},
    {HW_FIELD(14, DOUBLE, hw_body_def, gravity_scale)},
    {HW_FIELD(15, UNSIGNED, hw_body_def, layers)},
    {HW_FIELD(16, UNSIGNED, hw_body_def, mask)},
    {HW_FIELD(17, UNSIGNED, hw_body_def, locks)},
    {HW_FIELD(18, STRUCT, hw_body_def, coupling), .members = coupling_fields},
    {HW_FIELD(50, FLAG, hw_body_def, contact_events)},
    {0},
};

const hw_field hw_remove_body_fields[] = {
    {HW_FIELD(1, STRUCT, hw_remove_body, body), .members = hw_body_id_fields},
    {0},
};

const hw_field hw_push_body_fields[] = {
    {HW_FIELD(1, STRUCT, hw_push_body, body), .members = hw_body_id_fields},
    {HW_FIELD(2, STRUCT, hw_push_body, impulse), .members = hw_vec3_fields},
    {HW_FIELD(3, STRUCT, hw_push_body, angular_impulse), .members = hw_vec3_fields},
    {HW_FIELD(4, STRUCT, hw_push_body, force), .members = hw_vec3_fields},
    {HW_FIELD(5, STRUCT, hw_push_body, torque), .members = hw_vec3_fields},
    {HW_FIELD(6, DOUBLE, hw_push_body, over)},
    {HW_FIELD(7, FLAG, hw_push_body, at_offset)},
    {HW_FIELD(8, STRUCT, hw_push_body, offset), .members = hw_vec3_fields},
    {0},
};

const hw_field hw_place_body_fields[] = {
    {HW_FIELD(1, STRUCT, hw_place_body, body), .members = hw_body_id_fields},
    {HW_FIELD(2, FLAG, hw_place_body, moves)},
    {HW_FIELD(3, FLAG, hw_place_body, turns)},
    {HW_FIELD(4, FLAG, hw_place_body, sets_velocity)},
    {HW_FIELD(5, FLAG, hw_place_body, sets_angular_velocity)},
    {HW_FIELD(6, STRUCT, hw_place_body, position), .members = hw_vec3_fields},
    {HW_FIELD(7, STRUCT, hw_place_body, rotation), .members = hw_quat_fields},
    {HW_FIELD(8, STRUCT, hw_place_body, velocity), .members = hw_vec3_fields},
    {HW_FIELD(9, STRUCT, hw_place_body, angular_velocity), .members = hw_vec3_fields},
    {0},
};

const hw_field hw_report_body_fields[] = {
    {HW_FIELD(1, STRUCT, hw_report_body, body), .members = hw_body_id_fields},
    {HW_FIELD(2, STRUCT, hw_report_body, position), .members = hw_vec3_fields},
    {HW_FIELD(3, STRUCT, hw_report_body, rotation), .members = hw_quat_fields},
    {HW_FIELD(4, STRUCT, hw_report_body, velocity), .members = hw_vec3_fields},
    {HW_FIELD(5, STRUCT, hw_report_body, angular_velocity), .members = hw_vec3_fields},
    {HW_FIELD(6, DOUBLE, hw_report_body, mass)},
    {HW_FIELD(7, STRUCT, hw_report_body, inertia), .members = hw_vec3_fields},
    {HW_FIELD(8, UNSIGNED, hw_report_body, lateness)},
    {0},
};

const hw_field hw_create_pulley_fields[] = {
    {HW_FIELD(1, TEXT_POINTER, hw_pulley_def, name)},
    {HW_FIELD(2, STRUCT, hw_pulley_def, mount), .members = hw_end_fields},
    {HW_FIELD(3, DOUBLE, hw_pulley_def, radius)},
    {HW_FIELD(4, DOUBLE, hw_pulley_def, friction)},
    {0},
};

const hw_field hw_remove_pulley_fields[] = {
    {HW_FIELD(1, STRUCT, hw_remove_pulley, pulley), .members = hw_pulley_id_fields},
    {0},
};

static const hw_field motion_fields[] = {
    {HW_FIELD(1, STRUCT, hw_motion, centre), .members = hw_vec3_fields},
    {HW_FIELD(2, STRUCT, hw_motion, rotation), .members = hw_quat_fields},
    {HW_FIELD(3, STRUCT, hw_motion, velocity), .members = hw_vec3_fields},
    {HW_FIELD(4, STRUCT, hw_motion, spin), .members = hw_vec3_fields},
    {HW_FIELD(5, STRUCT, hw_motion, rope_force), .members = hw_vec3_fields},
    {HW_FIELD(6, STRUCT, hw_motion, rope_torque), .members = hw_vec3_fields},
    {HW_FIELD(7, STRUCT, hw_motion, contact_force), .members = hw_vec3_fields},
    {HW_FIELD(8, UNSIGNED, hw_motion, recoveries)},
    {HW_FIELD(9, UNSIGNED, hw_motion, lost_contacts)},
    {0},
};

static const hw_field shove_fields[] = {
    {HW_FIELD(1, STRUCT, hw_shove, force), .members = hw_vec3_fields},
    {HW_FIELD(2, STRUCT, hw_shove, torque), .members = hw_vec3_fields},
    {HW_FIELD(3, FLAG, hw_shove, at_offset)},
    {HW_FIELD(4, STRUCT, hw_shove, offset), .members = hw_vec3_fields},
    {HW_FIELD(5, UNSIGNED, hw_shove, ticks)},
    {0},
};

static const hw_field pull_fields[] = {
    {HW_FIELD(1, STRUCT, hw_pull, force), .members = hw_vec3_fields},
    {HW_FIELD(2, STRUCT, hw_pull, torque), .members = hw_vec3_fields},
    {0},
};

const hw_field hw_body_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_body, generation)},
    {HW_FIELD(2, FLAG, hw_body, exists)},
    {HW_FIELD(3, TEXT, hw_body, name)},
    {HW_FIELD(4, UNSIGNED, hw_body, kind)},
    {HW_FIELD(70, STRUCT, hw_body, net), .members = hw_net_id_fields},
    {HW_LIST_FIELD(5, hw_body, shapes, part_count), .members = hw_part_fields},
    {HW_FIELD(6, DOUBLE, hw_body, mass)},
    {HW_FIELD(7, STRUCT, hw_body, inertia), .members = hw_vec3_fields},
    {HW_FIELD(8, DOUBLE, hw_body, friction)},
    {HW_FIELD(9, UNSIGNED, hw_body, locks)},
    {HW_NAMED_FIELD("drag", 10, DOUBLE, hw_body, build.drag)},
    {HW_NAMED_FIELD("angular_drag", 11, DOUBLE, hw_body, build.angular_drag)},
    {HW_NAMED_FIELD("gravity_scale", 12, DOUBLE, hw_body, build.gravity_scale)},
    {HW_NAMED_FIELD("layers", 13, UNSIGNED, hw_body, build.layers)},
    {HW_NAMED_FIELD("mask", 14, UNSIGNED, hw_body, build.mask)},
    {HW_FIELD(15, STRUCT, hw_body, motion), .members = motion_fields},
    {HW_FIELD(16, UNSIGNED, hw_body, still_ticks)},
    {HW_FIELD(17, STRUCT, hw_body, shove), .members = shove_fields},
    {HW_FIELD(18, STRUCT, hw_body, coupling), .members = coupling_fields},
    {HW_LIST_FIELD(19, hw_body, pulls, pull_count), .members = pull_fields},
    {HW_FIELD(20, DOUBLE, hw_body, floor)},
    {HW_FIELD(21, STRUCT, hw_body, reported_velocity), .members = hw_vec3_fields},
    {HW_FIELD(22, UNSIGNED, hw_body, ticks_unreported)},
    {HW_FIELD(50, FLAG, hw_body, contact_events)},
    {HW_FIELD(23, UNSIGNED, hw_body, floor_ticks)},
    {HW_FIELD(24, FLAG, hw_body, is_standing)},
    {0},
};

const hw_field hw_pulley_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_pulley, generation)},
    {HW_FIELD(2, FLAG, hw_pulley, exists)},
    {HW_FIELD(3, TEXT, hw_pulley, name)},
    {HW_FIELD(4, UNSIGNED, hw_pulley, collider)},
    {HW_FIELD(5, UNSIGNED, hw_pulley, body)},
    {HW_FIELD(6, STRUCT, hw_pulley, offset), .members = hw_vec3_fields},
    {HW_FIELD(7, DOUBLE, hw_pulley, radius)},
    {HW_FIELD(8, DOUBLE, hw_pulley, friction)},
    {0},
};
