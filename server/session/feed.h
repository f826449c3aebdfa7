/* A client's samples for one moving thing, held back just long enough to play out evenly.
 *
 * Play goes on at a tick a tick, and waits when it runs dry, which deepens the buffer. Depth that
 * goes unused for a while is given up again. What arrives in a heap is passed on at once. */
#ifndef HAWSER_SESSION_FEED_H
#define HAWSER_SESSION_FEED_H

#include "session/stream.h"

#define HW_FEED_SAMPLES 32
#define HW_EARLIER_PULLS pb_arraysize(hawser_Pull, earlier_forces)

/* All zero is unused. Times are in stamps. */
typedef struct hw_feed {
    hawser_Target target; /* what it moves; its samples are unused */
    hawser_Sample waiting[HW_FEED_SAMPLES];
    uint32_t first, count;
    uint64_t newest;
    hawser_Sample played; /* the last; its stamp is 0 before the first */
    hw_stream stream;     /* what has been played */

    uint64_t least_depth, excess; /* in the present watch, and left over from the last */
    uint32_t watched;             /* ticks */

    /* Of a body. */
    uint64_t lateness; /* ticks from a sample's `felt` to its play */
    uint64_t pulled_at;
    uint32_t pull_count;
    hawser_Vec3 forces[HW_EARLIER_PULLS], torques[HW_EARLIER_PULLS]; /* newest first */

    bool is_open, is_refused, owes_ack, has_moved;
    uint32_t idle; /* ticks since anything was played */
    double speed;  /* m a tick at which a hand or a collider may go after its goal */
} hw_feed;

/* Takes a sound target's samples that are new. A later stream replaces the one that is there. */
void hw_feed_accept(hw_feed *feed, const hawser_Target *target);

/* Plays a tick's worth. */
void hw_feed_play(hw_feed *feed, uint64_t tick, double tick_rate);

/* Adds the forces of the ticks before to a pull, and keeps its own for the next. */
void hw_feed_repeat_pulls(hw_feed *feed, hawser_Pull *pull);

#endif
