/* Loads on a rope of 25 cm links over a bar or a beam that is thinner than a link is long. */
#include "tests/support/following.h"
#include "tests/support/gear.h"
#include "tests/support/test.h"

#include <math.h>

typedef enum lead { OVER_TWO_CORNERS, OVER_ONE_POINT, ROUND_AN_ARC, OVER_A_BOX, LEAD_COUNT } lead;

/* Lays a shape's y axis along z. */
static const hw_quat across = {0.70710678118654752, 0, 0, 0.70710678118654752};

static void add_bar(hw_world *world, hw_shape shape, double friction) {
    hw_collider_def bar = solids_def(shape, V(0, 5, 0));
    bar.rotation = across;
    bar.friction = friction;
    solids_add(world, bar);
}

static hw_rope_id hang_over_bar(hw_world *world, lead way, double radius, double friction,
                                double end_mass) {
    add_bar(world,
            way == OVER_A_BOX ? hw_shape_box(V(2 * radius, 2, 2 * radius))
                              : hw_shape_capsule(2, radius),
            friction);

    double out = radius + 0.01, path = 0;
    hw_via via[7] = {{hw_end_free(V(-out, 5 + out, 0)), 0}, {hw_end_free(V(out, 5 + out, 0)), 0}};
    uint32_t count = way == ROUND_AN_ARC ? 7 : way == OVER_ONE_POINT ? 1 : 2;
    if (way == OVER_ONE_POINT) via[0].point.position.x = 0;
    for (uint32_t i = 0; way == ROUND_AN_ARC && i < count; i++)
        via[i].point = hw_end_free(V(-out * cos(i * PI / 6), 5 + out * sin(i * PI / 6), 0));
    hw_vec3 start = V(-out, 2, 0), last = start;
    for (uint32_t i = 0; i < count; last = via[i++].point.position)
        path += vec3_distance(last, via[i].point.position);

    hw_rope_def def = rig_rope(5, 20, hw_end_load(start, 40),
                               hw_end_load(V(out, last.y - (5 - path), 0), end_mass));
    def.via = via;
    def.via_count = count;
    def.friction = friction;
    return rig_add(world, def);
}

static double end_height(const hw_world *world, hw_rope_id rope) {
    return rig_point(world, rope, rig_info(world, rope).links).y;
}

static double falling_acceleration(hw_world *world, hw_rope_id rope) {
    double heights[3];
    for (int i = 0; i < 3; i++) {
        rig_run(world, i == 0 ? 0.2 : 0.4);
        heights[i] = end_height(world, rope);
    }
    return -(heights[2] - 2 * heights[1] + heights[0]) / (0.4 * 0.4);
}

TEST_BOTH(thin_bar, unequal_loads_slide_over_it_however_the_rope_is_led) {
    static const double radii[] = {0.01, 0.02, 0.1};
    for (int way = 0; way < LEAD_COUNT; way++) {
        for (int i = 0; i < 3; i++) {
            hw_world *world = rig_world(numbers);
            hw_rope_id rope = hang_over_bar(world, (lead)way, radii[i], 0, 60);
            CHECK_PERCENT(falling_acceleration(world, rope), GRAVITY * 20 / 100, 10);
            CHECK_NEAR(rig_info(world, rope).rest_length, 5, 1e-6);
            hw_world_destroy(world);
        }
    }
}

TEST_BOTH(thin_bar, friction_follows_the_capstan_law) {
    double held = 40 * exp(0.2 * PI);
    for (int way = 0; way < LEAD_COUNT; way++) {
        hw_world *world = rig_world(numbers);
        hw_rope_id rope = hang_over_bar(world, (lead)way, 0.02, 0.2, 120);
        CHECK_PERCENT(falling_acceleration(world, rope), GRAVITY * (120 - held) / (120 + held), 10);
        hw_world_destroy(world);

        world = rig_world(numbers);
        rope = hang_over_bar(world, (lead)way, 0.02, 0.2, 0.9 * held);
        rig_run(world, 2);
        double height = end_height(world, rope);
        rig_run(world, 1);
        CHECK_NEAR(end_height(world, rope), height, 1e-3);
        hw_world_destroy(world);
    }
}

