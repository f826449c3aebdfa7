/* Reading the `script` section. */
#include "scene/followers.h"
#include "scene/read.h"

#include "base/error.h"
#include "scene/creation.h"
#include "scene/edits.h"
#include "scene/entries.h"
#include "scene/pose.h"
#include "scene/rigging.h"

#include <stdlib.h>
#include <string.h>

#define LATEST_SECOND 1e9
#define IN_COMMAND(member) offsetof(hw_scene_cue, command.as.member)

static hw_status read_time(hw_reading *reading, const hw_value *value, void *target) {
    const double *seconds = target;
    HW_TRY(hw_read_number(reading, value, target));
    if (*seconds >= 0 && *seconds <= LATEST_SECOND) return HW_OK;
    return hw_value_expected(value, reading->error, "seconds from 0 to 1e9");
}

hw_status hw_read_place(hw_reading *reading, const hw_value *value, void *target) {
    static const char *const words[] = {"start", "end", NULL};
    int index = 0;
    HW_TRY(hw_read_word(reading, value, words, &index));
    *(hw_place *)target = (hw_place)index;
    return HW_OK;
}

static hw_status begin_command(hw_reading *reading, const hw_value *value, hw_scene_cue *cue,
                               hw_command_type type) {
    if (cue->value.node != NULL) {
        const char *dot = strrchr(cue->value.path, '.');
        return hw_value_fail(value, reading->error, HW_INVALID,
                             "expected one command in an entry, and this one also has %s",
                             dot ? dot + 1 : "another");
    }
    cue->value = *value;
    cue->command = hw_command_default(type);
    return HW_OK;
}

hw_status hw_read_command(hw_reading *reading, const hw_value *value, hw_scene_cue *cue,
                          hw_command_type type, const hw_key *keys) {
    HW_TRY(begin_command(reading, value, cue, type));
    return hw_read_map(reading, value, keys, cue);
}

static hw_status read_move_pin(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"rope", hw_read_name, offsetof(hw_scene_cue, rope), true},
        {"end", hw_read_place, IN_COMMAND(move_pin.place), false},
        {"distance", hw_read_number, IN_COMMAND(move_pin.distance), false},
        {"to", hw_read_vector, IN_COMMAND(move_pin.to), true},
        {"over", hw_read_number, IN_COMMAND(move_pin.over), false},
        {0},
    };
    hw_scene_cue *cue = target;
    HW_TRY(hw_read_command(reading, value, cue, HW_COMMAND_MOVE_PIN, keys));
    if (!hw_value_find(value, "end", NULL)) cue->command.as.move_pin.place = HW_PLACE_ALONG;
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
    HW_TRY(hw_read_command(reading, value, cue, HW_COMMAND_MOVE_COLLIDER, keys));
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
        {"rope", hw_read_name, offsetof(hw_scene_cue, rope), false},
        {"collider", hw_read_name, offsetof(hw_scene_cue, collider), false},
        {"body", hw_read_name, offsetof(hw_scene_cue, body), false},
        {"knot", hw_read_name, offsetof(hw_scene_cue, body), false},
        {"pulley", hw_read_name, offsetof(hw_scene_cue, pulley), false},
        {"follower", hw_read_name, offsetof(hw_scene_cue, follower), false},
        {"net", hw_read_name, offsetof(hw_scene_cue, net), false},
        {0},
    };
    static const hw_command_type types[] = {HW_COMMAND_REMOVE_ROPE,   HW_COMMAND_REMOVE_COLLIDER,
                                            HW_COMMAND_REMOVE_BODY,   HW_COMMAND_REMOVE_BODY,
                                            HW_COMMAND_REMOVE_PULLEY, HW_COMMAND_REMOVE_FOLLOWER,
                                            HW_COMMAND_REMOVE_NET};
    size_t first = 0;
    while (keys[first].name != NULL && !hw_value_find(value, keys[first].name, NULL)) first++;
    HW_TRY(
        hw_read_command(reading, value, target, types[keys[first].name != NULL ? first : 0], keys));
    if (keys[first].name == NULL) {
        return hw_value_fail(
            value, reading->error, HW_INVALID,
            "expected the key \"rope\" or \"collider\", or another thing to remove");
    }
    for (const hw_key *other = &keys[first + 1]; other->name != NULL; other++) {
        HW_TRY(hw_read_one_of(reading, value, keys[first].name, other->name));
    }
    return HW_OK;
}

