/* The colliders that a recording shows without simulating anything. */
#ifndef HAWSER_REPLAY_PICTURED_COLLIDERS_H
#define HAWSER_REPLAY_PICTURED_COLLIDERS_H

#include "replay/frame.h"

#include <hawser/collider.h>

typedef struct hw_pictured_collider {
    hw_collider_id id;
    hw_collider_info info;
    uint32_t first_triangle;
} hw_pictured_collider;

typedef struct hw_pictured_colliders {
    const hw_allocator *allocator;
    hw_byte_buffer list, triangles; /* as last recorded */
    uint64_t revision;
    bool has_corners; /* they are decoded only when there is no world to show instead */
    hw_pictured_collider *items;
    hw_vec3 *corners;
    uint32_t count, capacity, triangle_count, corner_capacity;
} hw_pictured_colliders;

void hw_pictured_colliders_init(hw_pictured_colliders *colliders, const hw_allocator *allocator);
void hw_pictured_colliders_clear(hw_pictured_colliders *colliders);
void hw_pictured_colliders_free(hw_pictured_colliders *colliders);

/* Each gives HW_DAMAGED or HW_NO_MEMORY on failure, after which they must be cleared. */
hw_status hw_pictured_colliders_update(hw_pictured_colliders *colliders, const hw_frame *frame,
                                       hw_error *error);
hw_status hw_pictured_colliders_decode(hw_pictured_colliders *colliders, hw_error *error);

bool hw_pictured_colliders_next(const hw_pictured_colliders *colliders, hw_collider_id *collider);
const hw_pictured_collider *hw_pictured_colliders_find(const hw_pictured_colliders *colliders,
                                                       hw_collider_id collider);

#endif
