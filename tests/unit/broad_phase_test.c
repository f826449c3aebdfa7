/* The broad phase and the meshes' searches find what a look at everything finds. */
#include "tests/support/solids.h"
#include "tests/support/test.h"
#include "world/colliders/colliders.h"
#include "world/world.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST = 700 };

typedef struct visits {
    uint8_t counts[MOST];
    hw_triangle triangles[MOST];
} visits;

static void note_solid(void *user, const hw_solid *solid) {
    ((uint8_t *)user)[solid->index]++;
}

static void note_triangle(void *user, const hw_triangle *triangle) {
    visits *seen = user;
    seen->counts[triangle->index]++;
    seen->triangles[triangle->index] = *triangle;
}

static hw_bounds bounds_about(hw_vec3 centre, double half) {
    return (hw_bounds){vec3_to_q32(vec3_advance(centre, V(1, 1, 1), -half)),
                       vec3_to_q32(vec3_advance(centre, V(1, 1, 1), half))};
}

static void change_something(hw_world *world, uint64_t *seed, double crowding) {
    const hw_collider_set *set = &world->state.colliders;
    uint32_t index = (uint32_t)(fabs(rig_random(seed)) * (MOST - 1));
    if (index >= set->slot_count || set->slots[index].shape.kind == 0) {
        if (rig_random(seed) < crowding) solids_add(world, solids_random(seed, 10));
        return;
    }
    hw_collider_id id = {index, set->slots[index].generation};
    if (rig_random(seed) > crowding) {
        CHECK(hw_collider_remove(world, id) == HW_OK);
    } else {
        CHECK(hw_collider_move(world, id, solids_random_vector(seed, 10), 0.3) == HW_OK);
    }
}

TEST_BOTH(broad_phase, it_finds_the_same_after_any_history) {
    hw_world *world = rig_world(numbers);
    const hw_collider_set *set = &world->state.colliders;
    uint64_t seed = 4;
    uint32_t found = 0, wrong = 0, fullest = 0, emptiest = MOST;
    for (int tick = 0; tick < 240; tick++) {
        /* It fills, empties, and fills again. */
        double crowding = tick / 80 == 1 ? -1 : 0.8;
        for (int i = 0; i < 100; i++) change_something(world, &seed, crowding);
        hw_world_step(world);
        fullest = set->count > fullest ? set->count : fullest;
        emptiest = set->count < emptiest ? set->count : emptiest;
        for (int query = 0; query < 20; query++) {
            uint8_t counts[MOST] = {0};
            hw_bounds bounds = bounds_about(solids_random_vector(&seed, 10), query == 0 ? 1e8 : 1);
            hw_colliders_near(&world->state, &bounds, note_solid, counts);
            for (uint32_t i = 0; i < set->slot_count; i++) {
                const hw_collider *collider = &set->slots[i];
                wrong += counts[i] !=
                         (collider->shape.kind != 0 && hw_bounds_meet(&collider->bounds, &bounds));
                found += counts[i];
            }
        }
    }
    CHECK(wrong == 0 && found > 50000 && fullest > 500 && emptiest == 0);
    hw_world_destroy(world);
}

static bool is_near(const hw_world *world, hw_vec3 point, double half) {
    uint8_t count = 0;
    hw_bounds bounds = bounds_about(point, half);
    hw_colliders_near(&world->state, &bounds, note_solid, &count);
    return count == 1;
}

/* A point of the shape that is as far out as any in some direction. */
static hw_vec3 outer_point(hw_shape shape, const hw_frame *frame, hw_vec3 direction) {
    const double sizes[3] = {shape.size.x, shape.size.y + shape.length, shape.size.z};
    hw_vec3 point = vec3_advance(vec3_from_q32(frame->centre), direction,
                                 shape.radius / vec3_length(direction));
    for (int own = 0; own < 3; own++) {
        hw_vec3 axis = vec3_from_q32(frame->axes[own]);
        double size = shape.kind == HW_SHAPE_PLANE && own != 1 ? 20 : sizes[own];
        point = vec3_advance(point, axis, copysign(size / 2, vec3_dot(axis, direction)));
    }
    return point;
}

