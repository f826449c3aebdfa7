#include "tests/support/shapes.h"

#include "collide/convex_parts.h"
#include "tests/support/rig.h"

#include <math.h>

hw_convex shape_lying(shape_kind kind, hw_vec3 centre, double yaw) {
    hw_vec3 x = {cos(yaw), 0, -sin(yaw)}, z = {sin(yaw), 0, cos(yaw)};
    if (kind == SHAPE_BOX) return (hw_convex){centre, {x, {0, 1, 0}, z}, {0.5, 0.5, 0.5}, 0};
    return (hw_convex){centre, {{0, -1, 0}, x, z}, {0, kind == SHAPE_CAPSULE, 0}, 0.5};
}

hw_convex shape_random(shape_kind kind, hw_vec3 centre, double spread, uint64_t *seed) {
    double draws[7];
    for (int i = 0; i < 7; i++)
        draws[i] = i < 4 ? rig_random_between(seed, 0.1, 1) : spread * rig_random(seed);
    hw_vec3 x = rig_random_direction(seed);
    hw_vec3 y = vec3_unit(vec3_cross(x, rig_random_direction(seed)), x);
    hw_convex shape = {vec3_add(centre, (hw_vec3){draws[4], draws[5], draws[6]}),
                       {x, y, vec3_cross(x, y)},
                       {draws[0], draws[1], draws[2]},
                       0};
    if (kind == SHAPE_BOX) return shape;
    shape.half_sizes = (hw_vec3){0, kind == SHAPE_CAPSULE ? draws[1] : 0, 0};
    shape.radius = draws[3] / 2;
    return shape;
}

/* The distance to a convex shape is convex, so golden sections find its least. With an apex, each
 * point of the segment stands for the whole line from it to there. */
static double least_along(const hw_convex *shape, hw_segment segment, const hw_vec3 *apex) {
    double near = 0, far = 1, best_share = 0, best = 1e300;
    for (int i = 0; i < 36; i++) {
        double share = i == 0 ? 0.381966 : best_share + 0.381966 * (far - best_share);
        hw_vec3 point = segment_at(segment, share);
        double value = apex != NULL ? least_along(shape, (hw_segment){point, *apex}, NULL)
                                    : hw_convex_distance(shape, point);
        if (value < best) {
            near = best_share;
            best_share = share;
            best = value;
        } else {
            far = near;
            near = share;
        }
    }
    return best;
}

double shape_distance_to_triangle(const hw_convex *shape, hw_vec3 a, hw_vec3 b, hw_vec3 c) {
    return least_along(shape, (hw_segment){a, b}, &c);
}

static double distance_from_edges(const hw_convex *edged, const hw_convex *other) {
    double distance = 1e300;
    for (int corner = 0; corner < 8; corner++) {
        for (int step = 1; step < 8; step *= 2) {
            hw_segment edge = {hw_box_corner(edged, corner), hw_box_corner(edged, corner | step)};
            if (!(corner & step)) distance = fmin(distance, least_along(other, edge, NULL));
        }
    }
    return distance - edged->radius;
}

double shape_distance_between(const hw_convex *first, const hw_convex *second) {
    return fmin(distance_from_edges(first, second), distance_from_edges(second, first));
}

double shape_least_gap(const hw_meeting *found, uint32_t count) {
    double gap = 1e300;
    for (uint32_t i = 0; i < count; i++) gap = -rig_worse(-gap, -found[i].gap);
    return gap;
}
