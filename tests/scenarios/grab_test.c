/* Hands and hanging bodies against mechanics. */
#include "tests/support/gear.h"

#include <math.h>

#define HANGING                                                                                    \
    "ropes: [{name: r, length: 5, links: 20, start: {pin: [0, 10, 0]},\n"                          \
    "         end: {at: [0, 5, 0], mass: %g}%s}]\n"
#define APE "bodies: [{name: ape, sphere: 0.2, mass: 80, at: [%s], velocity: [%s], mask: []}]\n"

static const hw_rope_id first = {0, 1};
static const hw_grab_id hand = {0, 1};

TEST_BOTH(grab, a_hand_carries_an_end_load_and_feels_its_weight) {
    const double loads[] = {0.1, 50, 2000};
    for (int i = 0; i < 3; i++) {
        opened_scene s =
            gear_open(numbers, "",
                      HANGING "script: [{at: 0, grab: {name: g, rope: r, end: end}},\n"
                              " {at: 0, move_grab: {grab: g, to: [2, 8, 0], over: 1}}]",
                      loads[i], ", drag: 1");
        gear_run_to(&s, 0.5);
        CHECK_VECTOR(gear_end(s.world, first), V(1, 6.5, 0), 0.02);
        gear_run_to(&s, 5);
        CHECK_VECTOR(gear_end(s.world, first), V(2, 8, 0), 0.01);
        CHECK_NEAR(gear_grab(s.world, "g").force.y, -GRAVITY * (loads[i] + 0.25),
                   GRAVITY * (0.25 + 0.01 * loads[i]));
        scene_close(&s);
    }
}

TEST_BOTH(grab, d8_a_jump_or_uneven_moves_neither_part_the_rope_nor_pass_the_cap) {
    const char *const places[] = {"end: end", "distance: 2.6"};
    for (int i = 0; i < 4; i++) {
        opened_scene s =
            gear_open(numbers, "", HANGING "script: [{at: 0, grab: {name: g, rope: r, %s}}]",
                      i < 2 ? 0.0 : 5.0, ", break_force: 1000", places[i % 2]);
        gear_run_to(&s, 0.1);
        uint64_t seed = 5;
        double cap = gear_grab(s.world, "g").max_force, strongest = 0, fastest = 0;
        while (gear_tick_until(&s, 5)) {
            uint64_t tick = hw_world_tick(s.world);
            if (tick == 10) CHECK(hw_grab_move(s.world, hand, V(100, 10, 0), 0) == HW_OK);
            if (tick > 120 && rig_random(&seed) > 0.8) {
                hw_vec3 to = vec3_add(V(0, 7, 0), solids_random_vector(&seed, 4));
                CHECK(hw_grab_move(s.world, hand, to, 0) == HW_OK);
            }
            if (tick == 120) CHECK_PERCENT(vec3_length(gear_grab(s.world, "g").force), cap, 2);
            strongest = rig_worse(strongest, vec3_length(gear_grab(s.world, "g").force));
            fastest = rig_worse(fastest, vec3_length(gear_end_velocity(s.world, first)));
            REQUIRE(hw_rope_count(s.world) == 1);
        }
        CHECK_AT_MOST(cap, 500);
        CHECK_AT_MOST(strongest, 1.00001 * cap);
        CHECK_AT_MOST(fastest, 200);
        CHECK(rig_failures(s.world, first) == 0);
        scene_close(&s);
    }
}

TEST_BOTH(grab, what_is_let_go_keeps_its_velocity) {
    opened_scene s = gear_open(numbers, ", gravity: [0, 0, 0]",
                               "ropes: [{name: r, drag: 0, links: 8, start: {at: [0, 0, 0]},\n"
                               "         end: {at: [2, 0, 0], mass: 3}}]\n"
                               "script: [{at: 0, grab: {name: g, rope: r, end: end}},\n"
                               "  {at: 0, move_grab: {grab: g, to: [14, 0, 0], over: 2}},\n"
                               "  {at: 1, release_grab: {grab: g}}]");
    gear_run_to(&s, 2);
    CHECK(hw_grab_count(s.world) == 0);
    CHECK_VECTOR(gear_end_velocity(s.world, first), V(6, 0, 0), 0.06);
    scene_close(&s);
}

TEST_BOTH(grab, a_hand_that_holds_still_lets_the_rope_sleep_and_wakes_it) {
    opened_scene s = gear_open(numbers, ", sleep: true",
                               HANGING "script: [{at: 0, grab: {name: g, rope: r, distance: 4}},\n"
                                       "  {at: 4, move_grab: {grab: g, to: [1, 7, 0], over: 0.5}}]",
                               1.0, ", drag: 2");
    gear_run_to(&s, 4);
    CHECK(rig_info(s.world, first).asleep);
    gear_run_to(&s, 5);
    CHECK_VECTOR(gear_grab(s.world, "g").point, V(1, 7, 0), 0.01);
    scene_close(&s);
}

