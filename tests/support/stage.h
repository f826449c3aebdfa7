/* Builds colliders for tests, lays ropes on them, and measures how far ropes sink in. */
#ifndef HAWSER_TESTS_STAGE_H
#define HAWSER_TESTS_STAGE_H

#include "tests/support/rig.h"

#define ROPE_RADIUS 0.01

hw_collider_def stage_def(hw_shape shape, hw_vec3 position, double friction);
hw_collider_id stage_add(hw_world *world, hw_collider_def def);

/* Along z, through the origin. */
hw_collider_id stage_add_bar(hw_world *world, double radius, double friction);

/* 5 m of 20 links, straight, with both ends free. */
hw_rope_def stage_loose_rope(hw_vec3 middle, hw_vec3 direction);

hw_vec3 stage_centre_of_mass(const hw_world *world, hw_rope_id rope);

/* The deepest that the rope's surface is inside a plane, sphere, capsule or box, in metres;
 * negative if it is clear of them all. It samples each link, apart from the solver's geometry. */
double stage_depth(const hw_world *world, hw_rope_id rope);

#endif
