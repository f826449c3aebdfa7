/* Wakes what may rest on a thing that a command is about to take away or to move at once. */
#ifndef HAWSER_WORLD_WAKE_H
#define HAWSER_WORLD_WAKE_H

#include "world/world.h"

/* The ropes and bodies that may reach into a sphere. */
void hw_wake_near(hw_state *state, hw_vec3 centre, double radius);

/* Those that may rest on the collider that it carries, if it has one. */
void hw_wake_near_follower(hw_state *state, const hw_follower *follower);

/* Those that may rest on a rope or a curve, or on the colliders that it carries. */
void hw_wake_near_rope(hw_world *world, const hw_rope *rope);

#endif
