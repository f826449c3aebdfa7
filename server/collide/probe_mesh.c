/* Measures a mesh or a height field along a ray or from a point. */
#include "collide/probe.h"
#include "num/vec3.h"

#include <float.h>

/* m that a ray may pass outside a triangle, so that none slips between two. */
static const double seam = 1e-9;

typedef struct mesh_search {
    const hw_probe *probe;
    const hw_mesh *mesh;
    hw_touch best;
    double limit;
} mesh_search;

/* Its corners are measured from the probe's origin. */
typedef struct facet {
    hw_vec3 corners[3], normal;
} facet;

static facet facet_of(const mesh_search *search, uint32_t index) {
    hw_triangle triangle = hw_mesh_triangle(search->mesh, index);
    facet face;
    for (int k = 0; k < 3; k++) {
        face.corners[k] = vec3_sub(vec3_from_q32(triangle.corners[k]), search->probe->origin);
    }
    /* The stored normal has too few digits to reach across a large triangle. */
    hw_vec3 across = vec3_cross(vec3_sub(face.corners[1], face.corners[0]),
                                vec3_sub(face.corners[2], face.corners[0]));
    double area = vec3_length(across);
    face.normal = area > 0 ? vec3_scale(across, 1 / area) : vec3_from_q32(triangle.normal);
    return face;
}

/* Whether a point lies over the triangle, seen along its normal. */
static bool is_over(const facet *face, hw_vec3 point, double slack) {
    for (int k = 0; k < 3; k++) {
        hw_vec3 edge = vec3_sub(face->corners[(k + 1) % 3], face->corners[k]);
        double inward = vec3_dot(vec3_cross(face->normal, edge), vec3_sub(point, face->corners[k]));
        if (inward < 0 && inward * inward > slack * slack * vec3_dot(edge, edge)) return false;
    }
    return true;
}

static hw_touch cast_at(const facet *face, hw_vec3 direction) {
    double rate = vec3_dot(face->normal, direction);
    double distance = rate != 0 ? vec3_dot(face->normal, face->corners[0]) / rate : -1;
    if (!(distance >= 0 && distance < 1e12) ||
        !is_over(face, vec3_scale(direction, distance), seam))
        return (hw_touch){.distance = HW_MISS};
    return (hw_touch){.distance = distance, .normal = vec3_scale(face->normal, rate > 0 ? -1 : 1)};
}

static hw_touch nearest_on(const facet *face) {
    const hw_probe from_zero = {.is_ray = false};
    double height = -vec3_dot(face->normal, face->corners[0]);
    hw_touch best = {.distance = __builtin_fabs(height),
                     .normal = vec3_scale(face->normal, height < 0 ? -1 : 1)};
    if (is_over(face, from_zero.origin, seam)) return best;
    best.distance = HW_MISS;
    for (int k = 0; k < 3; k++) {
        hw_touch edge =
            hw_probe_capsule(&from_zero, face->corners[k], face->corners[(k + 1) % 3], 0);
        if (edge.distance < best.distance) best = edge;
    }
    return best;
}

static double distance_to(void *user, const hw_bounds *bounds) {
    return hw_probe_bounds(((const mesh_search *)user)->probe, bounds);
}

static void visit_faces(void *user, uint32_t item) {
    mesh_search *search = user;
    uint32_t run = search->mesh->faces_per_item;
    for (uint32_t i = item * run; i < (item + 1) * run && i < search->mesh->face_count; i++) {
        facet face = facet_of(search, i);
        hw_touch touch =
            search->probe->is_ray ? cast_at(&face, search->probe->direction) : nearest_on(&face);
        bool tied = touch.distance == search->best.distance;
        if (touch.distance > search->limit || (tied && i > search->best.triangle)) continue;
        search->best =
            (hw_touch){.distance = touch.distance, .normal = touch.normal, .triangle = i};
        search->limit = touch.distance;
    }
}

static hw_touch probe_surface(const hw_probe *probe, const hw_mesh *mesh, double limit) {
    mesh_search search = {probe, mesh, {.distance = HW_MISS}, limit};
    hw_tree_nearest(&mesh->tree,
                    &(hw_tree_search){distance_to, visit_faces, &search, &search.limit});
    return search.best;
}

hw_touch hw_probe_mesh(const hw_probe *probe, const hw_mesh *mesh, double limit) {
    if (mesh->source.columns == 0) return probe_surface(probe, mesh, limit);
    hw_touch above = probe_surface(&(hw_probe){probe->origin, {0, 1, 0}, true}, mesh, DBL_MAX);
    if (above.distance == HW_MISS) return probe_surface(probe, mesh, limit);
    if (probe->is_ray) {
        return (hw_touch){.normal = hw_touch_inside(probe).normal, .triangle = above.triangle};
    }
    hw_touch touch = probe_surface(probe, mesh, DBL_MAX);
    /* On the surface itself, the normal may point up already. */
    if (touch.normal.y < 0) touch.normal = vec3_scale(touch.normal, -1);
    touch.distance = -touch.distance;
    return touch;
}
