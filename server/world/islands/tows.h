/* An island of one rope with one body on its end is stepped in that rope's batch, on the vector
 * path, in any tick in which the body swings gently and touches nothing. */
#ifndef HAWSER_WORLD_TOWS_H
#define HAWSER_WORLD_TOWS_H

#include "solver/tow.h"
#include "world/islands/islands.h"

bool hw_group_may_be_towed(const hw_world *world, const hw_group *group);

/* The group that is left to a rope's batch in this tick, or NULL. */
static inline hw_group *hw_towed_group(const hw_islands *islands, uint32_t rope) {
    if (islands->has_failed || islands->member_count == 0) return NULL;
    hw_link group = islands->members[rope].towed_group;
    return group != 0 ? &islands->groups[group - 1] : NULL;
}

/* False if it must be an island after all. */
bool hw_tow_load(const hw_world *world, const hw_group *group, hw_tow *tow);
void hw_tow_store(hw_world *world, const hw_group *group, const hw_tow *tow);

#endif
