/* Holds that ride colliders and bodies. Each of those lists its own, so a still one costs nothing.
 * A restore may change a list's order, so no result may depend on it. */
#ifndef HAWSER_WORLD_RIDERS_H
#define HAWSER_WORLD_RIDERS_H

#include "world/ends.h"

#define HW_EACH_RIDER(pin, state, carrier)                                                         \
    for (hw_hold * (pin) = hw_state_hold(state, (carrier)->first_rider); (pin) != NULL;            \
         (pin) = hw_state_hold(state, (pin)->next_rider))

/* Lists a hold with the collider or the body that it names, if any; or takes it off, and clears
 * that name. Its kind is the caller's to change. */
void hw_riders_add(hw_state *state, hw_hold *hold);
void hw_riders_remove(hw_state *state, hw_hold *hold);

/* What a paused rope holds stands still with it. */
static inline bool hw_body_is_frozen(const hw_state *state, const hw_body *body) {
    HW_EACH_RIDER(hold, state, body) {
        if (state->ropes[hold->rope].paused) return true;
    }
    return false;
}

/* In order of rope and along each; NULL if the body has none. */
hw_hold *hw_first_rider(const hw_state *state, const hw_body *body);

/* Puts the whole list in that order. */
void hw_riders_sort(hw_state *state, hw_body *body);

/* Sends a moving collider's pins to where it will be at the end of this tick. */
void hw_riders_follow(hw_state *state, const hw_collider *collider);

#endif
