/* Rigging that is set up or worked carelessly, and must behave all the same. */
#include "tests/support/gear.h"
#include "tests/support/ledger.h"

#define HANGING "ropes: [{name: r, start: {pin: [0, 0, 0]}, "

TEST_BOTH(misuse, a_hoist_that_is_pinned_in_or_on_its_jib_reels_smoothly) {
    static const char *const jibs[] = {"box: [10, 0.4, 0.4]", "box: [8, 0.4, 0.4]",
                                       "capsule: {from: [-4, 0, 0], to: [4, 0, 0], radius: 0.15}"};
    for (int i = 0; i < 3; i++) {
        opened_scene s = gear_open(
            numbers, "",
            "colliders: [{name: jib, %s}]\nropes: [{name: r, start: {collider: jib, offset: [4, 0, "
            "0]}, "
            "end: {at: [4, -5, 0], mass: 500}}]\nscript: [{at: 0, reel: {rope: r, speed: -1}}, "
            "{at: 0, move: {collider: jib, turn: [0, 10, 0], over: 2}}]",
            jibs[i]);
        gear_run_to(&s, 0.5);
        while (gear_tick_until(&s, 1.5))
            CHECK_PERCENT(rig_info(s.world, gear_rope(s.world, "r")).start_force.y, -500 * GRAVITY,
                          2);
        scene_close(&s);
    }
}

TEST_BOTH(misuse, a_pulley_inside_a_beam_runs_and_the_rest_of_the_rope_still_touches_it) {
    opened_scene s = gear_open(
        numbers, "",
        "colliders: [{name: beam, box: [6, 0.4, 0.4]}]\npulleys: [{name: p, collider: "
        "beam}]\nropes:\n"
        "- {name: r, linear_density: 0.01, start: {at: [0, -2, 0], mass: 3}, via: [{pulley: p}], "
        "end: {at: [0, -2, 0], mass: 1}}\n"
        "- {name: o, start: {collider: beam, offset: [-2, 0, 0]}, via: [[-2, 0.22, 0]], end: {at: "
        "[2, 0.22, 0]}}");
    gear_run_to(&s, 0.5);
    CHECK_PERCENT(gear_end_velocity(s.world, gear_rope(s.world, "r")).y, 0.5 * GRAVITY / 2, 2);
    CHECK_NEAR(gear_end(s.world, gear_rope(s.world, "o")).y, 0.21, 1e-3);
    scene_close(&s);
}

TEST_BOTH(misuse, a_winch_stalls_before_it_draws_its_rope_out) {
    opened_scene s = gear_open(numbers, "",
                               HANGING "length: 5.2, links: 20, end: {pin: [5, 0, 0]}}]\n"
                                       "script: [{at: 0, reel: {rope: r, speed: -2}}]");
    gear_run_to(&s, 2);
    hw_rope_info info = rig_info(s.world, gear_rope(s.world, "r"));
    CHECK_PERCENT(info.rest_length, 5, 1);
    CHECK_PERCENT(info.start_force.x, 0.9 * 1e4, 1);
    scene_close(&s);
}

TEST_BOTH(misuse, rope_that_is_paid_straight_down_piles_up_and_keeps_its_length) {
    opened_scene s = gear_open(numbers, "",
                               "colliders: [{plane: [0, 1, 0], at: [0, -3, 0]}]\n" HANGING
                               "links: 10, end: {at: [0, -2, 0], mass: 5}}]\n"
                               "script: [{at: 0, reel: {rope: r, speed: 2}}]");
    gear_run_to(&s, 4);
    CHECK_BETWEEN(rig_stretch_percent(s.world, gear_rope(s.world, "r")), -10, 10);
    scene_close(&s);
}

TEST_BOTH(misuse, d8_a_hand_that_jumps_parts_neither_a_laden_rope_nor_a_taut_one) {
    static const char *const ends[] = {"end: {at: [0, -5, 0], mass: 10}",
                                       "end: {at: [0, -5, 0], mass: 80}",
                                       "length: 5.02, end: {pin: [0, 0, 5]}"};
    for (int i = 0; i < 3; i++) {
        opened_scene s = gear_open(numbers, "",
                                   HANGING "links: 20, break_force: 1000, %s}]\nscript:\n"
                                           "- {at: 0, grab: {name: h, rope: r, distance: 3}}\n"
                                           "- {at: 0.2, move_grab: {grab: h, to: [100, 0, 0]}}\n"
                                           "- {at: 1.5, move_grab: {grab: h, to: [-100, 30, 9]}}",
                                   ends[i]);
        gear_run_to(&s, 3);
        CHECK(hw_rope_count(s.world) == 1);
        CHECK_AT_MOST(gear_grab(s.world, "h").point.x, -0.05);
        scene_close(&s);
    }
}

TEST_BOTH(misuse, a_rope_that_yielded_round_a_pulley_is_stiff_again_without_it) {
    opened_scene s = gear_open(
        numbers, "",
        "pulleys: [{name: p, at: [3, 0, 0]}]\n" HANGING
        "length: 4, links: 12, drag: 10, max_tension: 300, via: [{pulley: p}], loads: [{distance: "
        "1, mass: 10}], end: {at: [3, -1.5, 0]}}]\nscript: [{at: 0, remove: {pulley: p}}]");
    gear_run_to(&s, 4);
    CHECK_AT_MOST(rig_stretch_percent(s.world, gear_rope(s.world, "r")), 0.01);
    scene_close(&s);
}
