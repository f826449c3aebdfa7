/* Winches: the flow in the gear of a pin or a tie at a rope's end. */
#ifndef HAWSER_WORLD_WINCHES_H
#define HAWSER_WORLD_WINCHES_H

#include "world/world.h"

hw_status hw_world_reel(hw_world *world, const hw_reel *reel);
hw_status hw_world_brake(hw_world *world, const hw_brake *brake);
hw_status hw_world_lock_winch(hw_world *world, const hw_lock_winch *lock);
hw_status hw_world_set_drum(hw_world *world, const hw_set_drum *drum);

/* The winches of a new rope. */
hw_status hw_check_winches(const hw_state *state, const hw_rope_def *def, const hw_rope *record,
                           hw_error *error);
hw_status hw_winches_reserve(hw_world *world, const hw_rope_def *def);
void hw_winches_start(hw_state *state, hw_rope_id id, const hw_rope_def *def);

#endif
