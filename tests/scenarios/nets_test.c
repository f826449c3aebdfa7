/* Nets and cloth: what they weigh and carry, how they part, and what the air does to them. */
#include "tests/support/gear.h"
#include "tests/support/ledger.h"
#include "tests/support/yard.h"

#include <math.h>

/* 2 m square, with 5 x 5 crossings. */
#define UPRIGHT                                                                                    \
    "nets: [{name: n, at: [0, 3, 0], across: [2, 0, 0], down: [0, -2, 0], rows: 5, columns: 5, "
#define LEVEL "nets: [{name: n, at: [0, 3, 0], across: [2, 0, 0], down: [0, 0, 2], "

static hw_vec3 force_on_pins(const hw_world *world) {
    hw_vec3 sum = {0, 0, 0};
    for (hw_rope_id rope = {0}; hw_rope_next(world, &rope);) {
        hw_rope_info info = rig_info(world, rope);
        if (info.weave.is_column) sum = vec3_add(sum, info.start_force);
    }
    return sum;
}

TEST_BOTH(nets, a_net_hangs_with_the_weight_of_its_ropes_and_sleeps) {
    opened_scene s = gear_open(numbers, ", sleep: true", UPRIGHT "pins: [{row: 0}]}]");
    gear_run_to(&s, 1.5);
    CHECK(hw_rope_count(s.world) == 10 && hw_body_count(s.world) == 20);
    /* The top row hangs on its own pins. */
    CHECK_PERCENT(force_on_pins(s.world).y, -9 * 2 * 0.1 * GRAVITY, 1);
    CHECK_VECTOR(gear_body(s.world, "n.4.3").position, V(1.5, 1, 0), 1e-4);
    CHECK(gear_body(s.world, "n.4.3").asleep);
    scene_close(&s);
}

TEST_BOTH(nets, a_net_catches_a_crate_and_carries_it) {
    opened_scene s = gear_open(
        numbers, "",
        "bodies: [{name: crate, box: [0.8, 0.8, 0.8], mass: 500, at: [0.95, 3.6, 1.05], "
        "velocity: [0, -4, 0], drag: 3}]\n" LEVEL "rows: 6, columns: 6, slack: 0.1, pins: edges}]");
    double start = hw_world_energy(s.world);
    while (gear_tick_until(&s, 2)) CHECK_AT_MOST(hw_world_energy(s.world), start);
    CHECK_BETWEEN(gear_body(s.world, "crate").position.y, 2.7, 3.4);
    CHECK_PERCENT(gear_body(s.world, "crate").rope_force.y, 500 * GRAVITY, 5);
    CHECK_AT_MOST(yard_stretch(s.world), 0.1);
    scene_close(&s);
}

TEST_BOTH(nets, a_ball_does_not_sink_into_a_fine_cloth) {
    opened_scene s = gear_open(
        numbers, "",
        "bodies: [{name: ball, sphere: 0.25, mass: 20, at: [0.8, 3.3, 0.95], velocity: [0, -4, "
        "0]}]\n" LEVEL "rows: 20, columns: 20, areal_density: 0.2, radius: 0.004, pins: corners}]");
    while (gear_tick_until(&s, 0.4)) {
        hw_query query = hw_query_default();
        hw_hit nearest;
        query.origin = gear_body(s.world, "ball").position;
        query.bodies = false;
        REQUIRE(hw_query_nearest(s.world, &query, &nearest) == HW_OK);
        CHECK_BETWEEN(nearest.distance, 0.245, 1);
    }
    CHECK_BETWEEN(gear_body(s.world, "ball").position.y, 2.8, 4);
    scene_close(&s);
}

TEST_BOTH(nets, what_is_cut_off_falls_free) {
    opened_scene s = gear_open(numbers, "", UPRIGHT "drag: 0, pins: [{row: 0}]}]");
    ledger before = ledger_of(s.world);
    for (int column = 0; column < 5; column++) {
        char name[32];
        (void)snprintf(name, sizeof name, "n.column.%d", column);
        CHECK(hw_rope_cut(s.world, gear_rope(s.world, name), column % 2 ? 1.2 : 1, NULL) == HW_OK);
    }
    ledger_check(s.world, before);
    gear_run_to(&s, 1);
    CHECK_NEAR(gear_body(s.world, "n.2.2").position.y, 2, 1e-3);
    CHECK_PERCENT(gear_body(s.world, "n.3.2").velocity.y, -GRAVITY, 1);

    hw_net_id net;
    REQUIRE(hw_net_find(s.world, "n", &net) && hw_net_remove(s.world, net) == HW_OK);
    CHECK(hw_rope_count(s.world) == 0 && hw_body_count(s.world) == 0);
    CHECK_REFUSED(s.world, hw_net_remove(s.world, net), HW_NOT_FOUND, "no net");
    scene_close(&s);
}

