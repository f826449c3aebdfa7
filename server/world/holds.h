/* The store of holds and their gears. It keeps each rope's list in order, its `inner_mass`, and the
 * lists of riders. It never touches cells: a particle's inverse mass is the caller's to set, and
 * so is the call of hw_rope_derive that a change of load needs.
 *
 * Only reserving can fail, and it may move every hold or gear in memory. A link stays valid. */
#ifndef HAWSER_WORLD_HOLDS_H
#define HAWSER_WORLD_HOLDS_H

#include "world/state.h"

#include <hawser/command.h>

bool hw_holds_reserve(hw_state *state, uint32_t count, const hw_allocator *allocator);
bool hw_gears_reserve(hw_state *state, uint32_t count, const hw_allocator *allocator);

static inline hw_link hw_hold_link(const hw_state *state, const hw_hold *hold) {
    return (hw_link)(hold - state->holds) + 1;
}

uint32_t hw_holds_count(const hw_state *state, const hw_rope *rope);

/* Each is NULL if nothing is fastened there. */
hw_hold *hw_hold_at(const hw_state *state, const hw_rope *rope, uint32_t particle);
hw_hold *hw_end_hold_of(const hw_state *state, const hw_rope *rope, hw_place end);

/* Adds a reserved hold, with no gear, at a particle that has none. Beyond the rope's other holds,
 * that costs the same however many it has. */
hw_hold *hw_holds_insert(hw_state *state, hw_rope *rope, hw_hold hold);

/* Lists a stored hold that is in no list, by its particle. */
void hw_holds_enlist(hw_state *state, hw_rope *rope, hw_hold *hold);

/* Its gear and its load go with it, and its grab is released at the end of the tick. */
void hw_holds_remove(hw_state *state, hw_hold *hold);
/* As that, but a load stays where it hangs. */
void hw_holds_unfasten(hw_state *state, hw_hold *hold);
void hw_holds_drop(hw_state *state, hw_rope *rope);

/* For a rope whose ends change places: the flow keeps its direction in the world. */
void hw_hold_reverse_flow(const hw_state *state, const hw_hold *hold);

/* The hold's tackle. If it has none, it gets a reserved one, all zero. */
hw_tackle *hw_hold_give_gear(hw_state *state, hw_hold *hold);
void hw_hold_drop_gear(hw_state *state, hw_hold *hold);

#endif
