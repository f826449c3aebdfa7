/* Bodies by themselves, on colliders and on each other, against mechanics. */
#include "tests/support/yard.h"

#include <math.h>

TEST_BOTH(rigid, gravity_scale_and_drag_act_as_stated) {
    hw_world *world = yard_open(
        numbers, "bodies:\n- {name: light, sphere: 1, mass: 3, gravity_scale: 0.5}\n"
                 "- {name: slowed, sphere: 1, mass: 3, gravity_scale: 0, at: [9, 0, 0], drag: 1,\n"
                 "   angular_drag: 2, velocity: [1, 0, 0], angular_velocity: [0, 100, 0]}");
    rig_run(world, 1);
    CHECK_PERCENT(yard_body(world, "light").velocity.y, -GRAVITY / 2, 0.01);
    CHECK_PERCENT(yard_body(world, "slowed").velocity.x, exp(-1), 1);
    CHECK_PERCENT(yard_body(world, "slowed").angular_velocity.y, 100 * exp(-2), 1);
    hw_world_destroy(world);
}

static hw_vec3 angular_momentum(hw_body_info info, hw_vec3 inertia) {
    hw_quat back = {-info.rotation.x, -info.rotation.y, -info.rotation.z, info.rotation.w};
    hw_vec3 own = solids_rotate(back, info.angular_velocity);
    return solids_rotate(info.rotation, V(own.x * inertia.x, own.y * inertia.y, own.z * inertia.z));
}

TEST_BOTH(rigid, a_tumbling_box_keeps_its_angular_momentum) {
    hw_world *world =
        yard_open(numbers, WEIGHTLESS
                  "bodies: [{name: b, box: [1, 2, 3], mass: 12, angular_velocity: [20, 120, 10]}]");
    hw_vec3 before = angular_momentum(yard_body(world, "b"), V(13, 10, 5));
    double energy = hw_world_energy(world);
    rig_run(world, 3);
    CHECK_VECTOR(angular_momentum(yard_body(world, "b"), V(13, 10, 5)), before,
                 0.01 * vec3_length(before));
    CHECK_BETWEEN(hw_world_energy(world), 0.98 * energy, energy * (1 + 1e-6));
    hw_world_destroy(world);
}

TEST_BOTH(rigid, a_ball_rolls_down_a_slope_where_a_box_stays) {
    hw_world *world =
        yard_open(numbers, "world: {gravity: [3.355, -9.218, 0]}\n" GROUND
                           "bodies:\n- {name: ball, sphere: 0.5, mass: 10, at: [0, 0.5, 0]}\n"
                           "- {name: box, box: [1, 0.5, 1], mass: 10, at: [0, 0.25, 5]}");
    rig_run(world, 1);
    CHECK_PERCENT(yard_body(world, "ball").velocity.x, 3.355 * 5 / 7, 1);
    CHECK_VECTOR(yard_body(world, "box").position, V(0, 0.25, 5), 0.001);
    hw_world_destroy(world);
}

static void check_slide(hw_numbers numbers, const char *ground) {
    hw_world *world = yard_open(numbers,
                                "colliders: [{%s}]\n"
                                "bodies: [{name: b, box: [0.5, 0.2, 0.5], mass: 10, at: [-0.6, "
                                "0.1, 0.1], velocity: [3, 0, 0]}]",
                                ground);
    rig_run(world, 1);
    CHECK_VECTOR(yard_body(world, "b").position, V(-0.6 + 9 / GRAVITY, 0.1, 0.1), 0.02);
    CHECK_PERCENT(yard_body(world, "b").contact_force.y, 10 * GRAVITY, 1);
    hw_world_destroy(world);
}

TEST_BOTH(rigid, a_box_slides_as_far_over_triangles_as_over_a_plane) {
    check_slide(numbers, "plane: [0, 1, 0]");
    check_slide(numbers, "box: [4, 1, 4], at: [0, -0.5, 0]");
    check_slide(numbers, "mesh: {vertices: [[-2, 0, -2], [2, 0, -2], [2, 0, 2], [-2, 0, 2]],"
                         " triangles: [[0, 2, 1], [0, 3, 2]]}");
    check_slide(numbers,
                "height_field: {size: [3, 2], heights: [&r [0, 0, 0, 0, 0, 0, 0], *r, *r]}");
}

