/* A client's stream of targets for one thing, boiled down to the newest and a speed. */
#ifndef HAWSER_SESSION_STREAM_H
#define HAWSER_SESSION_STREAM_H

#include "proto/protocol.h"

#include <hawser/command.h>

typedef struct hw_bounds {
    hw_vec3 low, high;
} hw_bounds;

/* All zero is unused. */
typedef struct hw_stream {
    hw_move_pin move; /* to the newest sample */
    uint64_t stamp;
    hw_vec3 from;     /* where the samples that have not yet applied begin */
    double lead_in;   /* ticks in which the pin may cover its distance from there */
    double top_speed; /* among those samples, in metres a tick */
    double heap;      /* ticks of the client's clock that have arrived since the last tick */
    hw_bounds bounds; /* of the samples that have not yet applied */
    bool pending;
} hw_stream;

hw_stream hw_stream_open(const hawser_Target *target, const hawser_Sample *first);

/* Takes a sample, unless it is no newer than the last. */
void hw_stream_add(hw_stream *stream, const hawser_Sample *sample);

double hw_distance(hw_vec3 first, hw_vec3 second);
hw_vec3 hw_between(hw_vec3 from, hw_vec3 to, double share);

/* The point that is `most` along the way, or else `to`. */
hw_vec3 hw_toward(hw_vec3 from, hw_vec3 to, double most);

void hw_bounds_include(hw_bounds *bounds, hw_vec3 point);

#endif
