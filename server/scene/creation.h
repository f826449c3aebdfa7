/* Entries that wait for the script to create them. */
#ifndef HAWSER_SCENE_CREATION_H
#define HAWSER_SCENE_CREATION_H

#include "scene/entries.h"
#include "scene/read.h"

hw_reader hw_read_create; /* its target is the cue */

hw_status hw_apply_create_cue(const hw_scene *scene, const hw_scene_cue *cue, hw_world *world,
                              hw_error *error);

#endif
