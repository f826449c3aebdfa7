/* The `players` section: what a server lets its players do. */
#include "base/error.h"
#include "base/memory.h"
#include "scene/edits.h"
#include "scene/nets.h"

#include <string.h>

static const hw_scene_players defaults = {
    .limits = {.max_force = 1500, .max_speed = 20, .hands = 2},
    .permits[HW_PLAYER_GRAB].is_general = true};

const char *hw_player_action_name(hw_player_action action) {
    static const char *const names[] = {"grab", "cut", "reel", "push"};
    return (size_t)action < HW_COUNT_OF(names) ? names[action] : NULL;
}

/* A name stands for its copies (NAME.0) and its pieces (NAME~1) too. */
static bool covers(const char *pattern, const char *name) {
    size_t length = strlen(pattern);
    if (pattern[length - 1] == '*') return strncmp(pattern, name, length - 1) == 0;
    if (strncmp(pattern, name, length) != 0) return false;
    for (name += length; (*name == '.' || *name == '~') && name[1] >= '0' && name[1] <= '9';)
        name += 1 + strspn(name + 1, "0123456789");
    return *name == '\0';
}

static bool has_entry(hw_entries entries, const char *name) {
    uint32_t index = 0, copy = 0;
    return hw_entries_find_stem(entries, name, &index) ||
           hw_entries_find(entries, name, &index, &copy);
}

static hw_status read_pattern(hw_reading *reading, const hw_value *value, void *target) {
    HW_TRY(hw_read_name(reading, value, target));
    const char *name = *(const char **)target;
    const hw_scene *scene = reading->scene;
    hw_body_id knot;
    if (name[strlen(name) - 1] == '*' || has_entry(hw_scene_ropes(scene), name) ||
        has_entry(hw_scene_bodies(scene), name) || has_entry(hw_scene_knots(scene), name) ||
        hw_scene_has_net_rope(scene, name) || hw_scene_find_net_knot(scene, name, &knot) ||
        hw_may_name_a_piece(scene, scene->cue_count, name))
        return HW_OK;
    if (has_entry(hw_scene_nets(scene), name))
        return hw_value_fail(value, reading->error, HW_NOT_FOUND,
                             "a net's ropes and knots have names of their own; write \"%s.*\"",
                             name);
    bool is_body = strncmp(value->path, "players.push", strlen("players.push")) == 0;
    return hw_entries_fail_unknown(is_body ? hw_scene_bodies(scene) : hw_scene_ropes(scene), value,
                                   reading->error);
}

static hw_status read_permit(hw_reading *reading, const hw_value *value, void *target) {
    hw_scene_permit *permit = target;
    permit->is_general = false;
    if (value->node->kind == HW_NODE_LIST)
        return hw_read_list(reading, value, read_pattern, sizeof *permit->names, &permit->names,
                            &permit->count);
    if (hw_read_bool(reading, value, &permit->is_general) == HW_OK) return HW_OK;
    return hw_value_expected(value, reading->error, "true, false or a list of names");
}

hw_status hw_read_players(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"grab", read_permit, offsetof(hw_scene_players, permits[HW_PLAYER_GRAB]), false},
        {"cut", read_permit, offsetof(hw_scene_players, permits[HW_PLAYER_CUT]), false},
        {"reel", read_permit, offsetof(hw_scene_players, permits[HW_PLAYER_REEL]), false},
        {"push", read_permit, offsetof(hw_scene_players, permits[HW_PLAYER_PUSH]), false},
        {"reach", hw_read_positive, offsetof(hw_scene_players, limits.reach), false},
        {"max_force", hw_read_positive, offsetof(hw_scene_players, limits.max_force), false},
        {"max_speed", hw_read_positive, offsetof(hw_scene_players, limits.max_speed), false},
        {"hands", hw_read_positive_count, offsetof(hw_scene_players, limits.hands), false},
        {0},
    };
    hw_scene_players *players = &((hw_scene *)target)->players;
    *players = defaults;
    players->are_given = true;
    HW_TRY(hw_read_map(reading, value, keys, players));
    hw_value member;
    if (players->limits.hands > HW_MAX_HANDS && hw_value_find(value, "hands", &member))
        return hw_value_fail(&member, reading->error, HW_LIMIT, "a player has at most %d hands",
                             HW_MAX_HANDS);
    if (players->limits.max_speed > HW_MAX_SPEED && hw_value_find(value, "max_speed", &member))
        return hw_value_fail(&member, reading->error, HW_LIMIT, "must be at most %g m/s",
                             HW_MAX_SPEED);
    return HW_OK;
}

static const hw_scene_players *players_of(const hw_scene *scene) {
    return scene != NULL && scene->players.are_given ? &scene->players : &defaults;
}

hw_player_limits hw_scene_player_limits(const hw_scene *scene) {
    return players_of(scene)->limits;
}

bool hw_scene_lets_players(const hw_scene *scene, hw_player_action action, const char *name) {
    if (hw_player_action_name(action) == NULL) return false;
    const hw_scene_permit *permit = &players_of(scene)->permits[action];
    for (uint32_t i = 0; i < permit->count; i++)
        if (covers(permit->names[i], name)) return true;
    return permit->is_general;
}
