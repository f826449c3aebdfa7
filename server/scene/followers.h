/* A scene's followers, and the script's commands for them and for contact events. */
#ifndef HAWSER_SCENE_FOLLOWERS_H
#define HAWSER_SCENE_FOLLOWERS_H

#include "scene/read.h"

hw_reader hw_read_followers; /* hw_scene */

/* Their target is the hw_scene_cue. */
hw_reader hw_read_move_follower;
hw_reader hw_read_set_contact_events;

/* To a world that has the scene's ropes. It adds all or none. */
hw_status hw_scene_add_followers(const hw_scene *scene, hw_world *world, hw_error *error);

static inline bool hw_is_follower_command(hw_command_type type) {
    return type >= HW_COMMAND_CREATE_FOLLOWER && type <= HW_COMMAND_SET_CONTACT_EVENTS;
}

hw_status hw_apply_follower_cue(const hw_scene *scene, const hw_scene_cue *cue, hw_rope_id rope,
                                hw_body_id body, hw_world *world, bool is_rehearsal,
                                hw_error *error);

hw_status hw_scene_add_follower(const hw_scene *scene, const hw_scene_follower *follower,
                                uint32_t copy, hw_world *world, hw_error *error);

#endif
