#include "collide/convex_parts.h"
#include "tests/support/rig.h"
#include "tests/support/shapes.h"
#include "tests/support/test.h"

#include <math.h>

static const hw_vec3 places[2] = {{0, 0, 0}, {1e6 - 10, -1e6 + 10, 1e6 - 10}}, up = {0, 1, 0};

TEST(convex, mass_and_extent_agree_with_a_count_of_points) {
    uint64_t seed = 1;
    hw_convex parts[3];
    for (int kind = 0; kind < 3; kind++) {
        parts[kind] = shape_random(kind, places[0], 0.4, &seed);
        if (kind != SHAPE_BOX) parts[kind].radius = 0.4;
    }
    hw_mass_shares shares = hw_convex_mass(parts, 3);
    hw_vec3 sum = {0, 0, 0}, axis = rig_random_direction(&seed);
    double count = 0, moment = 0, reach = 0, beyond_extent = -1;
    for (int i = 0; i < 3 * 80 * 80 * 80; i++) {
        const hw_convex *part = &parts[i % 3];
        int x = i / 3 % 80, y = i / 240 % 80, z = i / 19200;
        hw_vec3 point = {x * 0.04 - 1.6, y * 0.04 - 1.6, z * 0.04 - 1.6};
        if (hw_convex_distance(part, point) > 0) continue;
        hw_vec3 offset = vec3_sub(point, shares.centre), lever = vec3_across(offset, axis);
        count++;
        sum = vec3_add(sum, offset);
        moment += vec3_dot(lever, lever);
        reach = fmax(reach, vec3_length(offset));
        beyond_extent = fmax(beyond_extent, point.z - part->centre.z - hw_convex_extent(part).z);
    }
    CHECK_AT_MOST(vec3_length(sum) / count, 0.003);
    CHECK_PERCENT(vec3_dot(axis, mat3_apply(&shares.inertia, axis)), moment / count, 1);
    CHECK_BETWEEN(shares.reach - reach, 0, 0.06);
    CHECK_BETWEEN(beyond_extent, -0.04, 0);
}

TEST(convex, a_box_and_a_ball_have_the_textbook_inertia) {
    hw_convex box = {{1, 2, 3}, mat3_diagonal(1), {1, 2, 3}, 0};
    CHECK_NEAR(hw_convex_mass(&box, 1).inertia.x.x, (4 * 4 + 6 * 6) / 12.0, 1e-14);
    hw_convex ball = shape_lying(SHAPE_SPHERE, up, 0);
    CHECK_NEAR(hw_convex_mass(&ball, 1).inertia.y.y, 0.4 * 0.5 * 0.5, 1e-15);
    CHECK_NEAR(hw_convex_distance(&box, (hw_vec3){1, 2, 5.5}), -0.5, 1e-15);
    CHECK_NEAR(hw_convex_distance(&box, (hw_vec3){5, 8, 3}), 5, 1e-15);
}

TEST(convex, the_least_gap_is_the_distance_and_an_overlap_has_a_way_out) {
    uint64_t seed = 2;
    for (int i = 0; i < 3600; i++) {
        hw_convex a = shape_random(i % 3, places[i / 9 % 2], 0.8, &seed);
        hw_convex b = shape_random(i / 3 % 3, places[i / 9 % 2], 0.8, &seed);
        hw_meeting found[HW_MAX_MANIFOLD];
        uint32_t count = hw_meet_convex(&a, &b, 0.7, found);
        double distance = shape_distance_between(&a, &b), gap = shape_least_gap(found, count);
        double slop = i % 9 == 8 ? box_slop(&a) : 1e-6;
        if (distance > 0.7) CHECK(count == 0);
        if (distance > 0 && distance < 0.69) CHECK_BETWEEN(gap, distance - 1e-6, distance + slop);
        if (distance < 0) CHECK_AT_MOST(gap, 0);
        for (hw_meeting *m = found; m < found + count; m++) {
            CHECK_NEAR(vec3_length(m->normal), 1, 1e-12);
            if (distance < 0) continue;
            CHECK_AT_MOST(hw_convex_distance(&a, m->point), 1e-8);
            CHECK_AT_MOST(hw_convex_distance(&b, vec3_advance(m->point, m->normal, -m->gap)), 1e-8);
        }
        for (hw_meeting *m = found; m < found + count && gap < 0; m++) {
            hw_convex freed = convex_about(&a, vec3_scale(m->normal, gap));
            if (m->gap == gap) CHECK_NEAR(shape_distance_between(&freed, &b), 0, 0.005);
        }
    }
}

static void check_rest(const hw_meeting *found, uint32_t count, uint32_t fewest, double gap) {
    CHECK(count >= fewest);
    for (uint32_t i = 0; i < count; i++) {
        CHECK_NEAR(found[i].gap, gap, 3e-10);
        CHECK_AT_MOST(vec3_distance(found[i].normal, up), 1e-12);
    }
}

TEST(convex, what_lies_flat_is_held_at_its_corners_or_ends) {
    const uint32_t points[3] = {1, 2, 4};
    for (int i = 0; i < 3 * 2 * 3 * 8; i++) {
        int kind = i % 3, turns = i / 18;
        double gap = (double[]){-0.01, 0, 0.2}[i / 6 % 3];
        hw_vec3 place = places[i / 3 % 2];
        hw_convex shape = shape_lying(kind, vec3_advance(place, up, 1 + gap), turns * PI / 8);
        hw_convex block = shape_lying(SHAPE_BOX, place, 0);
        hw_meeting found[HW_MAX_MANIFOLD];
        check_rest(found, hw_meet_convex(&shape, &block, 0.3, found), points[kind], gap);
        check_rest(found, hw_meet_plane(&shape, vec3_advance(place, up, 0.5), up, 0.3, found),
                   points[kind], gap);
        hw_convex twin = shape_lying(kind, place, turns * PI / 8);
        uint32_t count = hw_meet_convex(&shape, &twin, 0.3, found);
        check_rest(found, count, points[kind], gap);
        CHECK(count == points[kind]);
    }
}

TEST(convex, a_capsule_along_an_edge_is_held_at_two_points) {
    hw_convex capsule = shape_lying(SHAPE_CAPSULE, (hw_vec3){0, 0.9, 0.8}, 0);
    hw_convex block = shape_lying(SHAPE_BOX, places[0], 0);
    hw_meeting found[HW_MAX_MANIFOLD];
    REQUIRE(hw_meet_convex(&capsule, &block, 0.1, found) == 2);
    CHECK_NEAR(fabs(found[0].point.x - found[1].point.x), 1, 1e-12);
    CHECK_AT_MOST(vec3_distance(found[1].normal, (hw_vec3){0, 0.8, 0.6}), 1e-12);
}

TEST(convex, a_box_or_a_ball_slides_from_one_slab_to_the_next) {
    hw_convex slab = shape_lying(SHAPE_BOX, places[0], 0);
    for (int i = 0; i < 200; i++) {
        hw_vec3 centre = {-1.5 + 0.01 * i, 1 - 1e-5, 0};
        hw_convex box = shape_lying(SHAPE_BOX, centre, i % 2);
        hw_meeting found[HW_MAX_MANIFOLD];
        check_rest(found, hw_meet_convex(&box, &slab, 0.5, found), i > 51 ? 3 : 0, -1e-5);
        hw_convex ball = shape_lying(SHAPE_SPHERE, centre, 0);
        if (i > 50) check_rest(found, hw_meet_convex(&ball, &slab, 0.5, found), i >= 100, -1e-5);
    }
}
