/* Ropes carry loads with the forces, periods and stretch that mechanics gives. */
#include "num/vec3.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

#include <math.h>

static hw_rope_def hanging_load(double length, uint32_t links, hw_vec3 place, double mass) {
    return rig_rope(length, links, hw_end_pin((hw_vec3){0, 0, 0}), hw_end_load(place, mass));
}

static void check_wrecking_ball(hw_numbers numbers, uint32_t links, double density, double mass) {
    hw_world *world = rig_world(numbers);
    hw_rope_def def = hanging_load(5, links, (hw_vec3){5, 0, 0}, mass);
    def.linear_density = density;
    hw_rope_id rope = rig_add(world, def);
    double stretch = 0, start = hw_world_energy(world), highest = start, drop = mass * GRAVITY * 5;
    for (int tick = 0; tick < 600; tick++) {
        hw_world_step(world);
        stretch = rig_worse(stretch, rig_stretch_percent(world, rope));
        highest = rig_worse(highest, hw_world_energy(world));
    }
    CHECK_AT_MOST(stretch, 0.05);
    CHECK_AT_MOST(highest, start);
    CHECK_AT_MOST(start - hw_world_energy(world), 0.05 * drop);
    hw_world_destroy(world);
}

TEST_BOTH(loads, a_wrecking_ball_keeps_its_length_and_energy) {
    check_wrecking_ball(numbers, 50, 0.2, 100);
    check_wrecking_ball(numbers, 50, 0.2, 1000);
}

TEST_BOTH(loads, so_does_one_of_ten_tonnes_or_on_a_light_line) {
    check_wrecking_ball(numbers, 50, 0.2, 10000);
    check_wrecking_ball(numbers, 50, 0.01, 200);
    check_wrecking_ball(numbers, 100, 0.01, 1000);
}

TEST_BOTH(loads, tonnes_hang_without_trembling) {
    const struct {
        uint32_t links;
        double density, mass;
    } cases[] = {{50, 0.1, 10000}, {100, 0.05, 2000}, {100, 0.01, 1000}, {200, 0.1, 10000}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        hw_world_def settings = rig_settings(numbers);
        settings.sleep = false;
        hw_world *world = rig_world_from(settings);
        hw_rope_def def = hanging_load(5, cases[i].links, (hw_vec3){0, -5, 0}, cases[i].mass);
        def.linear_density = cases[i].density;
        hw_rope_id rope = rig_add(world, def);
        rig_run(world, 1);
        double error = 0;
        for (int tick = 0; tick < 60; tick++) {
            hw_world_step(world);
            double pull = vec3_length(rig_info(world, rope).end_force);
            error = rig_worse(error, fabs(pull / (cases[i].mass * GRAVITY) - 1));
        }
        CHECK_AT_MOST(error, 0.002);
        CHECK_AT_MOST(rig_stretch_percent(world, rope), 0.05);
        hw_world_destroy(world);
    }
}

TEST_BOTH(loads, tension_is_the_weight_below) {
    hw_world *world = rig_world(numbers);
    hw_rope_def def = hanging_load(5, 20, (hw_vec3){0, -5, 0}, 100);
    def.drag = 0.02;
    hw_rope_id rope = rig_add(world, def);
    rig_run(world, 3);
    CHECK_PERCENT(vec3_length(rig_info(world, rope).start_force), 985.9, 0.01);
    CHECK_PERCENT(vec3_length(rig_info(world, rope).end_force), 981.0, 0.01);
    double tensions[20];
    REQUIRE(hw_rope_tensions(world, rope, tensions, 20) == 20);
    for (int i = 0; i < 20; i++)
        CHECK_PERCENT(tensions[i], (100 + 0.025 * (19.5 - i)) * GRAVITY, 0.01);
    hw_world_destroy(world);
}

typedef struct swing {
    double period, top_speed, top_tension;
} swing;

