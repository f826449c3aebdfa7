/* Ropes in catenary mode: their shapes and forces, the bodies that they pull, and their commands.
 */
#include "tests/support/gear.h"
#include "tests/support/ledger.h"

#include <math.h>

#define WIRE "ropes: [{name: r, mode: catenary, links: 20, start: {pin: [0, 0, 0]}, "
#define SPAN WIRE "length: 5, end: {pin: [4, 1, 0]}}]\n"
#define CRATE "bodies: [{name: b, box: [1, 1, 1], mass: 100, "

static hw_rope_info wire(const opened_scene *s) {
    return rig_info(s->world, gear_rope(s->world, "r"));
}

static hw_vec3 sample(const opened_scene *s, uint32_t index) {
    return rig_point(s->world, gear_rope(s->world, "r"), index);
}

TEST_BOTH(catenary_mode, it_sags_is_taut_is_over_stretched_or_folds) {
    const double weight = 0.1 * GRAVITY;
    static const struct {
        const char *keys;
        hw_vec3 middle;
        double level_force, borne_length; /* by its start */
    } cases[] = {
        /* sinh(z) / z = 1.5 at z = 1.6221, and the level force is the weight of 0.5 / z metres. */
        {"length: 1.5, end: {pin: [1, 0, 0]}", {0.5, -0.5026, 0}, 0.30238, 0.75},
        {"length: 4, stiffness: 1000, end: {pin: [5, 0, 0]}", {2.5, 0, 0}, 250, 2},
        {"length: 4, max_tension: 700, end: {pin: [5, 0, 0]}", {2.5, 0, 0}, 700, 2},
        {"length: 5, end: {pin: [0, -3, 0]}", {0, -2.5, 0}, 0, 4},
        {"length: 5, end: {pin: [0, 0, 0]}", {0, -2.5, 0}, 0, 2.5},
        /* Just taut, it must stretch to sag: T³ = EA W² / 24. */
        {"length: 5, stiffness: 1e6, end: {pin: [5, 0, 0]}", {2.5, 0, 0}, 100.08, 2.5},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        opened_scene s = gear_open(numbers, "", WIRE "%s}]", cases[i].keys);
        gear_run_to(&s, 0.1);
        CHECK_VECTOR(sample(&s, 10), cases[i].middle, 1e-4);
        CHECK_NEAR(wire(&s).start_force.x, cases[i].level_force,
                   1e-3 * cases[i].level_force + 1e-9);
        CHECK_PERCENT(wire(&s).start_force.y, -weight * cases[i].borne_length, 0.1);
        CHECK(wire(&s).asleep && wire(&s).mode == HW_MODE_CATENARY);
        scene_close(&s);
    }
}

TEST_BOTH(catenary_mode, it_pulls_only_past_its_threshold) {
    opened_scene s = gear_open(numbers, "",
                               CRATE "at: [0, -5, 0]}]\n" WIRE
                                     "length: 5, pull_threshold: 1.2, end: {body: b}}]\n"
                                     "script: [{at: 1, set_rope: {rope: r, pull_threshold: 1.3}}]");
    gear_run_to(&s, 0.4);
    CHECK_PERCENT(gear_body(s.world, "b").velocity.y, -0.4 * GRAVITY, 0.1);
    gear_run_to(&s, 1);
    CHECK_NEAR(gear_body(s.world, "b").position.y, -6, 1e-3);
    CHECK_PERCENT(wire(&s).end_force.y, 100 * GRAVITY, 0.1);
    gear_run_to(&s, 2);
    CHECK_NEAR(gear_body(s.world, "b").position.y, -6.5, 1e-3);
    scene_close(&s);
}

TEST_BOTH(catenary_mode, its_torque_turns_a_box_until_the_centre_is_under_the_pin) {
    opened_scene s = gear_open(numbers, "",
                               CRATE "at: [-0.5, -2.5, -0.5], drag: 3}]\n" WIRE
                                     "end: {body: b, offset: [0.5, 0.5, 0.5]}}]");
    gear_run_to(&s, 8);
    CHECK_VECTOR(gear_body(s.world, "b").position, V(0, -2 - sqrt(0.75), 0), 2e-3);
    scene_close(&s);
}

TEST_BOTH(catenary_mode, one_body_tows_another_and_momentum_is_kept) {
    opened_scene s = gear_open(
        numbers, ", gravity: [0, 0, 0]",
        CRATE
        "at: [0, 0, 0]}, {name: a, sphere: 0.2, mass: 300, at: [3, 0, 0], velocity: [4, 0, 0]}]\n"
        "ropes: [{name: r, mode: catenary, length: 5, start: {body: a}, end: {body: b}}]");
    double start = hw_world_energy(s.world);
    while (gear_tick_until(&s, 1.5)) CHECK_AT_MOST(hw_world_energy(s.world), start * (1 + 1e-9));
    double towed = gear_body(s.world, "b").velocity.x;
    CHECK_PERCENT(100 * towed + 300 * gear_body(s.world, "a").velocity.x, 1200, 0.01);
    CHECK_BETWEEN(towed, 2.99, 3.3);
    scene_close(&s);
}

