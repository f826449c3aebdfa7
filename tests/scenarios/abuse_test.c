/* Ropes stay finite, gain no energy and settle, however awkwardly they are placed or pulled. */
#include "num/vec3.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

#include <math.h>

static const hw_vec3 zero = {0, 0, 0};

/* `margin` is in joules. Drag must be on. */
static void check_settles(hw_world *world, hw_rope_id rope, double seconds, double margin) {
    double start = hw_world_energy(world), highest = start;
    for (int tick = 0; tick < 60 * seconds; tick++) {
        hw_world_step(world);
        highest = rig_worse(highest, hw_world_energy(world));
    }
    CHECK_AT_MOST(highest - start, margin);
    CHECK_AT_MOST(rig_top_speed(world, rope), 1e-3);
    CHECK_AT_MOST(rig_stretch_percent(world, rope), 0.01);
    CHECK(rig_failures(world, rope) == 0);
}

TEST_BOTH(abuse, ends_at_one_point_or_one_above_the_other) {
    const double heights[] = {0, 1, 1.1, -3.33, 4.9, 5};
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++) {
        for (uint32_t links = 20; links <= 21; links++) {
            hw_world *world = rig_world(numbers);
            hw_rope_def def =
                rig_rope(5, links, hw_end_pin(zero), hw_end_pin((hw_vec3){0, heights[i], 0}));
            def.drag = 2;
            check_settles(world, rig_add(world, def), 15, 1e-4);
            hw_world_destroy(world);
        }
    }
}

static void check_pulled_apart_and_back(hw_numbers numbers, double seconds) {
    hw_world *world = rig_world(numbers);
    hw_rope_def def = rig_rope(5, 20, hw_end_pin(zero), hw_end_pin((hw_vec3){3, 0, 1}));
    def.drag = 2;
    def.max_tension = 2000;
    hw_rope_id rope = rig_add(world, def);
    double energy = hw_world_energy(world);

    CHECK(hw_pin_move(world, rope, HW_PLACE_END, (hw_vec3){8, 0, 6}, seconds) == HW_OK);
    rig_run(world, seconds + 3);
    CHECK_PERCENT(vec3_length(rig_info(world, rope).end_force), 2000, 1);
    CHECK_PERCENT(hw_rope_length(world, rope), 10, 0.1);

    CHECK(hw_pin_move(world, rope, HW_PLACE_END, (hw_vec3){3, 0, 1}, seconds) == HW_OK);
    rig_run(world, seconds + 0.1);
    check_settles(world, rope, 12, 1e-4);
    CHECK_PERCENT(hw_world_energy(world), energy, 0.1);
    hw_world_destroy(world);
}

TEST_BOTH(abuse, pins_pulled_to_twice_the_length_and_back) {
    check_pulled_apart_and_back(numbers, 2);
    check_pulled_apart_and_back(numbers, 0);
}

TEST_BOTH(abuse, a_load_that_snaps_its_rope_taut_gains_no_energy) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 60; trial++) {
        hw_vec3 place = vec3_scale(rig_random_direction(&seed), 2);
        place.y = fabs(place.y);
        double mass = 100 * pow(10, trial % 3), drop = mass * GRAVITY * (2 + place.y);
        hw_world *world = rig_world(numbers);
        hw_rope_def def = rig_rope(2, 20, hw_end_pin(zero), hw_end_load(place, mass));
        def.linear_density = 0.2;
        hw_rope_id rope = rig_add(world, def);
        double start = hw_world_energy(world), highest = start;
        for (int tick = 0; tick < 120; tick++) {
            hw_world_step(world);
            highest = rig_worse(highest, hw_world_energy(world));
        }
        CHECK_AT_MOST((highest - start) / drop, 1e-4);
        CHECK(rig_failures(world, rope) == 0);
        hw_world_destroy(world);
    }
}

TEST_BOTH(abuse, short_straight_ropes_hold_in_any_direction) {
    uint64_t seed = 2;
    hw_world_def settings = rig_settings(numbers);
    settings.gravity = zero;
    for (uint32_t trial = 0; trial < 120; trial++) {
        uint32_t links = 1 + trial % 4;
        hw_vec3 direction = rig_random_direction(&seed);
        hw_world *world = rig_world_from(settings);
        hw_rope_def def = rig_rope(0.1 * links, links, hw_end_pin(zero),
                                   hw_end_load(vec3_scale(direction, 0.1 * links), 1000));
        def.velocity = vec3_scale(direction, 0.1);
        rig_add(world, def);
        double start = hw_world_energy(world);
        rig_run(world, 0.2);
        CHECK_AT_MOST(hw_world_energy(world), start);
        hw_world_destroy(world);
    }
}

