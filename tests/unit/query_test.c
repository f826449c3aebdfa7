/* Queries agree with geometry, and with a look at everything. */
#include "tests/support/solids.h"
#include "tests/support/test.h"

#include <fenv.h>
#include <math.h>
#include <string.h>

enum { SOLIDS = 60, ROPES = 6, LINKS = 40, THINGS = SOLIDS + ROPES };

static hw_query query_at(hw_vec3 origin, hw_vec3 direction) {
    hw_query query = hw_query_default();
    query.origin = origin;
    query.direction = direction;
    return query;
}

static double to_segment(hw_vec3 point, hw_vec3 start, hw_vec3 end) {
    hw_vec3 line = vec3_sub(end, start), offset = vec3_sub(point, start);
    if (vec3_dot(offset, line) <= 0) return vec3_length(offset);
    if (vec3_dot(vec3_sub(point, end), line) >= 0) return vec3_distance(point, end);
    return vec3_length(solids_cross(offset, line)) / vec3_length(line);
}

/* As a box with rounded edges, in its own axes. */
static double to_solid(const hw_collider_info *info, hw_vec3 point) {
    hw_quat back = {info->rotation.x, info->rotation.y, info->rotation.z, -info->rotation.w};
    hw_vec3 own = solids_rotate(back, vec3_sub(point, info->position)), size = info->shape.size;
    if (info->shape.kind == HW_SHAPE_PLANE) return own.y;
    hw_vec3 gap = {fabs(own.x) - size.x / 2, fabs(own.y) - (size.y + info->shape.length) / 2,
                   fabs(own.z) - size.z / 2};
    return vec3_length(V(fmax(gap.x, 0), fmax(gap.y, 0), fmax(gap.z, 0))) +
           fmin(fmax(gap.x, fmax(gap.y, gap.z)), 0) - info->shape.radius;
}

typedef struct crowd {
    hw_world *world;
    hw_collider_info solids[SOLIDS];
    hw_vec3 points[ROPES][LINKS + 1];
} crowd;

static void gather(crowd *all, hw_numbers numbers, uint64_t *seed) {
    all->world = rig_world(numbers);
    for (uint32_t i = 0; i < SOLIDS; i++) {
        hw_collider_def def = solids_random(seed, 4);
        if (i == 0) def = solids_def(hw_shape_plane(), V(0, -4, 0));
        hw_collider_id id = solids_add(all->world, def);
        if (i % 3 == 1)
            CHECK(hw_collider_move(all->world, id, solids_random_vector(seed, 4), 1) == HW_OK);
        if (i % 5 == 0)
            CHECK(hw_collider_turn(all->world, id, solids_random_vector(seed, 40), 1) == HW_OK);
    }
    for (uint32_t i = 0; i < ROPES; i++) {
        hw_end start = hw_end_pin(solids_random_vector(seed, 3));
        hw_rope_def def = rig_rope(11, LINKS, start, hw_end_free(solids_random_vector(seed, 3)));
        def.radius = 0.15;
        def.collision = HW_COLLISION_NONE;
        rig_add(all->world, def);
    }
}

static void run_and_look(crowd *all) {
    rig_run(all->world, 0.1);
    for (uint32_t i = 0; i < SOLIDS; i++)
        all->solids[i] = solids_info(all->world, (hw_collider_id){i, 1});
    for (uint32_t i = 0; i < ROPES; i++)
        hw_rope_points(all->world, (hw_rope_id){i, 1}, all->points[i], LINKS + 1);
}

static double to_thing(const crowd *all, uint32_t thing, hw_vec3 point) {
    if (thing < SOLIDS) return to_solid(&all->solids[thing], point);
    const hw_vec3 *points = all->points[thing - SOLIDS];
    double distance = INFINITY;
    for (int i = 0; i < LINKS; i++)
        distance = fmin(distance, to_segment(point, points[i], points[i + 1]));
    return distance - 0.15;
}

static double to_anything(const crowd *all, hw_vec3 point) {
    double distance = INFINITY;
    for (uint32_t i = 0; i < THINGS; i++) distance = fmin(distance, to_thing(all, i, point));
    return distance;
}

static uint32_t thing_of(const hw_hit *hit) {
    return hit->object == HW_OBJECT_ROPE ? SOLIDS + hit->rope.index : hit->collider.index;
}

