/* Cutting a face of any number of corners, concave or not, into triangles. */
#ifndef HAWSER_SCENE_POLYGON_H
#define HAWSER_SCENE_POLYGON_H

#include <hawser/types.h>

#define HW_MAX_FACE_CORNERS 1024

/* Writes three indices for each of count - 2 triangles, wound as the face is. It uses up `corners`,
 * which are indices of `vertices`. */
void hw_polygon_cut(const hw_vec3 *vertices, uint32_t *corners, uint32_t count, uint32_t *indices);

#endif
