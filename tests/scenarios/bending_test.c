/* Bending against beam theory, and ropes that touch ropes. */
#include "tests/support/gear.h"

#include <math.h>

enum { LINKS = 20 };

static const hw_rope_id first = {0, 1}, second = {1, 1};

/* A metre of 0.1 kg, level and clamped at its start. */
static hw_world *cantilever(hw_numbers numbers, hw_bending bending, double load, double drag) {
    hw_world *world = rig_world(numbers);
    hw_rope_def def = rig_rope(1, LINKS, hw_end_pin(V(0, 0, 0)), hw_end_load(V(1, 0, 0), load));
    def.start.joint.clamped = true;
    def.bending = bending;
    def.drag = drag;
    rig_add(world, def);
    return world;
}

TEST_BOTH(bending, a_cantilever_sags_as_a_beam_does) {
    const double stiffnesses[] = {2, 20, 200}, loads[] = {0, 0.5, 5};
    for (int i = 0; i < 3; i++) {
        hw_world *world =
            cantilever(numbers, (hw_bending){.stiffness = stiffnesses[i]}, loads[i], 8);
        rig_run(world, 3);
        double sag = GRAVITY * (0.1 / 8 + loads[i] / 3) / stiffnesses[i];
        CHECK_PERCENT(-rig_point(world, first, LINKS).y, sag, 3);
        /* A linear spring stores half of the work that its load has done. */
        double work = GRAVITY * GRAVITY *
                      (0.01 / 20 + 0.1 * loads[i] / 4 + loads[i] * loads[i] / 3) / stiffnesses[i];
        CHECK_PERCENT(hw_world_energy(world), -work / 2, 3);
        hw_world_destroy(world);
    }
}

TEST_BOTH(bending, damping_calms_a_swing_at_the_rate_of_a_viscous_beam) {
    /* The first mode has w^2 = 3 EI / (m L^3), and dies at w^2 damping / (2 EI). */
    const double stiffness = 20, mass = 1 + 0.236 * 0.1, square = 3 * stiffness / mass;
    const double period = 2 * PI / sqrt(square), dampings[] = {0, 0.4};
    double rates[2];
    for (int i = 0; i < 2; i++) {
        hw_world *world =
            cantilever(numbers, (hw_bending){.stiffness = stiffness, .damping = dampings[i]}, 1, 0);
        double peaks[2] = {0};
        for (int tick = 0; tick < 60 * 4 * period; tick++) {
            hw_world_step(world);
            int swing = (int)(tick / (60 * period));
            if (swing % 3 == 0)
                peaks[swing / 3] =
                    rig_worse(peaks[swing / 3], -rig_velocity(world, first, LINKS).y);
        }
        rates[i] = log(peaks[0] / peaks[1]) / (3 * period);
        hw_world_destroy(world);
    }
    CHECK_BETWEEN(rates[0], -0.01, 0.25);
    CHECK_PERCENT(rates[1] - rates[0], square * dampings[1] / (2 * stiffness), 10);
}

static double bend_at(const hw_world *world, uint32_t particle) {
    hw_vec3 at = rig_point(world, first, particle);
    hw_vec3 in = vec3_sub(at, rig_point(world, first, particle - 1));
    hw_vec3 out = vec3_sub(rig_point(world, first, particle + 1), at);
    return atan2(vec3_length(vec3_cross(in, out)), vec3_dot(in, out)) * 180 / PI;
}

TEST_BOTH(bending, the_largest_angle_holds_and_gives_by_its_compliance) {
    const double compliances[] = {0, 1};
    for (int i = 0; i < 2; i++) {
        hw_world *world =
            cantilever(numbers, (hw_bending){.max_angle = 10, .compliance = compliances[i]}, 1, 4);
        rig_run(world, 5);
        double moment = 0, sharpest = 0, x = rig_point(world, first, 1).x;
        for (uint32_t particle = 1; particle <= LINKS; particle++) {
            double mass = particle < LINKS ? 0.1 / LINKS : 1 + 0.05 / LINKS;
            moment += mass * GRAVITY * (rig_point(world, first, particle).x - x);
            if (particle < LINKS) sharpest = rig_worse(sharpest, bend_at(world, particle));
        }
        CHECK_NEAR(bend_at(world, 1), 10 + compliances[i] * moment, 0.2);
        CHECK_AT_MOST(sharpest, 10.2 + compliances[i] * moment);
        hw_world_destroy(world);
    }
}

