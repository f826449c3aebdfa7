#include "pulls.h"

#include "support.h"
#include "vector.h"

#define DEEPEST 16
#define WATCH 120     /* steps over which the pace and the least depth are found */
#define SAME_PACE 0.1 /* an engine this near to the tick rate takes a tick's force at each step */

void hwc_pulls_add(hwc_pulls *pulls, const hwc_pull *pull) {
    size_t place = pull->tick % HWC_KEPT_PULLS;
    if (pull->tick > pulls->newest.tick) pulls->newest = *pull;
    if (pull->tick <= pulls->kept[place].tick) return;
    pulls->kept[place].tick = pull->tick;
    pulls->kept[place].force = pull->force;
    pulls->kept[place].torque = pull->torque;
}

/* Play waits when it runs dry, which deepens the buffer. Depth that goes unused is given up. */
void hwc_pulls_step(hwc_pulls *pulls, double now) {
    double elapsed = fmin(now - pulls->stepped_at, DEEPEST), newest = (double)pulls->newest.tick;
    if (pulls->steps > 0) pulls->pace += (elapsed - pulls->pace) / fmin(pulls->steps, WATCH);
    pulls->stepped_at = now;
    pulls->played += fabs(pulls->pace - 1) < SAME_PACE ? 1 : pulls->pace;
    if (pulls->played > newest || pulls->played < newest - DEEPEST) pulls->played = newest;
    pulls->least_depth = fmin(pulls->least_depth, newest - pulls->played);
    if (++pulls->steps % WATCH != 0) return;
    if (pulls->least_depth >= 2) pulls->played++;
    pulls->least_depth = DEEPEST;
}

hwc_pull hwc_pulls_due(const hwc_pulls *pulls) {
    hwc_pull due = pulls->newest;
    size_t after = due.tick % HWC_KEPT_PULLS, before = HWC_KEPT_PULLS;
    for (size_t place = 0; place < HWC_KEPT_PULLS; place++) {
        uint64_t tick = pulls->kept[place].tick;
        if ((double)tick > pulls->played)
            after = tick < pulls->kept[after].tick ? place : after;
        else if (tick != 0 && (before == HWC_KEPT_PULLS || tick > pulls->kept[before].tick))
            before = place;
    }
    if (before == HWC_KEPT_PULLS || before == after) return due;
    uint64_t first = pulls->kept[before].tick;
    double share = (pulls->played - (double)first) / (double)(pulls->kept[after].tick - first);
    due.tick = hwc_whole(pulls->played);
    due.force = hwc_mix(pulls->kept[before].force, pulls->kept[after].force, share);
    due.torque = hwc_mix(pulls->kept[before].torque, pulls->kept[after].torque, share);
    return due;
}
