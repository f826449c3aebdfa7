/* Reading the triangles of a Wavefront OBJ file. */
#ifndef HAWSER_SCENE_OBJ_H
#define HAWSER_SCENE_OBJ_H

#include <hawser/collider.h>

/* Fills the def's vertices and indices, which the caller releases even on failure. A message starts
 * with "name:line: ". */
hw_status hw_obj_read(const char *name, const char *text, size_t size,
                      const hw_allocator *allocator, hw_collider_def *def, hw_error *error);

#endif
