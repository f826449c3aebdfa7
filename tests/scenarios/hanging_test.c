/* Ropes between two pins hang where the catenary says, wherever and however they are placed. */
#include "num/vec3.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

#include <math.h>

/* Of 1.5 m of rope between level pins 1 m apart: a (cosh(1/2a) - 1), where 2a sinh(1/2a) = 1.5. */
static const double catenary_sag = 0.502633;

/* That rope, let go from a V so that the solver must find the curve by itself. */
static hw_rope_id add_span(hw_world *world, hw_rope_def def, hw_vec3 start, hw_vec3 heading) {
    hw_vec3 bottom = vec3_add(vec3_advance(start, heading, 0.5), (hw_vec3){0, -sqrt(0.3125), 0});
    hw_via corner = {.point = hw_end_free(bottom)};
    def.length = 1.5;
    def.start = hw_end_pin(start);
    def.end = hw_end_pin(vec3_add(start, heading));
    def.via = &corner;
    def.via_count = 1;
    return rig_add(world, def);
}

static hw_rope_def span_def(uint32_t links, double drag) {
    hw_rope_def def = hw_rope_default();
    def.links = links;
    def.drag = drag;
    return def;
}

static hw_rope_id add_plain_span(hw_world *world, hw_rope_def def) {
    return add_span(world, def, (hw_vec3){0, 0, 0}, (hw_vec3){1, 0, 0});
}

static double percent_low(const hw_world *world, hw_rope_id rope) {
    return 100 * (-rig_point(world, rope, rig_info(world, rope).links / 2).y / catenary_sag - 1);
}

TEST_BOTH(hanging, a_chain_sags_as_an_exact_chain_does_at_any_drag) {
    const double expected[] = {0.66, 0.16, 0.04};
    hw_world *world = rig_world(numbers);
    hw_rope_id ropes[3][2];
    for (int i = 0; i < 3; i++) {
        ropes[i][0] = add_plain_span(world, span_def(10U << i, 1));
        ropes[i][1] = add_plain_span(world, span_def(10U << i, 6));
    }
    rig_run(world, 20);
    for (int i = 0; i < 3; i++) {
        CHECK_NEAR(percent_low(world, ropes[i][0]), expected[i], 0.02);
        CHECK_NEAR(percent_low(world, ropes[i][1]), expected[i], 0.02);
    }
    hw_world_destroy(world);
}

TEST_BOTH(hanging, stretch_does_not_grow_with_links) {
    const uint32_t links[] = {40, 80, 400};
    for (int i = 0; i < 3; i++) {
        hw_world *world = rig_world(numbers);
        hw_rope_id rope = add_plain_span(world, span_def(links[i], 2));
        rig_run(world, 8);
        CHECK_NEAR(rig_stretch_percent(world, rope), 0, 0.01);
        double error = 1;
        CHECK(hw_rope_catenary_error(world, rope, &error));
        CHECK_AT_MOST(error, 0.0005);
        hw_world_destroy(world);
    }
}

static hw_rope_id add_verlet_span(hw_world *world, uint32_t links, uint32_t passes) {
    hw_rope_def def = span_def(links, 2);
    def.solver = HW_SOLVER_VERLET;
    def.passes = passes;
    return add_plain_span(world, def);
}

TEST_BOTH(hanging, verlet_stretches_as_jakobsens_does) {
    static const struct {
        double tick_rate;
        uint32_t links, passes;
        double stretch;
    } cases[] = {{60, 40, 1, 75},   {60, 40, 4, 20.8}, {60, 40, 16, 5.5},
                 {60, 40, 64, 1.3}, {60, 10, 8, 0.5},  {60, 20, 8, 2.6},
                 {60, 40, 8, 10.8}, {60, 80, 8, 40.4}, {240, 40, 8, 0.72}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        hw_world_def settings = rig_settings(numbers);
        settings.tick_rate = cases[i].tick_rate;
        hw_world *world = rig_world_from(settings);
        hw_rope_id rope = add_verlet_span(world, cases[i].links, cases[i].passes);
        rig_run(world, 10);
        CHECK_PERCENT(rig_stretch_percent(world, rope), cases[i].stretch, 2);
        hw_world_destroy(world);
    }
}

TEST_BOTH(hanging, verlet_nears_the_exact_chain_with_enough_passes) {
    const double expected[] = {0.70, 0.21, 0.09};
    for (int i = 0; i < 3; i++) {
        hw_world *world = rig_world(numbers);
        hw_rope_def def =
            rig_rope(1.5, 10U << i, hw_end_pin((hw_vec3){0, 0, 0}), hw_end_pin((hw_vec3){1, 0, 0}));
        def.solver = HW_SOLVER_VERLET;
        def.passes = 4000;
        def.drag = 20;
        hw_rope_id rope = rig_add(world, def);
        rig_run(world, 1);
        CHECK_NEAR(percent_low(world, rope), expected[i], 0.02);
        hw_world_destroy(world);
    }
}

