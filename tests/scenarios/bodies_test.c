/* Ropes that carry bodies, against mechanics. */
#include "tests/support/yard.h"

#include <math.h>

TEST_BOTH(carrying, c1_one_body_tows_another_and_momentum_is_kept) {
    hw_world *world =
        yard_open(numbers, WEIGHTLESS
                  "bodies:\n- {name: towed, box: [1, 1, 1], mass: 1000}\n"
                  "- {name: tug, box: [1, 1, 1], mass: 1000, at: [6, 0, 0], velocity: [5, 0, 0]}\n"
                  "ropes: [{links: 20, drag: 0, start: {body: towed, offset: [0.5, 0, 0]},\n"
                  "         end: {body: tug, offset: [-0.5, 0, 0]}}]");
    hw_vec3 momentum = yard_momentum(world);
    double energy = hw_world_energy(world), drift = 0, gain = 0;
    for (int tick = 0; tick < 120; tick++) {
        hw_world_step(world);
        drift = rig_worse(drift, vec3_distance(yard_momentum(world), momentum));
        gain = rig_worse(gain, hw_world_energy(world) - energy);
        energy = fmin(energy, hw_world_energy(world));
    }
    CHECK_AT_MOST(drift, 0.001 * 5000);
    CHECK_AT_MOST(gain, 1e-6 * 12500);
    CHECK_BETWEEN(yard_body(world, "towed").velocity.x, 2.49, 5);
    hw_world_destroy(world);
}

TEST_BOTH(carrying, c2_four_ropes_each_carry_a_quarter) {
    hw_world *world = yard_open(
        numbers, AWAKE
        "bodies: [{name: box, box: [2, 1, 2], mass: 1000, at: [0, 4.5, 0]}]\n"
        "x-rope: &r {links: 20, repeat: {count: 2, step: [0, 0, 2]}}\n"
        "ropes:\n- {<<: *r, start: {pin: [-1, 10, -1]}, end: {body: box, offset: [-1, 0.5, -1]}}\n"
        "- {<<: *r, start: {pin: [1, 10, -1]}, end: {body: box, offset: [1, 0.5, -1]}}");
    rig_run(world, 2);
    for (hw_rope_id rope = {0}; hw_rope_next(world, &rope);) {
        CHECK_PERCENT(rig_info(world, rope).end_force.y, 250 * GRAVITY, 1);
        CHECK_PERCENT(rig_info(world, rope).start_force.y, -250.5 * GRAVITY, 1);
    }
    hw_body_info box = yard_body(world, "box");
    CHECK_PERCENT(box.rope_force.y, 1000 * GRAVITY, 0.1);
    CHECK_AT_MOST(vec3_length(box.velocity), 1e-3);
    CHECK_AT_MOST(yard_stretch(world), 0.05);
    hw_world_destroy(world);
}

TEST_BOTH(carrying, c3_a_box_hung_by_a_corner_ends_with_its_centre_under_the_pin) {
    hw_world *world = yard_open(
        numbers,
        "bodies: [{name: box, box: [1, 0.6, 0.4], mass: 50, at: [-0.5, 2.7, -0.2], drag: 2}]\n"
        "ropes: [{links: 8, start: {pin: [0, 5, 0]}, end: {body: box, offset: [0.5, 0.3, 0.2]}}]");
    rig_run(world, 8);
    CHECK_VECTOR(yard_body(world, "box").centre, V(0, 3 - sqrt(0.38), 0), 0.005);
    hw_world_destroy(world);
}

