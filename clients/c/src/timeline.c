#include "timeline.h"

#include <math.h>

#define SMOOTHING 0.05  /* the weight of each new measurement */
#define MAX_SLEW 0.05   /* the share by which the world's time may run fast or slow */
#define SMALL_ERROR 0.1 /* s: slewed away even after a break */
#define HUGE_ERROR 1.0  /* s: jumped over even without one */
#define RISE 0.3        /* the share of a shortfall that the delay takes on at once */
#define FALL 0.005      /* s that it gives up in a second */

double hwc_timeline_delay(const hwc_timeline *timeline) {
    return fmax(timeline->least_delay, fmin(timeline->need, timeline->most_delay));
}

/* A gap that no allowed delay would have bridged is an outage, and teaches nothing. */
static void learn_need(hwc_timeline *timeline, double now, double world_time) {
    double need = now + timeline->measured - timeline->newest;
    if (need > timeline->need && need <= 2 * timeline->most_delay)
        timeline->need += RISE * (fmin(need, timeline->most_delay) - timeline->need);
    else
        timeline->need = fmax(timeline->need - FALL * (world_time - timeline->newest), 0);
}

void hwc_timeline_observe(hwc_timeline *timeline, double now, double world_time, bool broken) {
    double offset = world_time - now, delay = hwc_timeline_delay(timeline);
    double error = fabs(offset - delay - timeline->offset);
    if (!timeline->started || error > (broken ? SMALL_ERROR : HUGE_ERROR)) {
        timeline->started = true;
        timeline->updated = now;
        timeline->measured = offset;
        timeline->offset = offset - delay;
    } else {
        if (!broken) learn_need(timeline, now, world_time);
        timeline->measured += (offset - timeline->measured) * (broken ? 1 : SMOOTHING);
    }
    timeline->newest = world_time;
}

double hwc_timeline_advance(hwc_timeline *timeline, double now) {
    double most = MAX_SLEW * (now - timeline->updated);
    double wanted = timeline->measured - hwc_timeline_delay(timeline);
    timeline->offset += fmax(-most, fmin(most, wanted - timeline->offset));
    timeline->updated = now;
    return fmin(now + timeline->offset, timeline->newest + HWC_MAX_EXTRAPOLATION);
}
