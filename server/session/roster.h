/* The list of ropes and colliders as clients know it. Each entry keeps the version that last
 * changed it, so that a client of any age catches up by one pass over the list, and nothing queues
 * for a slow one. */
#ifndef HAWSER_SESSION_ROSTER_H
#define HAWSER_SESSION_ROSTER_H

#include "proto/protocol.h"
#include "replay/view.h"

/* All zero is empty. */
typedef struct hw_roster {
    hawser_Listing *listings;          /* by rope index */
    hawser_ColliderListing *colliders; /* by collider index */
    uint32_t count, capacity, collider_count, collider_capacity;
    uint64_t version, revision;
    bool stale;  /* look again whatever the view's revision says */
    bool relist; /* and treat everything as new */
} hw_roster;

/* How far one client has been told. */
typedef struct hw_roster_reader {
    uint64_t known;  /* the version that its last pass reached */
    uint64_t target; /* the version at which its present pass began; 0 between passes */
    uint32_t next, next_collider;
} hw_roster_reader;

/* False when memory runs out; the next call tries again. */
bool hw_roster_refresh(hw_roster *roster, const hw_view *view);

/* The next message for a client, or false if it knows everything. */
bool hw_roster_read(const hw_roster *roster, hw_roster_reader *reader, hawser_Roster *message);

void hw_roster_free(hw_roster *roster);

#endif