TEST_BOTH(grab, a_hand_drags_a_verlet_or_xpbd_rope_as_far_as_it_reaches) {
    const char *const solvers[] = {", solver: verlet, passes: 64", ", solver: xpbd"};
    for (int i = 0; i < 2; i++) {
        opened_scene s =
            gear_open(numbers, "",
                      HANGING "script: [{at: 0, grab: {name: g, rope: r, distance: 2.6}},\n"
                              "  {at: 0, move_grab: {grab: g, to: [1, 9, 0], over: 1}},\n"
                              "  {at: 2, move_grab: {grab: g, to: [100, 10, 0]}},\n"
                              "  {at: 4, release_grab: {grab: g}}]",
                      0.0, solvers[i]);
        gear_run_to(&s, 2);
        CHECK_VECTOR(gear_grab(s.world, "g").point, V(1, 9, 0), 1e-4);
        gear_run_to(&s, 4);
        CHECK_VECTOR(gear_grab(s.world, "g").point, V(2.6, 10, 0), 1e-3);
        gear_run_to(&s, 4.5);
        CHECK_AT_MOST(rig_point(s.world, first, 10).y, 9.2);
        scene_close(&s);
    }
}

TEST_BOTH(grab, a_hand_keeps_up_with_a_fast_target_if_it_may) {
    opened_scene s =
        gear_open(numbers, "",
                  "ropes: [{name: r, links: 8, start: {at: [0, 0, 0]}, end: {at: [-2, 0, 0]}}]\n"
                  "script: [{at: 0, grab: {name: g, rope: r, end: start, max_speed: 50}},\n"
                  "         {at: 0, move_grab: {grab: g, to: [120, 0, 0], over: 4}}]");
    gear_run_to(&s, 3);
    CHECK_VECTOR(gear_grab(s.world, "g").point, V(90, 0, 0), 0.05);
    scene_close(&s);
}

TEST_BOTH(grab, hands_drag_a_body_of_any_mass_by_a_corner) {
    const double masses[] = {0.001, 1, 1e5};
    for (int i = 0; i < 6; i++) {
        opened_scene s = gear_open(
            numbers, "", "bodies: [{name: b, box: [1, 1, 1], mass: %g, at: [0, 0, 0], drag: 1}]",
            masses[i % 3]);
        hw_grab_def def = {
            .name = "g", .body = gear_body_id(s.world, "b"), .offset = {0.5, 0.5, 0.5}};
        for (int count = i < 3 ? 1 : 4; count > 0; count--, def.name = NULL) {
            hw_grab_id grab;
            REQUIRE(hw_grab_create(s.world, def, &grab) == HW_OK);
            CHECK(hw_grab_move(s.world, grab, V(3, 2, 1), 1) == HW_OK);
        }
        double worst = 0;
        gear_run_to(&s, 1.5);
        while (gear_tick_until(&s, 4))
            worst = rig_worse(worst, vec3_distance(gear_grab(s.world, "g").point, V(3, 2, 1)));
        CHECK_AT_MOST(worst, 0.05);
        scene_close(&s);
    }
}

TEST_BOTH(grab, a_weak_hand_pulls_a_body_with_just_its_cap) {
    opened_scene s = gear_open(numbers, ", gravity: [0, 0, 0]",
                               "bodies: [{name: b, sphere: 1, mass: 100, at: [0, 0, 0], drag: 0}]\n"
                               "script: [{at: 0, grab: {name: g, body: b, max_force: 50}},\n"
                               "         {at: 0, move_grab: {grab: g, to: [100, 0, 0]}},\n"
                               "         {at: 2, release_grab: {grab: g}}]");
    gear_run_to(&s, 3);
    CHECK_VECTOR(gear_body(s.world, "b").velocity, V(1, 0, 0), 0.01);
    scene_close(&s);
}

TEST_BOTH(grab, a_hand_lifts_a_load_by_a_knot_without_mass) {
    opened_scene s = gear_open(
        numbers, "",
        "knots: [{name: k, at: [0, 8, 0]}]\n"
        "ropes: [{links: 8, drag: 1, start: {pin: [0, 10, 0]}, end: {body: k}},\n"
        "        {links: 8, drag: 1, start: {body: k}, end: {at: [0, 6, 0], mass: 100}}]\n"
        "script: [{at: 0, grab: {name: g, body: k}},\n"
        "         {at: 0, move_grab: {grab: g, to: [0.5, 9, 0], over: 1}}]");
    gear_run_to(&s, 4);
    CHECK_VECTOR(gear_body(s.world, "k").position, V(0.5, 9, 0), 0.1);
    scene_close(&s);
}