TEST_BOTH(broad_phase, a_collider_is_found_wherever_it_passes_and_not_beyond) {
    uint64_t seed = 5;
    for (int round = 0; round < 200; round++) {
        hw_world *world = rig_world(numbers);
        hw_collider_def def = solids_random(&seed, 100);
        if (round % 4 == 0) def.shape = hw_shape_plane();
        hw_collider_id id = solids_add(world, def);
        hw_frame still = hw_collider_frame(&world->state, 0, 0, 1);
        hw_vec3 out = round % 4 == 0 ? vec3_from_q32(still.axes[1]) : V(0, 0, -1);
        CHECK(is_near(world, vec3_advance(outer_point(def.shape, &still, out), out, -1e-6), 0));
        CHECK(!is_near(world, vec3_advance(outer_point(def.shape, &still, out), out, 1e-6), 0));

        hw_vec3 to = vec3_add(def.position, solids_random_vector(&seed, 2));
        if (round % 3 != 0) CHECK(hw_collider_move(world, id, to, 0) == HW_OK);
        if (round % 5 != 0)
            CHECK(hw_collider_turn(world, id, solids_random_vector(&seed, round), 0) == HW_OK);
        for (uint32_t substep = 0; substep <= 32; substep++) {
            hw_frame frame = hw_collider_frame(&world->state, 0, substep, 32);
            CHECK(is_near(world, outer_point(def.shape, &frame, solids_random_vector(&seed, 1)),
                          1e-7));
        }
        hw_world_destroy(world);
    }
}

TEST(broad_phase, ten_thousand_in_a_row_keep_their_names_and_take_few_allocations) {
    rig_memory memory;
    hw_world_def settings = rig_settings(HW_NUMBERS_FLOAT);
    settings.allocator = rig_allocator(&memory);
    hw_world *world = rig_world_from(settings);
    char name[24];
    for (int i = 0; i < 10000; i++) {
        hw_collider_def def = solids_def(hw_shape_sphere(0.4), V(i, 0, 0));
        (void)snprintf(name, sizeof name, "ball.%d", i);
        def.name = name;
        solids_add(world, def);
    }
    hw_collider_id found;
    CHECK(hw_collider_find(world, "ball.7654", &found) && found.index == 7654);
    CHECK(memory.allocations < 200);
    hw_world_destroy(world);
}

static uint32_t visit_all(const hw_world *world, hw_collider_id id, visits *seen) {
    hw_bounds everywhere = bounds_about(V(0, 0, 0), 1e9);
    memset(seen, 0, sizeof *seen);
    hw_triangles_near(&world->state, id.index, &everywhere, note_triangle, seen);
    uint32_t count = solids_info(world, id).triangles;
    for (uint32_t i = 0; i < count; i++) CHECK(seen->counts[i] == 1);
    return count;
}

static void check_triangles_near(const hw_world *world, hw_collider_id id, bool solid_below) {
    static visits seen;
    hw_vec3 corners[MOST][3];
    uint32_t count = hw_collider_triangles(world, id, 0, corners[0], MOST), found = 0, wrong = 0;
    REQUIRE(count == visit_all(world, id, &seen));
    for (uint32_t i = 0; i < count; i++) {
        hw_vec3 across = solids_cross(vec3_sub(corners[i][1], corners[i][0]),
                                      vec3_sub(corners[i][2], corners[i][0]));
        CHECK_VECTOR(vec3_from_q32(seen.triangles[i].normal),
                     vec3_scale(across, 1 / vec3_length(across)), 1e-6);
        CHECK(!solid_below || across.y > 0);
    }
    uint64_t seed = 6;
    for (int query = 0; query < 500; query++) {
        hw_bounds bounds = bounds_about(solids_random_vector(&seed, 4), query % 5 * 0.2);
        memset(seen.counts, 0, sizeof seen.counts);
        hw_triangles_near(&world->state, id.index, &bounds, note_triangle, &seen);
        for (uint32_t i = 0; i < count; i++) {
            hw_bounds own = bounds_about(corners[i][0], 0);
            for (int k = 1; k < 3; k++) hw_bounds_include(&own, vec3_to_q32(corners[i][k]));
            if (solid_below) own.low.axis[1] = INT64_MIN;
            wrong += seen.counts[i] != hw_bounds_meet(&own, &bounds);
            found += seen.counts[i];
        }
    }
    CHECK(wrong == 0);
    CHECK_BETWEEN(found, 200, 1e9);
}