TEST_BOTH(hanging, xpbd_stretch_falls_with_the_square_of_the_substeps) {
    double stretch[2];
    for (int i = 0; i < 2; i++) {
        hw_world_def settings = rig_settings(numbers);
        settings.solver = HW_SOLVER_XPBD;
        settings.substeps = 16U << i;
        hw_world *world = rig_world_from(settings);
        hw_rope_id rope = add_plain_span(world, span_def(40, 4));
        rig_run(world, 5);
        stretch[i] = rig_stretch_percent(world, rope);
        hw_world_destroy(world);
    }
    CHECK_PERCENT(stretch[0] / stretch[1], 4, 3);
}

/* The largest distance between a span's particles and the plain span's, once turned and moved. */
static double shape_difference(const hw_world *world, hw_rope_id plain, hw_rope_id other,
                               hw_vec3 heading) {
    hw_vec3 start = rig_point(world, other, 0);
    double worst = 0;
    for (uint32_t i = 0; i <= 40; i++) {
        hw_vec3 flat = rig_point(world, plain, i);
        hw_vec3 expected = vec3_add(vec3_advance(start, heading, flat.x), (hw_vec3){0, flat.y, 0});
        worst = rig_worse(worst, vec3_distance(expected, rig_point(world, other, i)));
    }
    return worst;
}

TEST_BOTH(hanging, the_shape_is_the_same_turned_and_far_away) {
    const hw_vec3 east = {1, 0, 0}, turned = {cos(1), 0, sin(1)};
    hw_world *world = rig_world(numbers);
    hw_rope_id plain = add_plain_span(world, span_def(40, 2));
    hw_rope_id turned_rope = add_span(world, span_def(40, 2), (hw_vec3){0, 0, 0}, turned);
    hw_rope_id far_rope = add_span(world, span_def(40, 2), (hw_vec3){1e4, 1e4, -1e4}, east);
    rig_run(world, 12);
    CHECK_AT_MOST(shape_difference(world, plain, turned_rope, turned), 1e-3);
    CHECK_AT_MOST(shape_difference(world, plain, far_rope, east), 1e-3);
    CHECK_AT_MOST(rig_top_speed(world, turned_rope), 1e-3);
    CHECK_AT_MOST(rig_top_speed(world, far_rope), 1e-3);
    hw_world_destroy(world);
}

TEST_BOTH(hanging, the_shape_is_the_same_at_a_steady_speed) {
    const hw_vec3 velocity = {12, 0, 16}, east = {1, 0, 0};
    hw_world *world = rig_world(numbers);
    hw_rope_def def = rig_rope(1.5, 40, hw_end_pin((hw_vec3){0, 0, 0}), hw_end_pin(east));
    hw_rope_id plain = rig_add(world, def);
    def.velocity = velocity;
    hw_rope_id moving = rig_add(world, def);
    CHECK(hw_pin_move(world, moving, HW_PLACE_START, vec3_scale(velocity, 60), 60) == HW_OK);
    CHECK(hw_pin_move(world, moving, HW_PLACE_END, vec3_advance(east, velocity, 60), 60) == HW_OK);
    rig_run(world, 30);
    CHECK_NEAR(rig_point(world, moving, 0).z, 16 * 30, 1e-6);
    CHECK_AT_MOST(shape_difference(world, plain, moving, east), 1e-3);
    for (uint32_t i = 0; i <= 40; i++)
        CHECK_AT_MOST(vec3_distance(rig_velocity(world, moving, i), velocity), 1e-3);
    hw_world_destroy(world);
}

TEST_BOTH(hanging, the_pins_share_the_weight_and_the_level_pull) {
    const double weight = 1.5 * 0.1 * GRAVITY, scale = 0.308243;
    hw_world *world = rig_world(numbers);
    hw_rope_id rope = add_plain_span(world, span_def(80, 3));
    rig_run(world, 8);
    hw_rope_info info = rig_info(world, rope);
    CHECK_PERCENT(info.start_force.y, -weight / 2, 0.1);
    CHECK_PERCENT(info.end_force.y, -weight / 2, 0.1);
    CHECK_PERCENT(info.start_force.x, scale * 0.1 * GRAVITY, 0.2);
    CHECK_PERCENT(info.end_force.x, -scale * 0.1 * GRAVITY, 0.2);
    hw_world_destroy(world);
}

/* A1 upside down, as a buoyant line lies. */
TEST_BOTH(hanging, a_rope_with_a_negative_gravity_scale_starts_at_rest_above_its_pins) {
    hw_world *world = rig_world(numbers);
    hw_rope_def def =
        rig_rope(1.5, 40, hw_end_pin((hw_vec3){0, 0, 0}), hw_end_pin((hw_vec3){1, 0, 0}));
    def.gravity_scale = -0.5;
    hw_rope_id rope = rig_add(world, def);
    CHECK_PERCENT(rig_point(world, rope, 20).y, 0.5026, 0.1);
    rig_run(world, 0.2);
    double error = 1;
    CHECK(hw_rope_catenary_error(world, rope, &error));
    CHECK_AT_MOST(error, 1e-3);
    hw_world_destroy(world);
}
