/* The exact curve of a hanging rope, and a simulated rope's distance from it. */
#ifndef HAWSER_CATENARY_H
#define HAWSER_CATENARY_H

#include <hawser/types.h>

#ifdef __cplusplus
extern "C" {
#endif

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
