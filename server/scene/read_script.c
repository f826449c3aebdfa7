/* Reading the `script` section. */
#include "scene/read.h"

#include "base/error.h"
#include "scene/entries.h"
#include "scene/pose.h"

#include <stdlib.h>

#define LATEST_SECOND 1e9
#define IN_COMMAND(member) offsetof(hw_scene_cue, command.as.member)

static hw_status read_time(hw_reading *reading, const hw_value *value, void *target) {
    const double *seconds = target;
    HW_TRY(hw_read_number(reading, value, target));
    if (*seconds >= 0 && *seconds <= LATEST_SECOND) return HW_OK;
    return hw_value_expected(value, reading->error, "seconds from 0 to 1e9");
}

static hw_status read_place(hw_reading *reading, const hw_value *value, void *target) {
    static const char *const words[] = {"start", "end", NULL};
    int index = 0;
    HW_TRY(hw_read_word(reading, value, words, &index));
    *(hw_place *)target = (hw_place)index;
    return HW_OK;
}

static hw_status begin_command(hw_reading *reading, const hw_value *value, hw_scene_cue *cue,
                               hw_command_type type) {
    if (cue->value.node != NULL) {
        return hw_value_fail(value, reading->error, HW_INVALID,
                             "expected one command in an entry, and this one also has %s",
                             hw_command_name(cue->command.type));
    }
    cue->value = *value;
    cue->command = hw_command_default(type);
    return HW_OK;
}

static hw_status read_move_pin(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"rope", hw_read_name, offsetof(hw_scene_cue, rope), true},
        {"end", read_place, IN_COMMAND(move_pin.place), false},
        {"distance", hw_read_number, IN_COMMAND(move_pin.distance), false},
        {"to", hw_read_vector, IN_COMMAND(move_pin.to), true},
        {"over", hw_read_number, IN_COMMAND(move_pin.over), false},
        {0},
    };
    hw_scene_cue *cue = target;
    HW_TRY(begin_command(reading, value, cue, HW_COMMAND_MOVE_PIN));
    cue->command.as.move_pin.place = HW_PLACE_ALONG;
    HW_TRY(hw_read_map(reading, value, keys, cue));
    return hw_read_one_of(reading, value, "end", "distance");
}

static hw_status read_move(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"collider", hw_read_name, offsetof(hw_scene_cue, collider), true},
        {"to", hw_read_vector, IN_COMMAND(move_collider.to), false},
        {"rotation", hw_read_orientation, IN_COMMAND(move_collider.rotation), false},
        {"turn", hw_read_angles, IN_COMMAND(move_collider.turn), false},
        {"over", hw_read_number, IN_COMMAND(move_collider.over), false},
        {0},
    };
    hw_scene_cue *cue = target;
    hw_move_collider *move = &cue->command.as.move_collider;
    HW_TRY(begin_command(reading, value, cue, HW_COMMAND_MOVE_COLLIDER));
    HW_TRY(hw_read_map(reading, value, keys, cue));
    bool is_absolute = hw_value_find(value, "rotation", NULL);
    move->moves = hw_value_find(value, "to", NULL);
    move->turns = is_absolute || hw_value_find(value, "turn", NULL);
    if (!move->moves && !move->turns) {
        return hw_value_fail(value, reading->error, HW_INVALID,
                             "expected the key \"to\", \"rotation\" or \"turn\"");
    }
    if (!is_absolute) return HW_OK;

    /* It means what it does in the collider's own entry. An unknown name is refused later. */
    uint32_t index = 0, copy = 0;
    if (hw_entries_find(hw_scene_colliders(reading->scene), cue->collider, &index, &copy)) {
        move->rotation = hw_composed(move->rotation, reading->scene->colliders[index].upright);
    }
    return hw_read_one_of(reading, value, "rotation", "turn");
}

static hw_status read_remove(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"body", hw_read_unsupported, 0, false},
        {"rope", hw_read_name, offsetof(hw_scene_cue, rope), false},
        {"collider", hw_read_name, offsetof(hw_scene_cue, collider), false},
        {0},
    };
    bool is_collider = hw_value_find(value, "collider", NULL);
    HW_TRY(begin_command(reading, value, target,
                         is_collider ? HW_COMMAND_REMOVE_COLLIDER : HW_COMMAND_REMOVE_ROPE));
    HW_TRY(hw_read_map(reading, value, keys, target));
    return hw_read_one_of(reading, value, "rope", "collider");
}

static hw_status read_set_wind(hw_reading *reading, const hw_value *value, void *target) {
    hw_scene_cue *cue = target;
    HW_TRY(begin_command(reading, value, cue, HW_COMMAND_SET_WIND));
    return hw_read_wind(reading, value, &cue->command.as.set_wind);
}

static hw_status read_unsupported_on_rope(hw_reading *reading, const hw_value *value,
                                          void *target) {
    const hw_scene *scene = reading->scene;
    hw_value name;
    uint32_t index = 0, copy = 0;
    if (hw_value_find(value, "rope", &name) &&
        hw_entries_find(hw_scene_ropes(scene), hw_value_text(&name), &index, &copy) &&
        scene->ropes[index].def.solver != HW_SOLVER_DEFAULT) {
        reading->solver = scene->ropes[index].def.solver;
    }
    return hw_read_unsupported(reading, value, target);
}

static hw_status read_cue(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"at", read_time, offsetof(hw_scene_cue, at), true},
        {"move_pin", read_move_pin, 0, false},
        {"remove", read_remove, 0, false},
        {"set_wind", read_set_wind, 0, false},
        {"move", read_move, 0, false},
        {"reel", read_unsupported_on_rope, 0, false},
        {"brake", read_unsupported_on_rope, 0, false},
        {"cut", read_unsupported_on_rope, 0, false},
        {0},
    };
    hw_scene_cue *cue = target;
    cue->order = value->index;
    HW_TRY(hw_read_map(reading, value, keys, cue));
    if (cue->value.node != NULL) return HW_OK;
    return hw_value_fail(value, reading->error, HW_INVALID,
                         "expected a command: move_pin, move, remove or set_wind");
}

static int compare_cues(const void *first, const void *second) {
    const hw_scene_cue *a = first, *b = second;
    if (a->at != b->at) return a->at < b->at ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

hw_status hw_read_script(hw_reading *reading, const hw_value *value, void *target) {
    hw_scene *scene = target;
    reading->solver = scene->settings.solver;
    HW_TRY(hw_read_list(reading, value, read_cue, sizeof(hw_scene_cue), &scene->cues,
                        &scene->cue_count));
    if (scene->cue_count > 1)
        qsort(scene->cues, scene->cue_count, sizeof *scene->cues, compare_cues);
    return HW_OK;
}
