/* A world's colliders, bodies, pulleys, grabs and followers, as the props of a view. */
#ifndef HAWSER_REPLAY_WORLD_PROPS_H
#define HAWSER_REPLAY_WORLD_PROPS_H

#include "replay/view.h"

bool hw_world_next_prop(const void *world, hw_ref *ref);
bool hw_world_describe_prop(const void *world, hw_ref ref, hw_prop *prop);
void hw_world_prop_parts(const void *world, hw_ref ref, hw_part out[HW_MAX_PARTS]);

#endif
