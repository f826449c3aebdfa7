/* Applying the script's edits, and judging a rehearsal of them. */
#include "base/error.h"
#include "scene/edits.h"
#include "scene/entries.h"
#include "scene/nets.h"
#include "scene/rigging.h"

#include <string.h>

enum { PIECE_NAMES = 0 }; /* a kind that no entry has */

static hw_status fail_missing(const hw_value *map, const char *key, const char *noun,
                              hw_error *error) {
    hw_value name = *map;
    hw_value_find(map, key, &name);
    return hw_value_fail(&name, error, HW_NOT_FOUND, "there is no %s \"%s\" by then", noun,
                         hw_value_text(&name));
}

/* The text below a key, or NULL. */
static const char *name_in(const hw_value *map, const char *key) {
    hw_value name;
    return hw_value_find(map, key, &name) ? hw_value_text(&name) : NULL;
}

/* A knot is a body to the world. */
static hw_status find_anchor(const hw_value *map, const hw_world *world, hw_end *anchor,
                             hw_error *error) {
    const char *body_key = hw_value_find(map, "knot", NULL) ? "knot" : "body";
    const char *collider = name_in(map, "collider"), *body = name_in(map, body_key);
    const char *pulley = name_in(map, "pulley");
    if (collider != NULL && !hw_collider_find(world, collider, &anchor->collider))
        return fail_missing(map, "collider", "collider", error);
    if (body != NULL && !hw_body_find(world, body, &anchor->body))
        return fail_missing(map, body_key, body_key, error);
    if (pulley != NULL && !hw_pulley_find(world, pulley, &anchor->pulley))
        return fail_missing(map, "pulley", "pulley", error);
    return HW_OK;
}

hw_status hw_apply_edit_cue(const hw_scene_cue *cue, hw_world *world, hw_error *error) {
    hw_command command = cue->command;
    hw_end anchor = {0};
    hw_value to;
    HW_TRY(find_anchor(&cue->value, world, &anchor, error));
    /* Each of these commands that has a rope starts with it. */
    if (cue->rope != NULL) (void)hw_rope_find(world, cue->rope, &command.as.cut.rope);
    if (cue->other != NULL && !hw_rope_find(world, cue->other, &command.as.join.other))
        return fail_missing(&cue->value, "other", "rope", error);
    if (command.type == HW_COMMAND_TIE && hw_value_find(&cue->value, "to", &to))
        HW_TRY(find_anchor(&to, world, &command.as.tie.to, error));
    if (command.type == HW_COMMAND_IMPULSE) command.as.impulse.body = anchor.body;
    if (command.type == HW_COMMAND_TELEPORT) {
        command.as.teleport.collider = anchor.collider;
        command.as.teleport.body = anchor.body;
    }
    if (hw_world_apply(world, &command, NULL) == HW_OK) return HW_OK;
    return hw_value_blame(&cue->value, hw_world_error_detail(world), error);
}

hw_rehearsal hw_rehearsal_begin(const hw_scene *scene, const hw_world *world) {
    hw_rehearsal rehearsal = {scene, world, scene->pulley_count > 0 || hw_pulley_count(world) > 0};
    for (uint32_t i = 0; i < scene->rope_count; i++)
        rehearsal.is_unsure |= scene->ropes[i].def.break_force > 0;
    for (uint32_t i = 0; i < scene->net_count; i++)
        rehearsal.is_unsure |= scene->nets[i].def.break_force > 0;
    return rehearsal;
}

static bool goes_on_changing_ropes(const hw_command *command) {
    return command->type == HW_COMMAND_BURN ||
           (command->type == HW_COMMAND_SET_ROPE && command->as.set_rope.break_force > 0);
}

/* The bytes of a name before its "~N", or 0 if it has none. */
static size_t stem_size(const char *name) {
    const char *mark = strrchr(name, '~');
    bool is_numbered =
        mark != NULL && mark[1] != '\0' && mark[1 + strspn(mark + 1, "0123456789")] == '\0';
    return is_numbered ? (size_t)(mark - name) : 0;
}

hw_status hw_enlist_pieces(hw_scene *scene, hw_error *error) {
    for (uint32_t i = scene->cue_count; i-- > 0;) {
        const hw_scene_cue *cue = &scene->cues[i];
        const char *given = name_in(&cue->value, "name");
        if (hw_is_edit_command(cue->command.type) && given != NULL &&
            !hw_name_index_set(&scene->names, &scene->document, PIECE_NAMES, given, i))
            return hw_fail_memory(error);
    }
    return HW_OK;
}

static bool is_given_earlier(const hw_scene *scene, uint32_t cue, const char *name) {
    uint32_t first = 0;
    return hw_name_index_find(&scene->names, &scene->document, PIECE_NAMES, name, &first) &&
           first < cue;
}

bool hw_may_name_a_piece(const hw_scene *scene, uint32_t cue, const char *name) {
    char stem[HW_MAX_NAME + 1] = "";
    size_t size = stem_size(name);
    uint32_t index = 0, copy = 0;
    if (is_given_earlier(scene, cue, name)) return true;
    if (size == 0 || size > HW_MAX_NAME) return false;
    memcpy(stem, name, size);
    return hw_entries_find(hw_scene_ropes(scene), stem, &index, &copy) ||
           hw_scene_has_net_rope(scene, stem) || is_given_earlier(scene, cue, stem);
}

static bool is_missing(const hw_world *world, const char *rope) {
    hw_rope_id id;
    return rope != NULL && !hw_rope_find(world, rope, &id);
}

static bool steps_may_mend(const hw_rehearsal *rehearsal, const hw_scene_cue *cue,
                           hw_status status) {
    const hw_world *world = rehearsal->world;
    bool is_unsure = rehearsal->is_unsure || hw_rope_may_have_run(rehearsal->scene, cue);
    const char *missing = is_missing(world, cue->rope)    ? cue->rope
                          : is_missing(world, cue->other) ? cue->other
                                                          : NULL;
    if (missing != NULL)
        return is_unsure && hw_may_name_a_piece(rehearsal->scene,
                                                (uint32_t)(cue - rehearsal->scene->cues), missing);
    if (status == HW_NOT_FOUND || status == HW_NO_MEMORY) return false;

    const char *field = hw_world_error_detail(world)->field;
    hw_command_type type = cue->command.type;
    bool is_too_far =
        status == HW_LIMIT &&
        (strcmp(field, "reach") == 0 || (type == HW_COMMAND_TELEPORT && strcmp(field, "to") == 0));
    bool is_along = strcmp(field, "distance") == 0 || strcmp(field, "end") == 0 ||
                    strcmp(field, "other_end") == 0 || type == HW_COMMAND_REMOVE_STRETCH;
    return is_too_far || (is_unsure && is_along);
}

bool hw_rehearsal_accepts(hw_rehearsal *rehearsal, const hw_scene_cue *cue, hw_status status) {
    if (status != HW_OK && (cue->at == 0 || !steps_may_mend(rehearsal, cue, status))) return false;
    rehearsal->is_unsure |= status != HW_OK || goes_on_changing_ropes(&cue->command);
    return true;
}