TEST_BOTH(broad_phase, triangles_are_found_by_their_own_bounds) {
    hw_world *world = rig_world(numbers);
    uint64_t seed = 7;
    double heights[SOLIDS_HEIGHTS];
    hw_collider_def hills = solids_hills(heights, &seed);
    hills.rotation = hw_quat_from_degrees(V(0, 90, 0));
    check_triangles_near(world, solids_add(world, hills), true);
    CHECK(is_near(world, V(0, -500, 0), 0) && !is_near(world, V(0, 0, 0), 0.1));

    hw_vec3 vertices[3 * MOST];
    uint32_t indices[3 * MOST];
    for (uint32_t i = 0; i < 3 * MOST; i++) {
        indices[i] = i;
        vertices[i] = i % 3 == 0 ? solids_random_vector(&seed, 4)
                                 : vec3_add(vertices[i - 1], solids_random_vector(&seed, 0.5));
    }
    /* Two have no area: one is a line, and one repeats a corner. */
    vertices[2] = vec3_advance(vertices[0], vec3_sub(vertices[1], vertices[0]), 0.3);
    indices[5] = 4;
    hw_collider_def def = solids_def(hw_shape_mesh(), V(0.1, 0.2, 0.3));
    def.rotation = hw_quat_from_degrees(V(10, 20, 30));
    def.vertices = vertices;
    def.indices = indices;
    def.vertex_count = def.index_count = 3 * MOST;
    hw_collider_id soup = solids_add(world, def);
    CHECK(solids_info(world, soup).skipped_triangles == 2);
    check_triangles_near(world, soup, false);
    hw_vec3 corners[3];
    CHECK(hw_collider_triangles(world, soup, MOST - 3, corners, 9) == 1);
    CHECK_VECTOR(corners[2],
                 vec3_add(def.position, solids_rotate(def.rotation, vertices[3 * MOST - 1])), 1e-8);
    hw_world_destroy(world);
}

TEST_BOTH(broad_phase, a_turned_height_field_gives_every_triangle_above_a_point) {
    static visits seen;
    hw_world *world = rig_world(numbers);
    uint64_t seed = 8;
    double heights[SOLIDS_HEIGHTS];
    hw_collider_id hills = solids_add(world, solids_hills(heights, &seed));
    hw_vec3 corners[3];
    for (uint32_t i = 0; hw_collider_triangles(world, hills, i, corners, 1) == 1; i++) {
        hw_vec3 middle =
            vec3_scale(vec3_add(vec3_add(corners[0], corners[1]), corners[2]), 1 / 3.0);
        for (int k = 0; k < 4; k++) {
            hw_bounds bounds = bounds_about(k < 3 ? corners[k] : vec3_add(middle, V(0, -3, 0)), 0);
            hw_triangles_near(&world->state, hills.index, &bounds, note_triangle, &seen);
            CHECK(seen.counts[i] == 1);
            memset(seen.counts, 0, sizeof seen.counts);
        }
    }
    hw_world_destroy(world);
}

static double sharp_length(hw_world *world, hw_collider_def def) {
    static visits seen;
    double length = 0;
    for (uint32_t i = visit_all(world, solids_add(world, def), &seen); i-- > 0;) {
        const hw_triangle *triangle = &seen.triangles[i];
        for (int k = 0; k < 3; k++) {
            if ((triangle->sharp_edges >> k & 1) == 0) continue;
            length += vec3_distance(vec3_from_q32(triangle->corners[k]),
                                    vec3_from_q32(triangle->corners[(k + 1) % 3]));
        }
    }
    return length;
}

TEST_BOTH(broad_phase, rims_and_ridges_are_sharp_once_and_flats_and_hollows_are_not) {
    hw_world *world = rig_world(numbers);
    hw_collider_def cube = solids_cube();
    cube.rotation = hw_quat_from_degrees(V(11, 22, 33));
    CHECK_NEAR(sharp_length(world, cube), 12 * 2, 1e-6);
    cube.indices = (uint32_t[]){0, 1, 2, 3, 5, 4};
    cube.index_count = 6;
    CHECK_NEAR(sharp_length(world, cube), 4 * 2, 1e-6);

    hw_collider_def field = solids_def(hw_shape_height_field(8, 3), V(0, 0, 0));
    field.columns = 3;
    field.height_count = 6;
    const double rim = 4 * 5 + 2 * 3;
    field.heights = (double[]){0, 3, 0, 0, 3, 0};
    CHECK_NEAR(sharp_length(world, field), rim + 3, 1e-6);
    field.heights = (double[]){3, 0, 3, 3, 0, 3};
    CHECK_NEAR(sharp_length(world, field), rim, 1e-6);
    hw_world_destroy(world);
}
