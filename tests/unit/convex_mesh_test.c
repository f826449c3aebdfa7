#include "base/memory.h"
#include "collide/convex_parts.h"
#include "collide/mesh.h"
#include "tests/support/rig.h"
#include "tests/support/shapes.h"
#include "tests/support/test.h"

#include <math.h>

enum { COLUMNS = 7, MAX_FOUND = 2 * COLUMNS * COLUMNS * HW_MAX_MANIFOLD };

static const hw_vec3 up = {0, 1, 0}, far_away = {9e5, -9e5, 9e5};

/* 6 m square, with a post each metre. */
static hw_mesh *make_field(const double *heights, hw_vec3 centre) {
    q32 posts[COLUMNS * COLUMNS];
    for (int i = 0; i < COLUMNS * COLUMNS; i++) posts[i] = hw_q32_from_double(heights[i]);
    hw_mesh_source source = {
        .heights = posts, .height_count = COLUMNS * COLUMNS, .columns = COLUMNS};
    hw_frame frame = {.centre = vec3_to_q32(centre)};
    for (int axis = 0; axis < 3; axis++) frame.axes[axis].axis[axis] = Q32(1);
    hw_mesh *mesh =
        hw_mesh_create(&source, &frame, vec3_to_q32((hw_vec3){3, 0, 3}), &(hw_allocator){0});
    REQUIRE(mesh != NULL);
    return mesh;
}

static uint32_t meet_all(const hw_convex *shape, const hw_mesh *mesh, bool solid_below,
                         double margin, hw_meeting *found) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < mesh->face_count; i++) {
        hw_triangle triangle = hw_mesh_triangle(mesh, i);
        count += hw_meet_triangle(shape, &triangle, solid_below, margin, found + count);
    }
    return count;
}

static double distance_to(const hw_convex *shape, const hw_mesh *mesh, double beyond) {
    double distance = beyond;
    for (uint32_t i = 0; i < mesh->face_count; i++) {
        hw_triangle triangle = hw_mesh_triangle(mesh, i);
        hw_vec3 a = vec3_from_q32(triangle.corners[0]), b = vec3_from_q32(triangle.corners[1]);
        hw_vec3 c = vec3_from_q32(triangle.corners[2]);
        hw_vec3 middle = vec3_between(vec3_between(a, b, 0.5), c, 1.0 / 3);
        double reach = fmax(vec3_distance(middle, a),
                            fmax(vec3_distance(middle, b), vec3_distance(middle, c)));
        if (hw_convex_distance(shape, middle) - reach < distance)
            distance = fmin(distance, shape_distance_to_triangle(shape, a, b, c));
    }
    return distance;
}

TEST(convex_mesh, nothing_catches_on_a_flat_top_or_at_its_brink) {
    double heights[COLUMNS * COLUMNS] = {0};
    for (int row = 0; row < COLUMNS; row++) heights[row * COLUMNS + COLUMNS - 1] = -1;
    hw_mesh *mesh = make_field(heights, far_away);
    uint64_t seed = 1;
    for (int i = 0; i < 1800; i++) {
        double gap = (double[]){-1e-4, 0, 0.1}[i / 3 % 3], yaw = i % 5 ? 3 * rig_random(&seed) : 0;
        hw_vec3 offset = {1.95 * rig_random(&seed), 0.5 + gap, 0};
        offset.z = i % 7 ? 2 * rig_random(&seed) : 1;
        hw_convex shape = shape_lying(i % 3, vec3_add(far_away, offset), yaw);
        hw_meeting found[MAX_FOUND];
        uint32_t count = meet_all(&shape, mesh, i / 9 % 2, 0.3, found), level = 0;
        for (hw_meeting *m = found; m < found + count; m++) {
            if (vec3_distance(m->normal, up) < 1e-9) {
                level += fabs(m->gap - gap) < 1e-9;
                CHECK(m->gap > gap - 1e-9);
            } else {
                /* Only what hangs over the brink may see the slope, and then from further off. */
                CHECK(m->point.x - far_away.x > 1.5 && m->normal.x > 0 && m->gap > gap - 1e-9);
            }
        }
        CHECK(level >= 1U << i % 3);
    }
    hw_mesh_release(mesh);
}

TEST(convex_mesh, the_least_gap_over_rough_ground_is_the_distance) {
    uint64_t seed = 2;
    double heights[COLUMNS * COLUMNS];
    for (int i = 0; i < 600; i++) {
        for (int k = 0; k < COLUMNS * COLUMNS; k++)
            heights[k] = (i % 4 + 1) * 0.3 * rig_random(&seed);
        hw_mesh *mesh = make_field(heights, far_away);
        hw_convex shape = shape_random(i % 3, vec3_advance(far_away, up, 4), 1, &seed);
        hw_meeting found[MAX_FOUND];
        /* It comes down by the gaps that it is told, so a missed point would let it sink in. */
        double gap = 0.5;
        for (int step = 0; step < 200 && gap > (i % 5 ? 1e-3 : 0.1); step++) {
            shape.centre.y -= 0.9 * gap;
            gap = fmin(0.5, shape_least_gap(found, meet_all(&shape, mesh, i / 12 % 2, 0.5, found)));
        }
        double distance = distance_to(&shape, mesh, gap + 0.01);
        CHECK_BETWEEN(gap, distance - 1e-4, distance + 0.002 + 0.1 * fabs(distance));
        shape.centre.y -= 0.02;
        distance = distance_to(&shape, mesh, 0);
        gap = shape_least_gap(found, meet_all(&shape, mesh, i / 12 % 2, 0.5, found));
        if (distance < 0) CHECK_BETWEEN(gap, -0.05, 0);
        hw_mesh_release(mesh);
    }
}

TEST(convex_mesh, ground_lifts_what_is_buried_and_a_sheet_has_two_sides) {
    const double heights[COLUMNS * COLUMNS] = {0};
    hw_mesh *mesh = make_field(heights, (hw_vec3){0, 0, 0});
    for (int i = 0; i < 6; i++) {
        hw_convex shape = shape_lying(i % 3, (hw_vec3){0.3, -0.75, 0.1}, 0.4);
        hw_meeting found[MAX_FOUND];
        uint32_t count = meet_all(&shape, mesh, i < 3, 0.5, found);
        CHECK(count > 0);
        for (uint32_t k = 0; k < count; k++) {
            CHECK_NEAR(found[k].gap, i < 3 ? -1.25 : 0.25, 1e-12);
            CHECK_NEAR(found[k].normal.y, i < 3 ? 1 : -1, 1e-12);
        }
    }
    hw_mesh_release(mesh);
}

TEST(convex_mesh, a_box_on_a_peak_is_pushed_square_to_its_own_face) {
    double heights[COLUMNS * COLUMNS] = {[COLUMNS * COLUMNS / 2] = 1};
    hw_mesh *mesh = make_field(heights, (hw_vec3){0, 0, 0});
    hw_convex box = shape_lying(SHAPE_BOX, (hw_vec3){0.1, 1.4999, -0.2}, 0.3);
    hw_meeting found[MAX_FOUND];
    uint32_t count = meet_all(&box, mesh, true, 0.01, found);
    CHECK_NEAR(shape_least_gap(found, count), -1e-4, 1e-12);
    for (uint32_t k = 0; k < count; k++) CHECK_NEAR(found[k].normal.y, 1, 1e-12);
    hw_mesh_release(mesh);
}