TEST_BOTH(thin_bar, a_rope_led_over_it_starts_on_top_and_is_not_thrown) {
    for (int way = 0; way < LEAD_COUNT; way++) {
        hw_world *world = rig_world(numbers);
        hw_rope_id rope = hang_over_bar(world, (lead)way, 0.02, 0.5, 40);
        double height = end_height(world, rope);
        for (int tick = 0; tick < 120; tick++) {
            hw_world_step(world);
            CHECK_NEAR(end_height(world, rope), height, 0.03);
        }
        hw_world_destroy(world);
    }
}

TEST_BOTH(thin_bar, a_turn_and_a_half_round_a_post_holds_what_the_capstan_law_says) {
    hw_world *world = rig_world(numbers);
    add_bar(world, hw_shape_capsule(2, 0.05), 0.3);
    hw_via via[25];
    for (int i = 0; i < 25; i++) {
        double angle = i * PI / 8;
        via[i] =
            (hw_via){hw_end_free(V(-0.061 * cos(angle), 5 + 0.061 * sin(angle), i * 0.003)), 0};
    }
    hw_rope_def def = rig_rope(2.575, 60, hw_end_load(V(-0.061, 4, 0), 5),
                               hw_end_load(V(0.061, 4, 0.072), 0.7 * 5 * exp(0.3 * 3 * PI)));
    def.via = via;
    def.via_count = 25;
    def.friction = 0.3;
    hw_rope_id rope = rig_add(world, def);
    rig_run(world, 1.5);
    double height = end_height(world, rope);
    rig_run(world, 0.5);
    CHECK_NEAR(end_height(world, rope), height, 0.5e-3);
    hw_world_destroy(world);
}

TEST_BOTH(thin_bar, one_via_point_leads_a_tonne_round_a_thick_bar) {
    hw_world *world = rig_world(numbers);
    add_bar(world, hw_shape_capsule(2, 0.25), 0);
    hw_via via = {hw_end_free(V(0, 5.26, 0)), 0};
    hw_rope_def def = rig_rope(2 * hypot(0.26, 2), 80, hw_end_load(V(-0.26, 3.26, 0), 1000),
                               hw_end_load(V(0.26, 3.26, 0), 1500));
    def.via = &via;
    def.via_count = 1;
    hw_rope_id rope = rig_add(world, def);
    CHECK_PERCENT(falling_acceleration(world, rope), GRAVITY * 500 / 2500, 5);
    hw_world_destroy(world);
}

static hw_body_def log_of(double radius, double mass) {
    hw_body_def def = following_body(hw_shape_capsule(2, radius), V(0, 5, 0));
    def.rotation = across;
    def.mass = mass;
    return def;
}

TEST_BOTH(thin_bar, loads_slide_over_a_bar_that_is_a_body) {
    hw_world *world = rig_world(numbers);
    hw_body_def bar = log_of(0.02, 1e6);
    bar.gravity_scale = bar.friction = 0;
    following_add_body(world, bar);
    hw_via via = {hw_end_free(V(0, 5.03, 0)), 0};
    hw_rope_def def = rig_rope(2 * hypot(0.03, 2.5), 20, hw_end_load(V(-0.03, 2.53, 0), 40),
                               hw_end_load(V(0.03, 2.53, 0), 60));
    def.via = &via;
    def.via_count = 1;
    hw_rope_id rope = rig_add(world, def);
    CHECK_PERCENT(falling_acceleration(world, rope), GRAVITY * 20 / 100, 10);
    hw_world_destroy(world);
}