TEST_BOTH(carrying, c4_a_plank_bridge_carries_a_rolling_ball) {
    /* The planks are tied along two ropes, which run through their edges. */
    hw_world *world = yard_open(
        numbers,
        AWAKE "bodies:\n- {name: plank, box: [0.45, 0.06, 1.2], mass: 5, at: [-2.25, 0, 0],"
              " repeat: {count: 10, step: [0.5, 0, 0]}}\n"
              "- {name: ball, sphere: 0.4, mass: 100, at: [-2.25, 0.43, 0], velocity: [2, 0, 0],"
              " angular_velocity: [0, 0, -286]}");
    for (int side = -1; side <= 1; side += 2) {
        double z = 0.6 * side;
        hw_via via[20];
        for (uint32_t i = 0; i < 20; i++) {
            via[i] =
                (hw_via){.point = hw_end_body((hw_body_id){i / 2, 1}, V(i % 2 ? 0.2 : -0.2, 0, z)),
                         .distance = 0.4 + 0.5 * (i >> 1) + 0.4 * (i % 2)};
        }
        hw_rope_def def = rig_rope(5.7, 25, hw_end_pin(V(-2.75, 0, z)), hw_end_pin(V(2.75, 0, z)));
        def.via = via;
        def.via_count = 20;
        rig_add(world, def);
    }
    double stretch = 0, furthest = -9, lowest = 9;
    for (int tick = 0; tick < 150; tick++) {
        hw_world_step(world);
        stretch = rig_worse(stretch, yard_stretch(world));
        furthest = fmax(furthest, yard_body(world, "ball").position.x);
        lowest = fmin(lowest, yard_body(world, "ball").position.y);
    }
    CHECK_AT_MOST(stretch, 0.1);
    CHECK_BETWEEN(furthest, 1, 2.75);
    /* The ropes reach no lower than this, even in a V. */
    CHECK_BETWEEN(lowest, 0.4 - sqrt(2.85 * 2.85 - 2.75 * 2.75), 0.43);
    hw_world_destroy(world);
}

TEST_BOTH(carrying, c5_a_sleeping_rope_falls_when_its_body_is_removed) {
    hw_world *world = yard_open(
        numbers, GROUND "bodies: [{name: post, box: [2, 3, 2], mass: 900, at: [0, 1.5, 0]}]\n"
                        "ropes: [{name: r, links: 8, start: {body: post, offset: [1.1, 1.5, 0]},"
                        " end: {at: [1.1, 2, 0], mass: 1}}]");
    rig_run(world, 2);
    CHECK(yard_rope(world, "r").asleep && yard_body(world, "post").asleep);
    CHECK(hw_body_remove(world, yard_body_id(world, "post")) == HW_OK);
    hw_world_step(world);
    CHECK(hw_world_event_count(world) == 2 && hw_world_event(world, 1)->type == HW_EVENT_FREED);
    CHECK(yard_rope(world, "r").start_kind == HW_END_FREE);
    rig_run(world, 29.0 / 60);
    CHECK_PERCENT(rig_velocity(world, yard_rope_id(world, "r"), 0).y, -GRAVITY / 2, 2);
    hw_world_destroy(world);
}

TEST_BOTH(carrying, c6_a_rope_drags_a_crate_against_its_friction) {
    hw_world *world = yard_open(
        numbers, GROUND "bodies: [{name: crate, box: [1, 1, 1], mass: 100, at: [0, 0.5, 0]}]\n"
                        "ropes: [{name: r, links: 20, start: {pin: [5.5, 0.3, 0]},"
                        " end: {body: crate, offset: [0.5, -0.2, 0]}}]");
    CHECK(hw_pin_move(world, yard_rope_id(world, "r"), HW_PLACE_START, V(10.5, 0.3, 0), 10) ==
          HW_OK);
    rig_run(world, 2);
    for (int tick = 0; tick < 30; tick++) {
        hw_world_step(world);
        CHECK_PERCENT(vec3_length(yard_rope(world, "r").end_force), 0.5 * 100 * GRAVITY, 3);
    }
    CHECK_PERCENT(yard_body(world, "crate").velocity.x, 0.5, 1);
    hw_world_destroy(world);
}

