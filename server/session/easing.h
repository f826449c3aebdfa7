/* Brings a pin back to a hand that it has lost, without a jerk.
 *
 * After a stall the hand may be anywhere, and going the other way. A pin that turned on the spot
 * would whip its rope, even at the hand's own speed. Times are in ticks. */
#ifndef HAWSER_SESSION_EASING_H
#define HAWSER_SESSION_EASING_H

#include "session/stream.h"

typedef struct hw_easing {
    double ramp; /* the time from rest to top speed; 0 when the pin is not being eased */
    hw_vec3 pin, velocity;
} hw_easing;

/* Moves `pin` on by a tick, and never out of `room`. Near the goal the ramp shortens, until it is
 * 0. */
void hw_easing_step(hw_easing *easing, hw_vec3 goal, double top_speed, const hw_bounds *room);

#endif
