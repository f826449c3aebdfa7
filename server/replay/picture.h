/* The ropes, props and events that a recording shows without simulating anything. */
#ifndef HAWSER_REPLAY_PICTURE_H
#define HAWSER_REPLAY_PICTURE_H

#include "replay/pictured_props.h"

#include <hawser/rope.h>

typedef struct hw_pictured_rope {
    hw_rope_id id;
    hw_rope_info info;
    hw_layout layout; /* these two, once the points are decoded */
    uint32_t first_point;
} hw_pictured_rope;

typedef struct hw_picture {
    const hw_allocator *allocator;
    hw_byte_buffer rope_list, snapshot; /* as last recorded */
    uint64_t revision, snapshot_tick;
    bool has_points; /* they are decoded only when there is no world to show instead */
    hw_pictured_rope *ropes;
    hw_cord_buffer cords;
    hw_event *events;
    hw_pictured_props props;
    uint32_t rope_count, rope_capacity, point_count, event_count, event_capacity;
} hw_picture;

void hw_picture_init(hw_picture *picture, const hw_allocator *allocator);
void hw_picture_free(hw_picture *picture);

/* Each gives HW_DAMAGED or HW_NO_MEMORY on failure, and then leaves the picture empty. */
hw_status hw_picture_update(hw_picture *picture, const hw_frame *frame, hw_error *error);
hw_status hw_picture_decode_points(hw_picture *picture, hw_vec3 gravity, hw_error *error);

bool hw_picture_next(const hw_picture *picture, hw_rope_id *rope);
const hw_pictured_rope *hw_picture_find(const hw_picture *picture, hw_rope_id rope);

#endif
