/* Finds the triangles near a place: a mesh's through its tree, a height field's by their cells. */
#include "collide/mesh.h"
#include "collide/pose.h"

typedef struct face_search {
    const hw_mesh *mesh;
    hw_bounds bounds;
    void (*visit)(void *user, const hw_triangle *triangle);
    void *user;
} face_search;

typedef struct cell_range {
    q32 first, last;
} cell_range;

hw_triangle hw_mesh_triangle(const hw_mesh *mesh, uint32_t index) {
    const hw_face *face = &mesh->faces[index];
    const q32_vec3 *places = mesh->places;
    return (hw_triangle){
        index,
        {places[face->corners[0]], places[face->corners[1]], places[face->corners[2]]},
        face->normal,
        face->sharp_edges,
        mesh};
}

static void visit_if_near(void *user, uint32_t index) {
    const face_search *search = user;
    hw_triangle triangle = hw_mesh_triangle(search->mesh, index);
    hw_bounds own = {triangle.corners[0], triangle.corners[0]};
    hw_bounds_include(&own, triangle.corners[1]);
    hw_bounds_include(&own, triangle.corners[2]);
    if (hw_bounds_meet(&own, &search->bounds)) search->visit(search->user, &triangle);
}

/* The cells that the bounds cover along the field's own x or z axis. */
static cell_range cells_along(const hw_mesh *mesh, const hw_bounds *bounds, int own_axis,
                              uint32_t cells) {
    const q32 far = Q32(1e7);
    q32 half = mesh->half_sizes.axis[own_axis], low = half, high = half;
    for (int axis = 0; axis < 3; axis += 2) {
        q32 share = mesh->frame.axes[own_axis].axis[axis], centre = mesh->frame.centre.axis[axis];
        q32 a = q32_multiply(q32_clamp(bounds->low.axis[axis] - centre, far), share);
        q32 b = q32_multiply(q32_clamp(bounds->high.axis[axis] - centre, far), share);
        low += a < b ? a : b;
        high += a < b ? b : a;
    }
    /* The slack covers rounding in the axes and in the width of a cell. */
    q32 width = 2 * half / cells, slack = cells + 16 + (place_span(mesh->half_sizes) >> 26);
    q32 first = (low - slack) / width, last = high + slack < 0 ? -1 : (high + slack) / width;
    return (cell_range){first > 0 ? first : 0, last < cells ? last : cells - 1};
}

static void search_field(face_search *search) {
    const hw_mesh *mesh = search->mesh;
    uint32_t across = mesh->source.columns - 1;
    search->bounds.high.axis[1] = INT64_MAX;
    if (!hw_bounds_meet(&mesh->bounds, &search->bounds)) return;
    cell_range columns = cells_along(mesh, &search->bounds, 0, across);
    cell_range rows = cells_along(mesh, &search->bounds, 2, mesh->face_count / 2 / across);
    for (q32 row = rows.first; row <= rows.last; row++) {
        for (q32 column = columns.first; column <= columns.last; column++) {
            uint32_t cell = (uint32_t)(row * across + column);
            visit_if_near(search, 2 * cell);
            visit_if_near(search, 2 * cell + 1);
        }
    }
}

void hw_mesh_near(const hw_mesh *mesh, const hw_bounds *bounds,
                  void (*visit)(void *user, const hw_triangle *triangle), void *user) {
    face_search search = {mesh, *bounds, visit, user};
    if (mesh->source.columns != 0) {
        search_field(&search);
    } else {
        hw_tree_near(&mesh->tree, bounds, visit_if_near, &search);
    }
}
