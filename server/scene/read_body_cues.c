/* Reading the script's commands for bodies and knots. */
#include "scene/read.h"

#include "base/error.h"

#define IN_COMMAND(member) offsetof(hw_scene_cue, command.as.member)

/* Written as angles are, but its refusal must not ask for degrees. */
static hw_status read_moment(hw_reading *reading, const hw_value *value, void *target) {
    bool is_about_z =
        reading->scene->settings.plane == HW_PLANE_XY && value->node->kind == HW_NODE_TEXT;
    return (is_about_z ? hw_read_angles : hw_read_triple)(reading, value, target);
}

hw_status hw_read_push(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"body", hw_read_name, offsetof(hw_scene_cue, body), false},
        {"knot", hw_read_name, offsetof(hw_scene_cue, body), false},
        {"impulse", hw_read_vector, IN_COMMAND(push_body.impulse), false},
        {"angular_impulse", read_moment, IN_COMMAND(push_body.angular_impulse), false},
        {"force", hw_read_vector, IN_COMMAND(push_body.force), false},
        {"torque", read_moment, IN_COMMAND(push_body.torque), false},
        {"over", hw_read_number, IN_COMMAND(push_body.over), false},
        {"offset", hw_read_vector, IN_COMMAND(push_body.offset), false},
        {0},
    };
    hw_scene_cue *cue = target;
    HW_TRY(hw_read_command(reading, value, cue, HW_COMMAND_PUSH_BODY, keys));
    cue->command.as.push_body.at_offset = hw_value_find(value, "offset", NULL);
    if (!hw_value_find(value, "impulse", NULL) && !hw_value_find(value, "angular_impulse", NULL) &&
        !hw_value_find(value, "force", NULL) && !hw_value_find(value, "torque", NULL)) {
        return hw_value_fail(value, reading->error, HW_INVALID,
                             "expected the key \"impulse\", \"angular_impulse\", \"force\" or "
                             "\"torque\"");
    }
    hw_value over;
    if (hw_value_find(value, "over", &over) && !hw_value_find(value, "force", NULL) &&
        !hw_value_find(value, "torque", NULL)) {
        return hw_value_fail(&over, reading->error, HW_INVALID,
                             "an impulse acts at once; expected \"force\" or \"torque\" beside it");
    }
    return hw_read_one_of(reading, value, "body", "knot");
}

hw_status hw_read_place_body(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"body", hw_read_name, offsetof(hw_scene_cue, body), false},
        {"knot", hw_read_name, offsetof(hw_scene_cue, body), false},
        {"at", hw_read_vector, IN_COMMAND(place_body.position), false},
        {"rotation", hw_read_orientation, IN_COMMAND(place_body.rotation), false},
        {"velocity", hw_read_vector, IN_COMMAND(place_body.velocity), false},
        {"angular_velocity", hw_read_angles, IN_COMMAND(place_body.angular_velocity), false},
        {0},
    };
    hw_scene_cue *cue = target;
    hw_place_body *place = &cue->command.as.place_body;
    HW_TRY(hw_read_command(reading, value, cue, HW_COMMAND_PLACE_BODY, keys));
    place->moves = hw_value_find(value, "at", NULL);
    place->turns = hw_value_find(value, "rotation", NULL);
    place->sets_velocity = hw_value_find(value, "velocity", NULL);
    place->sets_angular_velocity = hw_value_find(value, "angular_velocity", NULL);
    if (!place->moves && !place->turns && !place->sets_velocity && !place->sets_angular_velocity) {
        return hw_value_fail(value, reading->error, HW_INVALID,
                             "expected the key \"at\", \"rotation\", \"velocity\" or "
                             "\"angular_velocity\"");
    }
    return hw_read_one_of(reading, value, "body", "knot");
}
