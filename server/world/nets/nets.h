/* Makes and removes nets and cloth, which are nothing but ropes and knots that name their net. */
#ifndef HAWSER_WORLD_NETS_H
#define HAWSER_WORLD_NETS_H

#include "world/world.h"

/* Judges all but what only its ropes can, and gives the weave of its row 0, without a net. */
hw_status hw_read_net_def(const hw_state *state, const hw_net_def *def, hw_weave *weave,
                          hw_error *error);

hw_status hw_world_create_net(hw_world *world, const hw_net_def *def);
hw_status hw_world_remove_net(hw_world *world, hw_net_id id);

static inline bool hw_is_net(hw_net_id own, hw_net_id id) {
    return own.generation != 0 && own.generation == id.generation && own.index == id.index;
}

/* The other rope's hold at a pinned crossing, or NULL. */
hw_hold *hw_net_twin_pin(const hw_state *state, const hw_hold *pin);

/* Lets go of both, and gives the crossing a knot. */
hw_status hw_net_unpin(hw_world *world, hw_hold *pin, hw_hold *twin);

#endif
