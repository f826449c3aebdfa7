/* Puts a rope's record into the state and takes it out, keeping every index in step. */
#ifndef HAWSER_WORLD_SLOTS_H
#define HAWSER_WORLD_SLOTS_H

#include "world/state.h"

/* The lowest empty slot, so that ids follow from the state alone. It may be one past the last. */
uint32_t hw_slots_lowest_free(hw_state *state);

/* Stores the record, with room for its pins, and sets its terms. An empty record only keeps its
 * generation. Returns NULL, having changed nothing that counts, if memory runs out. */
hw_rope *hw_slots_fill(hw_state *state, uint32_t index, hw_rope record, uint32_t hold_count,
                       const hw_allocator *allocator);

void hw_slots_vacate(hw_state *state, hw_rope *rope, const hw_allocator *allocator);

#endif
