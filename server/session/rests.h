/* The ropes that sleep and the colliders that stand still. Snapshots leave them out, and each
 * client is told once, reliably, where they are. Like the roster, it queues nothing for a slow
 * client. */
#ifndef HAWSER_SESSION_RESTS_H
#define HAWSER_SESSION_RESTS_H

#include "replay/shown_collider.h"
#include "session/roster.h"

typedef struct hw_rest {
    uint64_t listed;  /* the `since` of the listing that it belongs to */
    uint64_t version; /* that brought it; 0 while the thing moves */
    uint64_t tick;
} hw_rest;

typedef struct hw_rope_rest {
    hw_rest rest;
    uint64_t digest; /* of its points */
    uint8_t *spans;  /* each after its size, a uint16_t */
    uint32_t size, capacity;
} hw_rope_rest;

typedef struct hw_collider_rest {
    hw_rest rest;
    hw_coded_pose pose; /* at the last snapshot */
} hw_collider_rest;

/* All zero is empty. */
typedef struct hw_rests {
    hw_rope_rest *ropes; /* by index, as are the colliders */
    hw_collider_rest *colliders;
    uint32_t rope_count, rope_capacity, collider_count, collider_capacity;
    uint64_t version;
} hw_rests;

/* Makes room for all that the roster lists. False when memory runs out. */
bool hw_rests_prepare(hw_rests *rests, const hw_roster *roster);

/* Each notes how a thing is at a snapshot's tick, and says whether that snapshot must hold it.
 * `points` is NULL for a rope that is awake. */
bool hw_rests_note_rope(hw_rests *rests, const hawser_Listing *listing, uint64_t tick,
                        const hw_vec3 *points);
bool hw_rests_note_collider(hw_rests *rests, const hawser_ColliderListing *listing, uint64_t tick,
                            const hw_coded_pose *pose);

typedef void (*hw_send_rest)(void *user, const hawser_Rest *rest);

/* Sends the next rest to a client that has the whole roster. False if it knows them all. */
bool hw_rests_read(const hw_rests *rests, const hw_roster *roster, hw_roster_reader *reader,
                   hw_send_rest send, void *user);

void hw_rests_free(hw_rests *rests);

#endif
