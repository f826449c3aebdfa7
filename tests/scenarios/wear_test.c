/* Ropes that break, burn, or run out of a pulley. */
#include "tests/support/ledger.h"

#include <string.h>

static hw_rope_id add_breakable(hw_world *world, double mass) {
    hw_rope_def def = ledger_pendulum(mass);
    def.break_force = 1000;
    return rig_add(world, def);
}

TEST_BOTH(breaking, d6_holds_95_kg_and_parts_once_under_110) {
    hw_world *world = rig_world(numbers);
    hw_rope_id rope = add_breakable(world, 95);
    CHECK(ledger_run(world, 60, HW_EVENT_BROKE, NULL) == 0);
    REQUIRE(hw_rope_remove(world, rope) == HW_OK);

    hw_event event = {0};
    add_breakable(world, 110);
    CHECK(ledger_run(world, 3, HW_EVENT_BROKE, &event) == 1 && hw_rope_count(world) == 2);
    CHECK_PERCENT(event.force, 110.5 * GRAVITY, 1);
    CHECK_AT_MOST(event.distance, 0.25); /* the top link carries most */
    CHECK(strcmp(event.other.name, "r~1") == 0);
    CHECK_PERCENT(ledger_of(world).mass, 110.5, 1e-3);
    hw_world_destroy(world);
}

TEST_BOTH(breaking, a_spike_does_not_count_at_any_tick_rate) {
    const double rates[] = {20, 60, 240};
    for (int i = 0; i < 3; i++) {
        hw_world_def settings = rig_settings(numbers);
        settings.tick_rate = rates[i];
        hw_world *world = rig_world_from(settings);
        hw_rope_id rope = add_breakable(world, 50);
        rig_run(world, 0.5);
        hw_impulse jolt = {.rope = rope, .place = HW_PLACE_END, .impulse = {0, -100, 0}};
        REQUIRE(hw_world_impulse(world, jolt) == HW_OK);
        CHECK_BETWEEN(ledger_peak_pull(world, rope, 1), 2000, 1e9);
        CHECK(hw_rope_count(world) == 1);
        hw_world_destroy(world);
    }
}

/* The peak of a fall of 2 m on this rope is 4.41 kN. */
TEST_BOTH(breaking, an_elastic_rope_parts_in_a_fall_that_is_too_hard) {
    for (int strong = 0; strong < 2; strong++) {
        hw_world *world = rig_world(numbers);
        hw_rope_def def = ledger_pendulum(80);
        def.stiffness = 20000;
        def.break_force = strong ? 4900 : 3900;
        def.velocity.y = -6.264;
        rig_add(world, def);
        CHECK(ledger_run(world, 2, HW_EVENT_BROKE, NULL) == (strong ? 0 : 1));
        hw_world_destroy(world);
    }
}

TEST_BOTH(breaking, a_strong_rope_parts_between_pins_and_a_sleeping_one_when_weakened) {
    hw_world_def settings = rig_settings(numbers);
    settings.sleep = true;
    hw_world *world = rig_world_from(settings);
    hw_rope_def def =
        rig_rope(2, 10, hw_end_pin((hw_vec3){0, 0, 0}), hw_end_pin((hw_vec3){1.9, 0, 0}));
    def.break_force = 50000;
    REQUIRE(hw_pin_move(world, rig_add(world, def), HW_PLACE_END, (hw_vec3){2.5, 0, 0}, 1) ==
            HW_OK);
    hw_rope_id rope = rig_add(world, ledger_pendulum(100));
    CHECK(ledger_run(world, 3, HW_EVENT_BROKE, NULL) == 1 && rig_info(world, rope).asleep);
    hw_set_rope weaken = {.rope = rope, .changes = HW_SET_BREAK_FORCE, .break_force = 900};
    REQUIRE(hw_rope_set(world, weaken) == HW_OK);
    CHECK(ledger_run(world, 1, HW_EVENT_BROKE, NULL) == 1 && hw_rope_count(world) == 4);
    hw_world_destroy(world);
}

TEST_BOTH(breaking, a_rope_that_holds_allocates_nothing) {
    rig_memory memory;
    hw_world *world = rig_counted_world(numbers, &memory);
    add_breakable(world, 50);
    hw_world_step(world);
    size_t allocations = memory.allocations;
    rig_run(world, 0.5);
    CHECK(memory.allocations == allocations);
    hw_world_destroy(world);
}

