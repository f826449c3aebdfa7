/* The bounds that keep a rope's numbers within the range and resolution of both number types.
 * docs/limits.md lists them for users. */
#ifndef HAWSER_WORLD_BOUNDS_H
#define HAWSER_WORLD_BOUNDS_H

#define HW_MIN_LINK_LENGTH 1e-4 /* m */
#define HW_MAX_LINK_LENGTH 1e3  /* m */
#define HW_MAX_ROPE_LENGTH 1e5  /* m */
#define HW_MAX_LOAD 1e9         /* kg */

#define HW_MIN_SHAPE_SIZE 1e-4     /* m */
#define HW_MAX_SHAPE_SIZE 1e6      /* m */
#define HW_MAX_BODY_SIZE 1e3       /* m: of a part, and its place in its body */
#define HW_MIN_BODY_MASS 1e-6      /* kg; a knot with none counts as this */
#define HW_MAX_PUSH 1e15           /* of a force, a torque or an impulse, in SI units */
#define HW_MAX_TURN 1e7            /* degrees about each axis, in one command */
#define HW_MAX_TURN_PER_TICK 181.0 /* degrees: any rotation can be reached in a tick */

/* A rope that falls this many metres from zero is reported there from then on. */
#define HW_WORLD_EDGE 1e9

/* m/s. What motion is left when something falls asleep is then under a tenth of a millimetre. */
#define HW_STILL_SPEED 5e-4

/* These are in a rope's own units. */
#define HW_MAX_MASS_RATIO 2e7 /* its inverse must be many units in fixed point's last place */
#define HW_MAX_TENSION 1e7    /* at rest; the solver gives a substep up at ten times this */
#define HW_MAX_COMPLIANCE 1e4 /* beyond it float's cofactors lose their digits */
#define HW_MAX_DRIVEN_STEP 1024.0
#define HW_MAX_REACH 1e6 /* between two points of one rope */
#define HW_MIN_REST_LENGTH 0.05
#define HW_MIN_FIXED_GRAVITY 2.5e-8 /* rounds by under half a per cent */

#endif
