/* Gives each rope a lane in a batch of ropes that have its solver and about its length. */
#ifndef HAWSER_WORLD_BATCHES_H
#define HAWSER_WORLD_BATCHES_H

#include "world/cells.h"

/* Sets the rope's batch and lane, whose cells the caller then fills. False if memory runs out. */
bool hw_batches_seat(hw_state *state, hw_rope *rope, uint32_t index, const hw_allocator *allocator);

void hw_batches_unseat(hw_state *state, const hw_rope *rope, const hw_allocator *allocator);

/* For a rope that may grow where it is. False if memory runs out. */
bool hw_batches_make_room(const hw_state *state, const hw_rope *rope, uint32_t links,
                          const hw_allocator *allocator);
/* To be called once one of its ropes has gained or lost links. */
void hw_batches_recount(const hw_state *state, hw_batch_slot *slot);

/* Makes rows that a rope no longer has into padding. */
void hw_batches_pad(const hw_state *state, const hw_batch *batch, uint32_t lane, uint32_t first,
                    uint32_t last);

/* Gives every batch contact sums, now and from now on. False if memory runs out. */
bool hw_batches_add_sums(hw_state *state, const hw_allocator *allocator);

/* After ropes have left or joined it other than by the calls above. Then hw_batches_list_open(). */
void hw_batches_settle(const hw_state *state, hw_batch_slot *slot, const hw_allocator *allocator);
void hw_batches_list_open(hw_state *state);

/* batch_step.c */
void hw_batches_step(hw_world *world);
/* regroup.c */
void hw_batches_regroup(hw_state *state, const hw_allocator *allocator);

#endif
