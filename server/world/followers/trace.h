/* One rope at a time, read into doubles so that any bit of it can be found quickly. */
#ifndef HAWSER_WORLD_TRACE_H
#define HAWSER_WORLD_TRACE_H

#include <hawser/follower.h>

typedef struct hw_trace {
    uint32_t links, capacity;
    hw_vec3 *points, *velocities;
    double *distances; /* m from the start */
} hw_trace;

typedef struct hw_rope_spot {
    hw_vec3 position, velocity;
    hw_vec3 tangent; /* towards the end; zero where the rope has no direction */
} hw_rope_spot;

/* False if memory runs out. Once it has had room for a rope, it keeps it. */
bool hw_trace_read(hw_trace *trace, const hw_world *world, hw_rope_id rope);
void hw_trace_release(hw_trace *trace, const hw_allocator *allocator);

/* Where that bit will be in so many seconds, if it keeps its velocity. A distance beyond the rope
 * gives its end. */
hw_rope_spot hw_trace_spot(const hw_trace *trace, double distance, hw_snap snap, double seconds);

#endif
