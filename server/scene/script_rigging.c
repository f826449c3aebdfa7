/* Applying the script's commands for winches and grabs. */
#include "base/error.h"
#include "scene/rigging.h"

enum { REHEARSAL_PLACES = 7 };

static hw_status fail_missing(const hw_scene_cue *cue, hw_error *error) {
    hw_value name = cue->value;
    hw_value_find(&cue->value, "grab", &name);
    return hw_value_expected(&name, error, "the name of an earlier grab that still holds");
}

static void give_ids(hw_command *command, hw_rope_id rope, hw_body_id body, hw_grab_id grab) {
    switch (command->type) {
    case HW_COMMAND_REEL: command->as.reel.rope = rope; break;
    case HW_COMMAND_BRAKE: command->as.brake.rope = rope; break;
    case HW_COMMAND_LOCK_WINCH: command->as.lock_winch.rope = rope; break;
    case HW_COMMAND_SET_DRUM: command->as.set_drum.rope = rope; break;
    case HW_COMMAND_MOVE_GRAB: command->as.move_grab.grab = grab; break;
    case HW_COMMAND_SLIDE_GRAB: command->as.slide_grab.grab = grab; break;
    case HW_COMMAND_RELEASE_GRAB: command->as.release_grab.grab = grab; break;
    default: command->as.grab.rope = rope; command->as.grab.body = body;
    }
}

uint32_t hw_find_first_running_cue(const hw_scene *scene) {
    for (uint32_t i = 0; i < scene->rope_count; i++) {
        const hw_rope_def *def = &scene->ropes[i].def;
        if (def->winch.mode != HW_WINCH_NONE || def->end_winch.mode != HW_WINCH_NONE) return 0;
    }
    for (uint32_t i = 0; i < scene->cue_count; i++) {
        hw_command_type type = scene->cues[i].command.type;
        if (type == HW_COMMAND_REEL || type == HW_COMMAND_BRAKE || type == HW_COMMAND_SLIDE_GRAB)
            return i + 1;
    }
    return scene->cue_count;
}

bool hw_rope_may_have_run(const hw_scene *scene, const hw_scene_cue *cue) {
    return cue->at != 0 && cue >= scene->cues + scene->first_running_cue;
}

/* Where things will be is not known yet, so any free place stands in for one that depends on it. */
static hw_status rehearse_grab(const hw_scene *scene, const hw_scene_cue *cue, hw_grab_def def,
                               hw_world *world) {
    hw_status status = hw_grab_create(world, def, NULL);
    if (status == HW_OK || cue->at == 0 || cue->rope == NULL) return status;
    if (cue->body != NULL && def.reach > 0 && def.reach <= HW_MAX_COORDINATE) {
        def.reach = 0;
        status = hw_grab_create(world, def, NULL);
    }
    bool may_move = def.nearest || (def.place == HW_PLACE_ALONG && def.distance > 0 &&
                                    hw_rope_may_have_run(scene, cue));
    hw_rope_info info;
    if (!may_move || hw_rope_describe(world, def.rope, &info) != HW_OK) return status;
    def.nearest = false;
    for (uint32_t place = 0; place < REHEARSAL_PLACES && status != HW_OK; place++) {
        def.distance = info.rest_length * ((cue->order + 13 * place) % 97 + 1) / 98;
        status = hw_grab_create(world, def, NULL);
    }
    return status;
}

hw_status hw_apply_rigging_cue(const hw_scene *scene, const hw_scene_cue *cue, hw_rope_id rope,
                               hw_body_id body, hw_world *world, bool is_rehearsal,
                               hw_error *error) {
    hw_grab_id grab = {0};
    if (cue->grab != NULL && !hw_grab_find(world, cue->grab, &grab))
        return fail_missing(cue, error);
    hw_command command = cue->command;
    give_ids(&command, rope, body, grab);
    hw_status status = is_rehearsal && command.type == HW_COMMAND_GRAB
                           ? rehearse_grab(scene, cue, command.as.grab, world)
                           : hw_world_apply(world, &command, NULL);
    return status == HW_OK ? HW_OK
                           : hw_value_blame(&cue->value, hw_world_error_detail(world), error);
}
