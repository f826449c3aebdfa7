#include "collide/facet.h"

#include "collide/mesh.h"

hw_facet hw_facet_about(const hw_triangle *triangle, bool solid_below, hw_vec3 origin) {
    hw_facet f = {.face.count = 3, .triangle = triangle, .solid_below = solid_below};
    hw_vec3 *corners = f.face.corners, given = vec3_from_q32(triangle->normal);
    for (int k = 0; k < 3; k++) corners[k] = vec3_sub(vec3_from_q32(triangle->corners[k]), origin);
    /* The given normal has too few digits for the far end of a large triangle. */
    hw_vec3 area = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    f.face.normal = vec3_unit(vec3_scale(area, vec3_dot(area, given) < 0 ? -1 : 1), given);
    return f;
}

static bool stands_out(hw_vec3 onward, hw_vec3 direction) {
    return vec3_dot(onward, direction) > HW_LEVEL * vec3_length(onward);
}

/* Whether corner k is outermost in a direction, of all the triangles there. */
static bool corner_may_push(const hw_facet *f, int k, hw_vec3 direction) {
    const hw_triangle *triangle = f->triangle;
    for (int other = 0; other < 3; other++) {
        if (stands_out(vec3_sub(f->face.corners[other], f->face.corners[k]), direction))
            return false;
    }
    if (triangle->mesh == NULL) return facet_owns_edge(f, k) || facet_owns_edge(f, (k + 2) % 3);
    q32_vec3 spokes[HW_MAX_SPOKES];
    uint32_t count = hw_mesh_spokes(triangle->mesh, triangle->index, k, spokes);
    for (uint32_t i = 0; i < count; i++) {
        if (stands_out(vec3_from_q32(spokes[i]), direction)) return false;
    }
    return true;
}

/* The same for edge k, which must lie across the direction. */
static bool edge_may_push(const hw_facet *f, int k, hw_vec3 direction) {
    const hw_triangle *triangle = f->triangle;
    hw_vec3 start = f->face.corners[k], run = vec3_sub(f->face.corners[(k + 1) % 3], start);
    if (stands_out(run, direction) || stands_out(vec3_scale(run, -1), direction) ||
        stands_out(vec3_sub(f->face.corners[(k + 2) % 3], start), direction))
        return false;
    if (triangle->mesh == NULL) return facet_owns_edge(f, k);
    q32_vec3 wing;
    return !hw_mesh_wing(triangle->mesh, triangle->index, k, &wing) ||
           !stands_out(vec3_from_q32(wing), direction);
}

bool hw_facet_may_push(const hw_facet *f, int k, double share, hw_vec3 direction) {
    if (f->solid_below && direction.y < 0) return false;
    return edge_may_push(f, k, direction) ||
           ((share == 0 || share == 1) && corner_may_push(f, (k + (int)share) % 3, direction));
}
