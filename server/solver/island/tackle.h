/* What a hold can do to its rope beyond keeping one point of it in place. SI units and radians. */
#ifndef HAWSER_SOLVER_ISLAND_TACKLE_H
#define HAWSER_SOLVER_ISLAND_TACKLE_H

#include <hawser/types.h>

#define HW_UNLIMITED 1e30

/* Rope that runs through a hold: a winch at an end, and elsewhere a pulley or a sliding grip.
 *
 * It tries to run at `speed` with no more than its limit of force. So a brake has no speed, and a
 * free pulley no force either. Positive is towards the rope's end, which pays out at its start. */
typedef struct hw_flow {
    bool runs;
    double speed;
    double acceleration; /* the most by which `driven_rate` nears `speed` in a second */
    double max_force;
    double friction; /* adds this share of the force on the hold to `max_force` */
    double drum;     /* m of rope that is left on a winch; a hair below 0 under load */

    /* The step changes `drum` and these. */
    double driven_rate, rate;
    bool is_blocked; /* in the last tick: by an empty drum, another hold, or the rope's end */
} hw_flow;

/* With no stiffness a hold on a body is rigid. */
typedef struct hw_spring {
    double stiffness, damping, max_force;
} hw_spring;

typedef struct hw_angle_range {
    bool on;
    double low, high;
} hw_angle_range;

/* How the link at a rope's end may turn against what holds it. The frame is given along the axes of
 * the body or the collider, or the world's for a plain pin, and its y axis points into the rope. */
typedef struct hw_swivel {
    bool clamped; /* the rope bends from the frame's y axis, as if it went on behind the hold */
    hw_quat frame;
    hw_angle_range swing_x, swing_z; /* about those axes of the frame, within a quarter turn */
    hw_angle_range twist;

    double twisted; /* so far, about the rope and against its other end; the step changes it */
} hw_swivel;

typedef struct hw_tackle {
    hw_flow flow;
    hw_spring spring;
    hw_swivel swivel;
    hw_vec3 force; /* of the rope on the hold, averaged over the last tick */
} hw_tackle;

#endif
