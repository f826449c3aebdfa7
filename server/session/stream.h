/* A client's stream of targets for one pin, boiled down to the newest and a speed. */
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
    uint64_t started, stamp;
    hw_vec3 from;     /* where the samples that have not yet applied begin */
    double lead_in;   /* ticks in which the pin may cover its distance from there */
    double top_speed; /* among those samples, in metres a tick */
    double heap;      /* ticks of the client's clock that have arrived since the last tick */
    hw_bounds bounds; /* of the samples that have not yet applied */
    bool open, pending, refused, owes_ack;
} hw_stream;

bool hw_target_is_sound(const hawser_Target *target);

/* Takes a sound target's samples that are new. A later stream replaces the one that is there. */
void hw_stream_accept(hw_stream *stream, const hawser_Target *target);

double hw_distance(hw_vec3 first, hw_vec3 second);
void hw_bounds_include(hw_bounds *bounds, hw_vec3 point);

#endif
