/* Ropes stay out of colliders, however thin, fast or badly placed, and come to rest on them. */
#include "num/vec3.h"
#include "tests/support/stage.h"
#include "tests/support/test.h"

#include <math.h>

static const hw_vec3 zero = {0, 0, 0}, east = {1, 0, 0};

static double deepest_during(hw_world *world, hw_rope_id rope, double seconds) {
    double deepest = -INFINITY;
    for (int tick = 0; tick < 60 * seconds; tick++) {
        hw_world_step(world);
        deepest = rig_worse(deepest, stage_depth(world, rope));
    }
    CHECK(rig_failures(world, rope) == 0 && rig_info(world, rope).lost_contacts == 0);
    return deepest;
}

/* 40 kg on each end, with the middle of one link above the bar. */
static double lowest_top_over_thin_bar(hw_numbers numbers, hw_collision collision, double offset,
                                       double drop) {
    const double top = 0.02 + ROPE_RADIUS + drop;
    const hw_via corners[] = {{.point = hw_end_free((hw_vec3){offset - 0.125, top, 0})},
                              {.point = hw_end_free((hw_vec3){offset + 0.125, top, 0})}};
    hw_world *world = rig_world(numbers);
    stage_add_bar(world, 0.02, 0.5);
    hw_rope_def def = rig_rope(5, 20, hw_end_load((hw_vec3){offset - 0.125, top - 2.5, 0}, 40),
                               hw_end_load((hw_vec3){offset + 0.125, top - 2.25, 0}, 40));
    def.via = corners;
    def.via_count = 2;
    def.collision = collision;
    hw_rope_id rope = rig_add(world, def);
    double lowest = INFINITY;
    for (int tick = 0; tick < 240; tick++) {
        hw_world_step(world);
        double highest = -INFINITY;
        for (uint32_t i = 0; i <= 20; i++) highest = fmax(highest, rig_point(world, rope, i).y);
        lowest = fmin(lowest, highest);
    }
    hw_world_destroy(world);
    return lowest;
}

TEST_BOTH(contact, a_bar_thinner_than_a_link_holds_a_loaded_rope) {
    for (int i = 0; i < 12; i++) {
        CHECK_BETWEEN(lowest_top_over_thin_bar(numbers, HW_COLLISION_ACCURATE, 0.02 * (i % 6),
                                               i < 6 ? 0 : 0.3),
                      0.02, 1);
    }
    CHECK_AT_MOST(lowest_top_over_thin_bar(numbers, HW_COLLISION_FAST, 0, 0), -10);
}

TEST_BOTH(contact, a_fast_rope_does_not_tunnel) {
    uint64_t seed = 0;
    for (int trial = 0; trial < 45; trial++) {
        hw_world *world = rig_world(numbers);
        hw_vec3 direction = rig_random_direction(&seed);
        if (trial % 3 == 2) {
            stage_add_bar(world, 0.02, 0.3);
        } else {
            stage_add(world, stage_def(hw_shape_box((hw_vec3){trial % 3 == 0 ? 100 : 1, 0.1, 100}),
                                       zero, 0.5));
        }
        if (trial % 3 != 0)
            direction = vec3_scale(vec3_advance(east, direction, 0.3),
                                   1 / vec3_length(vec3_advance(east, direction, 0.3)));
        hw_rope_def def = stage_loose_rope((hw_vec3){0.3 * rig_random(&seed), 3, 0},
                                           trial == 0 ? (hw_vec3){0, 1, 0} : direction);
        def.velocity.y = -30;
        hw_rope_id rope = rig_add(world, def);
        CHECK_AT_MOST(deepest_during(world, rope, 0.15), ROPE_RADIUS);
        double highest = -INFINITY;
        for (uint32_t i = 0; i <= 20; i++) highest = fmax(highest, rig_point(world, rope, i).y);
        CHECK_BETWEEN(highest, 0, 10);
        CHECK_AT_MOST(deepest_during(world, rope, 0.5), ROPE_RADIUS);
        hw_world_destroy(world);
    }
}

static void check_rests(hw_world *world, hw_rope_id rope, double seconds) {
    rig_run(world, seconds);
    double speed = 0;
    for (int tick = 0; tick < 60; tick++) {
        hw_vec3 before[21];
        hw_rope_points(world, rope, before, 21);
        hw_world_step(world);
        for (uint32_t i = 0; i <= 20; i++)
            speed = rig_worse(speed, 60 * vec3_distance(before[i], rig_point(world, rope, i)));
    }
    CHECK_AT_MOST(speed, 1e-3);
    CHECK_NEAR(stage_depth(world, rope), 0, 2e-4);
    hw_world_destroy(world);
}

