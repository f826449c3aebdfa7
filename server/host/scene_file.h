/* Loading a scene from disk, with the meshes that it names. */
#ifndef HAWSER_HOST_SCENE_FILE_H
#define HAWSER_HOST_SCENE_FILE_H

#include <hawser/scene.h>

#define HW_MAX_MESH_BYTES 1073741824 /* 1 GiB */

/* A mesh's path is relative to the scene's folder. Every message starts with `path`. */
hw_status hw_scene_load_file(const char *path, hw_scene **scene, hw_error *error);

#endif
