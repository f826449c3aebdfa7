#include "world/followers/trace.h"

#include "base/memory.h"
#include "num/vec3.h"
#include "world/world.h"

static const hw_vec3 zero = {0, 0, 0};

static bool reserve(hw_trace *trace, uint32_t points, const hw_allocator *allocator) {
    if (!hw_reserve(allocator, &trace->points, &trace->capacity, points,
                    2 * sizeof(hw_vec3) + sizeof(double)))
        return false;
    trace->velocities = trace->points + points;
    trace->distances = (double *)(trace->velocities + points);
    return true;
}

bool hw_trace_read(hw_trace *trace, const hw_world *world, hw_rope_id rope) {
    uint32_t points = hw_rope_points(world, rope, NULL, 0);
    if (!reserve(trace, points, &world->allocator)) return false;
    trace->links = points - 1;
    hw_rope_points(world, rope, trace->points, points);
    hw_rope_velocities(world, rope, trace->velocities, points);
    hw_rope_rest_lengths(world, rope, trace->distances + 1, trace->links);

    /* Rest lengths are rounded, so they only share the rope's length out. */
    double *distances = trace->distances;
    distances[0] = 0;
    for (uint32_t i = 1; i < points; i++) distances[i] += distances[i - 1];
    double scale = world->state.ropes[rope.index].length / distances[trace->links];
    for (uint32_t i = 1; i < points; i++) distances[i] *= scale;
    return true;
}

void hw_trace_release(hw_trace *trace, const hw_allocator *allocator) {
    hw_release(allocator, trace->points);
}

static uint32_t link_at(const hw_trace *trace, double distance) {
    uint32_t link = 0;
    for (uint32_t left = trace->links; left > 1; left -= left / 2) {
        if (trace->distances[link + left / 2] <= distance) link += left / 2;
    }
    return link;
}

static hw_vec3 point_after(const hw_trace *trace, uint32_t particle, double seconds) {
    return vec3_advance(trace->points[particle], trace->velocities[particle], seconds);
}

static hw_vec3 direction_after(const hw_trace *trace, uint32_t link, double seconds) {
    return vec3_unit(
        vec3_sub(point_after(trace, link + 1, seconds), point_after(trace, link, seconds)), zero);
}

/* It has a link's direction at that link's middle, and turns smoothly from one to the next. */
static hw_vec3 tangent_at(const hw_trace *trace, uint32_t link, double share, double seconds) {
    uint32_t neighbour = share < 0.5 ? link - (link > 0) : link + (link + 1 < trace->links);
    hw_vec3 blend =
        vec3_between(direction_after(trace, link, seconds),
                     direction_after(trace, neighbour, seconds), __builtin_fabs(share - 0.5));
    return vec3_length(blend) > 1e-6 ? vec3_unit(blend, zero) : zero;
}

hw_rope_spot hw_trace_spot(const hw_trace *trace, double distance, hw_snap snap, double seconds) {
    uint32_t link = link_at(trace, distance);
    const double *ends = &trace->distances[link];
    double share = within((distance - ends[0]) / (ends[1] - ends[0]), 0, 1);
    if (snap == HW_SNAP_PARTICLE) share = share < 0.5 ? 0 : 1;
    if (snap == HW_SNAP_LINK) share = 0.5;
    return (hw_rope_spot){vec3_between(point_after(trace, link, seconds),
                                       point_after(trace, link + 1, seconds), share),
                          vec3_between(trace->velocities[link], trace->velocities[link + 1], share),
                          tangent_at(trace, link, share, seconds)};
}
