/* Every rope and prop as clients know it, under a handle.
 *
 * Things are linked in the order of their last change, so a client of any age catches up by one
 * walk along that journal, and nothing queues for a slow one. */
#ifndef HAWSER_SESSION_ROSTER_H
#define HAWSER_SESSION_ROSTER_H

#include "proto/protocol.h"
#include "replay/view.h"

typedef struct hw_thing {
    hw_ref ref;
    uint64_t first_tick, end_tick;  /* as in a Listing */
    uint32_t parent, heir, sibling; /* it was cut from; its last piece; its parent's piece before */
    hw_plain_layout plain;
    hw_home home;
    uint32_t triangles;
    uint64_t edited; /* the first tick of its present shape, after a cut or the like; or 0 */

    uint64_t born, listed, version; /* that made it, that last changed its listing, and anything */
    uint64_t listing_digest;
    uint32_t older, newer, next_gone;

    /* The survey's. */
    uint64_t shape_digest, state_digest, rest_stamp, still_since, rest_tick;
    uint8_t *rest; /* its records, while it rests */
    uint32_t rest_size, mover;
    bool is_surveyed, had_event;
    struct hw_trail *trail;
} hw_thing;

/* All zero is empty. */
typedef struct hw_roster {
    hw_thing *things; /* by handle, from 1 */
    uint32_t count, capacity;
    struct {
        uint32_t *handles; /* by index */
        uint32_t count, capacity;
    } kinds[HW_OBJECT_KINDS];
    uint32_t oldest, newest, first_gone, last_gone;
    hw_cord_buffer scratch;
    uint64_t version, revision;
    uint64_t settled; /* every client has acknowledged the changes up to this version */
    bool is_fresh, has_begun;
} hw_roster;

/* False when memory runs out; the next call tries again. */
bool hw_roster_refresh(hw_roster *roster, const hw_view *view);

/* Notes what an event says of a rope's shape and descent. Refresh first. */
void hw_roster_note_event(hw_roster *roster, const hw_event *event);

/* Each lists the thing again if it has changed. */
void hw_roster_note_rope(hw_roster *roster, const hw_view *view, uint32_t handle,
                         const hw_rope_info *info);
void hw_roster_note_prop(hw_roster *roster, uint32_t handle, const hw_prop *prop);

/* Makes it the newest in the journal. */
void hw_roster_touch(hw_roster *roster, uint32_t handle);

/* 0 for a stale ref. */
uint32_t hw_roster_find(const hw_roster *roster, hw_ref ref);

/* How far one client has been told. All zero is at the start. */
typedef struct hw_bookmark {
    uint64_t version;
    uint32_t handle;
} hw_bookmark;

/* The next thing that changed after the bookmark, or 0. */
uint32_t hw_roster_after(const hw_roster *roster, hw_bookmark bookmark);

/* Fills in a zeroed listing. False if the view has just lost the thing. */
bool hw_roster_show(const hw_roster *roster, const hw_view *view, uint32_t handle,
                    hawser_Listing *listing);

void hw_roster_free(hw_roster *roster);

#endif