/* Times the end's passes through x = 0. */
static swing watch_swing(hw_world *world, hw_rope_id rope, double tick_rate, int periods) {
    uint32_t end = rig_info(world, rope).links;
    swing seen = {0};
    double first_pass = 0, x = rig_point(world, rope, end).x;
    for (int tick = 0, passes = 0; tick < 60 * tick_rate && passes <= 2 * periods; tick++) {
        hw_world_step(world);
        double next = rig_point(world, rope, end).x;
        if ((next < 0) != (x < 0)) {
            double time = (tick + x / (x - next)) / tick_rate;
            if (passes++ == 0) first_pass = time;
            seen.period = (time - first_pass) / periods;
            seen.top_speed = rig_worse(seen.top_speed, vec3_length(rig_velocity(world, rope, end)));
            seen.top_tension =
                rig_worse(seen.top_tension, vec3_length(rig_info(world, rope).end_force));
        }
        x = next;
    }
    return seen;
}

TEST_BOTH(loads, a_pendulum_has_its_period_speed_and_pull) {
    hw_world *world = rig_world(numbers);
    hw_rope_def def = hanging_load(2, 20, (hw_vec3){sqrt(3), -1, 0}, 80);
    def.linear_density = 0.01;
    swing seen = watch_swing(world, rig_add(world, def), 60, 2);
    CHECK_PERCENT(seen.period, 3.045, 1);
    CHECK_PERCENT(seen.top_speed, 4.43, 1);
    CHECK_PERCENT(seen.top_tension, 1570, 2);
    hw_world_destroy(world);
}

TEST_BOTH(loads, a_bare_chain_swings_alike_at_any_tick_rate) {
    const double rates[] = {30, 60, 240};
    for (int i = 0; i < 3; i++) {
        hw_world_def settings = rig_settings(numbers);
        settings.tick_rate = rates[i];
        hw_world *world = rig_world_from(settings);
        hw_rope_id rope =
            rig_add(world, hanging_load(2, 40, (hw_vec3){2 * sin(0.03), -2 * cos(0.03), 0}, 0));
        CHECK_PERCENT(watch_swing(world, rope, rates[i], 8).period, 2.359, 1);
        hw_world_destroy(world);
    }
}

TEST_BOTH(loads, an_elastic_rope_obeys_hookes_law) {
    hw_world *world = rig_world(numbers);
    hw_rope_def def = hanging_load(30, 50, (hw_vec3){0, -30, 0}, 5000 / GRAVITY);
    def.stiffness = 1e6;
    def.drag = 3;
    hw_rope_id loaded = rig_add(world, def);
    def.end = hw_end_pin((hw_vec3){0, -30.15, 0});
    hw_rope_id pinned = rig_add(world, def);
    rig_run(world, 6);
    CHECK_PERCENT(hw_rope_length(world, loaded) - 30, 0.15, 2);
    CHECK_PERCENT(vec3_length(rig_info(world, pinned).end_force), 5000, 2);
    hw_world_destroy(world);
}

TEST_BOTH(loads, an_elastic_rope_catches_a_fall) {
    hw_world *world = rig_world(numbers);
    hw_rope_def def = hanging_load(5, 20, (hw_vec3){0, -3, 0}, 80);
    def.stiffness = 20e3;
    hw_rope_id rope = rig_add(world, def);
    double peak = 0;
    for (int tick = 0; tick < 90; tick++) {
        hw_world_step(world);
        peak = rig_worse(peak, vec3_length(rig_info(world, rope).end_force));
    }
    CHECK_PERCENT(peak, 4410, 10);
    hw_world_destroy(world);
}

TEST_BOTH(loads, a_bungee_gives_its_energy_back) {
    const double mass = 80, spring = 2000.0 / 20, static_stretch = mass * GRAVITY / spring;
    hw_world *world = rig_world(numbers);
    hw_rope_def def = hanging_load(20, 40, (hw_vec3){0, -20 - 1.8 * static_stretch, 0}, mass);
    def.linear_density = 0.01;
    def.stiffness = 2000;
    hw_rope_id rope = rig_add(world, def);
    rig_run(world, PI * sqrt(mass / spring));
    CHECK_NEAR(rig_point(world, rope, 40).y, -20 - 0.2 * static_stretch, 0.02 * static_stretch);
    hw_world_destroy(world);
}

