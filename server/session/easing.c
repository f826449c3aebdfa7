#include "session/easing.h"

#include <math.h>

#define DAMPING 3.0 /* nearly critical: the pin neither overshoots nor creeps */

/* Ticks that the ramp loses in a tick; the pin outpaces its hand by that. */
#define TIGHTENING 0.25

static hw_vec3 add_scaled(hw_vec3 base, double scale, hw_vec3 vector) {
    return (hw_vec3){base.x + scale * vector.x, base.y + scale * vector.y,
                     base.z + scale * vector.z};
}

/* One axis of the next velocity. Where `braking` would not stop the pin before a side of the room,
 * it brakes evenly, just hard enough. */
static double keep_inside(double next, double last, double below, double above, double braking) {
    double left = last > 0 ? above : below, speed = fabs(last);
    if (left > 0 && speed * speed > 2 * left * braking) {
        double most = fmax(speed - speed * speed / (2 * left), 0);
        next = last > 0 ? fmin(next, most) : fmax(next, -most);
    }
    return fmin(fmax(next, -below), above);
}

void hw_easing_step(hw_easing *easing, hw_vec3 goal, double top_speed, const hw_bounds *room) {
    hw_vec3 pin = easing->pin;
    double reach = top_speed * easing->ramp;
    hw_vec3 ahead = add_scaled(hw_toward(pin, goal, reach), -1, pin);
    hw_vec3 wanted = add_scaled((hw_vec3){0, 0, 0}, 1 / easing->ramp, ahead);
    double change = fmin(top_speed, DAMPING * hw_distance(easing->velocity, wanted)) / easing->ramp;
    hw_vec3 last = easing->velocity, next = hw_toward(last, wanted, change);
    hw_vec3 below = add_scaled(pin, -1, room->low), above = add_scaled(room->high, -1, pin);
    double braking = top_speed / easing->ramp;
    easing->velocity = (hw_vec3){keep_inside(next.x, last.x, below.x, above.x, braking),
                                 keep_inside(next.y, last.y, below.y, above.y, braking),
                                 keep_inside(next.z, last.z, below.z, above.z, braking)};
    easing->pin = add_scaled(pin, 1, easing->velocity);
    if (hw_distance(pin, goal) <= reach) easing->ramp -= TIGHTENING;
    if (easing->ramp <= 1) easing->ramp = 0;
}
