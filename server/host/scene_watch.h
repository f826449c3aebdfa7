/* Loading a served world again when its scene's file is saved. */
#ifndef HAWSER_HOST_SCENE_WATCH_H
#define HAWSER_HOST_SCENE_WATCH_H

#include "host/opening.h"

typedef struct hw_scene_watch hw_scene_watch;

/* Call it before the scenes are read, so that no save is missed. They must outlive it. */
hw_status hw_scene_watch_create(const hw_named_scene *scenes, uint32_t count,
                                hw_scene_watch **watch, hw_error *error);

/* Call it often, on the server's thread. `watch` may be NULL. */
void hw_scene_watch_attend(hw_scene_watch *watch, hw_server *server, hw_time now);

/* Once the server has gone. `watch` may be NULL. */
void hw_scene_watch_destroy(hw_scene_watch *watch);

#endif
