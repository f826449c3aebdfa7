/* What a catenary rope's shape follows from: the places at which it is held. */
#ifndef HAWSER_WORLD_CURVE_OUTLINE_H
#define HAWSER_WORLD_CURVE_OUTLINE_H

#include "world/state.h"

/* Writes each hold's place and material coordinate, unless `points` is NULL. Returns how many there
 * are: 0 for a rope that is no catenary. */
uint32_t hw_curve_outline(const hw_state *state, hw_rope_id id, hw_vec3 *points, double *materials);

#endif
