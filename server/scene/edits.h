/* The script's commands that edit ropes. */
#ifndef HAWSER_SCENE_EDITS_H
#define HAWSER_SCENE_EDITS_H

#include "scene/read.h"

/* Their target is the hw_scene_cue. */
hw_reader hw_read_cut;
hw_reader hw_read_remove_stretch;
hw_reader hw_read_join;
hw_reader hw_read_tie;
hw_reader hw_read_untie;
hw_reader hw_read_burn;
hw_reader hw_read_set_rope;
hw_reader hw_read_pause;
hw_reader hw_read_resume;
hw_reader hw_read_teleport;
hw_reader hw_read_impulse;
hw_reader hw_read_explode;

static inline bool hw_is_edit_command(hw_command_type type) {
    return type >= HW_COMMAND_CUT && type <= HW_COMMAND_EXPLODE;
}

/* Notes the first of the sorted cues that gives each name to a piece of rope. */
hw_status hw_enlist_pieces(hw_scene *scene, hw_error *error);

/* Whether a piece of rope may have got this name before the cue of that index. */
bool hw_may_name_a_piece(const hw_scene *scene, uint32_t cue, const char *name);

/* Gives the command the ids of all that its cue names, and applies it. */
hw_status hw_apply_edit_cue(const hw_scene_cue *cue, hw_world *world, hw_error *error);

/* A rehearsal takes no steps. So it cannot tell where ropes will be, and once something may have
 * reeled, burnt or broken them, nor how long they will be or which there are. */
typedef struct hw_rehearsal {
    const hw_scene *scene;
    const hw_world *world;
    bool is_unsure;
} hw_rehearsal;

hw_rehearsal hw_rehearsal_begin(const hw_scene *scene, const hw_world *world);

/* Takes each cue's result in turn. False for a refusal that steps could not have changed. */
bool hw_rehearsal_accepts(hw_rehearsal *rehearsal, const hw_scene_cue *cue, hw_status status);

#endif
