#include "replay/cord_buffer.h"

#include "base/memory.h"
#include "proto/codec/hang.h"

#include <string.h>

hw_cord hw_cord_buffer_at(const hw_cord_buffer *buffer, uint32_t first, hw_layout layout) {
    return (hw_cord){layout, (double *)(buffer->points + first), buffer->materials + first,
                     buffer->stations + first};
}

bool hw_cord_buffer_add(hw_cord_buffer *buffer, hw_layout layout, hw_cord *out) {
    const hw_allocator *allocator = buffer->allocator;
    size_t count = (size_t)layout.links + 1, total = buffer->count + count;
    if (!hw_reserve(allocator, &buffer->points, &buffer->point_capacity, total, sizeof(hw_vec3)) ||
        !hw_reserve(allocator, &buffer->materials, &buffer->material_capacity, total,
                    sizeof(double)) ||
        !hw_reserve(allocator, &buffer->stations, &buffer->station_capacity, total, sizeof(bool)))
        return false;
    *out = hw_cord_buffer_at(buffer, buffer->count, layout);
    memset(out->stations, 0, count * sizeof(bool));
    buffer->count = (uint32_t)total;
    return true;
}

bool hw_cord_buffer_copy(hw_cord_buffer *buffer, const hw_cord *source, hw_cord *out) {
    size_t count = (size_t)source->layout.links + 1;
    if (!hw_cord_buffer_add(buffer, source->layout, out)) return false;
    memcpy(out->points, source->points, count * sizeof(hw_vec3));
    memcpy(out->materials, source->materials, count * sizeof(double));
    memcpy(out->stations, source->stations, count * sizeof(bool));
    return true;
}

bool hw_cord_buffer_hang(hw_cord_buffer *buffer, uint32_t first, hw_layout layout,
                         const hw_rope_info *info, hw_vec3 gravity, hw_cord *out) {
    if (!hw_cord_buffer_add(buffer, (hw_layout){.links = info->links}, out)) return false;
    hw_cord curve = hw_cord_buffer_at(buffer, first, layout);
    double sign = info->gravity_scale < 0 ? -1 : 1;
    hw_cord_hang(&curve, (double[]){sign * gravity.x, sign * gravity.y, sign * gravity.z}, out);
    return true;
}

size_t hw_cord_buffer_memory(const hw_cord_buffer *buffer) {
    return buffer->point_capacity * sizeof(hw_vec3) + buffer->material_capacity * sizeof(double) +
           buffer->station_capacity * sizeof(bool);
}

void hw_cord_buffer_free(hw_cord_buffer *buffer) {
    hw_release(buffer->allocator, buffer->points);
    hw_release(buffer->allocator, buffer->materials);
    hw_release(buffer->allocator, buffer->stations);
    *buffer = (hw_cord_buffer){.allocator = buffer->allocator};
}
