/* A scene's winches, grabs and bending. */
#ifndef HAWSER_SCENE_RIGGING_H
#define HAWSER_SCENE_RIGGING_H

#include "scene/read.h"

hw_reader hw_read_bending; /* hw_bending */
hw_reader hw_read_winch;   /* hw_winch */

/* Their target is the hw_scene_cue. */
hw_reader hw_read_reel;
hw_reader hw_read_brake;
hw_reader hw_read_lock_winch;
hw_reader hw_read_set_drum;
hw_reader hw_read_grab;
hw_reader hw_read_move_grab;
hw_reader hw_read_slide_grab;
hw_reader hw_read_release_grab;

static inline bool hw_is_rigging_command(hw_command_type type) {
    return type >= HW_COMMAND_REEL && type <= HW_COMMAND_RELEASE_GRAB;
}

/* The scene's ropes and sorted cues give its `first_running_cue`. */
uint32_t hw_find_first_running_cue(const hw_scene *scene);

/* Whether a winch or a sliding grab may have changed distances along ropes before this cue. */
bool hw_rope_may_have_run(const hw_scene *scene, const hw_scene_cue *cue);

/* Gives the cue's command its ids, and applies it. A rehearsal is a world that has not stepped. */
hw_status hw_apply_rigging_cue(const hw_scene *scene, const hw_scene_cue *cue, hw_rope_id rope,
                               hw_body_id body, hw_world *world, bool is_rehearsal,
                               hw_error *error);

#endif
