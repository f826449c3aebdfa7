/* Finds what goes along when an anchor is teleported: all that hangs from it and nothing else. */
#ifndef HAWSER_WORLD_CONVOY_H
#define HAWSER_WORLD_CONVOY_H

#include "world/state.h"

typedef struct hw_convoy {
    const hw_state *state;
    hw_link pin, collider, body; /* the anchor is one of these */
    bool whole;                  /* plain pins go along too */

    /* Every rope that is tied to the anchor, directly or through bodies, in order of index. */
    uint32_t *ropes;
    uint32_t rope_count;

    hw_link twin; /* of a pin on a net */
    uint32_t *queue, queue_count;
    uint8_t *rope_flags, *body_flags;
} hw_convoy;

/* Its first members must be set. Release it whatever the result; false if memory runs out. */
bool hw_convoy_gather(hw_convoy *convoy, const hw_allocator *allocator);
void hw_convoy_release(hw_convoy *convoy, const hw_allocator *allocator);

bool hw_convoy_takes_body(const hw_convoy *convoy, uint32_t index);

/* `before` tells whether the rope's hold before this one goes along; true for its first. */
bool hw_convoy_takes_hold(const hw_convoy *convoy, const hw_hold *hold, bool before);

#endif