/* Its slack starts as a loop that hangs through it. */
static void check_drop(hw_numbers numbers, const char *shape, uint32_t links) {
    const double weight = 80 * GRAVITY, spring = 20e3 / 5, fall = 2;
    hw_world *world =
        yard_open(numbers,
                  "bodies: [{name: load, %s, mass: 80, at: [0, 6.75, 0]}]\n"
                  "ropes: [{name: line, length: 5, links: %u, stiffness: 20e3,\n"
                  "         start: {pin: [0, 10, 0]}, end: {body: load, offset: [0, 0.25, 0]}}]",
                  shape, links);
    rig_run(world, 0.5);
    CHECK_PERCENT(yard_body(world, "load").velocity.y, -GRAVITY * 0.5, 1);
    double peak = 0;
    for (int tick = 0; tick < 45; tick++) {
        hw_world_step(world);
        peak = rig_worse(peak, vec3_length(yard_rope(world, "line").start_force));
    }
    CHECK_PERCENT(peak, weight + sqrt(weight * weight + 2 * weight * fall * spring), 10);
    hw_world_destroy(world);
}

TEST_BOTH(carrying, a_body_falls_freely_until_its_slack_is_used_up) {
    for (uint32_t links = 20; links <= 50; links += 30) {
        check_drop(numbers, "box: [0.5, 0.5, 0.5]", links);
        check_drop(numbers, "sphere: 0.25", links);
    }
}

TEST_BOTH(carrying, b9_a_box_slides_along_two_taut_ropes) {
    /* At 20 degrees, with no friction: it must gain the speed of its fall. */
    hw_world *world = yard_open(
        numbers, AWAKE
        "bodies: [{name: box, box: [0.4, 0.2, 1], mass: 2, friction: 0, rotation: [0, 0, -20],\n"
        "          at: [0.5075, -0.0676, 0]}]\n"
        "ropes: [{links: 20, length: 4.99, stiffness: 1e6, start: {pin: [0, 0, -0.3]},\n"
        "         end: {pin: [4.69846, -1.7101, -0.3]}, repeat: {count: 2, step: [0, 0, 0.6]}}]");
    double speed = 0;
    for (int tick = 0; tick < 80; tick++) {
        hw_world_step(world);
        double now = vec3_length(yard_body(world, "box").velocity);
        if (tick > 10) CHECK(now > speed);
        speed = now;
    }
    CHECK_PERCENT(speed, GRAVITY * sin(20 * PI / 180) * 80 / 60, 2);
    CHECK_PERCENT(speed * speed, 2 * GRAVITY * (-0.0676 - yard_body(world, "box").position.y), 2);
    hw_world_destroy(world);
}

TEST_BOTH(carrying, a_knot_shares_a_load_among_the_legs_of_a_sling) {
    hw_world *world = yard_open(
        numbers, AWAKE "knots: [{name: ring, at: [0, 0, 0]}, {name: lone, at: [9, 0, 0]}]\n"
                       "x-rope: &r {links: 8, linear_density: 0.01, end: {knot: ring}}\n"
                       "ropes:\n- {<<: *r, name: short, start: {pin: [-1.8, 2.4, 0]}}\n"
                       "- {<<: *r, name: long, start: {pin: [3.2, 2.4, 0]}}\n"
                       "- {<<: *r, start: {at: [0, -1, 0], mass: 100}}");
    rig_run(world, 2);
    CHECK_PERCENT(vec3_length(yard_rope(world, "short").start_force), 0.8 * 100 * GRAVITY, 1);
    CHECK_PERCENT(vec3_length(yard_rope(world, "long").start_force), 0.6 * 100 * GRAVITY, 1);
    CHECK_VECTOR(yard_body(world, "ring").position, V(0, 0, 0), 0.002);
    CHECK_PERCENT(yard_body(world, "lone").velocity.y, -2 * GRAVITY, 0.01);
    hw_world_destroy(world);
}

TEST_BOTH(carrying, d1_unequal_loads_run_over_a_pulley) {
    hw_world *world = yard_open(
        numbers, AWAKE "pulleys: [{name: top, at: [0, 4, 0]}]\n"
                       "ropes: [{name: r, length: 2.5, links: 25, linear_density: 0.01, drag: 0,\n"
                       "  start: {at: [0, 3.25, 0], mass: 3}, via: [{pulley: top}],\n"
                       "  end: {at: [0, 2.25, 0], mass: 1}}]");
    rig_run(world, 0.1);
    for (int tick = 6; tick < 36; tick++) {
        hw_world_step(world);
        CHECK_PERCENT(yard_rope(world, "r").end_force.y, 1.5 * GRAVITY, 2);
    }
    CHECK_PERCENT(rig_velocity(world, yard_rope_id(world, "r"), 0).y, -0.6 * GRAVITY / 2, 2);
    CHECK_NEAR(yard_rope(world, "r").rest_length, 2.5, 1e-6);
    hw_world_destroy(world);
}

