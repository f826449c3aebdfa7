/* Properties that change while a rope moves, pauses, blows and wind. */
#include "tests/support/ledger.h"

#include <math.h>

static hw_rope_id add_swing(hw_world *world) {
    hw_rope_def def = ledger_pendulum(50);
    def.end.position = (hw_vec3){3, 6, 0};
    hw_rope_id rope = rig_add(world, def);
    rig_run(world, 0.7);
    return rope;
}

static hw_vec3 end_of(const hw_world *world, hw_rope_id rope) {
    return rig_point(world, rope, rig_info(world, rope).links);
}

TEST_BOTH(set, another_link_count_or_solver_goes_on_with_the_same_swing) {
    const hw_set_rope changes[] = {
        {.changes = HW_SET_LINKS, .links = 7},
        {.changes = HW_SET_LINKS, .links = 93},
        {.changes = HW_SET_SOLVER, .solver = HW_SOLVER_VERLET},
        {.changes = HW_SET_RADIUS | HW_SET_FRICTION, .radius = 0.1, .friction = 2},
    };
    for (int i = 0; i < 4; i++) {
        hw_world *world = rig_world(numbers), *twin = rig_world(numbers);
        hw_set_rope set = changes[i];
        set.rope = add_swing(world);
        add_swing(twin);
        ledger before = ledger_of(world);
        REQUIRE(hw_rope_set(world, set) == HW_OK);
        ledger_check(world, before);
        CHECK(rig_info(world, set.rope).links == (set.links != 0 ? set.links : 20));
        CHECK(rig_info(world, set.rope).passes == (i == 2 ? 8 : 0));
        set = (hw_set_rope){set.rope, HW_SET_SOLVER, .solver = HW_SOLVER_DIRECT};
        REQUIRE(hw_rope_set(world, set) == HW_OK);
        double expected = ledger_peak_pull(twin, set.rope, 1);
        CHECK_PERCENT(ledger_peak_pull(world, set.rope, 1), expected, 2);
        CHECK_AT_MOST(vec3_distance(end_of(world, set.rope), end_of(twin, set.rope)), 0.01);
        hw_world_destroy(world);
        hw_world_destroy(twin);
    }
}

TEST_BOTH(set, density_gravity_scale_and_stiffness_take_effect) {
    hw_world *world = rig_world(numbers);
    hw_rope_def def = ledger_pendulum(10);
    def.drag = 4;
    hw_rope_id rope = rig_add(world, def);
    rig_run(world, 2);
    hw_set_rope set = {rope, HW_SET_LINEAR_DENSITY | HW_SET_GRAVITY_SCALE | HW_SET_STIFFNESS,
                       .linear_density = 2, .gravity_scale = 0.5, .stiffness = 5000};
    REQUIRE(hw_rope_set(world, set) == HW_OK);
    CHECK(ledger_run(world, 4, HW_EVENT_CHANGED, NULL) == 1);
    CHECK(rig_info(world, rope).stiffness == 5000 && rig_info(world, rope).drag == 4);
    CHECK_PERCENT(vec3_length(rig_info(world, rope).start_force), 20 * GRAVITY / 2, 1);
    CHECK_PERCENT(hw_rope_length(world, rope) - 5, 15 * GRAVITY / 2 * 5 / 5000, 2);
    hw_world_destroy(world);
}

