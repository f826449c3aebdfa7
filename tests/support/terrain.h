/* A large mesh, for the tests that carry one through the network and recordings. */
#ifndef HAWSER_TESTS_TERRAIN_H
#define HAWSER_TESTS_TERRAIN_H

#include <hawser/hawser.h>

enum { TERRAIN_LARGE = 224 }; /* cells a side, which make 100,352 triangles */

/* Waves about y = -3, in square cells of 0.5 m. */
hw_collider_id terrain_add(hw_world *world, const char *name, uint32_t cells, double amplitude);

/* The worst difference on any axis between the collider's triangles and these. */
double terrain_error(const hw_world *world, hw_collider_id collider, const hw_vec3 *corners,
                     uint32_t triangles);

#endif