TEST_BOTH(bending, gravity_scale_and_drag_coefficient_act_as_given) {
    /* Half the weight and half the drag lean as far as the whole of both: 46 degrees. */
    opened_scene s =
        gear_open(numbers, ", wind: {velocity: [10, 0, 0]}",
                  "ropes: [{links: 10, gravity_scale: 0.5, drag_coefficient: 0.6,\n"
                  "         drag: 1, start: {pin: [0, 0, 0]}, end: {at: [0, -2, 0]}}]");
    gear_run_to(&s, 10);
    hw_vec3 end = gear_end(s.world, first);
    CHECK_NEAR(atan2(end.x, -end.y) * 180 / PI, 46, 2);
    scene_close(&s);
}

TEST_BOTH(touching, b10_a_rope_rests_across_a_taut_one) {
    for (int touches = 0; touches < 2; touches++) {
        const char *word = touches ? "true" : "false";
        opened_scene s = gear_open(
            numbers, "",
            "ropes:\n"
            "  - {links: 20, touches_ropes: %s, start: {pin: [-2, 5, 0]}, end: {pin: [2, 5, 0]}}\n"
            "  - {links: 21, touches_ropes: %s, drag: 1,\n"
            "     start: {at: [0.1, 5.5, -1.5]}, end: {at: [0.1, 5.5, 1.5]}}\n",
            word, word);
        gear_run_to(&s, touches ? 8 : 2);
        double middle = rig_point(s.world, second, 10).y, line = rig_point(s.world, first, 10).y;
        if (touches) {
            CHECK_NEAR(middle, line, 0.1);
            CHECK_AT_MOST(rig_top_speed(s.world, second), 0.2);
            CHECK_PERCENT(-rig_info(s.world, first).start_force.y -
                              rig_info(s.world, first).end_force.y,
                          0.7 * GRAVITY, 5);
        } else {
            CHECK_AT_MOST(middle, 0);
        }
        scene_close(&s);
    }
}

TEST_BOTH(touching, a_rope_lies_on_itself_only_if_it_is_switched_on) {
    /* A loop on the ground, whose last leg starts above the first and crosses it at the origin. */
    for (int touches = 0; touches < 2; touches++) {
        opened_scene s = gear_open(
            numbers, "",
            "colliders: [{plane: [0, 1, 0], at: [0, 0, 0]}]\n"
            "ropes: [{links: 50, radius: 0.02, touches_itself: %s, start: {at: [-1, 0.02, 0]},\n"
            "  via: [[1, 0.02, 0], [1, 0.1, 1], [0, 0.2, 1]], end: {at: [0, 0.2, -1]}}]",
            touches ? "true" : "false");
        gear_run_to(&s, 2);
        double highest = 0;
        for (uint32_t particle = 0; particle <= 50; particle++)
            highest = rig_worse(highest, rig_point(s.world, first, particle).y);
        CHECK_BETWEEN(highest, touches ? 0.055 : 0.019, touches ? 0.11 : 0.021);
        scene_close(&s);
    }
}

TEST_BOTH(bending, a_clamp_keeps_its_direction_when_its_collider_is_removed) {
    opened_scene s = gear_open(
        numbers, ", gravity: [0, 0, 0]",
        "colliders: [{name: post, sphere: 0.05, rotation: [0, 0, 90]}]\n"
        "ropes: [{name: r, length: 1, links: 8, bending: {stiffness: 5}, start: {collider: post, "
        "offset: [0, -0.1, 0], clamped: true}, end: {at: [1.1, 0, 0]}}]\n"
        "script: [{at: 0.1, remove: {collider: post}}]");
    gear_run_to(&s, 0.3);
    CHECK_AT_MOST(vec3_distance(gear_end(s.world, gear_rope(s.world, "r")), V(1.1, 0, 0)), 1e-4);
    scene_close(&s);
}
