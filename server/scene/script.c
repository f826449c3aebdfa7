/* Applying a scene's script to a world. */
#include "base/error.h"
#include "num/environment.h"
#include "scene/creation.h"
#include "scene/edits.h"
#include "scene/entries.h"
#include "scene/followers.h"
#include "scene/rigging.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static bool is_removal(hw_command_type type) {
    return type == HW_COMMAND_REMOVE_ROPE || type == HW_COMMAND_REMOVE_COLLIDER ||
           type == HW_COMMAND_REMOVE_BODY || type == HW_COMMAND_REMOVE_PULLEY ||
           type == HW_COMMAND_REMOVE_NET;
}

static const hw_scene_cue *latest_removal(const hw_scene *scene, const hw_scene_cue *cue,
                                          const char *noun, const char *name) {
    while (cue > scene->cues) {
        cue--;
        hw_value removed;
        if (is_removal(cue->command.type) && hw_value_find(&cue->value, noun, &removed) &&
            strcmp(hw_value_text(&removed), name) == 0)
            return cue;
    }
    return NULL;
}

static hw_status fail_unknown(const hw_scene *scene, const hw_scene_cue *cue, hw_entries entries,
                              hw_error *error) {
    if (error == NULL) return HW_NOT_FOUND; /* the words take a search of the whole script */
    hw_value name = cue->value;
    hw_value_find(&cue->value, entries.noun, &name);
    const hw_scene_cue *removal = latest_removal(scene, cue, entries.noun, hw_value_text(&name));
    if (removal == NULL) return hw_entries_fail_unknown(entries, &name, error);
    return hw_value_fail(&name, error, HW_NOT_FOUND,
                         "expected a %s that still exists, but line %" PRIu32
                         " removes \"%s\" first",
                         entries.noun, removal->value.mark.line, hw_value_text(&name));
}

static hw_status apply_cue(const hw_scene *scene, const hw_scene_cue *cue, hw_world *world,
                           bool is_rehearsal, hw_error *error) {
    if (cue->created != NULL) return hw_apply_create_cue(scene, cue, world, error);
    hw_rope_id rope = {0};
    hw_collider_id collider = {0};
    if (cue->rope != NULL && !hw_rope_find(world, cue->rope, &rope)) {
        return fail_unknown(scene, cue, hw_scene_ropes(scene), error);
    }
    if (cue->collider != NULL && !hw_collider_find(world, cue->collider, &collider)) {
        return fail_unknown(scene, cue, hw_scene_colliders(scene), error);
    }
    hw_body_id body = {0};
    hw_pulley_id pulley = {0};
    if (cue->body != NULL && !hw_body_find(world, cue->body, &body)) {
        bool is_knot = hw_value_find(&cue->value, "knot", NULL);
        return fail_unknown(scene, cue, is_knot ? hw_scene_knots(scene) : hw_scene_bodies(scene),
                            error);
    }
    if (cue->pulley != NULL && !hw_pulley_find(world, cue->pulley, &pulley)) {
        return fail_unknown(scene, cue, hw_scene_pulleys(scene), error);
    }
    if (hw_is_edit_command(cue->command.type)) return hw_apply_edit_cue(cue, world, error);
    if (hw_is_follower_command(cue->command.type))
        return hw_apply_follower_cue(scene, cue, rope, body, world, is_rehearsal, error);
    if (hw_is_rigging_command(cue->command.type))
        return hw_apply_rigging_cue(scene, cue, rope, body, world, is_rehearsal, error);
    hw_command command = cue->command;
    if (cue->net != NULL && !hw_net_find(world, cue->net, &command.as.remove_net.net))
        return fail_unknown(scene, cue, hw_scene_nets(scene), error);
    if (command.type == HW_COMMAND_SIMULATE) command.as.simulate.rope = rope;
    if (command.type == HW_COMMAND_REMOVE_BODY) command.as.remove_body.body = body;
    if (command.type == HW_COMMAND_PUSH_BODY) command.as.push_body.body = body;
    if (command.type == HW_COMMAND_PLACE_BODY) command.as.place_body.body = body;
    if (command.type == HW_COMMAND_REMOVE_PULLEY) command.as.remove_pulley.pulley = pulley;
    if (command.type == HW_COMMAND_MOVE_PIN) command.as.move_pin.rope = rope;
    if (command.type == HW_COMMAND_REMOVE_ROPE) command.as.remove_rope.rope = rope;
    if (command.type == HW_COMMAND_MOVE_COLLIDER) command.as.move_collider.collider = collider;
    if (command.type == HW_COMMAND_REMOVE_COLLIDER) command.as.remove_collider.collider = collider;
    if (hw_world_apply(world, &command, NULL) == HW_OK) return HW_OK;
    return hw_value_blame(&cue->value, hw_world_error_detail(world), error);
}

/* With no steps between them, pushes would add up to a speed that the body never has. */
static void stop_pushed_body(const hw_scene_cue *cue, hw_world *world) {
    hw_place_body stop = {.sets_velocity = true, .sets_angular_velocity = true};
    bool pushes =
        cue->command.type == HW_COMMAND_PUSH_BODY || cue->command.type == HW_COMMAND_IMPULSE;
    if (pushes && hw_body_find(world, cue->body, &stop.body)) (void)hw_body_place(world, stop);
}

hw_status hw_scene_rehearse(const hw_scene *scene, hw_world *world, hw_error *error) {
    HW_TRY(hw_check_script_work(scene, world, error));
    hw_rehearsal rehearsal = hw_rehearsal_begin(scene, world);
    for (uint32_t i = 0; i < scene->cue_count; i++) {
        stop_pushed_body(&scene->cues[i], world);
        hw_status status = apply_cue(scene, &scene->cues[i], world, true, NULL);
        if (hw_rehearsal_accepts(&rehearsal, &scene->cues[i], status)) continue;
        if (status == HW_NO_MEMORY) return hw_fail_memory(error);
        /* A refusal changed nothing, so it can be had again for its words. */
        return apply_cue(scene, &scene->cues[i], world, true, error);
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
    uint32_t more_refusals = 0;
    for (uint32_t i = first; i < end; i++) {
        bool is_clean = first_refusal == HW_OK;
        hw_status status = apply_cue(scene, &scene->cues[i], world, false, is_clean ? error : NULL);
        if (is_clean) first_refusal = status;
        more_refusals += !is_clean && status != HW_OK;
    }
    if (more_refusals > 0 && error != NULL) {
        size_t used = strlen(error->message);
        (void)snprintf(error->message + used, sizeof error->message - used,
                       " (and %" PRIu32 " more refused in this tick)", more_refusals);
    }
    return first_refusal;
}
