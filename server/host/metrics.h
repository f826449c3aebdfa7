/* What a server says of itself: whether it is well, and its numbers in Prometheus's text format. */
#ifndef HAWSER_HOST_METRICS_H
#define HAWSER_HOST_METRICS_H

#include "host/server.h"

#include <stdio.h>

typedef struct hw_census {
    uint32_t running, paused;
    uint32_t stalled; /* of those that run: their next tick is long overdue */
    uint32_t overloaded, clients;
    double worst_stretch;
} hw_census;

hw_census hw_take_census(const hw_server *server, hw_time stall);

/* One stalled world is no reason to end the others with it. */
static inline bool hw_census_is_healthy(const hw_census *census) {
    return census->stalled == 0 || census->stalled < census->running;
}

typedef struct hw_metrics {
    const hw_server *server;
    hw_census census;
    double started; /* Unix time */
    uint64_t api_refusals, recording_errors;
    bool names_worlds;
} hw_metrics;

void hw_metrics_print(FILE *out, const hw_metrics *metrics);

#endif
