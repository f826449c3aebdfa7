#include "timeline.h"

#include <math.h>

#define SMOOTHING 0.1   /* the weight of each new measurement */
#define MAX_SLEW 0.05   /* the share by which the world's time may run fast or slow */
#define SMALL_ERROR 0.1 /* s: slewed away even after a break */
#define HUGE_ERROR 1.0  /* s: jumped over even without one */

void hwc_timeline_observe(hwc_timeline *timeline, double now, double world_time, bool broken) {
    double offset = world_time - now, error = fabs(offset - timeline->offset);
    if (!timeline->started || error > (broken ? SMALL_ERROR : HUGE_ERROR))
        *timeline = (hwc_timeline){true, now, offset, offset};
    else
        timeline->measured += (offset - timeline->measured) * (broken ? 1 : SMOOTHING);
}

double hwc_timeline_advance(hwc_timeline *timeline, double now) {
    double most = MAX_SLEW * (now - timeline->updated);
    timeline->offset += fmax(-most, fmin(most, timeline->measured - timeline->offset));
    timeline->updated = now;
    return now + timeline->offset;
}
