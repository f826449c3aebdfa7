/* The client's estimate of the world's time, from when snapshots arrive. */
#ifndef HAWSER_CLIENT_TIMELINE_H
#define HAWSER_CLIENT_TIMELINE_H

#include <stdbool.h>

#define HWC_MAX_EXTRAPOLATION 0.25 /* s */

/* All zero is new. Times are in seconds, and an offset is the world's time less the client's. */
typedef struct hwc_timeline {
    bool started;
    double updated;  /* the client's time at the last update */
    double measured; /* the offset, with jitter averaged out */
    double offset;   /* the one in use, which slews towards that */
} hwc_timeline;

/* `broken` says that the server dropped ticks or went back, after which the clock may jump. */
void hwc_timeline_observe(hwc_timeline *timeline, double now, double world_time, bool broken);

/* Returns the world's time at `now`. */
double hwc_timeline_advance(hwc_timeline *timeline, double now);

#endif