TEST_BOTH(set, holds_keep_their_distances_and_bad_values_are_refused) {
    hw_world *world = rig_world(numbers);
    hw_set_rope set = {.rope = add_swing(world), .changes = HW_SET_LINKS, .links = 1};
    hw_grab_id grab;
    hw_grab_def def = {.rope = set.rope, .place = HW_PLACE_ALONG, .distance = 1.234};
    REQUIRE(hw_grab_create(world, def, &grab) == HW_OK);
    CHECK_REFUSED(world, hw_rope_set(world, set), HW_LIMIT, "at least 2 links");
    set.links = 0;
    CHECK_REFUSED(world, hw_rope_set(world, set), HW_INVALID, "links");
    set.links = 1000000000;
    CHECK_REFUSED(world, hw_rope_set(world, set), HW_INVALID, "links");
    set.links = 11;
    REQUIRE(hw_rope_set(world, set) == HW_OK);
    hw_grab_info info;
    REQUIRE(hw_grab_describe(world, grab, &info) == HW_OK);
    CHECK_NEAR(info.distance, 1.234, 1e-9);
    CHECK(vec3_distance(info.point, rig_point(world, set.rope, 3)) < 1e-6);

    set = (hw_set_rope){set.rope, HW_SET_DRAG | HW_SET_RADIUS, .drag = 1, .radius = NAN};
    CHECK_REFUSED(world, hw_rope_set(world, set), HW_INVALID, "radius");
    set = (hw_set_rope){set.rope, HW_SET_LINEAR_DENSITY, .linear_density = 1e-6};
    CHECK_REFUSED(world, hw_rope_set(world, set), HW_LIMIT, "can carry");
    set.changes = 1U << 30;
    CHECK_REFUSED(world, hw_rope_set(world, set), HW_UNSUPPORTED, "does not know");
    REQUIRE(hw_winch_reel(world, (hw_reel){.rope = set.rope, .speed = 1}) == HW_OK);
    set = (hw_set_rope){set.rope, HW_SET_SOLVER, .solver = HW_SOLVER_XPBD};
    CHECK_REFUSED(world, hw_rope_set(world, set), HW_UNSUPPORTED, "use solver direct");
    hw_world_destroy(world);
}

TEST_BOTH(set, a_paused_rope_goes_on_as_if_no_time_had_passed) {
    hw_world *world = rig_world(numbers), *twin = rig_world(numbers);
    hw_rope_id rope = add_swing(world);
    add_swing(twin);
    REQUIRE(hw_rope_pause(world, rope, true) == HW_OK);
    CHECK(ledger_run(world, 2, HW_EVENT_PAUSED, NULL) == 1 && rig_info(world, rope).paused);
    REQUIRE(hw_rope_pause(world, rope, false) == HW_OK);
    CHECK(ledger_run(world, 0.5, HW_EVENT_RESUMED, NULL) == 1);
    rig_run(twin, 0.5);
    CHECK(vec3_distance(end_of(world, rope), end_of(twin, rope)) == 0);
    hw_world_destroy(world);
    hw_world_destroy(twin);
}

static hw_rope_id add_loose(hw_world *world) {
    return rig_add(
        world, rig_rope(4, 40, hw_end_free((hw_vec3){-2, 0, 0}), hw_end_free((hw_vec3){2, 0, 0})));
}

TEST_BOTH(blow, an_impulse_adds_just_its_momentum) {
    hw_world *world = rig_world(numbers);
    hw_impulse blow = {add_loose(world), HW_PLACE_ALONG, 1.23, .impulse = {0, 0.3, 0.4}};
    hw_body_id crate = ledger_add_crate(world, (hw_vec3){0, 9, 0}, 6);
    ledger expected = ledger_of(world);
    REQUIRE(hw_world_impulse(world, blow) == HW_OK);
    CHECK_PERCENT(rig_velocity(world, blow.rope, 12).z, 0.7 * 0.4 / 0.01, 0.01);
    blow.spread = 2;
    REQUIRE(hw_world_impulse(world, blow) == HW_OK);
    hw_impulse kick = {.body = crate, .offset = {0.5, 0, 0}, .impulse = blow.impulse};
    REQUIRE(hw_world_impulse(world, kick) == HW_OK);
    expected.momentum = vec3_scale(blow.impulse, 3);
    ledger_check(world, expected);
    /* A cube of 6 kg and 1 m has an inertia of 1. */
    CHECK_PERCENT(ledger_body(world, crate).angular_velocity.z, 0.15 * 180 / PI, 0.01);

    blow.impulse.x = 1e6;
    CHECK_REFUSED(world, hw_world_impulse(world, blow), HW_LIMIT, "wider spread");
    blow.impulse.x = NAN;
    CHECK_REFUSED(world, hw_world_impulse(world, blow), HW_INVALID, "impulse");
    kick.rope = blow.rope;
    CHECK_REFUSED(world, hw_world_impulse(world, kick), HW_INVALID, "not both");
    hw_world_destroy(world);
}

