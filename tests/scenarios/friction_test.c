/* Friction obeys Coulomb on the ground, and the capstan equation round a bar. */
#include "num/vec3.h"
#include "tests/support/stage.h"
#include "tests/support/test.h"

#include <math.h>

static const hw_vec3 zero = {0, 0, 0};

TEST_BOTH(friction, a_sliding_rope_stops_at_the_same_distance_in_any_direction) {
    const double angles[] = {0, PI, PI / 4, 2.1};
    for (int i = 0; i < 8; i++) {
        hw_vec3 along = {cos(angles[i % 4]), 0, sin(angles[i % 4])};
        hw_world *world = rig_world(numbers);
        stage_add(world, stage_def(hw_shape_plane(), zero, 0.5));
        hw_rope_def def = stage_loose_rope((hw_vec3){0, ROPE_RADIUS, 0}, along);
        def.velocity = vec3_scale(i < 4 ? along : (hw_vec3){along.z, 0, -along.x}, 3);
        hw_rope_id rope = rig_add(world, def);
        rig_run(world, 1.5);
        CHECK_PERCENT(vec3_length(stage_centre_of_mass(world, rope)), 0.917, 3);
        CHECK_AT_MOST(rig_top_speed(world, rope), 1e-4);
        hw_world_destroy(world);
    }
}

static double slide_down_slope(hw_numbers numbers, double degrees, bool lengthwise,
                               double seconds) {
    double angle = degrees * PI / 180;
    hw_vec3 normal = {-sin(angle), cos(angle), 0}, uphill = {cos(angle), sin(angle), 0};
    hw_world *world = rig_world(numbers);
    hw_collider_def slope = stage_def(hw_shape_plane(), zero, 0.5);
    slope.rotation = hw_quat_from_up(normal);
    stage_add(world, slope);
    hw_rope_id rope = rig_add(world, stage_loose_rope(vec3_scale(normal, ROPE_RADIUS),
                                                      lengthwise ? uphill : (hw_vec3){0, 0, 1}));
    rig_run(world, seconds);
    double slid = -vec3_dot(stage_centre_of_mass(world, rope), uphill);
    hw_world_destroy(world);
    return slid;
}

TEST_BOTH(friction, a_rope_stays_on_a_gentle_slope_and_slides_down_a_steep_one) {
    const double steep = 28 * PI / 180;
    for (int lengthwise = 0; lengthwise < 2; lengthwise++) {
        /* It may settle by a little as it is put down, and must not creep after that. */
        double settled = slide_down_slope(numbers, 25, lengthwise, 1);
        CHECK_NEAR(settled, 0, 2e-3);
        CHECK_NEAR(slide_down_slope(numbers, 25, lengthwise, 10), settled, 1e-4);
        CHECK_PERCENT(slide_down_slope(numbers, 28, lengthwise, 3),
                      GRAVITY * (sin(steep) - 0.5 * cos(steep)) * 4.5, 3);
    }
}

TEST_BOTH(friction, a_contact_uses_the_geometric_mean_of_its_sides) {
    hw_world *world = rig_world(numbers);
    stage_add(world, stage_def(hw_shape_plane(), zero, 0.9));
    hw_rope_def def = stage_loose_rope((hw_vec3){0, ROPE_RADIUS, 0}, (hw_vec3){1, 0, 0});
    def.friction = 0.1;
    def.velocity.x = 3;
    hw_rope_id rope = rig_add(world, def);
    rig_run(world, 0.5);
    CHECK_PERCENT(rig_velocity(world, rope, 10).x, 3 - 0.3 * GRAVITY * 0.5, 1);
    hw_world_destroy(world);
}

