/* Finds where a loaded rope must slide round a bar or an edge that is too sharp for its links.
 *
 * A straight link jams there. So for a tick the particles at the bend stay where they are, and rope
 * flows through them as through a pulley. Only the time for which that goes on is state. */
#ifndef HAWSER_WORLD_SLIDES_H
#define HAWSER_WORLD_SLIDES_H

#include "world/world.h"

enum { HW_MAX_SLIDES = 32 };

typedef struct hw_slide {
    uint32_t particle;
    double rate;     /* m/s towards the rope's end */
    double friction; /* as a share of the sum of the tensions on both sides of its wrap */
} hw_slide;

/* Whether it slides in the coming tick, or lately did. */
bool hw_rope_slides(const hw_state *state, const hw_rope *rope);

void hw_slides_begin_tick(const hw_state *state, hw_rope *rope);

/* In order along the rope, once its island has been found. Returns how many. */
uint32_t hw_find_slides(const hw_world *world, const hw_rope *rope, hw_slide slides[HW_MAX_SLIDES]);

#endif