TEST_BOTH(nets, too_heavy_a_ball_tears_through) {
    for (int mass = 2; mass <= 200; mass *= 100) {
        opened_scene s = gear_open(
            numbers, "",
            "bodies: [{name: ball, sphere: 0.3, mass: %d, at: [1.05, 3.32, 0.95]}]\n" LEVEL
            "rows: 8, columns: 8, areal_density: 0.5, break_force: 600, pins: edges}]",
            mass);
        double length = ledger_of(s.world).length;
        uint32_t breaks = ledger_run(s.world, 1.2, HW_EVENT_BROKE, NULL);
        CHECK((breaks > 0) == (mass == 200));
        CHECK((gear_body(s.world, "ball").position.y < 2) == (mass == 200));
        CHECK_NEAR(ledger_of(s.world).length, length, 1e-9);
        scene_close(&s);
    }
}

TEST_BOTH(nets, a_pinned_crossing_moves_and_is_let_go_as_one) {
    opened_scene s = gear_open(
        numbers, "",
        UPRIGHT "pins: [{row: 0, column: 0}, {row: 0, column: last}]}]\nscript:\n"
                "- {at: 0, move_pin: {rope: n.row.0, end: end, to: [1.5, 3, 0], over: 0.2}}\n"
                "- {at: 0.3, untie: {rope: n.column.4, end: start}}\n"
                "- {at: 0.6, teleport: {rope: n.row.0, end: start, to: [50, 3, 0]}}");
    hw_rope_id row = gear_rope(s.world, "n.row.0"), column = gear_rope(s.world, "n.column.4");
    ledger before = ledger_of(s.world);
    gear_run_to(&s, 0.3);
    CHECK_VECTOR(rig_point(s.world, column, 0), V(1.5, 3, 0), 1e-5);
    gear_run_to(&s, 0.7);
    hw_vec3 corner = gear_body(s.world, "n.0.4").position;
    CHECK(corner.y < 2.8 && corner.x > 48);
    CHECK_VECTOR(rig_point(s.world, column, 0), corner, 1e-4);
    CHECK_VECTOR(gear_end(s.world, row), corner, 1e-4);
    CHECK_NEAR(ledger_of(s.world).mass, before.mass, 1e-5);
    CHECK_AT_MOST(yard_stretch(s.world), 0.1);
    scene_close(&s);
}

TEST_BOTH(nets, a_hand_takes_a_net_even_at_a_knot) {
    opened_scene s = gear_open(numbers, "",
                               UPRIGHT "pins: [{row: 0}]}]\nscript:\n"
                                       "- {at: 0, grab: {name: h, rope: n.row.4, distance: 1}}\n"
                                       "- {at: 0, move_grab: {grab: h, to: [1, 2, 1], over: 0.5}}");
    gear_run_to(&s, 1);
    CHECK_VECTOR(gear_body(s.world, "n.4.2").position, V(1, 2, 1), 0.12);
    scene_close(&s);
}

TEST_BOTH(nets, a_level_cloth_falls_at_its_terminal_speed) {
    opened_scene s =
        gear_open(numbers, "", LEVEL "rows: 4, columns: 6, areal_density: 0.2, drag: 0}]");
    CHECK_PERCENT(ledger_of(s.world).mass, 0.2 * 4, 0.01);
    gear_run_to(&s, 1.5);
    CHECK_PERCENT(gear_body(s.world, "n.1.2").velocity.y, -sqrt(2 * 0.2 * GRAVITY / (1.225 * 1.2)),
                  1);
    scene_close(&s);
}

TEST_BOTH(nets, a_flag_streams_down_wind) {
    opened_scene s = gear_open(numbers, ", wind: {velocity: [0, 0, 15]}",
                               UPRIGHT "areal_density: 0.1, pins: [{column: 0}]}]");
    gear_run_to(&s, 2);
    CHECK_BETWEEN(gear_body(s.world, "n.2.4").position.z, 1.5, 2.01);
    scene_close(&s);
}

