/* Reading the script's commands that edit ropes. */
#include "scene/edits.h"

#include "base/error.h"
#include "scene/rigging.h"

#define IN_COMMAND(type, member) (offsetof(hw_scene_cue, command.as) + offsetof(hw_##type, member))
#define NAMED(noun, required)                                                                      \
    { #noun, hw_read_name, offsetof(hw_scene_cue, noun), required }
#define KEY(command, member, reader, required)                                                     \
    { #member, reader, IN_COMMAND(command, member), required }
#define POINT(command)                                                                             \
    {"end", hw_read_place, IN_COMMAND(command, place), false},                                     \
        KEY(command, distance, read_distance, false)

static hw_status read_distance(hw_reading *reading, const hw_value *value, void *target) {
    HW_TRY(hw_read_number(reading, value, target));
    if (*(double *)target >= 0) return HW_OK;
    return hw_value_expected(value, reading->error, "metres from the rope's start, 0 or more");
}

static hw_status finish_point(hw_reading *reading, const hw_value *value, hw_place *place) {
    hw_value culprit;
    if (!hw_value_find(value, "rope", NULL)) {
        if (!hw_value_find(value, "end", &culprit) && !hw_value_find(value, "distance", &culprit) &&
            !hw_value_find(value, "spread", &culprit))
            return HW_OK;
        return hw_value_fail(&culprit, reading->error, HW_INVALID,
                             "expected the key \"rope\" beside it");
    }
    if (!hw_value_find(value, "end", NULL)) *place = HW_PLACE_ALONG;
    return hw_read_one_of(reading, value, "end", "distance");
}

hw_status hw_read_cut(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        NAMED(rope, true),
        KEY(cut, distance, read_distance, true),
        KEY(cut, name, hw_read_name, false),
        {0},
    };
    return hw_read_command(reading, value, target, HW_COMMAND_CUT, keys);
}

hw_status hw_read_remove_stretch(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        NAMED(rope, true),
        KEY(remove_stretch, from, read_distance, true),
        KEY(remove_stretch, to, read_distance, true),
        KEY(remove_stretch, name, hw_read_name, false),
        {0},
    };
    return hw_read_command(reading, value, target, HW_COMMAND_REMOVE_STRETCH, keys);
}

hw_status hw_read_join(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        NAMED(rope, true),
        KEY(join, end, hw_read_place, false),
        NAMED(other, true),
        KEY(join, other_end, hw_read_place, false),
        KEY(join, reach, hw_read_positive, false),
        {0},
    };
    hw_scene_cue *cue = target;
    HW_TRY(hw_read_command(reading, value, cue, HW_COMMAND_JOIN, keys));
    if (!hw_value_find(value, "end", NULL)) cue->command.as.join.end = HW_PLACE_END;
    return HW_OK;
}

hw_status hw_read_tie(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        NAMED(rope, true),
        POINT(tie),
        KEY(tie, to, hw_read_end, false),
        {"mass", hw_read_positive, IN_COMMAND(tie, to.mass), false},
        KEY(tie, in_place, hw_read_bool, false),
        KEY(tie, reach, hw_read_positive, false),
        {0},
    };
    hw_tie *tie = &((hw_scene_cue *)target)->command.as.tie;
    HW_TRY(hw_read_command(reading, value, target, HW_COMMAND_TIE, keys));
    if (hw_value_find(value, "to", NULL) || hw_value_find(value, "mass", NULL)) {
        HW_TRY(hw_read_one_of(reading, value, "to", "mass"));
    } else {
        tie->to.kind = HW_END_PIN;
        tie->in_place = true;
    }
    return finish_point(reading, value, &tie->place);
}

hw_status hw_read_untie(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {NAMED(rope, true), POINT(untie), {0}};
    HW_TRY(hw_read_command(reading, value, target, HW_COMMAND_UNTIE, keys));
    return finish_point(reading, value, &((hw_scene_cue *)target)->command.as.untie.place);
}

hw_status hw_read_burn(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        NAMED(rope, true),
        POINT(burn),
        KEY(burn, speed, hw_read_number, true),
        KEY(burn, name, hw_read_name, false),
        {0},
    };
    HW_TRY(hw_read_command(reading, value, target, HW_COMMAND_BURN, keys));
    return finish_point(reading, value, &((hw_scene_cue *)target)->command.as.burn.place);
}

