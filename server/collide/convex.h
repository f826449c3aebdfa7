/* The convex parts of bodies, in doubles: their mass, and where they touch other shapes. */
#ifndef HAWSER_COLLIDE_CONVEX_H
#define HAWSER_COLLIDE_CONVEX_H

#include "collide/places.h"
#include "num/mat3.h"

/* A box, a sphere (no half sizes, and a radius) or a capsule (a half size along y, and a radius).
 */
typedef struct hw_convex {
    hw_vec3 centre;
    hw_mat3 axes; /* its x, y and z, as rows */
    hw_vec3 half_sizes;
    double radius;
} hw_convex;

/* A part that is given along a body's axes, as it lies in the world. */
static inline hw_convex hw_convex_placed(const hw_convex *part, hw_vec3 centre,
                                         const hw_mat3 *axes) {
    return (hw_convex){vec3_add(centre, mat3_apply_transposed(axes, part->centre)),
                       mat3_multiply(part->axes, *axes), part->half_sizes, part->radius};
}

/* How far it reaches from its centre along each of the world's axes. */
hw_vec3 hw_convex_extent(const hw_convex *shape);

/* From a point to its surface; negative inside. */
double hw_convex_distance(const hw_convex *shape, hw_vec3 point);

typedef struct hw_mass_shares {
    hw_vec3 centre;
    hw_mat3 inertia; /* of one kilogram, about that centre */
    double reach;    /* from that centre to the furthest point */
} hw_mass_shares;

/* Of parts of one density. Where they overlap, both count. */
hw_mass_shares hw_convex_mass(const hw_convex *parts, uint32_t count);

enum { HW_MAX_MANIFOLD = 8 };

typedef struct hw_meeting {
    hw_vec3 point;  /* on the first shape's surface */
    hw_vec3 normal; /* the way to push the first shape */
    double gap;     /* along the normal; negative where they overlap */
} hw_meeting;

/* Each finds the points, with gaps below `margin`, that keep two shapes apart: enough of them for
 * a face or a capsule to lie flat and still. It returns how many. A margin may be as large as the
 * shapes, since it covers a whole substep's approach. */
uint32_t hw_meet_convex(const hw_convex *first, const hw_convex *second, double margin,
                        hw_meeting found[HW_MAX_MANIFOLD]);

/* The plane is solid below. */
uint32_t hw_meet_plane(const hw_convex *first, hw_vec3 on_plane, hw_vec3 normal, double margin,
                       hw_meeting found[HW_MAX_MANIFOLD]);

/* A shape that slides over many triangles of one flat surface does not catch on their edges. */
uint32_t hw_meet_triangle(const hw_convex *first, const hw_triangle *triangle, bool solid_below,
                          double margin, hw_meeting found[HW_MAX_MANIFOLD]);

#endif
