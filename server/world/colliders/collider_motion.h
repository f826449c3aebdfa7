/* Where one collider's path and spin take it. */
#ifndef HAWSER_WORLD_COLLIDER_MOTION_H
#define HAWSER_WORLD_COLLIDER_MOTION_H

#include "world/colliders/collider_set.h"

static inline bool hw_collider_has_plans(const hw_collider *collider) {
    return collider->path.duration != 0 || collider->spin.duration != 0;
}

/* At the start of this tick. */
hw_rotation hw_collider_rotation(const hw_collider *collider);

/* Works out its frame and its bounds for this tick. */
void hw_collider_plan_tick(hw_collider *collider);

/* After `part` of this tick's `parts`. */
hw_frame hw_collider_frame_at(const hw_collider *collider, uint32_t part, uint32_t parts);

/* Goes one tick along its path and its spin. */
void hw_collider_advance(hw_collider *collider);

#endif
