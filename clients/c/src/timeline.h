/* The time at which a client draws: the world's time, as snapshots' arrivals tell it, less a delay
 * that covers their jitter and loss. */
#ifndef HAWSER_CLIENT_TIMELINE_H
#define HAWSER_CLIENT_TIMELINE_H

#include <stdbool.h>

#define HWC_MAX_EXTRAPOLATION 0.25 /* s */

/* Set the delays, and zero the rest. Times are in seconds, and an offset is the world's time less
 * the client's. */
typedef struct hwc_timeline {
    double least_delay, most_delay;
    bool started;
    double updated;  /* the client's time at the last update */
    double newest;   /* the world's time of the newest snapshot */
    double measured; /* the offset, with jitter averaged out */
    double need;     /* the delay that would seldom have run past the newest snapshot */
    double offset;   /* of the drawn time, which slews towards where those two put it */
} hwc_timeline;

/* `broken` says that the server dropped ticks or went back, after which the clock may jump. */
void hwc_timeline_observe(hwc_timeline *timeline, double now, double world_time, bool broken);

/* Returns the world's time to draw at `now`. */
double hwc_timeline_advance(hwc_timeline *timeline, double now);

double hwc_timeline_delay(const hwc_timeline *timeline);

#endif
