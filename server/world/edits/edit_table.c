#include "world/edits/edit_table.h"

#include "world/command_table.h"

const hw_field hw_cut_fields[] = {
    {HW_FIELD(1, STRUCT, hw_cut, rope), .members = hw_rope_id_fields},
    {HW_FIELD(2, DOUBLE, hw_cut, distance)},
    {HW_FIELD(3, TEXT_POINTER, hw_cut, name)},
    {0},
};

const hw_field hw_remove_stretch_fields[] = {
    {HW_FIELD(1, STRUCT, hw_remove_stretch, rope), .members = hw_rope_id_fields},
    {HW_FIELD(2, DOUBLE, hw_remove_stretch, from)},
    {HW_FIELD(3, DOUBLE, hw_remove_stretch, to)},
    {HW_FIELD(4, TEXT_POINTER, hw_remove_stretch, name)},
    {0},
};

const hw_field hw_join_fields[] = {
    {HW_FIELD(1, STRUCT, hw_join, rope), .members = hw_rope_id_fields},
    {HW_FIELD(2, UNSIGNED, hw_join, end)},
    {HW_FIELD(3, STRUCT, hw_join, other), .members = hw_rope_id_fields},
    {HW_FIELD(4, UNSIGNED, hw_join, other_end)},
    {HW_FIELD(5, DOUBLE, hw_join, reach)},
    {0},
};

const hw_field hw_tie_fields[] = {
    {HW_FIELD(1, STRUCT, hw_tie, rope), .members = hw_rope_id_fields},
    {HW_FIELD(2, UNSIGNED, hw_tie, place)},
    {HW_FIELD(3, DOUBLE, hw_tie, distance)},
    {HW_FIELD(4, STRUCT, hw_tie, to), .members = hw_end_fields},
    {HW_FIELD(5, FLAG, hw_tie, in_place)},
    {HW_FIELD(6, DOUBLE, hw_tie, reach)},
    {0},
};

const hw_field hw_untie_fields[] = {
    {HW_FIELD(1, STRUCT, hw_untie, rope), .members = hw_rope_id_fields},
    {HW_FIELD(2, UNSIGNED, hw_untie, place)},
    {HW_FIELD(3, DOUBLE, hw_untie, distance)},
    {0},
};

const hw_field hw_burn_fields[] = {
    {HW_FIELD(1, STRUCT, hw_burn, rope), .members = hw_rope_id_fields},
    {HW_FIELD(2, UNSIGNED, hw_burn, place)},
    {HW_FIELD(3, DOUBLE, hw_burn, distance)},
    {HW_FIELD(4, DOUBLE, hw_burn, speed)},
    {HW_FIELD(5, TEXT_POINTER, hw_burn, name)},
    {0},
};

const hw_field hw_set_rope_fields[] = {
    {HW_FIELD(1, STRUCT, hw_set_rope, rope), .members = hw_rope_id_fields},
    {HW_FIELD(2, UNSIGNED, hw_set_rope, changes)},
    {HW_FIELD(3, UNSIGNED, hw_set_rope, links)},
    {HW_FIELD(4, DOUBLE, hw_set_rope, linear_density)},
    {HW_FIELD(5, DOUBLE, hw_set_rope, radius)},
    {HW_FIELD(6, DOUBLE, hw_set_rope, drag)},
    {HW_FIELD(7, DOUBLE, hw_set_rope, friction)},
    {HW_FIELD(8, DOUBLE, hw_set_rope, stiffness)},
    {HW_FIELD(9, DOUBLE, hw_set_rope, max_tension)},
    {HW_FIELD(10, DOUBLE, hw_set_rope, break_force)},
    {HW_FIELD(11, DOUBLE, hw_set_rope, gravity_scale)},
    {HW_FIELD(12, DOUBLE, hw_set_rope, drag_coefficient)},
    {HW_FIELD(13, UNSIGNED, hw_set_rope, solver)},
    {HW_FIELD(14, UNSIGNED, hw_set_rope, passes)},
    {HW_FIELD(15, STRUCT, hw_set_rope, bending), .members = hw_bending_fields},
    {HW_FIELD(16, UNSIGNED, hw_set_rope, collision)},
    {HW_FIELD(17, UNSIGNED, hw_set_rope, layers)},
    {HW_FIELD(18, UNSIGNED, hw_set_rope, mask)},
    {HW_FIELD(19, DOUBLE, hw_set_rope, contact_damping)},
    {HW_FIELD(20, FLAG, hw_set_rope, touches_ropes)},
    {HW_FIELD(21, FLAG, hw_set_rope, touches_itself)},
    {HW_FIELD(22, DOUBLE, hw_set_rope, pull_threshold)},
    {0},
};

const hw_field hw_pause_fields[] = {
    {HW_FIELD(1, STRUCT, hw_pause, rope), .members = hw_rope_id_fields},
    {HW_FIELD(2, FLAG, hw_pause, paused)},
    {0},
};

const hw_field hw_teleport_fields[] = {
    {HW_FIELD(1, STRUCT, hw_teleport, rope), .members = hw_rope_id_fields},
    {HW_FIELD(2, UNSIGNED, hw_teleport, place)},
    {HW_FIELD(3, DOUBLE, hw_teleport, distance)},
    {HW_FIELD(4, STRUCT, hw_teleport, collider), .members = hw_collider_id_fields},
    {HW_FIELD(5, STRUCT, hw_teleport, body), .members = hw_body_id_fields},
    {HW_FIELD(6, STRUCT, hw_teleport, to), .members = hw_vec3_fields},
    {HW_FIELD(7, STRUCT, hw_teleport, turn), .members = hw_vec3_fields},
    {HW_FIELD(8, FLAG, hw_teleport, whole)},
    {0},
};

const hw_field hw_impulse_fields[] = {
    {HW_FIELD(1, STRUCT, hw_impulse, rope), .members = hw_rope_id_fields},
    {HW_FIELD(2, UNSIGNED, hw_impulse, place)},
    {HW_FIELD(3, DOUBLE, hw_impulse, distance)},
    {HW_FIELD(4, DOUBLE, hw_impulse, spread)},
    {HW_FIELD(5, STRUCT, hw_impulse, body), .members = hw_body_id_fields},
    {HW_FIELD(6, STRUCT, hw_impulse, offset), .members = hw_vec3_fields},
    {HW_FIELD(7, STRUCT, hw_impulse, impulse), .members = hw_vec3_fields},
    {0},
};

const hw_field hw_explode_fields[] = {
    {HW_FIELD(1, STRUCT, hw_explode, centre), .members = hw_vec3_fields},
    {HW_FIELD(2, DOUBLE, hw_explode, radius)},
    {HW_FIELD(3, DOUBLE, hw_explode, impulse)},
    {HW_FIELD(4, DOUBLE, hw_explode, speed)},
    {HW_FIELD(5, UNSIGNED, hw_explode, spared)},
    {0},
};
