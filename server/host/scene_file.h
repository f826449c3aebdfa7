/* Loading a scene from disk, with the meshes that it names. */
#ifndef HAWSER_HOST_SCENE_FILE_H
#define HAWSER_HOST_SCENE_FILE_H

#include <hawser/scene.h>

/* Reads the files that the scene at `path` names. The path must last while it loads. */
hw_scene_files hw_scene_files_beside(const char *path);

/* A mesh's path is relative to the scene's folder. Every message starts with `path`. */
hw_status hw_scene_load_file(const char *path, hw_scene **scene, hw_error *error);

#endif
