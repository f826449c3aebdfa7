/* Ropes lie on, slide over and catch on meshes and height fields as they do on solid shapes. */
#include "num/vec3.h"
#include "tests/support/stage.h"
#include "tests/support/test.h"

#include <math.h>
#include <stdlib.h>

static const hw_vec3 zero = {0, 0, 0}, east = {1, 0, 0};

typedef double (*relief)(double x, double z);

static double level(double x, double z) {
    return 0 * x * z;
}

static double hills(double x, double z) {
    return 0.3 * sin(x) * cos(0.7 * z);
}

/* A square of 12 m in `cells` by `cells`, as a height field or as a mesh. */
static void add_terrain(hw_world *world, hw_shape_kind kind, uint32_t cells, relief height) {
    uint32_t side = cells + 1, count = 0;
    double *heights = calloc((size_t)side * side, sizeof *heights);
    hw_vec3 *vertices = calloc((size_t)side * side, sizeof *vertices);
    uint32_t *indices = calloc((size_t)6 * cells * cells, sizeof *indices);
    REQUIRE(heights != NULL && vertices != NULL && indices != NULL);
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t column = i % side, row = i / side;
        double x = 12.0 * column / cells - 6, z = 12.0 * row / cells - 6;
        heights[i] = height(x, z);
        vertices[i] = (hw_vec3){x, heights[i], z};
        const uint32_t corners[] = {i, i + side, i + 1, i + 1, i + side, i + side + 1};
        for (int k = 0; k < 6 && column < cells && row < cells; k++) indices[count++] = corners[k];
    }
    hw_collider_def def = stage_def((hw_shape){.kind = kind}, zero, 0.5);
    if (kind == HW_SHAPE_MESH) {
        def.vertices = vertices;
        def.vertex_count = side * side;
        def.indices = indices;
        def.index_count = count;
    } else {
        def.shape.size = (hw_vec3){12, 0, 12};
        def.heights = heights;
        def.height_count = side * side;
        def.columns = side;
    }
    stage_add(world, def);
    free(heights);
    free(vertices);
    free(indices);
}

TEST_BOTH(terrain, a_rope_slides_over_flat_triangles_as_over_a_plane) {
    const hw_vec3 along = {0.8, 0, 0.6};
    for (int i = 0; i < 4; i++) {
        hw_world *world = rig_world(numbers);
        add_terrain(world, i % 2 == 0 ? HW_SHAPE_MESH : HW_SHAPE_HEIGHT_FIELD, i < 2 ? 3 : 150,
                    level);
        hw_rope_def def = stage_loose_rope((hw_vec3){0, ROPE_RADIUS, 0}, along);
        def.velocity = vec3_scale(along, 3);
        hw_rope_id rope = rig_add(world, def);
        rig_run(world, 0.8);
        CHECK_PERCENT(vec3_dot(stage_centre_of_mass(world, rope), along), 0.917, 3);
        CHECK_NEAR(stage_centre_of_mass(world, rope).y, ROPE_RADIUS, 1e-4);
        CHECK(rig_info(world, rope).lost_contacts == 0);
        hw_world_destroy(world);
    }
}

TEST_BOTH(terrain, a_fast_rope_lands_on_hills_and_stays_there) {
    uint64_t seed = 0;
    for (int trial = 0; trial < 8; trial++) {
        hw_world *world = rig_world(numbers);
        add_terrain(world, trial % 2 == 0 ? HW_SHAPE_MESH : HW_SHAPE_HEIGHT_FIELD, 40, hills);
        hw_vec3 direction = vec3_advance(east, rig_random_direction(&seed), 0.4);
        hw_rope_def def = stage_loose_rope((hw_vec3){0, 3, rig_random(&seed)},
                                           vec3_scale(direction, 1 / vec3_length(direction)));
        def.velocity.y = -30;
        def.drag = 1;
        hw_rope_id rope = rig_add(world, def);
        rig_run(world, 4);
        hw_vec3 landed = stage_centre_of_mass(world, rope);
        rig_run(world, 2);
        /* The triangles are within 1 cm of the smooth hills. */
        for (uint32_t i = 0; i <= 20; i++) {
            hw_vec3 point = rig_point(world, rope, i);
            CHECK_NEAR(point.y - hills(point.x, point.z), ROPE_RADIUS, 0.01);
        }
        CHECK_AT_MOST(vec3_distance(stage_centre_of_mass(world, rope), landed), ROPE_RADIUS / 2);
        hw_world_destroy(world);
    }
}

TEST_BOTH(terrain, a_rope_made_under_a_height_field_rises_out_of_it) {
    hw_world *world = rig_world(numbers);
    add_terrain(world, HW_SHAPE_HEIGHT_FIELD, 40, hills);
    hw_rope_id rope = rig_add(world, stage_loose_rope((hw_vec3){0, -0.1, 0}, east));
    rig_run(world, 4);
    for (uint32_t i = 0; i <= 20; i++) {
        hw_vec3 point = rig_point(world, rope, i);
        CHECK_NEAR(point.y - hills(point.x, point.z), ROPE_RADIUS, 0.01);
    }
    hw_world_destroy(world);
}

TEST_BOTH(terrain, the_rim_of_one_upright_triangle_holds_a_loaded_rope) {
    const hw_vec3 corners[] = {{0, 0, -2}, {0, 0, 2}, {0, -0.5, 0}};
    const uint32_t indices[] = {0, 1, 2};
    hw_collider_def blade = stage_def((hw_shape){.kind = HW_SHAPE_MESH}, zero, 0.5);
    blade.vertices = corners;
    blade.indices = indices;
    blade.vertex_count = blade.index_count = 3;
    hw_world *world = rig_world(numbers);
    stage_add(world, blade);
    hw_rope_def def = stage_loose_rope((hw_vec3){0.1, 0.2, 0}, east);
    def.start.mass = def.end.mass = 5;
    def.drag = 2;
    hw_rope_id rope = rig_add(world, def);
    rig_run(world, 8);
    CHECK_PERCENT(rig_info(world, rope).end_force.y, 5 * GRAVITY, 2);
    CHECK_BETWEEN(rig_point(world, rope, 20).y, -3, -2);
    hw_world_destroy(world);
}