TEST_BOTH(contact, a_dropped_rope_comes_to_rest_on_the_ground_and_in_a_groove) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 12; trial++) {
        hw_world *world = rig_world(numbers);
        for (int side = -1; side <= (trial % 2 == 0 ? -1 : 1); side += 2) {
            hw_collider_def ground = stage_def(hw_shape_plane(), zero, 0.5);
            if (trial % 2 != 0)
                ground.rotation = hw_quat_from_degrees((hw_vec3){50.0 * side, 0, 0});
            stage_add(world, ground);
        }
        hw_rope_def def = stage_loose_rope((hw_vec3){0, 4, 0}, rig_random_direction(&seed));
        def.velocity = rig_random_direction(&seed);
        def.drag = 0.02;
        check_rests(world, rig_add(world, def), 6);
    }
}

TEST_BOTH(contact, a_rope_comes_to_rest_over_the_edge_of_a_box) {
    uint64_t seed = 2;
    for (int trial = 0; trial < 12; trial++) {
        hw_world *world = rig_world(numbers);
        stage_add(world, stage_def(hw_shape_box((hw_vec3){10, 10, 10}), (hw_vec3){-5, -5, 0}, 0.5));
        double angle = 0.2 * rig_random(&seed), shift = 0.125 * rig_random(&seed);
        hw_rope_def def = stage_loose_rope((hw_vec3){-1.5 + shift, ROPE_RADIUS, 0},
                                           (hw_vec3){cos(angle), 0, sin(angle)});
        def.drag = 1;
        check_rests(world, rig_add(world, def), 18);
    }
}

TEST_BOTH(contact, a_rope_made_partly_inside_a_box_comes_out_gently) {
    uint64_t seed = 3;
    hw_world_def settings = rig_settings(numbers);
    settings.gravity = zero;
    for (int trial = 0; trial < 30; trial++) {
        hw_world *world = rig_world_from(settings);
        stage_add(world, stage_def(hw_shape_box((hw_vec3){1, 1, 1}), zero, 0.5));
        hw_vec3 inside = vec3_scale(rig_random_direction(&seed), 0.4),
                direction = rig_random_direction(&seed);
        hw_rope_id rope = rig_add(
            world,
            stage_loose_rope(vec3_advance(inside, direction, trial % 2 == 0 ? 2.5 : 0), direction));
        double speed = 0;
        for (int tick = 0; tick < 300; tick++) {
            hw_world_step(world);
            speed = rig_worse(speed, rig_top_speed(world, rope));
        }
        CHECK_AT_MOST(speed, 2);
        CHECK_AT_MOST(stage_depth(world, rope), 1e-3);
        hw_world_destroy(world);
    }
}

TEST_BOTH(contact, a_box_that_slides_along_a_taut_rope_does_not_catch) {
    hw_world *world = rig_world(numbers);
    hw_collider_id box = stage_add(
        world, stage_def(hw_shape_box((hw_vec3){0.6, 0.2, 0.4}), (hw_vec3){0.8, 0.12, 0}, 0));
    hw_rope_def def = rig_rope(4.95, 20, hw_end_pin(zero), hw_end_pin((hw_vec3){5, 0, 0}));
    def.stiffness = 1e5;
    def.drag = 2;
    hw_rope_id rope = rig_add(world, def);
    CHECK(hw_collider_move(world, box, (hw_vec3){0.8, 0.08, 0}, 0.5) == HW_OK);
    rig_run(world, 1);
    CHECK(hw_collider_move(world, box, (hw_vec3){4.2, 0.08, 0}, 2) == HW_OK);
    for (int tick = 0; tick < 120; tick++) {
        hw_world_step(world);
        hw_rope_info info = rig_info(world, rope);
        /* A smooth box pushes along the rope only by the slope of its links, about 2 %. */
        CHECK_PERCENT(vec3_length(info.start_force), vec3_length(info.end_force), 2);
        CHECK_AT_MOST(stage_depth(world, rope), 1e-3);
    }
    hw_world_destroy(world);
}