TEST_BOTH(thin_bar, loads_slide_over_a_crate_by_the_capstan_law) {
    for (int is_rough = 0; is_rough < 2; is_rough++) {
        hw_world *world = rig_world(numbers);
        solids_add(world, solids_def(hw_shape_box(V(0.9, 1, 2)), V(0, 4, 0)));
        hw_body_def crate = following_body(hw_shape_box(V(1, 0.4, 1)), V(0, 4.7, 0));
        crate.mass = 200;
        crate.gravity_scale = 1;
        crate.friction = 0.5;
        following_add_body(world, crate);
        hw_via via[2] = {{hw_end_free(V(-0.51, 4.91, 0)), 0}, {hw_end_free(V(0.51, 4.91, 0)), 0}};
        hw_rope_def def = rig_rope(7.84, 20, hw_end_load(V(-0.51, 1.5, 0), 50),
                                   hw_end_load(V(0.51, 1.5, 0), 200));
        def.via = via;
        def.via_count = 2;
        def.friction = is_rough * 0.18;
        double held = 50 * exp(sqrt(def.friction * crate.friction) * PI);
        CHECK_PERCENT(falling_acceleration(world, rig_add(world, def)),
                      GRAVITY * (200 - held) / (200 + held), 10);
        hw_world_destroy(world);
    }
}

TEST_BOTH(thin_bar, short_links_go_on_sliding_at_speed) {
    hw_world *world = rig_world(numbers);
    add_bar(world, hw_shape_capsule(2, 0.02), 0);
    hw_via via[2] = {{hw_end_free(V(-0.03, 5.03, 0)), 0}, {hw_end_free(V(0.03, 5.03, 0)), 0}};
    hw_rope_def def =
        rig_rope(10.12, 160, hw_end_load(V(-0.03, -3, 0), 40), hw_end_load(V(0.03, 3, 0), 120));
    def.via = via;
    def.via_count = 2;
    hw_rope_id rope = rig_add(world, def);
    rig_run(world, 0.6);
    CHECK_PERCENT(falling_acceleration(world, rope), GRAVITY * 80 / 161, 10);
    hw_world_destroy(world);
}

TEST_BOTH(thin_bar, a_log_stays_in_slings_whose_paths_cut_into_it) {
    hw_world *world = rig_world(numbers);
    hw_body_def log = log_of(0.15, 100);
    log.friction = 0.5;
    log.gravity_scale = 1;
    hw_body_id body = following_add_body(world, log);
    for (int side = -1; side <= 1; side += 2) {
        double z = 0.6 * side;
        hw_via via[3] = {{hw_end_free(V(-0.16, 5, z)), 0},
                         {hw_end_free(V(0, 4.84, z)), 0},
                         {hw_end_free(V(0.16, 5, z)), 0}};
        hw_rope_def def = rig_rope(4.5, 40, hw_end_pin(V(-0.16, 7, z)), hw_end_pin(V(0.16, 7, z)));
        def.via = via;
        def.via_count = 3;
        CHECK(hw_pin_move(world, rig_add(world, def), HW_PLACE_START, V(-0.16, 8, z), 1) == HW_OK);
    }
    rig_run(world, 1.5);
    hw_body_info info;
    REQUIRE(hw_body_describe(world, body, &info) == HW_OK);
    /* Half of what one side was raised by, above a U of 4.5 m round the log. */
    CHECK_NEAR(info.position.y, 7.5 - (4.5 - PI * 0.16) / 2, 0.03);
    hw_world_destroy(world);
}

/* Another thread may be stepping that body, so the result would depend on which comes first. */
TEST_BOTH(thin_bar, a_body_in_another_island_does_not_change_a_slide) {
    hw_vec3 ends[2];
    for (int is_near = 0; is_near < 2; is_near++) {
        opened_scene s = gear_open(
            numbers, "",
            "colliders: [{name: bar, capsule: {from: [0, 0, -1], to: [0, 0, 1], radius: 0.02}, "
            "friction: 0}]\n"
            "bodies: [{name: b, sphere: 0.02, mass: 1, gravity_scale: 0, at: [0, 0.03, %g]}]\n"
            "ropes: [{name: r, links: 6, start: {at: [-0.04, -3, 0], mass: 20}, via: [[0, 0.04, "
            "0]], end: {at: [0.04, -3, 0], mass: 10}}]\n"
            "script: [{at: 0.2, remove: {collider: bar}}]",
            is_near ? 0.2 : 0.9);
        gear_run_to(&s, 0.4);
        ends[is_near] = rig_point(s.world, gear_rope(s.world, "r"), 3);
        scene_close(&s);
    }
    CHECK_VECTOR(ends[1], ends[0], 0);
}