TEST_BOTH(loads, a_rope_cannot_push) {
    hw_world *world = rig_world(numbers);
    hw_rope_def def = hanging_load(2, 20, (hw_vec3){0, -2, 0}, 10);
    def.linear_density = 0.01;
    def.velocity = (hw_vec3){0, 4, 0};
    hw_rope_id rope = rig_add(world, def);
    rig_run(world, 0.4);
    CHECK_PERCENT(rig_point(world, rope, 20).y + 2, 4 * 0.4 - GRAVITY * 0.4 * 0.4 / 2, 2);
    hw_world_destroy(world);
}

TEST_BOTH(loads, a_load_along_a_span_pulls_it_into_a_triangle) {
    /* Legs of 3 and 4 m under a span of 5 m meet at a right angle. */
    const hw_load lamp = {.distance = 3, .mass = 200};
    hw_world *world = rig_world(numbers);
    hw_rope_def def =
        rig_rope(7, 30, hw_end_pin((hw_vec3){0, 0, 0}), hw_end_pin((hw_vec3){5, 0, 0}));
    def.linear_density = 0.01;
    def.loads = &lamp;
    def.load_count = 1;
    hw_rope_id rope = rig_add(world, def);
    rig_run(world, 2);
    CHECK_AT_MOST(vec3_distance(rig_point(world, rope, 13), (hw_vec3){1.8, -2.4, 0}), 0.002);
    CHECK_PERCENT(vec3_length(rig_info(world, rope).start_force), 200 * GRAVITY * 0.8, 1);
    CHECK_PERCENT(vec3_length(rig_info(world, rope).end_force), 200 * GRAVITY * 0.6, 1);
    hw_world_destroy(world);
}

TEST_BOTH(loads, drag_sets_the_speed_of_a_fall) {
    hw_world *world = rig_world(numbers);
    hw_rope_def def =
        rig_rope(2, 10, hw_end_free((hw_vec3){0, 0, 0}), hw_end_load((hw_vec3){2, 0, 0}, 5));
    def.drag = 2;
    hw_rope_id rope = rig_add(world, def);
    rig_run(world, 10);
    CHECK_PERCENT(rig_velocity(world, rope, 0).y, -GRAVITY / 2, 0.1);
    CHECK_PERCENT(rig_point(world, rope, 10).y, -GRAVITY / 2 * (10 - 0.5), 0.1);
    hw_world_destroy(world);
}

TEST_BOTH(loads, wind_leans_a_rope_under_each_solver) {
    /* sin(a) / cos²(a) is the drag of 1.47 N/m over the weight of 0.981 N/m. */
    for (hw_solver solver = HW_SOLVER_DIRECT; solver <= HW_SOLVER_VERLET; solver++) {
        hw_world *world = rig_world(numbers);
        hw_rope_def def = hanging_load(5, 20, (hw_vec3){0, -5, 0}, 0);
        def.solver = solver;
        def.drag = 1;
        hw_rope_id rope = rig_add(world, def);
        CHECK(hw_wind_set(world, (hw_wind){.velocity = {6, 0, 8}}) == HW_OK);
        rig_run(world, 15);
        hw_vec3 end = rig_point(world, rope, 20);
        CHECK_NEAR(atan2(hypot(end.x, end.z), -end.y) * 180 / PI, 46.1,
                   solver == HW_SOLVER_DIRECT ? 0.1 : 2);
        CHECK_PERCENT(end.x / end.z, 0.75, 0.1);
        hw_world_destroy(world);
    }
}

TEST_BOTH(loads, a_gravity_scale_stretches_a_rope_no_more_than_as_much_gravity_does) {
    double stretch[2];
    for (int is_scaled = 0; is_scaled < 2; is_scaled++) {
        hw_world_def settings = rig_settings(numbers);
        settings.gravity.y = is_scaled ? -GRAVITY : -50 * GRAVITY;
        hw_world *world = rig_world_from(settings);
        hw_rope_def def =
            rig_rope(5, 50, hw_end_pin((hw_vec3){0, 0, 0}), hw_end_load((hw_vec3){0, -5, 0}, 1000));
        def.gravity_scale = is_scaled ? 50 : 1;
        hw_rope_id rope = rig_add(world, def);
        rig_run(world, 1);
        stretch[is_scaled] = rig_stretch_percent(world, rope);
        hw_world_destroy(world);
    }
    CHECK_PERCENT(stretch[1], stretch[0], 5);
    CHECK_AT_MOST(stretch[1], 0.01);
}
