/* The world at a snapshot's tick, looked at once for all clients: what rests, and what moves, in
 * groups that are tied together. A group is encoded once for each precision that is asked for. */
#ifndef HAWSER_SESSION_SURVEY_H
#define HAWSER_SESSION_SURVEY_H

#include "proto/channel/queue.h"
#include "replay/shown.h"
#include "session/roster.h"
#include "session/stream.h"

/* What a client gets only if it asks. */
enum { HW_CHANNEL_TENSION = 1, HW_CHANNEL_GRABS = 2, HW_CHANNEL_CONTACTS = 4 };

#define HW_FINEST_GRID 13 /* that a client can ask for */

/* Records are kept end to end, each after one of these. */
typedef struct hw_record_head {
    uint16_t size;
    uint8_t kind; /* HW_SPANS and so on */
    uint8_t channel;
} hw_record_head;

typedef struct hw_record {
    hw_record_head head;
    const uint8_t *bytes;
} hw_record;

/* Takes off the next record that a client with these channels gets. */
bool hw_record_take(hw_bytes *records, unsigned channels, hw_record *record);

typedef struct hw_mover {
    uint32_t handle;
    uint32_t leader, next; /* in its group; the first of a group leads it */
    hw_bounds bounds;      /* of its group, if it leads one */
    hw_layout layout;
    uint32_t first_point;
    hw_coded_pose pose;
    hw_ref bonds[2];
    struct {
        uint32_t offset, size;
    } codes[2][HW_FINEST_GRID + 1]; /* of the group that it leads: homed or not, and by grid */
} hw_mover;

/* Set the first three before each survey. All zero is empty. */
typedef struct hw_survey {
    unsigned channels;  /* that any client wants */
    uint32_t rest_grid; /* the finest that any does */
    bool keeps_trails;

    uint64_t tick, count;
    hw_mover *movers;
    uint32_t *leaders;
    double *tensions;
    uint32_t mover_count, mover_capacity, group_count, group_capacity, tension_capacity;
    hw_cord_buffer cords;
    hw_queue codes;
} hw_survey;

/* The roster must be fresh. False when memory runs out. */
bool hw_survey_take(hw_survey *survey, hw_roster *roster, const hw_view *view);

/* A group's records, which last until the next call. Empty when memory runs out. */
hw_bytes hw_survey_records(hw_survey *survey, const hw_roster *roster, const hw_view *view,
                           uint32_t leader, uint32_t grid_bits, bool is_homed);

/* Adds one thing's records to `codes`. False when memory runs out. */
bool hw_survey_encode(hw_survey *survey, const hw_roster *roster, const hw_view *view,
                      const hw_mover *mover, uint32_t grid_bits, bool is_homed, unsigned channels);

void hw_survey_free(hw_survey *survey);

#endif
