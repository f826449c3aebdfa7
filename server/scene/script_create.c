/* The script's `create`, which puts an entry into the world later than the others. */
#include "base/error.h"
#include "scene/creation.h"

static hw_entries entries_for(const hw_scene *scene, hw_command_type type, bool is_knot) {
    switch (type) {
    case HW_COMMAND_CREATE_ROPE: return hw_scene_ropes(scene);
    case HW_COMMAND_CREATE_COLLIDER: return hw_scene_colliders(scene);
    case HW_COMMAND_CREATE_BODY: return is_knot ? hw_scene_knots(scene) : hw_scene_bodies(scene);
    case HW_COMMAND_CREATE_PULLEY: return hw_scene_pulleys(scene);
    case HW_COMMAND_CREATE_NET: return hw_scene_nets(scene);
    default: return hw_scene_followers(scene);
    }
}

static hw_status read_entry(hw_reading *reading, const hw_value *value, hw_scene_cue *cue,
                            hw_command_type type, bool is_knot) {
    const char *name = NULL;
    HW_TRY(hw_read_name(reading, value, (void *)&name));
    if (cue->created != NULL)
        return hw_value_fail(value, reading->error, HW_INVALID, "expected one thing to create");
    hw_entries entries = entries_for(reading->scene, type, is_knot);
    uint32_t index = 0;
    if (!hw_entries_find(entries, name, &index, &cue->copy))
        return hw_entries_fail_unknown(entries, value, reading->error);
    hw_scene_entry *entry = (hw_scene_entry *)hw_entry_at(entries, index);
    entry->waits = true;
    cue->created = entry;
    cue->command = hw_command_default(type);
    return HW_OK;
}

#define ENTRY_READER(noun, type, is_knot)                                                          \
    static hw_status read_##noun(hw_reading *reading, const hw_value *value, void *target) {       \
        return read_entry(reading, value, target, HW_COMMAND_CREATE_##type, is_knot);              \
    }

ENTRY_READER(rope, ROPE, false)
ENTRY_READER(collider, COLLIDER, false)
ENTRY_READER(body, BODY, false)
ENTRY_READER(knot, BODY, true)
ENTRY_READER(pulley, PULLEY, false)
ENTRY_READER(net, NET, false)
ENTRY_READER(follower, FOLLOWER, false)

hw_status hw_read_create(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"rope", read_rope, 0, false},         {"collider", read_collider, 0, false},
        {"body", read_body, 0, false},         {"knot", read_knot, 0, false},
        {"pulley", read_pulley, 0, false},     {"net", read_net, 0, false},
        {"follower", read_follower, 0, false}, {0},
    };
    hw_scene_cue *cue = target;
    HW_TRY(hw_read_command(reading, value, cue, HW_COMMAND_CREATE_ROPE, keys));
    if (cue->created != NULL) return HW_OK;
    return hw_value_fail(value, reading->error, HW_INVALID,
                         "expected the key \"rope\" or \"body\", or another thing to create");
}
