/* What `watch` shows people: a table redrawn in place on a terminal, or plain lines in a pipe. */
#ifndef HAWSER_CMD_LIVE_SUMMARY_H
#define HAWSER_CMD_LIVE_SUMMARY_H

#include "cmd/follower.h"

/* All zero is new. */
typedef struct cmd_live_summary {
    bool started, terminal;
    int drawn_lines;
    double drawn_at;
    double measured_at, kilobits; /* a second, over the last second or so */
    uint64_t measured_bytes;
    hwc_vec3 *points;
    uint32_t point_capacity;
} cmd_live_summary;

/* Prints the client's events, and the summary if it is due. `follower` may be NULL. */
void cmd_live_summary_update(cmd_live_summary *summary, hwc_client *client,
                             const cmd_follower *follower, double now);

/* Leaves what it has drawn on the screen, because something else was printed below it. */
void cmd_live_summary_keep(cmd_live_summary *summary);

void cmd_live_summary_free(cmd_live_summary *summary);

#endif