/* Large enough for the rough solve. */
TEST_BOTH(nets, light_cloth_swings_as_exact_cloth_does) {
    static const char *const methods[] = {"exact", "light"};
    hw_vec3 hems[2];
    for (int i = 0; i < 2; i++) {
        opened_scene s = gear_open(
            numbers, "",
            LEVEL "rows: 16, columns: 16, areal_density: 1, method: %s, pins: [{row: 0}]}]",
            methods[i]);
        double start = hw_world_energy(s.world);
        while (gear_tick_until(&s, 0.6)) {
            CHECK_AT_MOST(hw_world_energy(s.world), start);
            CHECK_AT_MOST(yard_stretch(s.world), i == 0 ? 0.05 : 0.5);
        }
        hems[i] = gear_body(s.world, "n.15.7").position;
        scene_close(&s);
    }
    CHECK_AT_MOST(hems[0].y, 2);
    CHECK_VECTOR(hems[1], hems[0], 0.03);
}

TEST(nets, bad_entries_are_refused_by_name) {
    REFUSED(LEVEL "rows: 1}]", "1:", "rows must be from 2 to 256");
    REFUSED(LEVEL "pins: [{row: 10}]}]", "1:", "pins[0].row must be from 0 to 9");
    REFUSED(LEVEL "areal_density: 1, links: 2}]", "1:", "cloth takes no links");
    REFUSED("nets: [{at: [0, 0, 0], across: [1, 0, 0], down: [2, 0, 0]}]", "1:", "along across");
}

TEST_BOTH(nets, a_net_that_is_refused_halfway_leaves_nothing) {
    hw_world *world = rig_world(numbers);
    hw_rope_def rope = ledger_pendulum(1);
    rope.name = "n.column.7";
    rig_add(world, rope);
    hw_net_def def = hw_net_default();
    def.name = "n";
    CHECK_REFUSED(world, hw_net_create(world, &def, NULL), HW_INVALID, "n.column.7");
    CHECK(hw_rope_count(world) == 1 && hw_body_count(world) == 0);
    hw_world_destroy(world);
}

/* A knot weighs next to nothing, and the ropes that meet there take the blow. */
TEST_BOTH(nets, an_impulse_at_a_crossing_adds_just_its_momentum) {
    opened_scene s = gear_open(numbers, ", gravity: [0, 0, 0]", UPRIGHT "drag: 0}]");
    hw_impulse blow = {gear_rope(s.world, "n.row.2"), HW_PLACE_ALONG, 1.1, .impulse = {0, 0, 0.5}};
    CHECK(hw_world_impulse(s.world, blow) == HW_OK);
    gear_run_to(&s, 0.1);
    CHECK_VECTOR(ledger_of(s.world).momentum, blow.impulse, 1e-3);
    blow.impulse.z = 1000;
    CHECK_REFUSED(s.world, hw_world_impulse(s.world, blow), HW_LIMIT, "wider spread");
    scene_close(&s);
}

TEST(nets, more_pins_than_a_recording_can_hold_are_refused) {
    static hw_net_pin pins[HW_MAX_LINKS + 1];
    for (size_t i = 0; i <= HW_MAX_LINKS; i++) pins[i].to.kind = HW_END_PIN;
    hw_world *world = rig_world(HW_NUMBERS_FLOAT);
    hw_net_def def = hw_net_default();
    def.rows = def.columns = 101;
    def.pins = pins;
    def.pin_count = HW_MAX_LINKS + 1;
    CHECK_REFUSED(world, hw_net_create(world, &def, NULL), HW_LIMIT, "more than 10000 entries");
    hw_world_destroy(world);
}

/* Face on, a net shows 2 cm of width for each 0.1 kg/m, and this cloth 1 m^2 for each 0.5 kg. */
TEST_BOTH(nets, an_explosion_throws_a_net_by_its_ropes_and_cloth_by_its_face) {
    for (int is_cloth = 0; is_cloth < 2; is_cloth++) {
        opened_scene s =
            gear_open(numbers, ", gravity: [0, 0, 0]", UPRIGHT "drag: 0, drag_coefficient: 0%s}]",
                      is_cloth ? ", areal_density: 0.5" : "");
        hw_explode blast = {.centre = {1, 2, -500}, .radius = 1000, .impulse = 4};
        REQUIRE(hw_world_explode(s.world, blast) == HW_OK);
        gear_run_to(&s, 0.1);
        CHECK_PERCENT(gear_body(s.world, "n.0.1").velocity.z, 4.0 / 2 * (is_cloth ? 2 : 0.2), 0.1);
        scene_close(&s);
    }
}