TEST_BOTH(friction, contact_damping_takes_its_share_each_second) {
    hw_world *world = rig_world(numbers);
    stage_add(world, stage_def(hw_shape_plane(), zero, 0));
    hw_rope_def def = stage_loose_rope((hw_vec3){0, ROPE_RADIUS, 0}, (hw_vec3){1, 0, 0});
    def.contact_damping = 0.6;
    def.velocity.z = 2;
    hw_rope_id lying = rig_add(world, def);
    def.start.position.y = def.end.position.y = 100;
    hw_rope_id falling = rig_add(world, def);
    rig_run(world, 2);
    CHECK_PERCENT(rig_velocity(world, lying, 10).z, 2 * 0.4 * 0.4, 1);
    CHECK_PERCENT(rig_velocity(world, falling, 10).z, 2, 0.01);
    hw_world_destroy(world);
}

TEST_BOTH(friction, a_moving_floor_carries_a_rope_along) {
    hw_world *world = rig_world(numbers);
    hw_collider_id floor =
        stage_add(world, stage_def(hw_shape_box((hw_vec3){20, 1, 20}), (hw_vec3){0, -0.5, 0}, 0.5));
    hw_rope_id rope =
        rig_add(world, stage_loose_rope((hw_vec3){0, ROPE_RADIUS, 0}, (hw_vec3){1, 0, 0}));
    CHECK(hw_collider_move(world, floor, (hw_vec3){0, -0.5, 10}, 10) == HW_OK);
    rig_run(world, 2);
    CHECK_PERCENT(stage_centre_of_mass(world, rope).z, 2 - 1 / (2 * 0.5 * GRAVITY), 1);
    hw_world_destroy(world);
}

typedef struct hoist_run {
    double acceleration, creep, depth;
} hoist_run;

/* 8 m of 160 links over a bar of radius 0.25 m, with a load on each end. */
static hoist_run run_over_bar(hw_numbers numbers, double friction, double light, double heavy) {
    enum { ARC_POINTS = 33 };
    const double radius = 0.25 + ROPE_RADIUS + 0.001;
    hw_via arc[ARC_POINTS] = {0};
    for (int i = 0; i < ARC_POINTS; i++) {
        double angle = PI * i / (ARC_POINTS - 1);
        arc[i].point.position = (hw_vec3){-radius * cos(angle), radius * sin(angle), 0};
    }
    double legs =
        8 - (ARC_POINTS - 1) * vec3_distance(arc[0].point.position, arc[1].point.position);
    hw_rope_def def = rig_rope(8, 160, hw_end_load((hw_vec3){-radius, -legs * 0.7, 0}, light),
                               hw_end_load((hw_vec3){radius, -legs * 0.3, 0}, heavy));
    def.via = arc;
    def.via_count = ARC_POINTS;
    def.friction = friction;
    hw_world *world = rig_world(numbers);
    stage_add_bar(world, 0.25, friction);
    hw_rope_id rope = rig_add(world, def);

    rig_run(world, 0.5);
    hoist_run seen = {.acceleration = rig_velocity(world, rope, 160).y,
                      .creep = rig_point(world, rope, 160).y,
                      .depth = -1};
    for (int tick = 0; tick < 60; tick++) {
        hw_world_step(world);
        seen.depth = rig_worse(seen.depth, stage_depth(world, rope));
    }
    seen.acceleration -= rig_velocity(world, rope, 160).y;
    seen.creep -= rig_point(world, rope, 160).y;
    hw_world_destroy(world);
    return seen;
}

TEST_BOTH(friction, half_a_turn_round_a_bar_holds_what_the_capstan_equation_says) {
    CHECK_NEAR(run_over_bar(numbers, 0.3, 100, 230).creep, 0, 1e-3);
    CHECK_PERCENT(run_over_bar(numbers, 0.3, 100, 400).acceleration, 2.14, 10);
}

TEST_BOTH(friction, without_it_a_bar_is_atwoods_machine) {
    for (int scale = 1; scale <= 10; scale *= 10) {
        hoist_run seen = run_over_bar(numbers, 0, 100 * scale, 150 * scale);
        CHECK_PERCENT(seen.acceleration, 1.962, 5);
        CHECK_AT_MOST(seen.depth, 1e-3);
    }
}
