/* Pins: their records, and their paths from tick to tick. */
#ifndef HAWSER_WORLD_PINS_H
#define HAWSER_WORLD_PINS_H

#include "world/state.h"

#include <hawser/command.h>

#define HW_MAX_MOVE_TICKS INT32_MAX

q32_vec3 hw_pin_place(const hw_pin *pin);

/* Goes one tick along the pin's move. False once it has stood still for a tick. */
bool hw_pin_advance(hw_pin *pin);

/* NULL if that particle is not pinned. Only for a rope's first and last particle. */
const hw_pin *hw_end_pin_of(const hw_state *state, const hw_rope *rope, hw_place end);

bool hw_pins_reserve(hw_state *state, uint32_t count, const hw_allocator *allocator);

/* Adds a reserved pin beyond the rope's others. */
void hw_pins_append(hw_state *state, hw_rope *rope, hw_pin pin);
void hw_pins_drop(hw_state *state, hw_rope *rope);

/* Whether a pin may go there, as far as the world and the rope's other pins are concerned. */
hw_status hw_pins_check_target(const hw_state *state, const hw_pin *moved, hw_vec3 to,
                               hw_error *error);

hw_status hw_check_move_time(const hw_settings *settings, double over, hw_error *error);

/* The ticks of a move that should take `over` seconds, and must take more than `shortest`. */
uint32_t hw_move_ticks(const hw_settings *settings, double over, double shortest);

hw_status hw_pins_move(hw_state *state, hw_rope *rope, const hw_move_pin *move, hw_error *error);

#endif
