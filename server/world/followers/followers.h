/* Followers: their commands, their work in a tick, and what edits to their ropes do to them. */
#ifndef HAWSER_WORLD_FOLLOWERS_H
#define HAWSER_WORLD_FOLLOWERS_H

#include "world/world.h"

hw_status hw_world_create_follower(hw_world *world, const hw_follower_def *def);
hw_status hw_world_remove_follower(hw_world *world, hw_follower_id id);
hw_status hw_world_move_follower(hw_world *world, const hw_move_follower *move);

/* What a command and a checkpoint must both satisfy, and whether there is room for it. */
hw_status hw_check_follower(const hw_state *state, const hw_follower *record, hw_error *error);

/* Removes it and its collider, with events. False, with nothing changed, if memory runs out. */
bool hw_follower_discard(hw_world *world, hw_follower *follower);

/* Once ropes and colliders have moved: places the followers, sends their colliders after them,
 * and removes those whose rope is gone. */
void hw_followers_end_tick(hw_world *world);

/* Gives a new follower its first pose. */
void hw_follower_start(hw_follower *follower, hw_rope_spot spot, hw_vec3 facing);

/* Puts it on the list of the rope that it names, or takes it off and clears that name. */
void hw_follower_mount(hw_state *state, hw_follower *follower);
void hw_follower_dismount(hw_state *state, hw_follower *follower);

/* Leaves the followers of a rope that is about to go where they are. */
void hw_followers_strand(hw_state *state, hw_rope *rope);

/* The rope that carries it, or NULL. It touches neither that nor the bodies tied to that. */
const hw_rope *hw_collider_carrier(const hw_state *state, const hw_collider *collider);

/* One of the two links is zero. */
bool hw_rope_is_tied(const hw_state *state, const hw_rope *rope, hw_link body, hw_link collider);

/* What lay at distance d along a rope lies at `offset` + d in its draft, or at `offset` - d. */
typedef struct hw_rope_map {
    double offset;
    bool reversed;
} hw_rope_map;

/* A rope as an edit leaves it, and the stretch of the draft that it has. */
typedef struct hw_rope_heir {
    hw_rope *rope;
    double from, to;
} hw_rope_heir;

/* Gives each follower of `old`, a rope's record from before the edit, to the first heir that has
 * its bit of rope, and strands the rest. The heirs' lists must not hold them any more. */
void hw_followers_bequeath(hw_state *state, const hw_rope *old, hw_rope_map map,
                           const hw_rope_heir *heirs, uint32_t heir_count);

static inline hw_follower *hw_state_follower(const hw_state *state, hw_link link) {
    return link != 0 ? &state->followers.slots[link - 1] : NULL;
}

static inline hw_object hw_follower_object(const hw_state *state, const hw_follower *follower) {
    return hw_object_of(HW_OBJECT_FOLLOWER, (size_t)(follower - state->followers.slots),
                        follower->generation, follower->name);
}

#endif
