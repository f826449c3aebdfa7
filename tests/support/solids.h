/* Colliders for tests, and their geometry worked out apart from the library's. */
#ifndef HAWSER_TESTS_SOLIDS_H
#define HAWSER_TESTS_SOLIDS_H

#include "num/vec3.h"
#include "tests/support/rig.h"

#define CHECK_VECTOR(value, expected, margin) CHECK_AT_MOST(vec3_distance(value, expected), margin)
#define V(x, y, z) ((hw_vec3){x, y, z})

hw_collider_def solids_def(hw_shape shape, hw_vec3 position);

/* A refusal ends the test. */
hw_collider_id solids_add(hw_world *world, hw_collider_def def);
hw_collider_info solids_info(const hw_world *world, hw_collider_id collider);

/* A cube of 2 m, whose 12 triangles share no vertices. */
hw_collider_def solids_cube(void);

enum { SOLIDS_COLUMNS = 13, SOLIDS_ROWS = 9, SOLIDS_HEIGHTS = SOLIDS_COLUMNS * SOLIDS_ROWS };

/* Random hills of 6 by 5 m, turned about y. */
hw_collider_def solids_hills(double heights[SOLIDS_HEIGHTS], uint64_t *seed);

/* A sphere, a capsule or a box, at any rotation, within `spread` of zero on each axis. */
hw_collider_def solids_random(uint64_t *seed, double spread);
hw_vec3 solids_random_vector(uint64_t *seed, double size);

/* One of each kind and an empty slot, with a move and a turn under way and a rope that rides. */
void solids_add_variety(hw_world *world);

hw_vec3 solids_cross(hw_vec3 a, hw_vec3 b);
hw_vec3 solids_rotate(hw_quat rotation, hw_vec3 vector);
hw_vec3 solids_turn(hw_vec3 vector, hw_vec3 degrees);

#endif