TEST_BOTH(burning, a_front_keeps_its_speed_and_frees_what_it_passes) {
    const double speeds[] = {0.37, 2, 40};
    for (int i = 0; i < 3; i++) {
        hw_world *world = rig_world(numbers);
        const hw_load lamp = {.distance = 3, .mass = 1};
        hw_rope_def def = ledger_pendulum(2);
        def.loads = &lamp;
        def.load_count = 1;
        hw_rope_id rope = rig_add(world, def);
        REQUIRE(hw_rope_burn(world, (hw_burn){rope, HW_PLACE_END, .speed = speeds[i]}) == HW_OK);
        double seconds = __builtin_round(60 * 4 / speeds[i]) / 60, left = 5 - speeds[i] * seconds;
        CHECK(ledger_run(world, seconds, HW_EVENT_UNTIED, NULL) == 2);
        CHECK_NEAR(rig_info(world, rope).rest_length, left, 0.013);
        CHECK_PERCENT(ledger_of(world).mass, 0.1 * rig_info(world, rope).rest_length, 1e-3);
        CHECK_NEAR(rig_point(world, rope, rig_info(world, rope).links).y, 10 - left, 0.02);
        CHECK_AT_MOST(rig_top_speed(world, rope), 0.05);
        hw_event event = {0};
        CHECK(ledger_run(world, 1.1 / speeds[i] + 0.05, HW_EVENT_BURNT_OUT, &event) == 1);
        CHECK_NEAR((double)event.tick / 60, 5 / speeds[i], 0.03 / speeds[i] + 0.02);
        CHECK(hw_rope_count(world) == 0);
        hw_world_destroy(world);
    }
}

TEST_BOTH(burning, lit_in_the_middle_it_burns_both_ways_until_paused_or_put_out) {
    hw_world *world = rig_world(numbers);
    hw_rope_id rope = rig_add(
        world, rig_rope(6, 30, hw_end_pin((hw_vec3){0, 0, 0}), hw_end_pin((hw_vec3){5, 0, 0})));
    hw_burn burn = {rope, HW_PLACE_ALONG, .distance = 2.5};
    CHECK_REFUSED(world, hw_rope_burn(world, burn), HW_INVALID, "put out at an end");
    burn.speed = -1;
    CHECK_REFUSED(world, hw_rope_burn(world, burn), HW_INVALID, "speed");
    burn.speed = 0.5;
    REQUIRE(hw_rope_burn(world, burn) == HW_OK);
    hw_rope_id piece = hw_world_created(world).rope;
    double energy = hw_world_energy(world);
    CHECK(ledger_run(world, 2, HW_EVENT_LIT, NULL) == 1);
    REQUIRE(hw_rope_burn(world, (hw_burn){rope, HW_PLACE_END, .speed = 0}) == HW_OK);
    REQUIRE(hw_rope_pause(world, piece, true) == HW_OK);
    CHECK(ledger_run(world, 1, HW_EVENT_PUT_OUT, NULL) == 1);
    CHECK_NEAR(rig_info(world, rope).rest_length, 1.5, 1e-6);
    CHECK_NEAR(rig_info(world, piece).rest_length, 2.5, 1e-6);
    CHECK_NEAR(rig_info(world, piece).material_start, 3.5, 1e-6);
    /* What burnt took its energy along, of which no bit had less than at 3.5 m below the pins. */
    CHECK_AT_MOST(hw_world_energy(world), energy + 0.2 * GRAVITY * 3.5);
    hw_world_destroy(world);
}

TEST_BOTH(burning, a_cut_rope_runs_out_of_its_pulley) {
    hw_world *world = rig_world(numbers);
    hw_pulley_def wheel = hw_pulley_default();
    wheel.mount = hw_end_pin((hw_vec3){0, 4, 0});
    hw_pulley_id pulley;
    REQUIRE(hw_pulley_create(world, &wheel, &pulley) == HW_OK);
    hw_via via = {.point = hw_end_pulley(pulley), .distance = 2};
    hw_rope_def def =
        rig_rope(4, 20, hw_end_load((hw_vec3){0, 2, 0}, 10), hw_end_pin((hw_vec3){2, 4, 0}));
    def.via = &via;
    def.via_count = 1;
    hw_rope_id rope = rig_add(world, def);
    CHECK(ledger_run(world, 0.5, HW_EVENT_UNTIED, NULL) == 0);
    REQUIRE(hw_rope_cut(world, rope, 3, NULL) == HW_OK);
    hw_event event = {0};
    CHECK(ledger_run(world, 1.5, HW_EVENT_UNTIED, &event) == 1);
    CHECK(event.other.kind == HW_OBJECT_PULLEY);
    CHECK_AT_MOST(rig_point(world, rope, 0).y, -2);
    hw_world_destroy(world);
}

TEST_BOTH(burning, the_load_on_its_last_bit_is_said_to_be_untied) {
    hw_world *world = rig_world(numbers);
    hw_rope_id rope = rig_add(world, ledger_pendulum(2));
    REQUIRE(hw_rope_burn(world, (hw_burn){rope, HW_PLACE_START, .speed = 20}) == HW_OK);
    hw_rope_info info = rig_info(world, rope);
    CHECK(info.start_burn == 20 && info.end_burn == 0 && info.end_mass == 2);
    CHECK(ledger_run(world, 0.3, HW_EVENT_UNTIED, NULL) == 2 && hw_rope_count(world) == 0);
    hw_world_destroy(world);
}