TEST_BOTH(query, nearest_and_overlap_agree_with_every_distance) {
    static crowd all;
    uint64_t seed = 10;
    gather(&all, numbers, &seed);
    int inside = 0, on_ropes = 0;
    for (int round = 0; round < 400; round++) {
        if (round % 100 == 0) run_and_look(&all);
        hw_query query = query_at(solids_random_vector(&seed, 4), V(0, 0, 0));
        hw_hit hit, hits[THINGS], few[3];
        REQUIRE(hw_query_nearest(all.world, &query, &hit) == HW_OK);
        CHECK_NEAR(hit.distance, to_anything(&all, query.origin), 1e-5);
        if (hit.distance > 0) CHECK_NEAR(to_thing(&all, thing_of(&hit), hit.point), 0, 1e-5);
        inside += hit.distance < 0;
        on_ropes += hit.object == HW_OBJECT_ROPE;

        query.reach = 3;
        uint32_t count, count_of_few, expected = 0;
        REQUIRE(hw_query_overlap(all.world, &query, hits, THINGS, &count) == HW_OK);
        REQUIRE(hw_query_overlap(all.world, &query, few, 3, &count_of_few) == HW_OK);
        for (uint32_t i = 0; i < THINGS; i++) expected += to_thing(&all, i, query.origin) <= 3;
        REQUIRE(count == expected && count_of_few == count);
        for (uint32_t i = 0; i < count; i++) {
            CHECK_NEAR(hits[i].distance, to_thing(&all, thing_of(&hits[i]), query.origin), 1e-5);
            CHECK(i == 0 || hits[i - 1].distance < hits[i].distance);
            CHECK(i >= 3 || thing_of(&few[i]) == thing_of(&hits[i]));
        }
    }
    CHECK(inside > 5 && on_ropes > 20);
    hw_world_destroy(all.world);
}

TEST_BOTH(query, a_ray_stops_where_a_march_by_distances_does) {
    static crowd all;
    uint64_t seed = 11;
    gather(&all, numbers, &seed);
    run_and_look(&all);
    int misses = 0, on_ropes = 0;
    for (int round = 0; round < 300; round++) {
        hw_query query = query_at(solids_random_vector(&seed, 4), solids_random_vector(&seed, 5));
        if (round % 10 == 0) query.direction = V(0, 0, -2);
        query.reach = 6;
        hw_vec3 unit = vec3_scale(query.direction, 1 / vec3_length(query.direction));
        double marched = 0, gap = 0;
        do {
            marched += gap;
            gap = to_anything(&all, vec3_advance(query.origin, unit, marched));
        } while (gap > 1e-7 && marched < query.reach);
        hw_hit hit;
        hw_status status = hw_query_ray(all.world, &query, &hit);
        REQUIRE(status == (marched < query.reach ? HW_OK : HW_NOT_FOUND));
        misses += status != HW_OK;
        if (status != HW_OK) continue;
        on_ropes += hit.object == HW_OBJECT_ROPE;
        CHECK_NEAR(hit.distance, marched, 1e-4);
        CHECK_VECTOR(hit.point, vec3_advance(query.origin, unit, marched), 1e-4);
        if (marched == 0) continue;
        CHECK_NEAR(to_thing(&all, thing_of(&hit), vec3_advance(hit.point, hit.normal, 1e-3)), 1e-3,
                   1e-5);
    }
    CHECK(misses > 20 && misses < 200 && on_ropes > 10);
    hw_world_destroy(all.world);
}

TEST_BOTH(query, a_hit_on_a_rope_gives_the_distance_along_it) {
    hw_world *world = rig_world(numbers);
    hw_rope_def def = rig_rope(10, 50, hw_end_pin(V(0, 5, 0)), hw_end_pin(V(20, 5, 0)));
    def.stiffness = 100;
    hw_query query = query_at(V(14.5, 9, 0), V(0, -1, 0));
    hw_hit hit;
    CHECK(hw_query_ray(world, &query, &hit) == HW_NOT_FOUND);
    hw_rope_id rope = rig_add(world, def);
    REQUIRE(hw_query_ray(world, &query, &hit) == HW_OK);
    CHECK(hit.object == HW_OBJECT_ROPE && hit.rope.generation == rope.generation && hit.part == 36);
    CHECK_NEAR(hit.along, 7.25, 1e-5);
    CHECK_VECTOR(hit.point, V(14.5, 5.01, 0), 1e-6);
    query = query_at(V(25, 5, 0), V(-1, 0, 0));
    REQUIRE(hw_query_ray(world, &query, &hit) == HW_OK);
    CHECK_NEAR(hit.along, 10, 1e-5);
    CHECK_NEAR(hit.distance, 4.99, 1e-5);
    hw_world_destroy(world);
}

TEST_BOTH(query, a_mesh_is_a_shell_that_no_ray_slips_through) {
    hw_world *world = rig_world(numbers);
    hw_collider_def def = solids_cube();
    def.rotation = hw_quat_from_degrees(V(20, 40, 60));
    hw_collider_info box = solids_info(world, solids_add(world, def));
    box.shape = hw_shape_box(V(2, 2, 2));
    uint64_t seed = 12;
    for (int round = 0; round < 500; round++) {
        hw_query query = query_at(solids_random_vector(&seed, 2), V(0, 0, 0));
        hw_hit hit;
        REQUIRE(hw_query_nearest(world, &query, &hit) == HW_OK);
        CHECK_NEAR(hit.distance, fabs(to_solid(&box, query.origin)), 1e-8);
        CHECK_NEAR(to_solid(&box, hit.point), 0, 1e-8);

        /* From inside, at corners, edges and diagonals. */
        hw_vec3 corners[3];
        REQUIRE(hw_collider_triangles(world, (hw_collider_id){0, 1}, round % 12, corners, 1) == 1);
        hw_vec3 target = vec3_advance(corners[2], vec3_sub(corners[round / 12 % 2], corners[2]),
                                      round % 7 / 6.0);
        query.origin = solids_random_vector(&seed, 0.5);
        query.direction = vec3_sub(target, query.origin);
        REQUIRE(hw_query_ray(world, &query, &hit) == HW_OK);
        CHECK_VECTOR(hit.point, target, 1e-7);
        CHECK(vec3_dot(hit.normal, query.direction) < 0);
    }
    hw_world_destroy(world);
}