TEST_BOTH(catenary_mode, it_runs_through_pulleys) {
    opened_scene s = gear_open(numbers, "",
                               "bodies: [{name: a, sphere: 0.1, mass: 3, at: [-1, -2, 0]}, "
                               "{name: b, sphere: 0.1, mass: 1, at: [1, -2, 0]}]\n"
                               "pulleys: [{name: p, at: [-1, 0, 0]}, {name: q, at: [1, 0, 0]}]\n"
                               "ropes: [{name: r, mode: catenary, start: {body: a}, via: [{pulley: "
                               "p}, {pulley: q}], end: {body: b}}]");
    gear_run_to(&s, 0.5);
    CHECK_PERCENT(gear_body(s.world, "b").velocity.y, 0.5 * GRAVITY / 2, 0.5);
    CHECK_PERCENT(wire(&s).end_force.y, 1.5 * GRAVITY, 0.5);
    scene_close(&s);

    s = gear_open(numbers, "",
                  CRATE
                  "at: [0, -3, 0]}]\npulleys: [{name: p, body: b}]\n" WIRE
                  "linear_density: 0.01, via: [{pulley: p}], end: {pin: [0.01, 0, 0]}}]\n"
                  "script: [{at: 0, move_pin: {rope: r, end: end, to: [0.01, 1, 0], over: 1}}]");
    gear_run_to(&s, 2);
    CHECK_NEAR(gear_body(s.world, "b").position.y, -2.5, 1e-3);
    CHECK_PERCENT(wire(&s).end_force.y, -50 * GRAVITY, 0.5);
    scene_close(&s);
}

TEST_BOTH(catenary_mode, it_becomes_a_simulated_rope_in_place) {
    static const char *const vias[] = {"[]", "[{pin: [2, 1, 1]}]", "[{pulley: p}]"};
    for (size_t i = 0; i < 3; i++) {
        opened_scene s = gear_open(numbers, "",
                                   "pulleys: [{name: p, at: [2, 2, 0]}]\n" WIRE
                                   "length: 5.5, via: %s, end: {pin: [4, 1, 0]}}]",
                                   vias[i]);
        hw_vec3 before = sample(&s, 5), force = wire(&s).end_force;
        CHECK(hw_rope_simulate(s.world, gear_rope(s.world, "r")) == HW_OK);
        CHECK(ledger_run(s.world, 1, HW_EVENT_SIMULATED, NULL) == 1);
        CHECK(wire(&s).mode == HW_MODE_SIMULATED);
        CHECK_VECTOR(sample(&s, 5), before, 0.005);
        CHECK_VECTOR(wire(&s).end_force, force, 0.02 * vec3_length(force));
        scene_close(&s);
    }
}

TEST_BOTH(catenary_mode, a_command_keeps_it_a_curve_or_has_it_simulated) {
    static const struct {
        const char *command;
        bool stays;
    } cases[] = {
        {"move_pin: {rope: r, end: end, to: [3, 0, 0]}", true},
        {"teleport: {rope: r, end: start, to: [0, 1, 0]}", true},
        {"tie: {rope: r, end: end, to: {pin: [4, 1.2, 0]}}", true},
        {"set_rope: {rope: r, links: 7, gravity_scale: -1}", true},
        {"pause: {rope: r}", true},
        {"explode: {centre: [2, -1, 1], radius: 3, speed: 4}", true},
        {"cut: {rope: r, distance: 2}", false},
        {"remove_stretch: {rope: r, from: 1, to: 2}", false},
        {"untie: {rope: r, end: end}", false},
        {"tie: {rope: r, distance: 2, mass: 4}", false},
        {"burn: {rope: r, end: start, speed: 1}", false},
        {"impulse: {rope: r, distance: 2, impulse: [0, 0, 0.1]}", false},
        {"grab: {rope: r, distance: 2}", false},
        {"set_rope: {rope: r, break_force: 2}", false},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        opened_scene s = gear_open(numbers, "", SPAN "script: [{at: 0, %s}]", cases[i].command);
        gear_run_to(&s, 0.1);
        CHECK((wire(&s).mode == HW_MODE_CATENARY) == cases[i].stays);
        scene_close(&s);
    }
}

