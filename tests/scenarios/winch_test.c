/* Winches against mechanics. */
#include "tests/support/gear.h"

#include <math.h>

#define HOIST                                                                                      \
    "ropes: [{name: r, length: 5, links: 20, linear_density: 0.01, drag: 0,\n"                     \
    "         start: {pin: [0, 10, 0]}, end: {at: [0, 5, 0], mass: 50}, winch: %s}]\n"

static const hw_rope_id first = {0, 1};
static const double weight = 50 * GRAVITY;

TEST_BOTH(winch, d3_reeling_in_keeps_the_tension_steady) {
    opened_scene s =
        gear_open(numbers, "", HOIST "script: [{at: 0.5, reel: {rope: r, speed: -1}}]", "{}");
    double peak = 0, worst = 0;
    while (gear_tick_until(&s, 0.8))
        peak = rig_worse(peak, gear_winch(s.world, first, HW_PLACE_START).force);
    CHECK_PERCENT(peak, 50 * (GRAVITY + 4), 10);
    while (gear_tick_until(&s, 4.5)) {
        hw_rope_info info = rig_info(s.world, first);
        worst = rig_worse(worst, fabs(vec3_length(info.start_force) - weight));
        worst = rig_worse(worst, fabs(vec3_length(info.end_force) - weight));
    }
    CHECK_AT_MOST(worst, 0.05 * weight);

    /* The ramp of a quarter of a second costs an eighth of a metre. */
    hw_rope_info info = rig_info(s.world, first);
    CHECK_NEAR(info.rest_length, 1.125, 0.02);
    CHECK_NEAR(info.material_start, 5 - info.rest_length, 1e-6);
    CHECK_NEAR(gear_end(s.world, first).y, 10 - info.rest_length, 1e-3);
    CHECK_BETWEEN(info.links, 4, 6);
    CHECK_PERCENT(gear_winch(s.world, first, HW_PLACE_START).rate, -1, 1);
    scene_close(&s);
}

TEST_BOTH(winch, d4_a_brake_slips_at_its_force) {
    const double brakes[] = {0, 400, 600}, falls[] = {GRAVITY, GRAVITY - 8, 0};
    for (int i = 0; i < 3; i++) {
        opened_scene s = gear_open(
            numbers, "", HOIST "script: [{at: 0.5, brake: {rope: r, force: %g}}]", "{}", brakes[i]);
        gear_run_to(&s, 1.5);
        CHECK_NEAR(-gear_end_velocity(s.world, first).y, falls[i], 0.05 * falls[i] + 1e-3);
        CHECK_NEAR(rig_info(s.world, first).rest_length, 5 + falls[i] / 2, 0.025 * falls[i] + 1e-3);
        scene_close(&s);
    }
}

TEST_BOTH(winch, d5_rope_pays_out_behind_a_thrown_hook_without_bunching) {
    const char *const winches[] = {"{speed: 20}", "{brake: 0}"};
    for (int i = 0; i < 2; i++) {
        opened_scene s = gear_open(
            numbers, ", gravity: [0, 0, 0]",
            "ropes: [{length: 1, links: 4, linear_density: 0.01, drag: 0, winch: %s,\n"
            "  velocity: [20, 0, 0], start: {pin: [0, 0, 0]}, end: {at: [1, 0, 0], mass: 5}}]",
            winches[i]);
        double slack = 0;
        while (gear_tick_until(&s, 1))
            slack =
                rig_worse(slack, rig_info(s.world, first).rest_length - gear_end(s.world, first).x);
        CHECK_AT_MOST(slack, 0.05);
        CHECK_PERCENT(gear_end(s.world, first).x, 21, 3);
        scene_close(&s);
    }
}

