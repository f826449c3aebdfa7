#include "replay/recorded_points.h"

#include "base/memory.h"
#include "replay/view.h"

void hw_point_set_free(hw_point_set *set) {
    hw_release(set->cords.allocator, set->layouts);
    hw_cord_buffer_free(&set->cords);
}

size_t hw_point_set_memory(const hw_point_set *set) {
    return hw_cord_buffer_memory(&set->cords) + set->rope_capacity * sizeof *set->layouts;
}

bool hw_point_set_gather(hw_point_set *set, const hw_world *world) {
    set->cords.count = set->rope_count = 0;
    if (!hw_reserve(set->cords.allocator, &set->layouts, &set->rope_capacity, hw_rope_count(world),
                    sizeof *set->layouts))
        return false;
    hw_view view = hw_view_of_world(world);
    for (hw_rope_id id = {0}; hw_rope_next(world, &id);) {
        hw_cord cord;
        if (!view.cord(world, id, &set->cords, &cord)) return false;
        set->layouts[set->rope_count++] = cord.layout;
    }
    return true;
}

bool hw_point_set_encode(const hw_point_set *set, hw_byte_buffer *snapshot) {
    snapshot->size = 0;
    for (uint32_t rope = 0, first = 0; rope < set->rope_count; rope++) {
        hw_cord cord = hw_cord_buffer_at(&set->cords, first, set->layouts[rope]);
        for (uint32_t next = 0; next <= cord.layout.links;) {
            if (!hw_byte_buffer_make_room(snapshot, HW_RECORD_MAX_BYTES)) return false;
            snapshot->size += (uint32_t)hw_cord_encode(&cord, rope, false, HW_GRID_BITS_DEFAULT,
                                                       &next, snapshot->bytes + snapshot->size);
        }
        first += cord.layout.links + 1;
    }
    return true;
}

hw_status hw_snapshot_take_rope(hw_slice *snapshot, uint32_t rope, hw_cord_buffer *buffer,
                                hw_cord *cord) {
    hw_cord_piece piece;
    for (uint32_t first = 0; first == 0 || first <= cord->layout.links; first += piece.count) {
        size_t size = hw_cord_decode(snapshot->bytes, snapshot->size, &piece);
        if (size == 0 || piece.handle != rope || piece.first != first || !piece.has_layout ||
            piece.layout.links > HW_MAX_LINKS || buffer->count > HW_MAX_PARTICLES)
            return HW_DAMAGED;
        if (first == 0 && !hw_cord_buffer_add(buffer, piece.layout, cord)) return HW_NO_MEMORY;
        if (piece.layout.links != cord->layout.links) return HW_DAMAGED;
        hw_cord_piece_place(&piece, cord);
        *snapshot = (hw_slice){snapshot->bytes + size, snapshot->size - size};
    }
    return HW_OK;
}
