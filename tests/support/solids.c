#include "tests/support/solids.h"

#include "tests/support/test.h"

#include <math.h>

hw_collider_def solids_def(hw_shape shape, hw_vec3 position) {
    hw_collider_def def = hw_collider_default();
    def.shape = shape;
    def.position = position;
    return def;
}

hw_collider_id solids_add(hw_world *world, hw_collider_def def) {
    hw_collider_id collider;
    REQUIRE(hw_collider_create(world, &def, &collider) == HW_OK);
    return collider;
}

hw_collider_info solids_info(const hw_world *world, hw_collider_id collider) {
    hw_collider_info info;
    REQUIRE(hw_collider_describe(world, collider, &info) == HW_OK);
    return info;
}

hw_collider_def solids_cube(void) {
    static hw_vec3 vertices[36];
    static uint32_t indices[36];
    const double square[6][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    for (uint32_t i = 0; i < 36; i++) {
        /* Opposite faces are wound the same way, so half of them face inward. */
        uint32_t axis = i / 12;
        double place[3];
        place[axis] = i / 6 % 2 != 0 ? 1 : -1;
        place[(axis + 1) % 3] = square[i % 6][0];
        place[(axis + 2) % 3] = square[i % 6][1];
        vertices[i] = V(place[0], place[1], place[2]);
        indices[i] = i;
    }
    hw_collider_def def = solids_def(hw_shape_mesh(), V(0, 0, 0));
    def.vertices = vertices;
    def.indices = indices;
    def.vertex_count = def.index_count = 36;
    return def;
}

hw_collider_def solids_hills(double heights[SOLIDS_HEIGHTS], uint64_t *seed) {
    for (int i = 0; i < SOLIDS_HEIGHTS; i++) heights[i] = 0.4 * rig_random(seed);
    hw_collider_def def = solids_def(hw_shape_height_field(6, 5), V(0.5, -1, 0.25));
    def.rotation = hw_quat_from_degrees(V(0, 25, 0));
    def.heights = heights;
    def.height_count = SOLIDS_HEIGHTS;
    def.columns = SOLIDS_COLUMNS;
    return def;
}

hw_vec3 solids_random_vector(uint64_t *seed, double size) {
    double x = rig_random(seed), y = rig_random(seed), z = rig_random(seed);
    return V(x * size, y * size, z * size);
}

hw_collider_def solids_random(uint64_t *seed, double spread) {
    hw_vec3 size = vec3_add(solids_random_vector(seed, 0.5), V(0.6, 0.6, 0.6));
    double kind = rig_random(seed);
    hw_shape shape = kind < -0.3  ? hw_shape_sphere(size.x / 2)
                     : kind < 0.3 ? hw_shape_capsule(size.x, size.y / 3)
                                  : hw_shape_box(size);
    hw_collider_def def = solids_def(shape, solids_random_vector(seed, spread));
    def.rotation = hw_quat_from_degrees(solids_random_vector(seed, 180));
    return def;
}

void solids_add_variety(hw_world *world) {
    static const hw_vec3 vertices[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 1, 1}};
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3, 1, 1, 2};
    static const double heights[] = {0, 0.5, 0.25, 1};
    hw_collider_def defs[] = {
        solids_def(hw_shape_plane(), V(0, -5, 0)),
        solids_def(hw_shape_sphere(0.5), V(4, 0, 0)),
        solids_def(hw_shape_box(V(1, 2, 3)), V(0, 3, 0)),
        solids_def(hw_shape_capsule(2, 0.1), V(-3, 0, 0)),
        solids_def(hw_shape_mesh(), V(0, -3, 0)),
        solids_def(hw_shape_height_field(2, 2), V(5, -4, 0)),
    };
    defs[4].vertices = vertices;
    defs[4].indices = indices;
    defs[4].vertex_count = 4;
    defs[4].index_count = 9;
    defs[5].heights = heights;
    defs[5].height_count = 4;
    defs[5].columns = 2;
    hw_collider_id ids[6];
    for (int i = 0; i < 6; i++) {
        defs[i].name = hw_shape_name(defs[i].shape.kind);
        ids[i] = solids_add(world, defs[i]);
    }
    rig_add(world, rig_rope(1, 2, hw_end_collider(ids[2], V(2, 0, 0)), hw_end_free(V(2, 2, 0))));
    CHECK(hw_collider_remove(world, ids[1]) == HW_OK);
    CHECK(hw_collider_move(world, ids[2], V(1, 4, 0), 2) == HW_OK);
    CHECK(hw_collider_turn(world, ids[2], V(10, 200, 0), 3) == HW_OK);
}

hw_vec3 solids_cross(hw_vec3 a, hw_vec3 b) {
    return V(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

hw_vec3 solids_rotate(hw_quat rotation, hw_vec3 vector) {
    hw_vec3 axis = {rotation.x, rotation.y, rotation.z}, first = solids_cross(axis, vector);
    return vec3_advance(vec3_advance(vector, first, 2 * rotation.w), solids_cross(axis, first), 2);
}

hw_vec3 solids_turn(hw_vec3 vector, hw_vec3 degrees) {
    double size = vec3_length(degrees), half = size * PI / 360;
    hw_vec3 axis = vec3_scale(degrees, size > 0 ? sin(half) / size : 0);
    return solids_rotate((hw_quat){axis.x, axis.y, axis.z, cos(half)}, vector);
}