TEST_BOTH(winch, paying_out_snatches_neither_a_hanging_load_nor_a_thrown_body) {
    opened_scene s = gear_open(numbers, "", HOIST, "{speed: 8}");
    double peak = 0;
    while (gear_tick_until(&s, 2))
        peak = rig_worse(peak, vec3_length(rig_info(s.world, first).end_force));
    CHECK_AT_MOST(peak, 1.25 * weight);
    CHECK_PERCENT(gear_end_velocity(s.world, first).y, -8, 1);
    scene_close(&s);

    s = gear_open(
        numbers, "",
        "bodies: [{name: hook, sphere: 0.05, mass: 5, at: [1, 0, 0], velocity: [20, 0, 0]}]\n"
        "ropes: [{name: r, links: 4, linear_density: 0.01, start: {pin: [0, 0, 0]},\n"
        "         end: {body: hook}}]\n"
        "script: [{at: 0, reel: {rope: r, speed: 20}}]");
    gear_run_to(&s, 0.5);
    CHECK_PERCENT(gear_body(s.world, "hook").position.x, 11, 2);
    scene_close(&s);
}

TEST_BOTH(winch, a_force_limit_stalls_the_drum_or_lets_it_slip) {
    opened_scene s = gear_open(numbers, "", HOIST, "{speed: -3, max_force: 550}");
    gear_run_to(&s, 1);
    CHECK_PERCENT(gear_end_velocity(s.world, first).y, 550.0 / 50 - GRAVITY, 5);
    scene_close(&s);
    s = gear_open(numbers, "", HOIST, "{speed: -3, max_force: 400}");
    gear_run_to(&s, 1);
    CHECK_PERCENT(gear_end_velocity(s.world, first).y, 400.0 / 50 - GRAVITY, 5);
    scene_close(&s);
}

TEST_BOTH(winch, a_drum_runs_out_once_and_then_holds) {
    const char *const winches[] = {"{speed: 1, drum: 1.5}", "{brake: 400, drum: 1.5}"};
    for (int i = 0; i < 2; i++) {
        opened_scene s = gear_open(numbers, "", HOIST, winches[i]);
        uint32_t events = 0;
        while (gear_tick_until(&s, 4)) events += gear_events(s.world, HW_EVENT_RAN_OUT);
        hw_winch_info winch = gear_winch(s.world, first, HW_PLACE_START);
        CHECK(events == 1 && winch.blocked && !winch.endless);
        CHECK_NEAR(winch.drum, 0, 1e-6);
        CHECK_NEAR(rig_info(s.world, first).rest_length, 6.5, 1e-6);
        CHECK_PERCENT(winch.force, weight, 2);

        CHECK(hw_winch_reel(s.world, (hw_reel){.rope = first, .speed = -1}) == HW_OK);
        gear_run_to(&s, 5);
        CHECK_NEAR(gear_winch(s.world, first, HW_PLACE_START).drum, 0.875, 0.02);
        scene_close(&s);
    }
}

TEST_BOTH(winch, reeling_all_the_way_in_stops_at_the_load) {
    opened_scene s = gear_open(numbers, "", HOIST, "{speed: -2}");
    uint32_t events = 0;
    while (gear_tick_until(&s, 5)) events += gear_events(s.world, HW_EVENT_BLOCKED);
    CHECK(events == 1 && gear_winch(s.world, first, HW_PLACE_START).blocked);
    CHECK_BETWEEN(rig_info(s.world, first).rest_length, 0.001, 0.25);
    CHECK_AT_MOST(vec3_distance(gear_end(s.world, first), V(0, 10, 0)), 0.25);
    CHECK(rig_failures(s.world, first) == 0);
    scene_close(&s);
}

TEST_BOTH(winch, slowing_to_a_stop_locks_it_and_lets_the_rope_sleep) {
    opened_scene s = gear_open(numbers, ", sleep: true",
                               HOIST "script: [{at: 1, reel: {rope: r, speed: 0}},\n"
                                     "         {at: 6, reel: {rope: r, speed: -1}}]",
                               "{speed: 1}");
    gear_run_to(&s, 6);
    CHECK(gear_winch(s.world, first, HW_PLACE_START).mode == HW_WINCH_LOCKED);
    CHECK(rig_info(s.world, first).asleep);
    CHECK_NEAR(rig_info(s.world, first).rest_length, 6, 0.01);
    gear_run_to(&s, 7);
    CHECK_PERCENT(gear_end_velocity(s.world, first).y, 1, 1);
    scene_close(&s);
}

