/* Puts a scene's followers into a world, and applies the script's commands to them. */
#include "scene/followers.h"

#include "base/error.h"
#include "scene/entries.h"
#include "scene/rigging.h"

#include <inttypes.h>

static hw_status fail_unknown(hw_entries entries, const hw_value *map, hw_error *error) {
    hw_value name = *map;
    hw_value_find(map, entries.noun, &name);
    return hw_entries_fail_unknown(entries, &name, error);
}

hw_status hw_scene_add_follower(const hw_scene *scene, const hw_scene_follower *follower,
                                uint32_t copy, hw_world *world, hw_error *error) {
    const hw_value *value = &follower->entry.value;
    char name[HW_MAX_NAME + 1];
    hw_entry_name(&follower->entry, copy, name);
    hw_follower_def def = follower->def;
    def.name = name;
    if (!hw_rope_find(world, follower->rope, &def.rope))
        return fail_unknown(hw_scene_ropes(scene), value, error);
    *(hw_value_find(value, "fraction", NULL) ? &def.fraction : &def.distance) +=
        copy * follower->entry.repeat.step.x;
    if (hw_follower_create(world, &def, NULL) == HW_OK) return HW_OK;

    const hw_error *refusal = hw_world_error_detail(world);
    hw_value repeat;
    if (copy == 0 || !hw_value_find(value, "repeat", &repeat))
        return hw_value_blame(value, refusal, error);
    return hw_value_fail(&repeat, error, refusal->status, "in copy %" PRIu32 ", %s", copy,
                         refusal->message);
}

static void remove_first(const hw_scene *scene, uint32_t count, hw_world *world) {
    for (const hw_scene_follower *follower = scene->followers; count > 0; follower++) {
        for (uint32_t copy = 0; count > 0 && copy < hw_entry_copies_at_start(&follower->entry);
             copy++, count--) {
            char name[HW_MAX_NAME + 1];
            hw_follower_id id;
            hw_entry_name(&follower->entry, copy, name);
            if (hw_follower_find(world, name, &id)) (void)hw_follower_remove(world, id);
        }
    }
}

hw_status hw_scene_add_followers(const hw_scene *scene, hw_world *world, hw_error *error) {
    uint32_t added = 0;
    for (uint32_t i = 0; i < scene->follower_count; i++) {
        for (uint32_t copy = 0; copy < hw_entry_copies_at_start(&scene->followers[i].entry);
             copy++, added++) {
            hw_status status =
                hw_scene_add_follower(scene, &scene->followers[i], copy, world, error);
            if (status == HW_OK) continue;
            remove_first(scene, added, world);
            return status;
        }
    }
    return HW_OK;
}

hw_status hw_apply_follower_cue(const hw_scene *scene, const hw_scene_cue *cue, hw_rope_id rope,
                                hw_body_id body, hw_world *world, bool is_rehearsal,
                                hw_error *error) {
    hw_command command = cue->command;
    hw_follower_id follower = {0};
    if (cue->follower != NULL && !hw_follower_find(world, cue->follower, &follower))
        return fail_unknown(hw_scene_followers(scene), &cue->value, error);
    if (command.type == HW_COMMAND_SET_CONTACT_EVENTS) {
        command.as.set_contact_events.rope = rope;
        command.as.set_contact_events.body = body;
    } else if (command.type == HW_COMMAND_REMOVE_FOLLOWER) {
        command.as.remove_follower.follower = follower;
    } else {
        command.as.move_follower.follower = follower;
        /* A rehearsal takes no steps, and so cannot know how much rope a winch will pay out. */
        if (is_rehearsal && command.as.move_follower.distance > 0 &&
            hw_rope_may_have_run(scene, cue))
            command.as.move_follower.distance = 0;
    }
    if (hw_world_apply(world, &command, NULL) == HW_OK) return HW_OK;
    return hw_value_blame(&cue->value, hw_world_error_detail(world), error);
}
