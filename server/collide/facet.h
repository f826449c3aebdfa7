/* One triangle of a surface, in doubles. An edge or a corner may push only in directions in which
 * the triangles beside it do not stand further out, so that nothing catches on it in passing. */
#ifndef HAWSER_COLLIDE_FACET_H
#define HAWSER_COLLIDE_FACET_H

#include "collide/convex_parts.h"

/* A slope that counts as none: twice what a mesh takes for flat. */
#define HW_LEVEL 2e-4

typedef struct hw_facet {
    hw_polygon face;
    const hw_triangle *triangle;
    bool solid_below;
} hw_facet;

static inline hw_segment facet_edge(const hw_facet *f, int k) {
    return (hw_segment){f->face.corners[k], f->face.corners[(k + 1) % 3]};
}

static inline double facet_height(const hw_facet *f, hw_vec3 point) {
    return vec3_dot(vec3_sub(point, f->face.corners[0]), f->face.normal);
}

static inline bool facet_owns_edge(const hw_facet *f, int k) {
    return f->triangle->sharp_edges >> k & 1;
}

hw_facet hw_facet_about(const hw_triangle *triangle, bool solid_below, hw_vec3 origin);

/* Whether the point at a share of edge k, which may be an end, is outermost in a direction. */
bool hw_facet_may_push(const hw_facet *f, int k, double share, hw_vec3 direction);

#endif