TEST_BOTH(rigid, a_fast_ball_does_not_pass_through_a_slab) {
    hw_world *world = yard_open(
        numbers,
        "colliders: [{box: [4, 0.1, 4]}]\n"
        "bodies: [{name: b, sphere: 0.05, mass: 1, at: [0, 3, 0], velocity: [0, -100, 0]}]");
    rig_run(world, 0.5);
    CHECK_NEAR(yard_body(world, "b").position.y, 0.1, 0.002);
    hw_world_destroy(world);
}

TEST_BOTH(rigid, a_compound_stands_on_its_legs_and_a_masked_body_falls_through_it) {
    hw_world *world = yard_open(
        numbers, GROUND
        "bodies:\n- {name: table, mass: 20, at: [0, 1.05, 0], parts: [{box: [2, 0.1, 1]},\n"
        "    {box: [0.1, 1, 1], at: [-0.9, -0.5, 0]}, {box: [0.1, 1, 1], at: [0.9, -0.5, 0]}]}\n"
        "- {name: on, capsule: {from: [0.3, 1.3, 0], to: [0.7, 1.3, 0], radius: 0.1}, mass: 5}\n"
        "- {name: under, sphere: 0.3, mass: 5, at: [0, 0.3, 0]}\n"
        "- {name: ghost, sphere: 0.1, mass: 5, at: [-0.5, 2, 0], mask: []}");
    rig_run(world, 1);
    CHECK_VECTOR(yard_body(world, "table").position, V(0, 1, 0), 0.002);
    CHECK_VECTOR(yard_body(world, "on").position, V(0.5, 1.15, 0), 0.005);
    CHECK_VECTOR(yard_body(world, "under").position, V(0, 0.3, 0), 0.002);
    CHECK_PERCENT(yard_body(world, "ghost").velocity.y, -GRAVITY, 0.01);
    hw_world_destroy(world);
}

TEST_BOTH(rigid, in_a_flat_world_a_body_keeps_its_z_and_turns_only_about_z) {
    hw_world *world = yard_open(
        numbers, "world: {plane: xy}\ncolliders: [{plane: [0.1, 1, 0.3]}]\n"
                 "bodies: [{name: b, box: [1, 1], mass: 5, at: [0, 2, 0.5], rotation: 30,\n"
                 "          velocity: [0, 0, 3], angular_velocity: [50, 50, 50]}]");
    rig_run(world, 1.5);
    hw_body_info info = yard_body(world, "b");
    CHECK(info.position.z == 0.5 && info.rotation.x == 0 && info.rotation.y == 0);
    CHECK_BETWEEN(info.position.y, 0.3, 0.8);
    hw_world_destroy(world);
}

static void check_pile(hw_numbers numbers, const char *body, double lean) {
    hw_world *world = yard_open(
        numbers,
        GROUND
        "bodies: [{%s, mass: 10, at: [0, 1, 0], repeat: {count: 12, step: [%g, 0.8, 0.01]}}]",
        body, lean);
    double gain = 0;
    for (int tick = 0; tick < 90; tick++) {
        double energy = hw_world_energy(world);
        hw_world_step(world);
        gain = rig_worse(gain, hw_world_energy(world) - energy);
    }
    /* No more than lifts them all out of two millimetres of overlap. */
    CHECK_AT_MOST(gain, 120 * GRAVITY * 0.002);
    hw_world_destroy(world);
}

/* In these, which contacts act is hard to settle. */
TEST_BOTH(rigid, a_tumbling_pile_gains_no_energy) {
    check_pile(numbers, "box: [0.5, 0.4, 0.3], rotation: [75, 13, 40]", 0.001);
    check_pile(numbers, "box: [0.6, 0.2, 0.4], rotation: [87, 27, 54]", 0.022);
    check_pile(numbers, "box: [0.6, 0.2, 0.4], rotation: [2, 53, 71]", 0.028);
    check_pile(numbers, "box: [0.6, 0.2, 0.4], rotation: [70, 89, 86]", 0.022);
}

#define STACK                                                                                      \
    "- {name: crate, box: [1, 1, 1], mass: 100, at: [0, 0.5, 0], repeat: {count: 5, step: [0, 1, " \
    "0]}}\n"