TEST_BOTH(blow, an_explosion_pushes_by_facing_area_and_fades_with_distance) {
    hw_world *world = rig_world(numbers);
    hw_rope_id rope = add_loose(world);
    hw_body_id near = ledger_add_crate(world, (hw_vec3){0, -1, 1}, 10);
    hw_body_id far = ledger_add_crate(world, (hw_vec3){0, -1, -9}, 10);
    hw_explode blast = {.centre = {0, -1, 0}, .radius = 2, .impulse = 40, .spared = 1};
    uint64_t hash = hw_world_hash(world);
    REQUIRE(hw_world_explode(world, blast) == HW_OK);
    CHECK(hw_world_hash(world) == hash);
    blast.spared = 0;
    REQUIRE(hw_world_explode(world, blast) == HW_OK);
    CHECK_PERCENT(rig_velocity(world, rope, 20).y, 40 * 0.5 * 0.02 / 0.1, 0.01);
    CHECK(rig_velocity(world, rope, 30).x > 0 && rig_velocity(world, rope, 40).x == 0);
    CHECK_PERCENT(ledger_body(world, near).velocity.z, 40 * 0.75 / 10, 0.01);
    CHECK(ledger_body(world, far).velocity.z == 0);

    blast.impulse = 1e12;
    REQUIRE(hw_world_explode(world, blast) == HW_OK);
    CHECK_AT_MOST(rig_top_speed(world, rope), HW_MAX_SPEED + 5);
    blast.radius = 0;
    CHECK_REFUSED(world, hw_world_explode(world, blast), HW_INVALID, "radius");
    hw_world_destroy(world);
}

/* The drag of 0.5 x 1.225 x 1.2 x 0.02 x 100 N/m across it leans a rope of 0.981 N/m by 46 degrees.
 */
TEST_BOTH(wind, d9_a_rope_leans_in_a_steady_wind_by_its_drag_coefficient) {
    hw_world_def settings = rig_settings(numbers);
    settings.wind.velocity.x = 10;
    hw_world *world = rig_world_from(settings);
    hw_rope_def def = ledger_pendulum(0);
    def.drag = 0.5;
    hw_rope_id rope = rig_add(world, def);
    rig_run(world, 10);
    CHECK_NEAR(asin(end_of(world, rope).x / 5) * 180 / PI, 46, 2);
    REQUIRE(hw_rope_set(world, (hw_set_rope){rope, .changes = HW_SET_DRAG_COEFFICIENT}) == HW_OK);
    rig_run(world, 25);
    CHECK_NEAR(end_of(world, rope).x, 0, 0.05);
    hw_world_destroy(world);
}

/* In the first tick each bit of a loose rope follows the air, wherever the rope's ends are. */
TEST_BOTH(wind, a_long_rope_feels_the_gusts_that_short_ones_do_along_it) {
    for (int in_island = 0; in_island < 2; in_island++) {
        hw_world_def settings = rig_settings(numbers);
        settings.gravity.y = 0;
        settings.wind = (hw_wind){.gusts = 10, .seed = 3};
        hw_world *world = rig_world_from(settings);
        hw_rope_def def =
            rig_rope(100, 200, hw_end_free((hw_vec3){0, 0, 0}), hw_end_free((hw_vec3){100, 0, 0}));
        if (in_island) {
            hw_body_id crate = ledger_add_crate(world, (hw_vec3){-0.6, 0, 0}, 10);
            def.start = hw_end_body(crate, (hw_vec3){0.6, 0, 0});
        }
        hw_rope_id line = rig_add(world, def), probes[19];
        for (uint32_t i = 0; i < 19; i++) {
            probes[i] = rig_add(world, rig_rope(2, 4, hw_end_free((hw_vec3){5.0 * i + 4, 0, 0}),
                                                hw_end_free((hw_vec3){5.0 * i + 6, 0, 0})));
        }
        hw_world_step(world);
        double low = 0, high = 0;
        for (uint32_t i = 0; i < 19; i++) {
            double expected = rig_velocity(world, probes[i], 2).z;
            CHECK_NEAR(rig_velocity(world, line, 10 * i + 10).z, expected, 0.005);
            low = least(low, expected);
            high = most(high, expected);
        }
        CHECK(low < -0.02 && high > 0.02);
        hw_world_destroy(world);
    }
}