TEST_BOTH(winch, a_body_winds_itself_up_at_the_ropes_end) {
    opened_scene s = gear_open(
        numbers, "",
        "bodies: [{name: b, sphere: 0.2, mass: 80, at: [0, 4.8, 0]}]\n"
        "ropes: [{length: 5, links: 20, start: {pin: [0, 10, 0]}, linear_density: 0.01,\n"
        "         end: {body: b, offset: [0, 0.2, 0]}, end_winch: {speed: -1, drum: 0}}]");
    gear_run_to(&s, 2);
    hw_winch_info winch = gear_winch(s.world, first, HW_PLACE_END);
    CHECK_PERCENT(gear_body(s.world, "b").velocity.y, 1, 1);
    CHECK_PERCENT(winch.force, 80 * GRAVITY, 2);
    CHECK_PERCENT(winch.rate, -1, 1);
    CHECK_NEAR(winch.drum, 1.875, 0.02);
    CHECK(rig_info(s.world, first).material_start == 0);
    scene_close(&s);
}

TEST_BOTH(winch, a_reeved_rope_draws_new_rope_as_it_is_pulled) {
    opened_scene s =
        gear_open(numbers, "",
                  "pulleys: [{name: p, at: [2, 5, 0]}]\n"
                  "ropes: [{name: r, links: 16, linear_density: 0.01, winch: {brake: 20},\n"
                  "         start: {pin: [0, 5, 0]}, via: [{pulley: p}], end: {at: [2, 3, 0]}}]\n"
                  "script: [{at: 0, grab: {name: g, rope: r, end: end}},\n"
                  "         {at: 0, move_grab: {grab: g, to: [2, 0, 0], over: 2}}]");
    gear_run_to(&s, 1.5);
    CHECK_PERCENT(vec3_length(gear_grab(s.world, "g").force), 20, 5);
    gear_run_to(&s, 3);
    CHECK_NEAR(rig_info(s.world, first).rest_length, 7, 0.01);
    CHECK_NEAR(rig_info(s.world, first).material_start, -3, 0.01);
    scene_close(&s);
}

TEST_BOTH(winch, d11_a_crane_turns_while_it_reels_in_a_slung_crate) {
    opened_scene s = gear_open(
        numbers, "",
        "colliders: [{name: jib, box: [8, 0.2, 0.2], at: [0, 10, 0]}]\n"
        "bodies: [{name: crate, box: [1, 1, 1], mass: 200, at: [4, 2.5, 0], drag: 0.1}]\n"
        "knots: [{name: hook, at: [4, 4, 0]}]\n"
        "ropes:\n"
        "  - {name: hoist, links: 20, start: {collider: jib, offset: [4, -0.2, 0]}, end: {body: "
        "hook}}\n"
        "  - {links: 4, start: {body: hook}, end: {body: crate, offset: [0.5, 0.5, 0.5]}}\n"
        "  - {links: 4, start: {body: hook}, end: {body: crate, offset: [0.5, 0.5, -0.5]}}\n"
        "  - {links: 4, start: {body: hook}, end: {body: crate, offset: [-0.5, 0.5, 0.5]}}\n"
        "  - {links: 4, start: {body: hook}, end: {body: crate, offset: [-0.5, 0.5, -0.5]}}\n"
        "script: [{at: 0.5, reel: {rope: hoist, speed: -0.25}},\n"
        "         {at: 0.5, move: {collider: jib, turn: [0, 90, 0], over: 8}}]");
    double stretch = 0, pull = 0, ticks = 0;
    gear_run_to(&s, 1);
    while (gear_tick_until(&s, 8.5)) {
        for (hw_rope_id rope = {0}; hw_rope_next(s.world, &rope);)
            stretch = rig_worse(stretch, rig_stretch_percent(s.world, rope));
        pull += rig_info(s.world, first).start_force.y;
        ticks++;
    }
    hw_vec3 crate = gear_body(s.world, "crate").position;
    CHECK_AT_MOST(stretch, 0.1);
    CHECK_PERCENT(-pull / ticks, 201 * GRAVITY, 1);
    CHECK_NEAR(crate.y, 4.5, 0.1);
    CHECK_AT_MOST(hypot(crate.x, crate.z + 4), 1);
    scene_close(&s);
}
