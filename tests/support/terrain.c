#include "tests/support/terrain.h"

#include "tests/support/test.h"

#include <math.h>
#include <stdlib.h>

hw_collider_id terrain_add(hw_world *world, const char *name, uint32_t cells, double amplitude) {
    uint32_t side = cells + 1;
    hw_vec3 *vertices = calloc(side * side, sizeof *vertices);
    uint32_t *indices = calloc(6 * cells * cells, sizeof *indices), used = 0;
    if (vertices == NULL || indices == NULL) abort();
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t column = i % side, row = i / side;
        vertices[i] = (hw_vec3){0.5 * column, amplitude * sin(column) * cos(0.7 * row), 0.5 * row};
        if (column == cells || row == cells) continue;
        const uint32_t cell[6] = {i, i + side, i + 1, i + 1, i + side, i + side + 1};
        for (int corner = 0; corner < 6; corner++) indices[used++] = cell[corner];
    }
    hw_collider_def def = hw_collider_default();
    def.name = name;
    def.shape = hw_shape_mesh();
    def.position = (hw_vec3){-0.25 * cells, -3, -0.25 * cells};
    def.vertices = vertices;
    def.vertex_count = side * side;
    def.indices = indices;
    def.index_count = 6 * cells * cells;
    hw_collider_id created = {0};
    CHECK(hw_collider_create(world, &def, &created) == HW_OK);
    free(vertices);
    free(indices);
    return created;
}

double terrain_error(const hw_world *world, hw_collider_id collider, const hw_vec3 *corners,
                     uint32_t triangles) {
    hw_collider_info info;
    REQUIRE(hw_collider_describe(world, collider, &info) == HW_OK && info.triangles == triangles);
    double worst = 0;
    for (uint32_t i = 0; i < triangles; i++) {
        hw_vec3 exact[3];
        if (hw_collider_triangles(world, collider, i, exact, 1) != 1) return INFINITY;
        for (int corner = 0; corner < 3; corner++) {
            hw_vec3 a = exact[corner], b = corners[3 * i + corner];
            worst = fmax(fmax(worst, fabs(a.x - b.x)), fmax(fabs(a.y - b.y), fabs(a.z - b.z)));
        }
    }
    return worst;
}