TEST_BOTH(abuse, a_pin_that_jumps_far_drags_its_rope_along) {
    hw_world *world = rig_world(numbers);
    hw_rope_def def = rig_rope(5, 20, hw_end_pin(zero), hw_end_load((hw_vec3){0, -5, 0}, 10));
    def.drag = 3;
    hw_rope_id rope = rig_add(world, def);
    CHECK(hw_pin_move(world, rope, HW_PLACE_START, (hw_vec3){100, 0, 0}, 0) == HW_OK);
    hw_world_step(world);
    CHECK_AT_MOST(vec3_length(rig_velocity(world, rope, 0)), HW_MAX_SPEED);
    rig_run(world, 20);
    CHECK_AT_MOST(vec3_distance(rig_point(world, rope, 20), (hw_vec3){100, -5, 0}), 0.01);
    hw_world_destroy(world);
}

TEST_BOTH(abuse, a_taut_line_does_not_shake_itself) {
    uint64_t seed = 3;
    for (int trial = 0; trial < 6; trial++) {
        double length = 5 * pow(4, trial % 3);
        hw_world *world = rig_world(numbers);
        hw_vec3 end = vec3_scale(rig_random_direction(&seed), length);
        rig_add(world, rig_rope(length, trial < 3 ? 20 : 60, hw_end_pin(zero), hw_end_pin(end)));
        double start = hw_world_energy(world), highest = start;
        for (int tick = 0; tick < 240; tick++) {
            hw_world_step(world);
            highest = rig_worse(highest, hw_world_energy(world));
        }
        CHECK_AT_MOST(highest, start);
        hw_world_destroy(world);
    }
}

/* Of any size, weight and slack, thrown any way, with a load at its end or along it. */
static hw_rope_def random_rope(uint64_t *seed, hw_load *load) {
    double length = rig_random_between(seed, 0.5, 100);
    hw_rope_def def = rig_rope(length, (uint32_t)rig_random_between(seed, 1, 60), hw_end_pin(zero),
                               hw_end_pin(zero));
    def.linear_density = rig_random_between(seed, 0.02, 5);
    def.stiffness = rig_random(seed) > 0.4 ? rig_random_between(seed, 1e5, 1e7) : 0;
    double reach = least(1, rig_random(seed) + 1) * length,
           speed = rig_random_between(seed, 0.01, 20);
    def.end.position = vec3_scale(rig_random_direction(seed), reach);
    def.velocity = vec3_scale(rig_random_direction(seed), speed);
    load->mass = rig_random_between(seed, 0.001, 1000);
    load->distance = length;
    if (rig_random(seed) < 0.4) {
        def.end.kind = HW_END_FREE;
    } else if (def.links > 1) {
        load->distance = length * (0.5 + 0.4 * rig_random(seed));
    }
    def.loads = load;
    def.load_count = 1;
    return def;
}

TEST_BOTH(abuse, random_ropes_gain_no_energy) {
    for (uint64_t trial = 0; trial < 120; trial++) {
        uint64_t seed = 1000 * trial;
        hw_load load;
        hw_rope_def def = random_rope(&seed, &load);
        hw_world *world = rig_world(numbers);
        hw_rope_id rope = rig_add(world, def);
        double start = hw_world_energy(world), highest = start;
        for (int tick = 0; tick < 150; tick++) {
            hw_world_step(world);
            highest = rig_worse(highest, hw_world_energy(world));
        }
        double mass = load.mass + def.length * def.linear_density;
        CHECK_AT_MOST((highest - start) / (mass * GRAVITY * def.length), 1e-3);
        CHECK(rig_failures(world, rope) == 0);
        hw_world_destroy(world);
    }
}

TEST_BOTH(abuse, a_rope_beyond_the_solver_is_retried_stays_finite_and_spoils_no_other) {
    hw_world_def settings = rig_settings(numbers);
    settings.tick_rate = 10;
    settings.substeps = 1;
    hw_rope_def calm = rig_rope(5, 22, hw_end_pin(zero), hw_end_load((hw_vec3){3, -4, 0}, 1));
    hw_rope_def wild =
        rig_rope(0.8, 22, hw_end_pin(zero), hw_end_load((hw_vec3){0.3, 0.5, 0.2}, 8000));
    wild.velocity = (hw_vec3){200, 30, -70};
    hw_world *alone = rig_world_from(settings);
    hw_rope_id calm_rope = rig_add(alone, calm);
    rig_run(alone, 10);
    uint64_t hash = 0;
    for (settings.simd = HW_SIMD_SCALAR; hw_simd_name(settings.simd) != NULL; settings.simd++) {
        if (!hw_simd_available(settings.simd)) continue;
        hw_world *shared = rig_world_from(settings);
        rig_add(shared, calm);
        hw_rope_id wild_rope = rig_add(shared, wild);
        rig_run(shared, 10);
        CHECK(rig_info(shared, wild_rope).retries > 0);
        CHECK(isfinite(hw_world_energy(shared)));
        CHECK(vec3_distance(rig_point(alone, calm_rope, 22), rig_point(shared, calm_rope, 22)) ==
              0);
        if (settings.simd == HW_SIMD_SCALAR) hash = hw_world_hash(shared);
        CHECK(hw_world_hash(shared) == hash);
        hw_world_destroy(shared);
    }
    hw_world_destroy(alone);
}
