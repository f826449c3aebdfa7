#include "world/command_table.h"

#include "base/memory.h"
#include "world/bodies/body_table.h"
#include "world/edits/edit_table.h"
#include "world/followers/follower_table.h"
#include "world/nets/net_table.h"
#include "world/rigging/rigging_fields.h"

const hw_field hw_bending_fields[] = {
    {HW_FIELD(1, DOUBLE, hw_bending, stiffness)},
    {HW_FIELD(2, DOUBLE, hw_bending, damping)},
    {HW_FIELD(3, DOUBLE, hw_bending, max_angle)},
    {HW_FIELD(4, DOUBLE, hw_bending, compliance)},
    {0},
};

const hw_field hw_rope_id_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_rope_id, index)},
    {HW_FIELD(2, UNSIGNED, hw_rope_id, generation)},
    {0},
};

const hw_field hw_collider_id_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_collider_id, index)},
    {HW_FIELD(2, UNSIGNED, hw_collider_id, generation)},
    {0},
};

const hw_field hw_body_id_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_body_id, index)},
    {HW_FIELD(2, UNSIGNED, hw_body_id, generation)},
    {0},
};

const hw_field hw_end_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_end, kind)},
    {HW_FIELD(2, STRUCT, hw_end, position), .members = hw_vec3_fields},
    {HW_FIELD(3, DOUBLE, hw_end, mass)},
    {HW_FIELD(4, STRUCT, hw_end, collider), .members = hw_collider_id_fields},
    {HW_FIELD(5, STRUCT, hw_end, body), .members = hw_body_id_fields},
    {HW_FIELD(6, STRUCT, hw_end, pulley), .members = hw_pulley_id_fields},
    {HW_FIELD(7, STRUCT, hw_end, joint), .members = hw_joint_fields},
    {0},
};

static const hw_field via_fields[] = {
    {HW_FIELD(1, STRUCT, hw_via, point), .members = hw_end_fields},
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
    {HW_FIELD(13, STRUCT, hw_rope_def, start), .members = hw_end_fields},
    {HW_FIELD(14, STRUCT, hw_rope_def, end), .members = hw_end_fields},
    {HW_LIST_FIELD(15, hw_rope_def, via, via_count), .members = via_fields},
    {HW_LIST_FIELD(16, hw_rope_def, loads, load_count), .members = load_fields},
    {HW_FIELD(17, UNSIGNED, hw_rope_def, collision)},
    {HW_FIELD(18, UNSIGNED, hw_rope_def, layers)},
    {HW_FIELD(19, UNSIGNED, hw_rope_def, mask)},
    {HW_FIELD(20, DOUBLE, hw_rope_def, contact_damping)},
    {HW_FIELD(30, DOUBLE, hw_rope_def, break_force)},
    {HW_FIELD(40, STRUCT, hw_rope_def, bending), .members = hw_bending_fields},
    {HW_FIELD(41, FLAG, hw_rope_def, touches_ropes)},
    {HW_FIELD(42, FLAG, hw_rope_def, touches_itself)},
    {HW_FIELD(43, DOUBLE, hw_rope_def, gravity_scale)},
    {HW_FIELD(44, DOUBLE, hw_rope_def, drag_coefficient)},
    {HW_FIELD(45, STRUCT, hw_rope_def, winch), .members = hw_winch_fields},
    {HW_FIELD(46, STRUCT, hw_rope_def, end_winch), .members = hw_winch_fields},
    {HW_FIELD(70, UNSIGNED, hw_rope_def, mode)},
    {HW_FIELD(71, DOUBLE, hw_rope_def, pull_threshold)},
    {HW_FIELD(50, FLAG, hw_rope_def, contact_events)},
    {0},
};

static const hw_field remove_rope_fields[] = {
    {HW_FIELD(1, STRUCT, hw_remove_rope, rope), .members = hw_rope_id_fields},
    {0},
};

static const hw_field simulate_fields[] = {
    {HW_FIELD(1, STRUCT, hw_simulate, rope), .members = hw_rope_id_fields},
    {0},
};

static const hw_field move_pin_fields[] = {
    {HW_FIELD(1, STRUCT, hw_move_pin, rope), .members = hw_rope_id_fields},
    {HW_FIELD(2, UNSIGNED, hw_move_pin, place)},
    {HW_FIELD(3, DOUBLE, hw_move_pin, distance)},
    {HW_FIELD(4, STRUCT, hw_move_pin, to), .members = hw_vec3_fields},
    {HW_FIELD(5, DOUBLE, hw_move_pin, over)},
    {0},
};

