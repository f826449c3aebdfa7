/* The particles of all ropes in one array, and a recording's snapshot of them. */
#ifndef HAWSER_REPLAY_RECORDED_POINTS_H
#define HAWSER_REPLAY_RECORDED_POINTS_H

#include "replay/cord_buffer.h"
#include "replay/slice.h"

/* Starts zeroed but for the cords' allocator, which must outlive it. */
typedef struct hw_point_set {
    hw_cord_buffer cords;
    hw_layout *layouts; /* of each rope */
    uint32_t rope_count, rope_capacity;
} hw_point_set;

void hw_point_set_free(hw_point_set *set);
size_t hw_point_set_memory(const hw_point_set *set);

/* Each replaces what its target held, and gives false when memory runs out. */
bool hw_point_set_gather(hw_point_set *set, const hw_world *world);
bool hw_point_set_encode(const hw_point_set *set, hw_byte_buffer *snapshot);

/* Takes off a snapshot the rope at that place in the list, and adds it to the buffer. Gives
 * HW_DAMAGED or HW_NO_MEMORY on failure. */
hw_status hw_snapshot_take_rope(hw_slice *snapshot, uint32_t rope, hw_cord_buffer *buffer,
                                hw_cord *cord);

#endif