TEST_BOTH(carrying, d2_a_tackle_of_four_falls_has_its_advantage) {
    hw_world *world = yard_open(
        numbers, AWAKE
        "bodies: [{name: load, box: [1, 1, 1], mass: 400, at: [0, 0.5, 0]}]\n"
        "pulleys: [{name: top, at: [0, 6, 0]}, {name: block, body: load, offset: [0, 0.6, 0]}]\n"
        "ropes: [{name: r, links: 50, linear_density: 0.01, start: {pin: [3, 6, 0]},\n"
        "  via: [{pulley: top}, {pulley: block}, {pulley: top}, {pulley: block}], end: {pulley: "
        "top}}]");
    CHECK(hw_pin_move(world, yard_rope_id(world, "r"), HW_PLACE_START, V(5, 6, 0), 2) == HW_OK);
    rig_run(world, 1);
    for (int tick = 0; tick < 50; tick++) {
        hw_world_step(world);
        CHECK_PERCENT(vec3_length(yard_rope(world, "r").start_force), 100 * GRAVITY, 2);
    }
    rig_run(world, 1);
    CHECK_PERCENT(yard_body(world, "load").position.y - 0.5, 2.0 / 4, 1);
    hw_world_destroy(world);
}

/* Tied by the end of its x axis, it would hang a quarter turn round. */
static double tilt_at_rest(hw_numbers numbers, const char *body, const char *joint) {
    hw_world *world = yard_open(
        numbers,
        "bodies: [{name: b, box: [0.4, 0.1, 0.1], mass: 5, at: [-0.2, 0, 0], drag: 4, %s}]\n"
        "ropes: [{links: 1, start: {pin: [0, 2, 0]}, end: {body: b, offset: [0.2, 0, 0], %s}}]",
        body, joint);
    rig_run(world, 5);
    hw_body_info info = yard_body(world, "b");
    hw_vec3 axis = solids_rotate(info.rotation, V(1, 0, 0));
    hw_vec3 rope = vec3_sub(V(0, 2, 0), vec3_advance(info.position, axis, 0.2));
    hw_world_destroy(world);
    return (atan2(axis.y, axis.x) + atan2(rope.x, rope.y)) * 180 / PI;
}

TEST_BOTH(carrying, a_swing_limit_stops_a_body_turning_against_its_rope) {
    CHECK_NEAR(tilt_at_rest(numbers, "", ""), 90, 1);
    CHECK_NEAR(tilt_at_rest(numbers, "", "swing_x: 10"), 90, 1);
    CHECK_NEAR(tilt_at_rest(numbers, "", "swing_z: [-30, 5]"), 30, 1);
    CHECK_NEAR(tilt_at_rest(numbers, "locks: [z]", ""), 0, 1);
}

TEST_BOTH(carrying, a_twist_limit_stops_a_spinning_body) {
    hw_world *world =
        yard_open(numbers, AWAKE
                  "bodies: [{name: b, box: [1, 1, 1], mass: 5, angular_velocity: [0, 90, 0]}]\n"
                  "ropes: [{links: 4, start: {pin: [0, 2, 0]}, end: {body: b, offset: [0, 0.5, 0], "
                  "twist: 40}}]");
    double widest = 0;
    for (int tick = 0; tick < 90; tick++) {
        hw_world_step(world);
        widest = rig_worse(widest, 2 * asin(fabs(yard_body(world, "b").rotation.y)) * 180 / PI);
    }
    CHECK_NEAR(widest, 40, 2);
    hw_world_destroy(world);
}
