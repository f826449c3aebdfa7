/* Applying a scene's script to a world. */
#include "base/error.h"
#include "num/environment.h"
#include "scene/model.h"
#include "scene/words.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const hw_scene_cue *earlier_removal(const hw_scene *scene, const hw_scene_cue *cue) {
    for (const hw_scene_cue *earlier = scene->cues; earlier < cue; earlier++) {
        if (earlier->command.type == HW_COMMAND_REMOVE_ROPE &&
            strcmp(earlier->rope, cue->rope) == 0) {
            return earlier;
        }
    }
    return NULL;
}

/* Offers only the first and last copy of a repeated rope, which say what the others are called. */
static void find_nearest_rope(const hw_scene *scene, const char *typed, char *best) {
    hw_nearest nearest = {.typed = typed};
    for (uint32_t i = 0; i < 2 * scene->rope_count; i++) {
        const hw_scene_rope *rope = &scene->ropes[i / 2];
        char name[HW_MAX_NAME + 1];
        hw_scene_rope_name(rope, i % 2 * (hw_scene_rope_copies(rope) - 1), name);
        hw_nearest_offer(&nearest, name);
        if (nearest.best == name) {
            memcpy(best, name, sizeof name);
            nearest.best = best;
        }
    }
}

static hw_status fail_unknown_rope(const hw_scene *scene, const hw_scene_cue *cue,
                                   hw_error *error) {
    hw_value name = cue->value;
    hw_value_find(&cue->value, "rope", &name);
    const hw_scene_cue *removal = earlier_removal(scene, cue);
    if (removal != NULL) {
        return hw_value_fail(&name, error, HW_NOT_FOUND,
                             "expected a rope that still exists, but line %" PRIu32
                             " removes \"%s\" first",
                             removal->value.mark.line, cue->rope);
    }
    char best[HW_MAX_NAME + 1] = "";
    find_nearest_rope(scene, cue->rope, best);
    if (best[0] == '\0' || strcmp(best, cue->rope) == 0) {
        return hw_value_fail(&name, error, HW_NOT_FOUND, "no rope is named \"%s\"", cue->rope);
    }
    return hw_value_fail(&name, error, HW_NOT_FOUND,
                         "no rope is named \"%s\"; did you mean \"%s\"?", cue->rope, best);
}

static hw_status apply_cue(const hw_scene *scene, const hw_scene_cue *cue, hw_world *world,
                           hw_error *error) {
    hw_rope_id rope = {0};
    if (cue->rope != NULL && !hw_rope_find(world, cue->rope, &rope)) {
        return fail_unknown_rope(scene, cue, error);
    }
    hw_command command = cue->command;
    if (command.type == HW_COMMAND_MOVE_PIN) command.as.move_pin.rope = rope;
    if (command.type == HW_COMMAND_REMOVE_ROPE) command.as.remove_rope.rope = rope;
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
