/* Measures one shape along a ray or from a point, in doubles. */
#ifndef HAWSER_COLLIDE_PROBE_H
#define HAWSER_COLLIDE_PROBE_H

#include "collide/extents.h"
#include "collide/mesh.h"

#define HW_MISS __builtin_inf()

typedef struct hw_probe {
    hw_vec3 origin;
    hw_vec3 direction; /* a unit vector, for a ray */
    bool is_ray;
} hw_probe;

/* Where a ray first is inside a shape, or how far a point is outside it. */
typedef struct hw_touch {
    double distance; /* HW_MISS if there is none */
    hw_vec3 normal;
    double share;      /* of the way along a capsule */
    uint32_t triangle; /* of a mesh */
} hw_touch;

/* Less than the distance of anything within the box, even after rounding. */
double hw_probe_extents(const hw_probe *probe, const hw_extents *box);
double hw_probe_bounds(const hw_probe *probe, const hw_bounds *bounds);

/* What a ray finds when it starts inside something. */
hw_touch hw_touch_inside(const hw_probe *probe);

hw_touch hw_probe_plane(const hw_probe *probe, const hw_frame *frame);
hw_touch hw_probe_box(const hw_probe *probe, const hw_frame *frame, q32_vec3 half_sizes);

/* A sphere is a capsule whose ends are equal. */
hw_touch hw_probe_capsule(const hw_probe *probe, hw_vec3 start, hw_vec3 end, double radius);

/* It may miss what is beyond `limit`, which is finite. */
hw_touch hw_probe_mesh(const hw_probe *probe, const hw_mesh *mesh, double limit);

#endif
