/* Wakes what may rest on a thing that a command is about to take away or to move at once. */
#ifndef HAWSER_WORLD_WAKE_H
#define HAWSER_WORLD_WAKE_H

#include "world/state.h"

/* The ropes and bodies that may reach into a sphere. */
void hw_wake_near(hw_state *state, hw_vec3 centre, double radius);

/* The bodies that may rest on a rope. */
void hw_wake_near_rope(hw_state *state, const hw_rope *rope);

#endif