TEST_BOTH(catenary_mode, a_refused_command_leaves_it_a_curve) {
    opened_scene s = gear_open(numbers, "", SPAN);
    hw_rope_id rope = gear_rope(s.world, "r");
    CHECK_REFUSED(s.world, hw_rope_cut(s.world, rope, 6, NULL), HW_INVALID, "distance");
    CHECK_REFUSED(s.world, hw_winch_reel(s.world, (hw_reel){.rope = rope, .speed = 1}),
                  HW_UNSUPPORTED, "simulate it first");
    CHECK(ledger_run(s.world, 0.1, HW_EVENT_SIMULATED, NULL) == 0);
    CHECK(wire(&s).mode == HW_MODE_CATENARY);
    scene_close(&s);
    REFUSED(WIRE "end: {at: [1, 0, 0]}}]", "1:", "does not support a free end");
    REFUSED(WIRE "bending: {stiffness: 1}, end: {pin: [1, 0, 0]}}]",
            "1:", "does not support bending");
    REFUSED(ROPE "script: [{at: 0, set_rope: {rope: r, pull_threshold: 2}}]",
            "5:", "belongs with mode catenary");
}

TEST_BOTH(catenary_mode, a_follower_rides_it_and_stays_when_it_is_cut) {
    opened_scene s =
        gear_open(numbers, "",
                  SPAN "followers: [{name: lamp, rope: r, fraction: 0.75}]\nscript:\n"
                       "- {at: 0, move_pin: {rope: r, end: end, to: [3, 0, 1], over: 0.1}}\n"
                       "- {at: 0.5, cut: {rope: r, distance: 1}}");
    hw_follower_id lamp;
    hw_follower_info info;
    gear_run_to(&s, 0.5);
    REQUIRE(hw_follower_find(s.world, "lamp", &lamp) &&
            hw_follower_describe(s.world, lamp, &info) == HW_OK);
    CHECK_VECTOR(info.position, sample(&s, 15), 1e-6);
    gear_run_to(&s, 0.6);
    REQUIRE(hw_follower_describe(s.world, lamp, &info) == HW_OK);
    CHECK(info.rope.index == gear_rope(s.world, "r~1").index);
    CHECK_NEAR(info.distance, 2.75, 1e-6);
    scene_close(&s);
}

TEST_BOTH(catenary_mode, a_query_finds_it_where_its_body_has_just_been_put) {
    opened_scene s = gear_open(numbers, "", CRATE "at: [0, -5, 0]}]\n" WIRE "end: {body: b}}]");
    hw_query query = hw_query_default();
    query.origin = V(3, 0, 0);
    query.reach = 0.1;
    hw_hit hit;
    CHECK(hw_query_nearest(s.world, &query, &hit) == HW_NOT_FOUND);
    hw_place_body place = {gear_body_id(s.world, "b"), .moves = true, .position = {5, 0, 0}};
    REQUIRE(hw_body_place(s.world, place) == HW_OK);
    REQUIRE(hw_query_nearest(s.world, &query, &hit) == HW_OK);
    CHECK_NEAR(hit.along, 3, 1e-6);
    scene_close(&s);
}

/* The knot carries half of each span: 0.5 kg. */
TEST_BOTH(catenary_mode, a_knot_between_two_takes_a_push) {
    opened_scene s = gear_open(numbers, ", gravity: [0, 0, 0]",
                               "knots: [{name: k, at: [0, -4, 0]}]\n" WIRE
                               "length: 5, end: {knot: k}, repeat: {count: 2, step: [0, 0, 0]}}]");
    hw_push_body push = {gear_body_id(s.world, "k"), .impulse = {0, 0, 1}};
    CHECK(hw_body_push(s.world, push) == HW_OK);
    gear_run_to(&s, 0.1);
    CHECK_PERCENT(gear_body(s.world, "k").velocity.z, 2, 0.1);
    scene_close(&s);
}

TEST_BOTH(catenary_mode, a_hand_takes_a_knot_that_hangs_by_one) {
    opened_scene s = gear_open(numbers, "",
                               "knots: [{name: k, at: [0, -2, 0], mass: 1}]\n"
                               "ropes: [{name: r, mode: catenary, length: 2, links: 8, start: "
                               "{pin: [0, 0, 0]}, end: {knot: k}}]");
    hw_grab_def def = {.name = "hand", .body = gear_body_id(s.world, "k"), .max_speed = -1};
    uint64_t hash = hw_world_hash(s.world);
    CHECK(hw_grab_create(s.world, def, NULL) == HW_INVALID && hw_world_hash(s.world) == hash);
    def.max_speed = 0;
    REQUIRE(hw_grab_create(s.world, def, NULL) == HW_OK);
    CHECK(rig_info(s.world, gear_rope(s.world, "r")).mode == HW_MODE_SIMULATED);
    CHECK_NEAR(gear_grab(s.world, "hand").distance, 2 - 0.3 * 0.25, 1e-6);
    scene_close(&s);
}