hw_status hw_read_set_rope(hw_reading *reading, const hw_value *value, void *target) {
    /* In the order of hw_rope_property. */
    static const hw_key keys[] = {
        KEY(set_rope, links, hw_read_count, false),
        KEY(set_rope, linear_density, hw_read_number, false),
        KEY(set_rope, radius, hw_read_number, false),
        KEY(set_rope, drag, hw_read_number, false),
        KEY(set_rope, friction, hw_read_number, false),
        KEY(set_rope, stiffness, hw_read_number, false),
        KEY(set_rope, max_tension, hw_read_number, false),
        KEY(set_rope, break_force, hw_read_number, false),
        KEY(set_rope, gravity_scale, hw_read_number, false),
        KEY(set_rope, drag_coefficient, hw_read_number, false),
        KEY(set_rope, solver, hw_read_solver, false),
        KEY(set_rope, passes, hw_read_positive_count, false),
        KEY(set_rope, bending, hw_read_bending, false),
        KEY(set_rope, collision, hw_read_collision, false),
        KEY(set_rope, layers, hw_read_layers, false),
        KEY(set_rope, mask, hw_read_layers, false),
        KEY(set_rope, contact_damping, hw_read_number, false),
        KEY(set_rope, touches_ropes, hw_read_bool, false),
        KEY(set_rope, touches_itself, hw_read_bool, false),
        KEY(set_rope, pull_threshold, hw_read_positive, false),
        NAMED(rope, true),
        {0},
    };
    hw_set_rope *set = &((hw_scene_cue *)target)->command.as.set_rope;
    HW_TRY(hw_read_command(reading, value, target, HW_COMMAND_SET_ROPE, keys));
    for (uint32_t i = 0; !keys[i].required; i++)
        set->changes |= (uint32_t)hw_value_find(value, keys[i].name, NULL) << i;
    return HW_OK;
}

hw_status hw_read_resume(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {NAMED(rope, true), {0}};
    return hw_read_command(reading, value, target, HW_COMMAND_PAUSE, keys);
}

hw_status hw_read_pause(hw_reading *reading, const hw_value *value, void *target) {
    HW_TRY(hw_read_resume(reading, value, target));
    ((hw_scene_cue *)target)->command.as.pause.paused = true;
    return HW_OK;
}

hw_status hw_read_teleport(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        NAMED(rope, false),
        POINT(teleport),
        NAMED(collider, false),
        NAMED(body, false),
        KEY(teleport, to, hw_read_vector, true),
        KEY(teleport, turn, hw_read_angles, false),
        KEY(teleport, whole, hw_read_bool, false),
        {0},
    };
    HW_TRY(hw_read_command(reading, value, target, HW_COMMAND_TELEPORT, keys));
    return finish_point(reading, value, &((hw_scene_cue *)target)->command.as.teleport.place);
}

hw_status hw_read_impulse(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        NAMED(rope, false),
        POINT(impulse),
        KEY(impulse, spread, hw_read_number, false),
        NAMED(body, false),
        KEY(impulse, offset, hw_read_vector, false),
        KEY(impulse, impulse, hw_read_vector, true),
        {0},
    };
    HW_TRY(hw_read_command(reading, value, target, HW_COMMAND_IMPULSE, keys));
    HW_TRY(hw_read_one_of(reading, value, "rope", "body"));
    if (hw_value_find(value, "offset", NULL))
        HW_TRY(hw_read_one_of(reading, value, "rope", "offset"));
    return finish_point(reading, value, &((hw_scene_cue *)target)->command.as.impulse.place);
}

hw_status hw_read_explode(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        KEY(explode, centre, hw_read_vector, true),   KEY(explode, radius, hw_read_number, true),
        KEY(explode, impulse, hw_read_number, false), KEY(explode, speed, hw_read_number, false),
        KEY(explode, spared, hw_read_layers, false),  {0},
    };
    return hw_read_command(reading, value, target, HW_COMMAND_EXPLODE, keys);
}
