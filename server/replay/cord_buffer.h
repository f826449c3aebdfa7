/* Room for the points of ropes, end to end, with all that the codec needs beside them. */
#ifndef HAWSER_REPLAY_CORD_BUFFER_H
#define HAWSER_REPLAY_CORD_BUFFER_H

#include "proto/codec/cord.h"

#include <hawser/rope.h>

/* Starts zeroed but for the allocator, which must outlive it. Set `count` to 0 to empty it. */
typedef struct hw_cord_buffer {
    const hw_allocator *allocator;
    hw_vec3 *points;
    double *materials;
    bool *stations;
    uint32_t count, point_capacity, material_capacity, station_capacity;
} hw_cord_buffer;

/* Adds room for a rope, with no stations. It may move the others. False when memory runs out. */
bool hw_cord_buffer_add(hw_cord_buffer *buffer, hw_layout layout, hw_cord *out);
bool hw_cord_buffer_copy(hw_cord_buffer *buffer, const hw_cord *source, hw_cord *out);

hw_cord hw_cord_buffer_at(const hw_cord_buffer *buffer, uint32_t first, hw_layout layout);
/* Adds the points at which the curve that lies at `first` is drawn. */
bool hw_cord_buffer_hang(hw_cord_buffer *buffer, uint32_t first, hw_layout layout,
                         const hw_rope_info *info, hw_vec3 gravity, hw_cord *out);

size_t hw_cord_buffer_memory(const hw_cord_buffer *buffer);
void hw_cord_buffer_free(hw_cord_buffer *buffer);

#endif
