/* A rope, a body or a sensor as a row of convex parts, and where it comes nearest to another thing.
 */
#ifndef HAWSER_WORLD_FIGURE_H
#define HAWSER_WORLD_FIGURE_H

#include "world/world.h"

typedef struct hw_figure {
    hw_object object;
    const hw_rope *rope; /* with its trace */
    const hw_trace *trace;
    const hw_body *body;
    const hw_follower *follower;
    uint32_t part_count;
    bool is_beaded; /* a rope whose parts are its particles, and not its links */
} hw_figure;

typedef struct hw_approach {
    hw_meeting meeting; /* its gap is the margin if there is none nearer */
    uint32_t part;      /* of the first figure */
} hw_approach;

/* A rope is read into the trace. False if memory runs out. */
bool hw_figure_of(hw_figure *figure, const hw_world *world, hw_object_kind kind, uint32_t index,
                  hw_trace *trace);

hw_bounds hw_figure_bounds(const hw_figure *figure, double margin);

hw_approach hw_figure_approach(const hw_figure *first, const hw_figure *second, double margin);
hw_approach hw_figure_approach_collider(const hw_figure *first, const hw_collider *collider,
                                        double margin);

/* For a rope: m from its start to the point of that part which is nearest to a place. */
double hw_figure_distance(const hw_figure *figure, uint32_t part, hw_vec3 place);

#endif
