/* The paths of pins and hands from tick to tick. */
#ifndef HAWSER_WORLD_PINS_H
#define HAWSER_WORLD_PINS_H

#include "world/holds.h"

#define HW_MAX_MOVE_TICKS INT32_MAX

q32_vec3 hw_pin_place(const hw_hold *pin);

/* Goes one tick along the pin's move. False once it has stood still for a tick. */
bool hw_pin_advance(hw_hold *pin);

/* NULL if that particle is not pinned. Only for a rope's first and last particle. */
const hw_hold *hw_end_pin_of(const hw_state *state, const hw_rope *rope, hw_place end);

/* For a pin that is about to go: its particle has had no mass of its own. */
void hw_pin_give_mass_back(const hw_state *state, const hw_rope *rope, const hw_hold *pin);

/* Gives each link the rope's own compliance, and then fits it to the pins that it has now. */
void hw_pins_refit(const hw_state *state, const hw_rope *rope);

/* Takes any hold away without an event, and wakes what it held. A load stays where it hangs. */
void hw_hold_come_free(hw_state *state, hw_hold *hold);

/* Whether a pin may go there, as far as the world and the rope's other pins are concerned. */
hw_status hw_pins_check_target(const hw_state *state, const hw_hold *moved, hw_vec3 to,
                               hw_error *error);

hw_status hw_check_move_time(const hw_settings *settings, double over, hw_error *error);

/* The ticks of a move that should take `over` seconds, and must take more than `shortest`. */
uint32_t hw_move_ticks(const hw_settings *settings, double over, double shortest);

/* The pin that a command's place and distance name; NULL, with an error, if there is none. */
hw_hold *hw_pins_find(const hw_state *state, const hw_rope *rope, const hw_move_pin *move,
                      hw_error *error);

hw_status hw_pins_move(hw_state *state, hw_rope *rope, const hw_move_pin *move, hw_error *error);

#endif
