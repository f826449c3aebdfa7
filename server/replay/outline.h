/* What a timeline shows of a recording, read without simulating it. */
#ifndef HAWSER_REPLAY_OUTLINE_H
#define HAWSER_REPLAY_OUTLINE_H

#include <hawser/types.h>
#include <shown.pb.h>

#define HW_OUTLINE_EVENTS 256

struct hw_replay_def;

typedef struct hw_outline {
    uint64_t first_tick, last_tick;

    /* Where there are too many, the first of each stretch of time. Contacts are left out. */
    hawser_ShownEvent events[HW_OUTLINE_EVENTS];
    uint32_t event_count;
} hw_outline;

/* Of the ticks from `from` to `to`. */
hw_status hw_outline_read(const struct hw_replay_def *def, uint64_t from, uint64_t to,
                          hw_outline *outline, hw_error *error);

#endif
