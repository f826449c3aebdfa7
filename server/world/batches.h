/* Gives each rope a lane in a batch of ropes that have its solver and about its length. */
#ifndef HAWSER_WORLD_BATCHES_H
#define HAWSER_WORLD_BATCHES_H

#include "world/state.h"

/* Sets the rope's batch and lane, whose cells the caller then fills. False if memory runs out. */
bool hw_batches_seat(hw_state *state, hw_rope *rope, uint32_t index, const hw_allocator *allocator);

void hw_batches_unseat(hw_state *state, const hw_rope *rope, const hw_allocator *allocator);

#endif
