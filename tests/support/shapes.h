/* Convex shapes for tests, and how far apart they are, by brute force. */
#ifndef HAWSER_TESTS_SHAPES_H
#define HAWSER_TESTS_SHAPES_H

#include "collide/convex.h"

typedef enum shape_kind { SHAPE_SPHERE, SHAPE_CAPSULE, SHAPE_BOX } shape_kind;

/* Half a metre from its centre to its underside. The capsule lies along x, and is 3 m long. */
hw_convex shape_lying(shape_kind kind, hw_vec3 centre, double yaw);

/* Within `spread` of the centre on each axis, and turned anyhow. */
hw_convex shape_random(shape_kind kind, hw_vec3 centre, double spread, uint64_t *seed);

/* The least distance to the shape over a triangle; negative if they overlap. */
double shape_distance_to_triangle(const hw_convex *shape, hw_vec3 a, hw_vec3 b, hw_vec3 c);

/* Exact for shapes that are apart, and negative for others. */
double shape_distance_between(const hw_convex *first, const hw_convex *second);

double shape_least_gap(const hw_meeting *found, uint32_t count);

#endif
