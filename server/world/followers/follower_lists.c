/* Keeps each follower with its bit of rope, whichever rope that comes to belong to. */
#include "world/followers/followers.h"

/* m by which rounding may leave a follower beyond the end that it was put on. */
#define SLIVER 1e-7

void hw_follower_mount(hw_state *state, hw_follower *follower) {
    hw_rope *rope = &state->ropes[follower->rope.index];
    hw_link link = (hw_link)(follower - state->followers.slots) + 1;
    follower->previous_on_rope = 0;
    follower->next_on_rope = rope->first_follower;
    if (rope->first_follower != 0)
        hw_state_follower(state, rope->first_follower)->previous_on_rope = link;
    rope->first_follower = link;
}

static void strand(hw_follower *follower) {
    follower->rope = (hw_rope_id){0};
    follower->previous_on_rope = follower->next_on_rope = 0;
}

void hw_follower_dismount(hw_state *state, hw_follower *follower) {
    if (follower->rope.generation == 0) return;
    hw_follower *previous = hw_state_follower(state, follower->previous_on_rope);
    hw_follower *next = hw_state_follower(state, follower->next_on_rope);
    *(previous != NULL ? &previous->next_on_rope
                       : &state->ropes[follower->rope.index].first_follower) =
        follower->next_on_rope;
    if (next != NULL) next->previous_on_rope = follower->previous_on_rope;
    strand(follower);
}

void hw_followers_strand(hw_state *state, hw_rope *rope) {
    while (rope->first_follower != 0)
        hw_follower_dismount(state, hw_state_follower(state, rope->first_follower));
}

const hw_rope *hw_collider_carrier(const hw_state *state, const hw_collider *collider) {
    const hw_follower *follower = hw_state_follower(state, collider->follower);
    /* The id is never stale, and to check it would read what another thread may be writing. */
    bool is_mounted = follower != NULL && follower->rope.generation != 0;
    return is_mounted ? &state->ropes[follower->rope.index] : NULL;
}

bool hw_rope_is_tied(const hw_state *state, const hw_rope *rope, hw_link body, hw_link collider) {
    HW_EACH_HOLD(hold, state, rope) {
        if (hold->body == body && hold->collider == collider) return true;
    }
    return false;
}

/* One that is stowed goes where the end that it waits at goes. */
static void bequeath(hw_state *state, hw_follower *follower, const hw_rope *old, hw_rope_map map,
                     const hw_rope_heir *heirs, uint32_t heir_count) {
    double sign = map.reversed ? -1 : 1, distance = follower->material - old->material_start;
    double seen = map.offset + sign * within(distance, 0, old->length);
    strand(follower);
    for (const hw_rope_heir *heir = heirs; heir < heirs + heir_count; heir++) {
        if (seen < heir->from - SLIVER || seen > heir->to + SLIVER) continue;
        bool is_at_an_end = seen < heir->from + SLIVER || seen > heir->to - SLIVER;
        double place = is_at_an_end ? map.offset + sign * distance : seen;
        double material = heir->rope->material_start + (place - heir->from);
        /* A rope that burns is edited each tick, and rounding must not add up. */
        if (__builtin_fabs(material - follower->material) > SLIVER) follower->material = material;
        follower->reversed ^= map.reversed;
        follower->rope = hw_id_of(state, heir->rope);
        hw_follower_mount(state, follower);
        return;
    }
}

void hw_followers_bequeath(hw_state *state, const hw_rope *old, hw_rope_map map,
                           const hw_rope_heir *heirs, uint32_t heir_count) {
    for (hw_link link = old->first_follower; link != 0;) {
        hw_follower *follower = hw_state_follower(state, link);
        link = follower->next_on_rope;
        bequeath(state, follower, old, map, heirs, heir_count);
    }
}