TEST_BOTH(grab, a_body_hangs_on_climbs_and_slides_down_to_the_end) {
    opened_scene s =
        gear_open(numbers, "",
                  APE HANGING "script:\n"
                              "  - {at: 0, grab: {name: g, body: ape, rope: r, end: end}}\n"
                              "  - {at: 1, slide_grab: {grab: g, speed: -1}}\n"
                              "  - {at: 4, slide_grab: {grab: g, speed: 0}}\n"
                              "  - {at: 5, slide_grab: {grab: g, brake: 700}}\n",
                  "0, 5, 0", "0, 0, 0", 0.0, "");
    gear_run_to(&s, 1);
    CHECK_PERCENT(gear_grab(s.world, "g").force.y, 80 * GRAVITY, 1);
    gear_run_to(&s, 3);
    CHECK_PERCENT(gear_body(s.world, "ape").velocity.y, 1, 1);
    CHECK_PERCENT(gear_grab(s.world, "g").rate, -1, 1);
    CHECK_PERCENT(-rig_info(s.world, first).start_force.y, 80.5 * GRAVITY, 2);
    gear_run_to(&s, 5);
    CHECK_NEAR(gear_grab(s.world, "g").distance, 2, 0.03);
    CHECK_NEAR(gear_body(s.world, "ape").position.y, 8, 0.03);
    CHECK_NEAR(rig_info(s.world, first).rest_length, 5, 1e-6);
    gear_run_to(&s, 6.5);
    CHECK_PERCENT(-gear_body(s.world, "ape").velocity.y, 1.5 * (GRAVITY - 700.0 / 80), 5);
    uint32_t stops = 0;
    while (gear_tick_until(&s, 9)) stops += gear_events(s.world, HW_EVENT_BLOCKED);
    CHECK(stops == 1);
    CHECK_NEAR(gear_body(s.world, "ape").position.y, 5, 0.15);
    scene_close(&s);
}

TEST_BOTH(grab, a_body_swings_from_one_rope_to_the_next) {
    /* It leaves the first at the top of its swing, which 5 m/s takes 1.274 m up and 3.33 m out. */
    opened_scene s = gear_open(
        numbers, "",
        APE
        "ropes:\n"
        "  - {name: a, links: 20, linear_density: 0.01, start: {pin: [0, 10, 0]}, end: {at: [0, 5, "
        "0]}}\n"
        "  - {name: b, links: 20, linear_density: 0.01, start: {pin: [6.66, 10, 0]}, length: 5.2,\n"
        "     end: {at: [3.2, 6.12, 0]}, gravity_scale: 0}\n"
        "script:\n"
        "  - {at: 0, grab: {name: left, body: ape, rope: a}}\n"
        "  - {at: 1.16, release_grab: {grab: left}}\n"
        "  - {at: 1.16, grab: {name: right, body: ape, rope: b, reach: 0.1}}\n",
        "0, 5, 0", "5, 0, 0");
    gear_run_to(&s, 1.16);
    CHECK_VECTOR(gear_body(s.world, "ape").position, V(3.33, 6.274, 0), 0.04);
    gear_run_to(&s, 2.32);
    CHECK_NEAR(gear_grab(s.world, "right").distance, 5, 0.05);
    CHECK_VECTOR(gear_body(s.world, "ape").position, V(6.66, 5, 0), 0.15);
    CHECK_PERCENT(gear_body(s.world, "ape").velocity.x, 5, 3);
    scene_close(&s);
}

TEST_BOTH(grab, a_zip_line_turns_height_into_speed_less_its_brake) {
    const double brakes[] = {0, 60};
    for (int i = 0; i < 2; i++) {
        /* The rider starts on the ellipse that 20.8 m of line allows. */
        opened_scene s = gear_open(numbers, "",
                                   APE "ropes: [{name: r, links: 40, linear_density: 0.02, drag: "
                                       "0, start: {pin: [0, 10, 0]},\n"
                                       "         via: [[1, 9, 0]], end: {pin: [20, 5, 0]}}]\n"
                                       "script: [{at: 0, grab: {name: g, body: ape, rope: r}},\n"
                                       "         {at: 0, slide_grab: {grab: g, brake: %g}}]",
                                   "1, 9, 0", "0, 0, 0", brakes[i]);
        gear_run_to(&s, 2.5);
        hw_body_info ape = gear_body(s.world, "ape");
        double slid = gear_grab(s.world, "g").distance - sqrt(2);
        double work = 80 * GRAVITY * (9 - ape.position.y) - brakes[i] * slid;
        CHECK(slid > 7);
        CHECK_PERCENT(vec3_length(ape.velocity), sqrt(2 * work / 80), 3);
        scene_close(&s);
    }
}

TEST_BOTH(grab, a_verlet_rope_can_change_in_a_hand_which_is_a_spring_once_it_is_direct) {
    opened_scene s =
        gear_open(numbers, "",
                  "ropes: [{name: r, solver: verlet, length: 2, links: 10, start: {at: [0, 0, 0]}, "
                  "end: {at: [0, -2, 0], mass: 1}}]\n"
                  "script: [{at: 0, grab: {name: hand, rope: r, end: start}}]");
    gear_run_to(&s, 0.1);
    hw_set_rope set = {gear_rope(s.world, "r"), HW_SET_DRAG, .drag = 5, .solver = HW_SOLVER_DIRECT};
    CHECK(hw_rope_set(s.world, set) == HW_OK);
    set.changes |= HW_SET_SOLVER;
    REQUIRE(hw_rope_set(s.world, set) == HW_OK);
    gear_run_to(&s, 1.5);
    CHECK_PERCENT(gear_grab(s.world, "hand").force.y, -1.2 * GRAVITY, 1);
    scene_close(&s);
}
