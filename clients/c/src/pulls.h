/* The forces on one of a game's bodies, played out in step with the game's engine.
 *
 * The server counts on each tick's force being applied once. Forces that jitter made come twice or
 * not at all would shake the body, so they wait here just long enough to come evenly. */
#ifndef HAWSER_CLIENT_PULLS_H
#define HAWSER_CLIENT_PULLS_H

#include <hawser/client.h>

#define HWC_KEPT_PULLS 32

/* All zero is empty. Times are in ticks. */
typedef struct hwc_pulls {
    hwc_pull newest;
    struct {
        uint64_t tick;
        hwc_vec3 force, torque;
    } kept[HWC_KEPT_PULLS]; /* by tick, modulo their number */
    double played;          /* 0 until a step has followed the first */

    double stepped_at, pace; /* of the engine: its last step, and the time between two */
    uint32_t steps;
    double least_depth;
} hwc_pulls;

void hwc_pulls_add(hwc_pulls *pulls, const hwc_pull *pull);

/* Moves on by one of the engine's steps. */
void hwc_pulls_step(hwc_pulls *pulls, double now);

/* The force that is due, with the newest leashes. A lost one is taken from its neighbours. */
hwc_pull hwc_pulls_due(const hwc_pulls *pulls);

#endif