TEST_BOTH(rigid, tonnes_scatter_light_boxes_and_leave_their_rope_alone) {
    hw_world *world = yard_open(
        numbers, GROUND
        "x-box: &box {box: [0.6, 0.6, 0.6], mass: 2, repeat: {count: 4, step: [0, 0.6, 0]}}\n"
        "bodies:\n- {name: ball, sphere: 0.5, mass: 4400, at: [0, 1.2, 0], velocity: [5, 0, 0],"
        " angular_velocity: [0, 0, 57.3]}\n"
        "- {<<: *box, name: left, at: [0.9, 0.3, -0.31]}\n"
        "- {<<: *box, name: right, at: [0.9, 0.3, 0.31]}\n"
        "ropes: [{start: {pin: [0, 6.2, 0]}, end: {body: ball, offset: [0, 0.5, 0]}}]");
    double stretch = 0;
    for (int tick = 0; tick < 20; tick++) {
        hw_world_step(world);
        stretch = rig_worse(stretch, yard_stretch(world));
    }
    CHECK_AT_MOST(stretch, 0.1);
    /* The boxes are a three-hundredth of its mass, so it swings on almost as if they were air. */
    hw_body_info ball = yard_body(world, "ball");
    CHECK_PERCENT(vec3_length(ball.velocity), sqrt(25 - 2 * GRAVITY * (ball.centre.y - 1.2)), 2);
    hw_world_destroy(world);
}

TEST_BOTH(rigid, a_light_pallet_under_a_heavy_load_slides_by_its_friction) {
    const double slope = 22 * PI / 180, friction = 0.36;
    hw_world *world = yard_open(
        numbers,
        "world: {gravity: [%.9f, %.9f, 0]}\ncolliders: [{plane: [0, 1, 0], friction: %.9f}]\n"
        "bodies:\n- {box: [1.6, 0.1, 1.2], mass: 2, at: [0, 0.05, 0], friction: 1}\n"
        "- {name: load, box: [1.2, 0.5, 1], mass: 700, at: [0, 0.35, 0], friction: 1}",
        GRAVITY * sin(slope), -GRAVITY * cos(slope), friction * friction);
    rig_run(world, 2);
    CHECK_PERCENT(yard_body(world, "load").velocity.x,
                  2 * GRAVITY * (sin(slope) - friction * cos(slope)), 3);
    hw_world_destroy(world);
}

TEST_BOTH(rigid, c6_a_stack_stands_and_sleeps_and_wakes_as_one) {
    hw_world *world =
        yard_open(numbers, GROUND "bodies:\n" STACK
                                  "- {name: apart, box: [1, 1, 1], mass: 1, at: [9, 0.5, 0]}");
    rig_run(world, 2);
    CHECK_VECTOR(yard_body(world, "crate.4").position, V(0, 4.5, 0), 0.005);
    CHECK(yard_body(world, "crate.0").asleep && yard_body(world, "crate.4").asleep);

    hw_push_body push = {.body = yard_body_id(world, "crate.4"), .impulse = {20, 0, 0}};
    CHECK(hw_body_push(world, push) == HW_OK);
    hw_world_step(world);
    CHECK(!yard_body(world, "crate.0").asleep && yard_body(world, "apart").asleep);
    rig_run(world, 2.5);
    CHECK(yard_body(world, "crate.4").asleep);

    CHECK(hw_body_remove(world, yard_body_id(world, "crate.0")) == HW_OK);
    rig_run(world, 0.25);
    CHECK_PERCENT(yard_body(world, "crate.4").velocity.y, -GRAVITY / 4, 1);
    CHECK(yard_body(world, "apart").asleep);
    hw_world_destroy(world);
}

TEST_BOTH(rigid, a_sleeper_wakes_when_it_is_hit_or_loses_what_bears_it) {
    hw_world *world = yard_open(
        numbers, GROUND
        "bodies:\n- {name: target, sphere: 0.5, mass: 1, at: [0, 0.5, 0], friction: 0}\n"
        "- {name: cue, sphere: 0.5, mass: 1, at: [-5, 0.5, 0], friction: 0, velocity: [2, 0, 0]}\n"
        "- {name: hung, sphere: 0.5, mass: 1, at: [0, 5, 9]}\n"
        "ropes: [{name: r, links: 4, start: {pin: [0, 7, 9]}, end: {body: hung, offset: [0, 0.5, "
        "0]}}]");
    rig_run(world, 1.5);
    CHECK(yard_body(world, "target").asleep && yard_body(world, "hung").asleep);
    CHECK(hw_rope_remove(world, yard_rope_id(world, "r")) == HW_OK);
    rig_run(world, 0.75);
    CHECK_PERCENT(yard_body(world, "hung").velocity.y, -0.75 * GRAVITY, 1);
    CHECK_BETWEEN(yard_body(world, "target").velocity.x, 0.99, 2);
    CHECK_PERCENT(yard_momentum(world).x, 2, 0.1);
    hw_world_destroy(world);
}