TEST_BOTH(contact, a_moving_ball_ploughs_a_lying_rope) {
    hw_world *world = rig_world(numbers);
    stage_add(world, stage_def(hw_shape_plane(), zero, 0.5));
    hw_collider_id ball =
        stage_add(world, stage_def(hw_shape_sphere(0.3), (hw_vec3){0.1, 0, -1}, 0.5));
    hw_rope_id rope = rig_add(world, stage_loose_rope((hw_vec3){0, ROPE_RADIUS, 0}, east));
    CHECK(hw_collider_move(world, ball, (hw_vec3){0.1, 0, 1}, 1) == HW_OK);
    CHECK_AT_MOST(deepest_during(world, rope, 1), 1e-3);
    CHECK_BETWEEN(rig_point(world, rope, 10).z, 1.2, 1.5);
    hw_world_destroy(world);
}

TEST_BOTH(contact, a_turning_paddle_strikes_a_hanging_rope) {
    hw_world *world = rig_world(numbers);
    hw_collider_id paddle =
        stage_add(world, stage_def(hw_shape_box((hw_vec3){4, 0.1, 0.05}), zero, 0.5));
    hw_rope_id rope = rig_add(world, rig_rope(5, 20, hw_end_pin((hw_vec3){0, 2.1, 1.5}),
                                              hw_end_free((hw_vec3){0, -2.9, 1.5})));
    CHECK(hw_collider_turn(world, paddle, (hw_vec3){0, 120, 0}, 0.25) == HW_OK);
    CHECK_AT_MOST(deepest_during(world, rope, 0.25), ROPE_RADIUS / 2);
    CHECK_BETWEEN(rig_point(world, rope, 8).x, 0.5, 2);
    hw_world_destroy(world);
}

TEST_BOTH(contact, masks_and_collision_none_let_a_rope_through) {
    hw_world *world = rig_world(numbers);
    hw_collider_def ground = stage_def(hw_shape_plane(), zero, 0.5);
    ground.layers = 2;
    ground.mask = 1 | 4;
    stage_add(world, ground);
    hw_rope_def defs[4];
    for (int i = 0; i < 4; i++) defs[i] = stage_loose_rope((hw_vec3){0, 1, 0}, east);
    defs[0].layers = 4;
    defs[1].layers = 8;
    defs[2].mask = 1;
    defs[3].collision = HW_COLLISION_NONE;
    for (int i = 0; i < 4; i++) rig_add(world, defs[i]);
    rig_run(world, 1);
    for (uint32_t i = 0; i < 4; i++)
        CHECK((rig_point(world, (hw_rope_id){i, 1}, 5).y > 0) == (i == 0));
    hw_world_destroy(world);
}

TEST_BOTH(contact, a_rope_that_touches_nothing_moves_as_in_an_empty_world) {
    hw_world *empty = rig_world(numbers), *world = rig_world(numbers);
    stage_add(world, stage_def(hw_shape_plane(), (hw_vec3){0, -50, 0}, 0.5));
    hw_rope_def def = rig_rope(5, 20, hw_end_pin(zero), hw_end_load((hw_vec3){2, 2, 1}, 30));
    hw_rope_id rope = rig_add(empty, def);
    rig_add(world, def);
    rig_add(world, stage_loose_rope((hw_vec3){0, -49.9, 0}, east));
    rig_run(empty, 2);
    rig_run(world, 2);
    CHECK(vec3_distance(rig_point(empty, rope, 20), rig_point(world, rope, 20)) == 0);
    hw_world_destroy(empty);
    hw_world_destroy(world);
}

TEST_BOTH(contact, a_2d_rope_stays_in_its_plane_on_a_sphere_that_is_not) {
    hw_world_def settings = rig_settings(numbers);
    settings.plane = HW_PLANE_XY;
    hw_world *world = rig_world_from(settings);
    stage_add(world, stage_def(hw_shape_sphere(1), (hw_vec3){0, 0, 0.6}, 0.5));
    hw_rope_def def = stage_loose_rope((hw_vec3){0, 1, 0}, east);
    def.drag = 2;
    hw_rope_id rope = rig_add(world, def);
    CHECK_AT_MOST(deepest_during(world, rope, 4), ROPE_RADIUS / 4);
    CHECK_NEAR(rig_point(world, rope, 10).y, 0.8 + 0.02, 0.01);
    CHECK(rig_point(world, rope, 10).z == 0);
    hw_world_destroy(world);
}