static hw_status read_set_wind(hw_reading *reading, const hw_value *value, void *target) {
    hw_scene_cue *cue = target;
    HW_TRY(begin_command(reading, value, cue, HW_COMMAND_SET_WIND));
    return hw_read_wind(reading, value, &cue->command.as.set_wind);
}

static hw_status read_simulate(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {{"rope", hw_read_name, offsetof(hw_scene_cue, rope), true}, {0}};
    return hw_read_command(reading, value, target, HW_COMMAND_SIMULATE, keys);
}

static hw_status read_cue(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"at", read_time, offsetof(hw_scene_cue, at), true},
        {"move_pin", read_move_pin, 0, false},
        {"create", hw_read_create, 0, false},
        {"remove", read_remove, 0, false},
        {"set_wind", read_set_wind, 0, false},
        {"move", read_move, 0, false},
        {"push", hw_read_push, 0, false},
        {"place", hw_read_place_body, 0, false},
        {"reel", hw_read_reel, 0, false},
        {"brake", hw_read_brake, 0, false},
        {"lock_winch", hw_read_lock_winch, 0, false},
        {"set_drum", hw_read_set_drum, 0, false},
        {"grab", hw_read_grab, 0, false},
        {"move_grab", hw_read_move_grab, 0, false},
        {"slide_grab", hw_read_slide_grab, 0, false},
        {"release_grab", hw_read_release_grab, 0, false},
        {"move_follower", hw_read_move_follower, 0, false},
        {"set_contact_events", hw_read_set_contact_events, 0, false},
        {"cut", hw_read_cut, 0, false},
        {"remove_stretch", hw_read_remove_stretch, 0, false},
        {"join", hw_read_join, 0, false},
        {"tie", hw_read_tie, 0, false},
        {"untie", hw_read_untie, 0, false},
        {"burn", hw_read_burn, 0, false},
        {"set_rope", hw_read_set_rope, 0, false},
        {"pause", hw_read_pause, 0, false},
        {"resume", hw_read_resume, 0, false},
        {"teleport", hw_read_teleport, 0, false},
        {"impulse", hw_read_impulse, 0, false},
        {"explode", hw_read_explode, 0, false},
        {"simulate", read_simulate, 0, false},
        {0},
    };
    hw_scene_cue *cue = target;
    cue->order = value->index;
    HW_TRY(hw_read_map(reading, value, keys, cue));
    if (cue->value.node != NULL) return HW_OK;
    return hw_value_fail(value, reading->error, HW_INVALID,
                         "expected a command, such as move_pin, reel, cut or remove");
}

static int compare_cues(const void *first, const void *second) {
    const hw_scene_cue *a = first, *b = second;
    if (a->at != b->at) return a->at < b->at ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

hw_status hw_read_script(hw_reading *reading, const hw_value *value, void *target) {
    hw_scene *scene = target;
    if (value->node->kind == HW_NODE_LIST && value->node->child_count > HW_MAX_SCRIPT_ENTRIES) {
        return hw_value_fail(value, reading->error, HW_LIMIT, "expected at most %d entries",
                             HW_MAX_SCRIPT_ENTRIES);
    }
    HW_TRY(hw_read_list(reading, value, read_cue, sizeof(hw_scene_cue), &scene->cues,
                        &scene->cue_count));
    if (scene->cue_count > 1)
        qsort(scene->cues, scene->cue_count, sizeof *scene->cues, compare_cues);
    scene->first_running_cue = hw_find_first_running_cue(scene);
    return hw_enlist_pieces(scene, reading->error);
}
