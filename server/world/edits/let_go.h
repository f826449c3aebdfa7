/* The one way in which an edit parts a rope from what holds it. */
#ifndef HAWSER_WORLD_LET_GO_H
#define HAWSER_WORLD_LET_GO_H

#include "world/world.h"

/* The pulley, body or collider that it is on; no object for a plain pin or a load. */
hw_object hw_hold_anchor(const hw_state *state, const hw_hold *hold);

/* Removes the hold, wakes its body, and adds one event, which must have been reserved. */
void hw_hold_let_go(hw_world *world, hw_hold *hold);

#endif
