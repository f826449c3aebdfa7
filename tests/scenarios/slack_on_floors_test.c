/* Slack that would hang into a floor starts lying on it. */
#include "tests/support/solids.h"
#include "tests/support/stage.h"
#include "tests/support/terrain.h"
#include "tests/support/test.h"

#include <math.h>

enum { LINKS = 50 };

typedef struct slack_span {
    hw_vec3 start, end;
    double length;
} slack_span;

static const slack_span spans[] = {
    {{-5, 2, 0}, {5, 2, 0}, 12}, {{-2, 2, 0}, {2, 2, 0}, 15}, {{-3, 4, 0}, {3, 0.5, 0}, 10},
    {{0, 3, 0}, {0, 1, 0}, 8},   {{0, 2, 0}, {0, 2, 0}, 9},
};

enum { SPANS = sizeof spans / sizeof *spans };

static hw_rope_def span_rope(slack_span span, double floor) {
    return rig_rope(span.length, LINKS, hw_end_pin(vec3_add(span.start, V(0, floor, 0))),
                    hw_end_pin(vec3_add(span.end, V(0, floor, 0))));
}

static double lowest_point(const hw_world *world, hw_rope_id rope) {
    double lowest = INFINITY;
    for (uint32_t i = 0; i <= LINKS; i++) lowest = fmin(lowest, rig_point(world, rope, i).y);
    return lowest;
}

static void check_link_lengths(const hw_world *world, hw_rope_id rope, double length) {
    for (uint32_t i = 0; i < LINKS; i++) {
        CHECK_PERCENT(vec3_distance(rig_point(world, rope, i), rig_point(world, rope, i + 1)),
                      length / LINKS, 0.05);
    }
}

static hw_collider_def slab(double width) {
    return solids_def(hw_shape_box(V(width, 0.02, width)), V(0, -0.01, 0));
}

TEST_BOTH(slack_on_floors, a_span_starts_at_rest_on_ground_a_slab_or_a_slope) {
    hw_collider_def floors[] = {solids_def(hw_shape_plane(), V(0, 0, 0)), slab(40),
                                solids_def(hw_shape_plane(), V(0, 0, 0))};
    floors[2].rotation = hw_quat_from_degrees(V(10, 0, 5));
    for (int i = 0; i < 3 * SPANS; i++) {
        hw_world *world = rig_world(numbers);
        solids_add(world, floors[i / SPANS]);
        hw_rope_id rope = rig_add(world, span_rope(spans[i % SPANS], 0));
        check_link_lengths(world, rope, spans[i % SPANS].length);
        CHECK_NEAR(stage_depth(world, rope), 0, 1e-4);
        for (int tick = 0; tick < 30; tick++) {
            hw_world_step(world);
            CHECK_AT_MOST(rig_top_speed(world, rope), 0.02);
        }
        hw_world_destroy(world);
    }
}

/* Each leg is a catenary with its vertex on the floor. One of height h and parameter a is longer
 * than its reach by sqrt(h² + 2 h a) - a acosh(1 + h / a), and pulls its pin with w (a + h). */
TEST_BOTH(slack_on_floors, the_legs_are_catenaries_that_touch_down) {
    const double height = 2, parameter = 3, reach = parameter * acosh(1 + height / parameter);
    const double spare = sqrt(height * height + 2 * height * parameter) - reach;
    hw_world *world = rig_world(numbers);
    solids_add(world, solids_def(hw_shape_plane(), V(0, -ROPE_RADIUS, 0)));
    hw_rope_id rope =
        rig_add(world, span_rope((slack_span){{-5, height, 0}, {5, height, 0}, 10 + 2 * spare}, 0));
    for (uint32_t i = 0; i <= LINKS; i++) {
        hw_vec3 point = rig_point(world, rope, i);
        double from_foot = fmax(fabs(point.x) - (5 - reach), 0);
        CHECK_NEAR(point.y, parameter * (cosh(from_foot / parameter) - 1), 0.005);
    }
    rig_run(world, 0.5);
    CHECK_PERCENT(vec3_length(rig_info(world, rope).start_force),
                  0.1 * GRAVITY * (parameter + height), 1);
    hw_world_destroy(world);
}

TEST_BOTH(slack_on_floors, a_span_stays_above_an_uneven_mesh) {
    const double level = -3, amplitude = 0.15;
    for (int i = 0; i < SPANS; i++) {
        hw_world *world = rig_world(numbers);
        terrain_add(world, "hills", 60, amplitude);
        hw_rope_id rope = rig_add(world, span_rope(spans[i], level + amplitude));
        check_link_lengths(world, rope, spans[i].length);
        rig_run(world, 1);
        CHECK_NEAR(lowest_point(world, rope), level, amplitude);
        hw_world_destroy(world);
    }
}

TEST_BOTH(slack_on_floors, spare_rope_starts_on_top_of_a_table_that_is_too_small_for_it) {
    hw_world *world = rig_world(numbers);
    solids_add(world, slab(1));
    hw_rope_id rope = rig_add(world, span_rope(spans[3], 0));
    CHECK_NEAR(lowest_point(world, rope), ROPE_RADIUS, 1e-4);
    hw_world_destroy(world);
}

TEST_BOTH(slack_on_floors, spare_rope_stays_in_the_plane_of_a_flat_world) {
    hw_world_def settings = rig_settings(numbers);
    settings.plane = HW_PLANE_XY;
    for (int i = 0; i < SPANS; i++) {
        hw_world *world = rig_world_from(settings);
        solids_add(world, slab(40));
        hw_rope_id rope = rig_add(world, span_rope(spans[i], 0));
        check_link_lengths(world, rope, spans[i].length);
        CHECK_NEAR(lowest_point(world, rope), ROPE_RADIUS, 1e-4);
        for (uint32_t k = 0; k <= LINKS; k++) CHECK(rig_point(world, rope, k).z == 0);
        hw_world_destroy(world);
    }
}

TEST_BOTH(slack_on_floors, a_span_hangs_through_a_floor_that_it_does_not_touch) {
    for (int i = 0; i < 3; i++) {
        hw_world *world = rig_world(numbers);
        hw_collider_def floor = slab(40);
        hw_rope_def def = span_rope(spans[4], 0);
        if (i == 0) def.collision = HW_COLLISION_NONE;
        if (i == 1) def.mask = 2;
        if (i == 2) floor.mask = 2;
        solids_add(world, floor);
        CHECK_NEAR(lowest_point(world, rig_add(world, def)), 2 - 9.0 / 2, 0.01);
        hw_world_destroy(world);
    }
}

TEST_BOTH(slack_on_floors, a_collider_that_the_rope_does_not_touch_hides_no_floor) {
    hw_world *world = rig_world(numbers);
    hw_collider_def pond = solids_def(hw_shape_box(V(40, 2, 40)), V(0, 0, 0));
    pond.mask = 2;
    solids_add(world, pond);
    solids_add(world, slab(40));
    hw_rope_id rope = rig_add(world, span_rope(spans[0], 0));
    CHECK_NEAR(lowest_point(world, rope), ROPE_RADIUS, 1e-4);
    hw_world_destroy(world);
}
