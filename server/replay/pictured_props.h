/* The colliders, bodies and other props that a recording shows without simulating anything. */
#ifndef HAWSER_REPLAY_PICTURED_PROPS_H
#define HAWSER_REPLAY_PICTURED_PROPS_H

#include "replay/frame.h"
#include "replay/view.h"

typedef struct hw_pictured_prop {
    hw_ref ref;
    hw_prop prop;
    uint32_t first_part, first_triangle;
} hw_pictured_prop;

typedef struct hw_pictured_props {
    const hw_allocator *allocator;
    hw_byte_buffer list, triangles; /* as last recorded */
    uint64_t revision;
    bool has_corners;        /* they are decoded only when there is no world to show instead */
    hw_pictured_prop *items; /* by kind, and then by index */
    hw_part *parts;
    hw_vec3 *corners;
    uint32_t count, capacity, part_count, part_capacity, triangle_count, corner_capacity;
} hw_pictured_props;

void hw_pictured_props_init(hw_pictured_props *props, const hw_allocator *allocator);
void hw_pictured_props_clear(hw_pictured_props *props);
void hw_pictured_props_free(hw_pictured_props *props);

/* Each gives HW_DAMAGED or HW_NO_MEMORY on failure, after which they must be cleared. */
hw_status hw_pictured_props_update(hw_pictured_props *props, const hw_frame *frame,
                                   hw_error *error);
hw_status hw_pictured_props_decode(hw_pictured_props *props, hw_error *error);

bool hw_pictured_props_next(const hw_pictured_props *props, hw_ref *ref);
const hw_pictured_prop *hw_pictured_props_find(const hw_pictured_props *props, hw_ref ref);

#endif
