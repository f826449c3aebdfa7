#include "world/rigging/rigging_fields.h"

#include "world/command_table.h"

static const hw_field grab_id_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_grab_id, index)},
    {HW_FIELD(2, UNSIGNED, hw_grab_id, generation)},
    {0},
};

const hw_field hw_winch_fields[] = {
    {HW_FIELD(1, UNSIGNED, hw_winch, mode)},
    {HW_FIELD(2, DOUBLE, hw_winch, speed)},
    {HW_FIELD(3, DOUBLE, hw_winch, max_force)},
    {HW_FIELD(4, DOUBLE, hw_winch, acceleration)},
    {HW_FIELD(5, FLAG, hw_winch, runs_out)},
    {HW_FIELD(6, DOUBLE, hw_winch, drum)},
    {0},
};

const hw_field hw_reel_fields[] = {
    {HW_FIELD(1, STRUCT, hw_reel, rope), .members = hw_rope_id_fields},
    {HW_FIELD(2, UNSIGNED, hw_reel, end)},
    {HW_FIELD(3, DOUBLE, hw_reel, speed)},
    {HW_FIELD(4, DOUBLE, hw_reel, max_force)},
    {HW_FIELD(5, DOUBLE, hw_reel, acceleration)},
    {0},
};

const hw_field hw_brake_fields[] = {
    {HW_FIELD(1, STRUCT, hw_brake, rope), .members = hw_rope_id_fields},
    {HW_FIELD(2, UNSIGNED, hw_brake, end)},
    {HW_FIELD(3, DOUBLE, hw_brake, force)},
    {0},
};

const hw_field hw_lock_winch_fields[] = {
    {HW_FIELD(1, STRUCT, hw_lock_winch, rope), .members = hw_rope_id_fields},
    {HW_FIELD(2, UNSIGNED, hw_lock_winch, end)},
    {0},
};

const hw_field hw_set_drum_fields[] = {
    {HW_FIELD(1, STRUCT, hw_set_drum, rope), .members = hw_rope_id_fields},
    {HW_FIELD(2, UNSIGNED, hw_set_drum, end)},
    {HW_FIELD(3, FLAG, hw_set_drum, endless)},
    {HW_FIELD(4, DOUBLE, hw_set_drum, length)},
    {0},
};

const hw_field hw_grab_def_fields[] = {
    {HW_FIELD(1, TEXT_POINTER, hw_grab_def, name)},
    {HW_FIELD(2, UNSIGNED, hw_grab_def, holder)},
    {HW_FIELD(3, STRUCT, hw_grab_def, rope), .members = hw_rope_id_fields},
    {HW_FIELD(4, UNSIGNED, hw_grab_def, place)},
    {HW_FIELD(5, FLAG, hw_grab_def, nearest)},
    {HW_FIELD(6, DOUBLE, hw_grab_def, distance)},
    {HW_FIELD(7, STRUCT, hw_grab_def, body), .members = hw_body_id_fields},
    {HW_FIELD(8, STRUCT, hw_grab_def, offset), .members = hw_vec3_fields},
    {HW_FIELD(9, DOUBLE, hw_grab_def, reach)},
    {HW_FIELD(10, DOUBLE, hw_grab_def, max_force)},
    {HW_FIELD(11, DOUBLE, hw_grab_def, stiffness)},
    {HW_FIELD(12, DOUBLE, hw_grab_def, damping)},
    {HW_FIELD(13, DOUBLE, hw_grab_def, max_speed)},
    {0},
};

const hw_field hw_move_grab_fields[] = {
    {HW_FIELD(1, STRUCT, hw_move_grab, grab), .members = grab_id_fields},
    {HW_FIELD(2, STRUCT, hw_move_grab, to), .members = hw_vec3_fields},
    {HW_FIELD(3, DOUBLE, hw_move_grab, over)},
    {0},
};

const hw_field hw_slide_grab_fields[] = {
    {HW_FIELD(1, STRUCT, hw_slide_grab, grab), .members = grab_id_fields},
    {HW_FIELD(2, FLAG, hw_slide_grab, freely)},
    {HW_FIELD(3, DOUBLE, hw_slide_grab, speed)},
    {HW_FIELD(4, DOUBLE, hw_slide_grab, force)},
    {HW_FIELD(5, DOUBLE, hw_slide_grab, friction)},
    {HW_FIELD(6, DOUBLE, hw_slide_grab, acceleration)},
    {0},
};

const hw_field hw_release_grab_fields[] = {
    {HW_FIELD(1, STRUCT, hw_release_grab, grab), .members = grab_id_fields},
    {0},
};
