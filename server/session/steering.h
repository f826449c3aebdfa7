/* Turns one client's pin moves into commands that are never faster than it asked for.
 *
 * Input that was held up, by the network or by a stall, arrives in a heap. The newest goal wins,
 * and the pin goes there at the highest speed that the same input would have given it on time.
 * After a long hold-up it also turns, starts and stops gently: see easing.h. */
#ifndef HAWSER_SESSION_STEERING_H
#define HAWSER_SESSION_STEERING_H

#include "session/easing.h"

#include <hawser/hawser.h>

#define HW_MAX_MOVING_PINS 256 /* for each client */

/* A pin under way. Speeds are in metres a tick. */
typedef struct hw_course {
    hw_move_pin move; /* the last, as it was asked for */
    uint64_t arrival; /* the world's tick at which that ends */
    double top_speed; /* that the client has asked for since the pin last arrived */
    bool stops_short; /* by less than a tick's travel */

    hw_bounds room; /* where the pin and its goals have been */
    hw_easing easing;
    uint64_t began; /* the world's tick at which the last move came */

    /* The same move on the client's own clock. */
    hw_vec3 from;
    uint64_t stamp;
    double ticks;
} hw_course;

/* All zero is new. */
typedef struct hw_steering {
    hw_course *courses;
    uint32_t course_count, course_capacity;
} hw_steering;

/* A world, and room to read its ropes into. */
typedef struct hw_helm {
    hw_world *world;
    double tick_rate;
    double stall; /* ticks that the server lately lost, and so of requests that piled up */
    hw_vec3 *points;
    double *lengths;
    uint32_t point_capacity, length_capacity;
} hw_helm;

void hw_helm_note_stall(hw_helm *helm, double ticks);

hw_status hw_steer_command(hw_steering *steering, hw_helm *helm, hw_command *command,
                           uint64_t stamp, hw_error *error);

/* Applies a pending stream's newest sample. */
hw_status hw_steer_stream(hw_steering *steering, hw_helm *helm, hw_stream *stream, hw_error *error);

/* Call it after a tick's input, to move eased pins and to end the moves that stopped short. */
void hw_steering_finish(hw_steering *steering, hw_helm *helm);

/* For a client that leaves: its eased pins go straight to their goals. */
void hw_steering_let_go(hw_steering *steering, hw_helm *helm);

void hw_steering_free(hw_steering *steering);
void hw_helm_free(hw_helm *helm);

#endif
