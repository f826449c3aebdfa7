/* What the meetings of convex shapes share. They work about the first shape's centre, so that they
 * lose no digits far from the origin. */
#ifndef HAWSER_COLLIDE_CONVEX_PARTS_H
#define HAWSER_COLLIDE_CONVEX_PARTS_H

#include "collide/convex.h"

/* Metres that only rounding can account for, even at the edge of the world. */
#define HW_ROUNDING 1e-9

typedef struct hw_manifold {
    hw_meeting *found;
    uint32_t count;
    double margin;
} hw_manifold;

typedef struct hw_segment {
    hw_vec3 from, to;
} hw_segment;

/* Shares of a segment. It is empty if low is above high. */
typedef struct hw_interval {
    double low, high;
} hw_interval;

/* Flat and convex, with its corners in order either way round. */
typedef struct hw_polygon {
    hw_vec3 corners[HW_MAX_MANIFOLD], normal;
    uint32_t count;
} hw_polygon;

/* A direction in which to push the first shape, and how far apart the two lie along it. */
typedef struct hw_separation {
    hw_vec3 normal;
    double gap;
} hw_separation;

static inline double vec3_part(hw_vec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline hw_vec3 convex_axis(const hw_convex *shape, int axis) {
    return axis == 0 ? shape->axes.x : axis == 1 ? shape->axes.y : shape->axes.z;
}

static inline bool convex_is_box(const hw_convex *shape) {
    return shape->half_sizes.x > 0;
}

static inline hw_convex convex_about(const hw_convex *shape, hw_vec3 origin) {
    hw_convex moved = *shape;
    moved.centre = vec3_sub(shape->centre, origin);
    return moved;
}

static inline hw_vec3 convex_local(const hw_convex *shape, hw_vec3 point) {
    return mat3_apply(&shape->axes, vec3_sub(point, shape->centre));
}

/* The segment inside a capsule, or the point inside a sphere. */
static inline hw_segment convex_core(const hw_convex *shape) {
    return (hw_segment){vec3_advance(shape->centre, shape->axes.y, -shape->half_sizes.y),
                        vec3_advance(shape->centre, shape->axes.y, shape->half_sizes.y)};
}

/* From the centre along a unit vector, without the radius. */
static inline double convex_reach(const hw_convex *shape, hw_vec3 direction) {
    hw_vec3 along = mat3_apply(&shape->axes, direction), half = shape->half_sizes;
    return __builtin_fabs(along.x) * half.x + __builtin_fabs(along.y) * half.y +
           __builtin_fabs(along.z) * half.z;
}

/* Separations of a box that differ by less than this are as good as each other. */
static inline double box_slop(const hw_convex *box) {
    return 0.002 * least(box->half_sizes.x, least(box->half_sizes.y, box->half_sizes.z));
}

static inline hw_vec3 segment_at(hw_segment segment, double share) {
    return vec3_between(segment.from, segment.to, share);
}

/* Without their radii. */
static inline hw_separation separation_along(const hw_convex *first, const hw_convex *second,
                                             hw_vec3 direction) {
    double apart = vec3_dot(vec3_sub(first->centre, second->centre), direction);
    return (hw_separation){vec3_scale(direction, apart < 0 ? -1 : 1),
                           __builtin_fabs(apart) - convex_reach(first, direction) -
                               convex_reach(second, direction)};
}

static inline void keep_wider(hw_separation *best, hw_separation other) {
    if (other.gap > best->gap) *best = other;
}

/* Leaves out a point that is beyond the margin or is there already. */
void hw_manifold_add(hw_manifold *manifold, hw_vec3 point, hw_vec3 normal, double gap);

/* For a ball of the first shape whose centre is `distance` from the other. */
static inline void manifold_add_ball(hw_manifold *manifold, hw_vec3 centre, double radius,
                                     hw_vec3 normal, double distance) {
    hw_manifold_add(manifold, vec3_advance(centre, normal, -radius), normal, distance - radius);
}

/* The least gap, or the margin if there is none. */
double hw_manifold_deepest(const hw_manifold *manifold);

/* Moves the points back into the world, and gives their number. */
uint32_t hw_manifold_finish(hw_manifold *manifold, hw_vec3 origin);

/* Keeps the shares at which a value, linear from `at_start` to `at_end`, is not above zero. */
void hw_interval_clip(hw_interval *interval, double at_start, double at_end);

/* Each gives the share of the segment at which it comes nearest. */
double hw_segment_nearest_point(hw_segment segment, hw_vec3 point);
double hw_segment_nearest_segment(hw_segment segment, hw_segment other);
double hw_segment_nearest_box(hw_segment segment, const hw_convex *box);

/* The shares of the segment that lie beside the other, if the two are roughly parallel. */
hw_interval hw_segment_beside(hw_segment segment, hw_segment other);

/* The point itself, if it is inside. */
hw_vec3 hw_box_nearest(const hw_convex *box, hw_vec3 point);
hw_vec3 hw_box_corner(const hw_convex *box, int corner);

/* The axis that lies most nearly along a direction, and the face that looks most nearly that way.
 */
int hw_box_axis_along(const hw_convex *box, hw_vec3 direction);
hw_polygon hw_box_face(const hw_convex *box, hw_vec3 direction);

/* Out of the side of the prism that edge k sweeps along a direction. It is a unit vector. */
hw_vec3 hw_polygon_side(const hw_polygon *polygon, uint32_t k, hw_vec3 direction);

/* Keeps what lies in the prism that `outline` sweeps along a direction. */
void hw_polygon_clip(hw_polygon *polygon, const hw_polygon *outline, hw_vec3 direction);

/* Adds the corners of the overlap of two faces, as seen along the normal. */
void hw_meet_faces(const hw_polygon *first, const hw_polygon *second, hw_vec3 normal,
                   hw_manifold *manifold);

void hw_meet_boxes(const hw_convex *first, const hw_convex *second, hw_manifold *manifold);

#endif
