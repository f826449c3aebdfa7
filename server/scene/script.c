/* Applying a scene's script to a world. */
#include "base/error.h"
#include "num/environment.h"
#include "scene/entries.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static bool is_same_name(const char *first, const char *second) {
    return first != NULL && second != NULL && strcmp(first, second) == 0;
}

static const hw_scene_cue *earlier_removal(const hw_scene *scene, const hw_scene_cue *cue) {
    for (const hw_scene_cue *earlier = scene->cues; earlier < cue; earlier++) {
        hw_command_type type = earlier->command.type;
        if ((type == HW_COMMAND_REMOVE_ROPE && is_same_name(earlier->rope, cue->rope)) ||
            (type == HW_COMMAND_REMOVE_COLLIDER &&
             is_same_name(earlier->collider, cue->collider))) {
            return earlier;
        }
    }
    return NULL;
}

static hw_status fail_unknown(const hw_scene *scene, const hw_scene_cue *cue, hw_entries entries,
                              hw_error *error) {
    hw_value name = cue->value;
    hw_value_find(&cue->value, entries.noun, &name);
    const hw_scene_cue *removal = earlier_removal(scene, cue);
    if (removal == NULL) return hw_entries_fail_unknown(entries, &name, error);
    return hw_value_fail(&name, error, HW_NOT_FOUND,
                         "expected a %s that still exists, but line %" PRIu32
                         " removes \"%s\" first",
                         entries.noun, removal->value.mark.line, hw_value_text(&name));
}

static hw_status apply_cue(const hw_scene *scene, const hw_scene_cue *cue, hw_world *world,
                           hw_error *error) {
    hw_rope_id rope = {0};
    hw_collider_id collider = {0};
    if (cue->rope != NULL && !hw_rope_find(world, cue->rope, &rope)) {
        return fail_unknown(scene, cue, hw_scene_ropes(scene), error);
    }
    if (cue->collider != NULL && !hw_collider_find(world, cue->collider, &collider)) {
        return fail_unknown(scene, cue, hw_scene_colliders(scene), error);
    }
    hw_command command = cue->command;
    if (command.type == HW_COMMAND_MOVE_PIN) command.as.move_pin.rope = rope;
    if (command.type == HW_COMMAND_REMOVE_ROPE) command.as.remove_rope.rope = rope;
    if (command.type == HW_COMMAND_MOVE_COLLIDER) command.as.move_collider.collider = collider;
    if (command.type == HW_COMMAND_REMOVE_COLLIDER) command.as.remove_collider.collider = collider;
    if (hw_world_apply(world, &command, NULL) == HW_OK) return HW_OK;
    return hw_value_blame(&cue->value, hw_world_error_detail(world), error);
}

hw_status hw_scene_rehearse(const hw_scene *scene, hw_world *world, hw_error *error) {
    for (uint32_t i = 0; i < scene->cue_count; i++) {
        HW_TRY(apply_cue(scene, &scene->cues[i], world, error));
    }
    return HW_OK;
}

static uint32_t count_cues_before(const hw_scene *scene, double tick_rate, double tick) {
    uint32_t low = 0, high = scene->cue_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (round(scene->cues[middle].at * tick_rate) < tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

hw_status hw_scene_apply_script(const hw_scene *scene, hw_world *world, hw_error *error) {
    if (scene->cue_count == 0) return HW_OK;
    hw_world_def settings = hw_world_default();
    hw_world_settings(world, &settings);

    hw_float_mode callers_mode = hw_float_mode_enter();
    double tick = (double)hw_world_tick(world);
    uint32_t first = count_cues_before(scene, settings.tick_rate, tick);
    uint32_t end = count_cues_before(scene, settings.tick_rate, tick + 1);
    hw_float_mode_leave(callers_mode);

    hw_status first_refusal = HW_OK;
    for (uint32_t i = first; i < end; i++) {
        bool is_clean = first_refusal == HW_OK;
        hw_status status = apply_cue(scene, &scene->cues[i], world, is_clean ? error : NULL);
        if (is_clean) first_refusal = status;
    }
    return first_refusal;
}