TEST_BOTH(query, a_height_field_has_its_heights_and_is_solid_below) {
    hw_world *world = rig_world(numbers);
    uint64_t seed = 13;
    double heights[SOLIDS_HEIGHTS];
    hw_collider_def def = solids_hills(heights, &seed);
    solids_add(world, def);
    hw_hit hit;
    for (int row = 1; row < SOLIDS_ROWS - 1; row++) {
        for (int column = 1; column < SOLIDS_COLUMNS - 1; column++) {
            hw_vec3 own = {column * 0.5 - 3, heights[row * SOLIDS_COLUMNS + column],
                           row * 0.625 - 2.5};
            hw_vec3 ground = vec3_add(def.position, solids_turn(own, V(0, 25, 0)));
            hw_query query = query_at(vec3_add(ground, V(0, 7, 0)), V(0, -1, 0));
            REQUIRE(hw_query_ray(world, &query, &hit) == HW_OK);
            CHECK_VECTOR(hit.point, ground, 1e-7);
            query.origin.y -= 9;
            query.reach = 0;
            CHECK(hw_query_ray(world, &query, &hit) == HW_OK && hit.distance == 0);
            REQUIRE(hw_query_nearest(world, &query, &hit) == HW_OK);
            CHECK_BETWEEN(hit.distance, -2 - 1e-7, -1.2);
            CHECK_BETWEEN(hit.point.y, -1.4, -0.6);
        }
    }
    hw_query beside = query_at(V(9, -5, 0), V(0, 1, 0));
    CHECK(hw_query_ray(world, &beside, &hit) == HW_NOT_FOUND);
    hw_world_destroy(world);
}

TEST_BOTH(query, filters_and_indices_decide_among_equals) {
    hw_world *world = rig_world(numbers);
    hw_collider_def ball = solids_def(hw_shape_sphere(1), V(0, 0, 0));
    for (int i = 0; i < 30; i++) {
        ball.layers = i < 20 ? 1 : 2;
        solids_add(world, ball);
    }
    rig_add(world, rig_rope(2, 4, hw_end_pin(V(-1, 3, 0)), hw_end_pin(V(1, 3, 0))));
    hw_query query = query_at(V(0, 5, 0), V(0, -1, 0));
    hw_hit hit, hits[31];
    uint32_t count;
    CHECK(hw_query_overlap(world, &query, hits, 31, &count) == HW_OK && count == 31);
    for (uint32_t i = 1; i < 31; i++) CHECK(hits[i].collider.index == i - 1);
    CHECK(hw_query_ray(world, &query, &hit) == HW_OK && hit.object == HW_OBJECT_ROPE);
    query.mask = 2;
    CHECK(hw_query_ray(world, &query, &hit) == HW_OK && hit.collider.index == 20);
    query.mask = 3;
    query.ropes = false;
    CHECK(hw_query_nearest(world, &query, &hit) == HW_OK && hit.collider.index == 0 &&
          hit.distance == 4);
    query.colliders = false;
    CHECK(hw_query_overlap(world, &query, NULL, 0, &count) == HW_OK && count == 0);
    hw_world_destroy(world);
}

TEST_BOTH(query, it_changes_nothing_ignores_the_rounding_mode_and_names_bad_input) {
    hw_world *world = rig_world(numbers);
    solids_add_variety(world);
    rig_run(world, 0.3);
    uint64_t hash = hw_world_hash(world);
    hw_query query = query_at(V(0.1, 9, 0.2), V(0.03, -1, 0.01));
    hw_hit usual = {0}, upward = {0};
    CHECK(fesetround(FE_UPWARD) == 0);
    hw_status status = hw_query_ray(world, &query, &upward);
    CHECK(fesetround(FE_TONEAREST) == 0);
    REQUIRE(status == HW_OK && hw_query_ray(world, &query, &usual) == HW_OK);
    CHECK(usual.distance == upward.distance && vec3_distance(usual.point, upward.point) == 0);

    const char *const fields[] = {"origin", "direction", "reach", "size"};
    for (int i = 0; i < 4; i++) {
        hw_query bad = query;
        if (i == 0) bad.origin.x = NAN;
        if (i == 1) bad.direction = V(0, 0, 0);
        if (i == 2) bad.reach = -1;
        if (i == 3) bad.size = 0;
        CHECK(hw_query_ray(world, &bad, &usual) == HW_INVALID);
        CU_ASSERT_STRING_EQUAL(hw_world_error_detail(world)->field, fields[i]);
    }
    CHECK(hw_world_hash(world) == hash);
    hw_world_destroy(world);
}
