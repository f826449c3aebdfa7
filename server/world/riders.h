/* Pins that ride colliders. Each collider lists its own, so a still one costs nothing. */
#ifndef HAWSER_WORLD_RIDERS_H
#define HAWSER_WORLD_RIDERS_H

#include "world/state.h"

#define HW_EACH_RIDER(pin, state, collider)                                                        \
    for (hw_pin * (pin) = hw_state_pin(state, (collider)->first_rider); (pin) != NULL;             \
         (pin) = hw_state_pin(state, (pin)->next_rider))

/* Where a rope's point is in the world. Its collider, if it has one, must exist. */
hw_vec3 hw_end_place(const hw_state *state, const hw_end *point);

/* Lists a pin with the collider that it names, or takes it off. */
void hw_riders_add(hw_state *state, hw_pin *pin);
void hw_riders_remove(hw_state *state, hw_pin *pin);

/* Sends a moving collider's pins to where it will be at the end of this tick. */
void hw_riders_follow(hw_state *state, const hw_collider *collider);

#endif