const hw_field hw_quat_fields[] = {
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
    {HW_FIELD(4, STRUCT, hw_collider_def, rotation), .members = hw_quat_fields},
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
    {HW_FIELD(1, STRUCT, hw_remove_collider, collider), .members = hw_collider_id_fields},
    {0},
};

static const hw_field move_collider_fields[] = {
    {HW_FIELD(1, STRUCT, hw_move_collider, collider), .members = hw_collider_id_fields},
    {HW_FIELD(2, FLAG, hw_move_collider, moves)},
    {HW_FIELD(3, FLAG, hw_move_collider, turns)},
    {HW_FIELD(4, STRUCT, hw_move_collider, to), .members = hw_vec3_fields},
    {HW_FIELD(5, STRUCT, hw_move_collider, turn), .members = hw_vec3_fields},
    {HW_FIELD(6, STRUCT, hw_move_collider, rotation), .members = hw_quat_fields},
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
    [HW_COMMAND_CREATE_BODY] = {"create_body", hw_create_body_fields},
    [HW_COMMAND_REMOVE_BODY] = {"remove_body", hw_remove_body_fields},
    [HW_COMMAND_PUSH_BODY] = {"push_body", hw_push_body_fields},
    [HW_COMMAND_PLACE_BODY] = {"place_body", hw_place_body_fields},
    [HW_COMMAND_REPORT_BODY] = {"report_body", hw_report_body_fields},
    [HW_COMMAND_CREATE_PULLEY] = {"create_pulley", hw_create_pulley_fields},
    [HW_COMMAND_REMOVE_PULLEY] = {"remove_pulley", hw_remove_pulley_fields},
    [HW_COMMAND_CUT] = {"cut", hw_cut_fields},
    [HW_COMMAND_REMOVE_STRETCH] = {"remove_stretch", hw_remove_stretch_fields},
    [HW_COMMAND_JOIN] = {"join", hw_join_fields},
    [HW_COMMAND_TIE] = {"tie", hw_tie_fields},
    [HW_COMMAND_UNTIE] = {"untie", hw_untie_fields},
    [HW_COMMAND_BURN] = {"burn", hw_burn_fields},
    [HW_COMMAND_SET_ROPE] = {"set_rope", hw_set_rope_fields},
    [HW_COMMAND_PAUSE] = {"pause", hw_pause_fields},
    [HW_COMMAND_TELEPORT] = {"teleport", hw_teleport_fields},
    [HW_COMMAND_IMPULSE] = {"impulse", hw_impulse_fields},
    [HW_COMMAND_EXPLODE] = {"explode", hw_explode_fields},
    [HW_COMMAND_REEL] = {"reel", hw_reel_fields},
    [HW_COMMAND_BRAKE] = {"brake", hw_brake_fields},
    [HW_COMMAND_LOCK_WINCH] = {"lock_winch", hw_lock_winch_fields},
    [HW_COMMAND_SET_DRUM] = {"set_drum", hw_set_drum_fields},
    [HW_COMMAND_GRAB] = {"grab", hw_grab_def_fields},
    [HW_COMMAND_MOVE_GRAB] = {"move_grab", hw_move_grab_fields},
    [HW_COMMAND_SLIDE_GRAB] = {"slide_grab", hw_slide_grab_fields},
    [HW_COMMAND_RELEASE_GRAB] = {"release_grab", hw_release_grab_fields},
    [HW_COMMAND_CREATE_FOLLOWER] = {"create_follower", hw_create_follower_fields},
    [HW_COMMAND_REMOVE_FOLLOWER] = {"remove_follower", hw_remove_follower_fields},
    [HW_COMMAND_MOVE_FOLLOWER] = {"move_follower", hw_move_follower_fields},
    [HW_COMMAND_SET_CONTACT_EVENTS] = {"set_contact_events", hw_set_contact_events_fields},
    [HW_COMMAND_SIMULATE] = {"simulate", simulate_fields},
    [HW_COMMAND_CREATE_NET] = {"create_net", hw_create_net_fields},
    [HW_COMMAND_REMOVE_NET] = {"remove_net", hw_remove_net_fields},
};

const char *hw_command_name(hw_command_type type) {
    return (size_t)type < HW_COUNT_OF(commands) ? commands[type].name : NULL;
}

const hw_field *hw_command_fields(hw_command_type type) {
    return (size_t)type < HW_COUNT_OF(commands) ? commands[type].fields : NULL;
}
