/* The exact curve of a hanging rope, ropes that are only that, and a simulated rope's distance from
 * it. docs/catenary.md says what a rope in catenary mode can do. */
#ifndef HAWSER_CATENARY_H
#define HAWSER_CATENARY_H

#include <hawser/types.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HW_MAX_CATENARY_PULLEYS 63 /* in a row, on one rope */

/* A point at which a rope in catenary mode is held. Between two, it is hw_catenary(). */
typedef struct hw_support {
    hw_vec3 position;
    double distance; /* m of rope from the start */
    uint32_t sample; /* its place among hw_rope_points() */
    bool is_pulley;  /* the rope runs through it */
    uint64_t reserved[2];
} hw_support;

/* Writes at most `capacity`, and returns how many the rope has: 0 unless it is a catenary. */
uint32_t hw_rope_supports(const hw_world *world, hw_rope_id id, hw_support *out, uint32_t capacity);

/* Gives a catenary particles where it hangs. It does nothing to a rope that has them. */
typedef struct hw_simulate {
    hw_rope_id rope;
    uint64_t reserved[2];
} hw_simulate;

/* Builds that command and applies it now. */
hw_status hw_rope_simulate(hw_world *world, hw_rope_id rope);

/* Writes `count` points, at least two, evenly spaced by arc length from `start` to `end`. A rope
 * that is no longer than the distance between them is straight. Only gravity's direction counts. */
hw_status hw_catenary(hw_vec3 start, hw_vec3 end, double length, hw_vec3 gravity, hw_vec3 *points,
                      uint32_t count);

/* The largest distance, in metres, of a particle from the catenary through the rope's ends. False
 * unless the rope hangs under gravity, slack, from a pin at each end and with nothing between. */
bool hw_rope_catenary_error(const hw_world *world, hw_rope_id rope, double *distance);

#ifdef __cplusplus
}
#endif
#endif
