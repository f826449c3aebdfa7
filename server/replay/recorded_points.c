#include "replay/recorded_points.h"

#include "base/memory.h"
#include "proto/codec/span.h"

#include <hawser/rope.h>
#include <string.h>

void hw_point_set_free(hw_point_set *set) {
    hw_release(set->allocator, set->points);
    hw_release(set->allocator, set->counts);
}

size_t hw_point_set_memory(const hw_point_set *set) {
    return set->point_capacity * sizeof *set->points + set->rope_capacity * sizeof *set->counts;
}

/* Counts first only when the room from the last time turns out too small. */
static bool grow_for(hw_point_set *set, const hw_world *world) {
    uint32_t total = 0;
    for (hw_rope_id id = {0}; hw_rope_next(world, &id);)
        total += hw_rope_points(world, id, NULL, 0);
    return hw_reserve(set->allocator, &set->points, &set->point_capacity, total,
                      sizeof *set->points) &&
           hw_reserve(set->allocator, &set->counts, &set->rope_capacity, hw_rope_count(world),
                      sizeof *set->counts);
}

static bool gather_if_it_fits(hw_point_set *set, const hw_world *world) {
    set->point_count = set->rope_count = 0;
    if (hw_rope_count(world) > set->rope_capacity) return false;
    for (hw_rope_id id = {0}; hw_rope_next(world, &id);) {
        uint32_t room = set->point_capacity - set->point_count;
        if (room == 0) return false;
        uint32_t count = hw_rope_points(world, id, set->points + set->point_count, room);
        if (count > room) return false;
        set->counts[set->rope_count++] = count;
        set->point_count += count;
    }
    return true;
}

bool hw_point_set_gather(hw_point_set *set, const hw_world *world) {
    return gather_if_it_fits(set, world) || (grow_for(set, world) && gather_if_it_fits(set, world));
}

bool hw_point_set_encode(const hw_point_set *set, hw_byte_buffer *snapshot) {
    snapshot->size = 0;
    const hw_vec3 *points = set->points;
    for (uint32_t rope = 0; rope < set->rope_count; points += set->counts[rope++]) {
        hw_span span = {.rope = rope, .grid_bits = HW_GRID_BITS_DEFAULT};
        for (; span.first < set->counts[rope]; span.first += span.count) {
            if (!hw_byte_buffer_make_room(snapshot, HW_SPAN_MAX_BYTES)) return false;
            span.count = set->counts[rope] - span.first;
            snapshot->size += (uint32_t)hw_span_encode(&span, (const double *)(points + span.first),
                                                       snapshot->bytes + snapshot->size);
        }
    }
    return true;
}

bool hw_snapshot_take_rope(hw_slice *snapshot, uint32_t rope, hw_vec3 *points, uint32_t count) {
    double decoded[3 * HW_SPAN_MAX_POINTS];
    hw_span span;
    for (uint32_t first = 0; first < count; first += span.count) {
        size_t size = hw_span_decode(snapshot->bytes, snapshot->size, &span, decoded);
        if (size == 0 || span.rope != rope || span.first != first || span.count > count - first)
            return false;
        memcpy(points + first, decoded, span.count * sizeof *points);
        *snapshot = (hw_slice){snapshot->bytes + size, snapshot->size - size};
    }
    return true;
}
