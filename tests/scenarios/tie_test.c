/* Joins, ties and unties. */
#include "tests/support/gear.h"
#include "tests/support/ledger.h"

#include <string.h>

TEST_BOTH(join, any_two_ends_keep_length_mass_and_momentum) {
    for (int ends = 0; ends < 8; ends++) {
        hw_world *world = rig_world(numbers);
        hw_place end = ends & 1, other_end = ends >> 1 & 1;
        hw_end near = hw_end_load((hw_vec3){0, 0, 0}, 1), far = hw_end_load((hw_vec3){-2, 0, 0}, 3);
        hw_rope_def def =
            end == HW_PLACE_END ? rig_rope(2, 8, far, near) : rig_rope(2, 8, near, far);
        def.velocity = (hw_vec3){0, 1, 2};
        hw_rope_id rope = rig_add(world, def);
        near = hw_end_load((hw_vec3){0.1, 0.1, 0}, 2);
        far = hw_end_load((hw_vec3){3.1, 0.1, 0}, 5);
        uint32_t links = ends & 4 ? 90 : 15;
        def = other_end == HW_PLACE_END ? rig_rope(3, links, far, near)
                                        : rig_rope(3, links, near, far);
        def.velocity = (hw_vec3){1, 0, -1};
        hw_rope_id other = rig_add(world, def);
        ledger before = ledger_of(world);
        REQUIRE(hw_rope_join(world, (hw_join){rope, other, end, other_end, .reach = 0}) == HW_OK);
        ledger_check(world, before);
        hw_rope_info info = rig_info(world, rope);
        CHECK(hw_rope_count(world) == 1 && info.links == (ends & 4 ? 20 : 23));
        CHECK_NEAR(info.material_start, end == HW_PLACE_END ? 0 : -3, 1e-9);
        CHECK_NEAR(rig_point(world, rope, end == HW_PLACE_END ? info.links : 0).x, 3.1, 0.1);
        CHECK_NEAR(rig_stretch_percent(world, rope), 0, 0.01);
        hw_event event = {0};
        CHECK(ledger_run(world, 0.5, HW_EVENT_JOINED, &event) == 1);
        CHECK_NEAR(event.distance, end == HW_PLACE_END ? 2 : 3, 1e-9);
        CHECK_PERCENT(ledger_of(world).momentum.x, before.momentum.x, 0.1);
        hw_world_destroy(world);
    }
}

TEST_BOTH(join, a_cut_that_is_joined_at_once_carries_its_load_as_before) {
    hw_world *world = rig_world(numbers);
    hw_rope_id rope = rig_add(world, ledger_pendulum(100)), piece;
    rig_run(world, 0.5);
    REQUIRE(hw_rope_cut(world, rope, 2.4, &piece) == HW_OK);
    REQUIRE(hw_rope_join(world, (hw_join){rope, piece, HW_PLACE_END, .reach = 0}) == HW_OK);
    CHECK_PERCENT(ledger_peak_pull(world, rope, 0.5), 985.9, 1);
    CHECK_NEAR(rig_info(world, rope).rest_length, 5, 1e-12);
    hw_world_destroy(world);
}

TEST_BOTH(join, a_winch_on_a_rope_that_is_turned_round_still_reels_in) {
    hw_world *world = rig_world(numbers);
    hw_rope_id hoist = rig_add(world, ledger_pendulum(0));
    hw_rope_id sling = rig_add(world, rig_rope(1, 4, hw_end_load((hw_vec3){0, 4, 0}, 10),
                                               hw_end_free((hw_vec3){0, 5, 0})));
    REQUIRE(hw_winch_reel(world, (hw_reel){.rope = hoist, .speed = -1}) == HW_OK);
    hw_join join = {sling, hoist, HW_PLACE_END, HW_PLACE_END, .reach = 0};
    REQUIRE(hw_rope_join(world, join) == HW_OK);
    rig_run(world, 1);
    CHECK_PERCENT(rig_velocity(world, sling, 0).y, 1, 1);
    hw_world_destroy(world);
}

TEST_BOTH(join, far_held_or_unlike_ends_are_refused) {
    hw_world *world = rig_world(numbers);
    hw_rope_id rope = rig_add(world, ledger_pendulum(0));
    hw_rope_def def =
        rig_rope(2, 8, hw_end_free((hw_vec3){0, 3, 0}), hw_end_pin((hw_vec3){0, 1, 0}));
    hw_join join = {rope, rig_add(world, def), HW_PLACE_END, .reach = 0};
    CHECK_REFUSED(world, hw_rope_join(world, join), HW_LIMIT, "2 m apart");
    join.reach = 3;
    CHECK_REFUSED(world, hw_rope_join(world, join), HW_LIMIT, "cannot reach");
    join.other_end = HW_PLACE_END;
    CHECK_REFUSED(world, hw_rope_join(world, join), HW_INVALID, "untie it first");
    REQUIRE(hw_rope_untie(world, (hw_untie){join.other, HW_PLACE_END, .distance = 0}) == HW_OK);
    join.other_end = HW_PLACE_ALONG;
    CHECK_REFUSED(world, hw_rope_join(world, join), HW_INVALID, "start or end");
    join.other_end = HW_PLACE_START;
    hw_join wrong = join;
    wrong.other = rope;
    CHECK_REFUSED(world, hw_rope_join(world, wrong), HW_INVALID, "itself");
    def.linear_density = 0.2;
    wrong.other = rig_add(world, def);
    CHECK_REFUSED(world, hw_rope_join(world, wrong), HW_INVALID, "differ in linear_density");

    /* The taut one cannot give way, so the loose one goes all of it. */
    REQUIRE(hw_rope_join(world, join) == HW_OK);
    CHECK_NEAR(rig_stretch_percent(world, rope), 0, 0.01);
    CHECK_REFUSED(world, hw_rope_join(world, join), HW_NOT_FOUND, "no rope");
    hw_world_destroy(world);
}

TEST_BOTH(tie, a_pin_along_the_rope_takes_the_load_until_it_is_untied) {
    hw_world *world = rig_world(numbers);
    hw_rope_id rope = rig_add(world, ledger_pendulum(100));
    hw_tie tie = {rope, HW_PLACE_ALONG, true, 2.1, .to.kind = HW_END_PIN};
    rig_run(world, 0.3);
    REQUIRE(hw_rope_tie(world, tie) == HW_OK);
    CHECK_REFUSED(world, hw_rope_tie(world, tie), HW_INVALID, "already");
    REQUIRE(hw_rope_untie(world, (hw_untie){rope, HW_PLACE_START, .distance = 0}) == HW_OK);
    CHECK(ledger_run(world, 1, HW_EVENT_TIED, NULL) == 1);
    CHECK_NEAR(rig_point(world, rope, rig_info(world, rope).links).y, 5, 0.002);
    hw_untie untie = {rope, HW_PLACE_ALONG, .distance = 3};
    CHECK_REFUSED(world, hw_rope_untie(world, untie), HW_INVALID, "nothing is fastened");
    untie.distance = 2;
    REQUIRE(hw_rope_untie(world, untie) == HW_OK);
    ledger before = ledger_of(world);
    CHECK(ledger_run(world, 1, HW_EVENT_UNTIED, NULL) == 1);
    CHECK_PERCENT(ledger_of(world).momentum.y - before.momentum.y, -100.5 * GRAVITY, 0.1);
    hw_world_destroy(world);
}

TEST_BOTH(tie, a_flying_hook_shares_its_momentum_with_the_body) {
    hw_world_def settings = rig_settings(numbers);
    settings.gravity.y = 0;
    hw_world *world = rig_world_from(settings);
    hw_body_id crate = ledger_add_crate(world, (hw_vec3){0.6, 0, 0}, 20);
    hw_rope_def def =
        rig_rope(2, 8, hw_end_free((hw_vec3){-2, 0.3, 0}), hw_end_load((hw_vec3){0, 0.3, 0}, 5));
    def.velocity.z = 4;
    hw_tie tie = {rig_add(world, def), HW_PLACE_END, true, .to = hw_end_body(crate, def.velocity)};
    ledger before = ledger_of(world);
    double energy = hw_world_energy(world);
    REQUIRE(hw_rope_tie(world, tie) == HW_OK);
    ledger_check(world, before);
    CHECK_NEAR(rig_point(world, tie.rope, 8).y, 0.3, 1e-6);
    rig_run(world, 1);
    CHECK_PERCENT(ledger_of(world).momentum.z, before.momentum.z, 0.1);
    CHECK_AT_MOST(hw_world_energy(world), energy);
    hw_world_destroy(world);
}

TEST_BOTH(tie, a_body_hangs_once_tied_and_falls_once_untied) {
    hw_world *world = rig_world(numbers);
    hw_rope_id rope = rig_add(world, ledger_pendulum(0));
    hw_body_id crate = ledger_add_crate(world, (hw_vec3){0, 4.7, 0}, 100);
    hw_tie tie = {rope, HW_PLACE_END, .to = hw_end_body(crate, (hw_vec3){0, -0.5, 0})};
    CHECK_REFUSED(world, hw_rope_tie(world, tie), HW_LIMIT, "beyond a reach of 0.5 m");
    tie.reach = 1;
    CHECK_REFUSED(world, hw_rope_tie(world, tie), HW_LIMIT, "cannot reach");
    tie.to.position.y = 0.5;
    REQUIRE(hw_rope_tie(world, tie) == HW_OK);
    rig_run(world, 3);
    CHECK_PERCENT(vec3_length(rig_info(world, rope).start_force), 985.9, 1);
    hw_event event = {0};
    REQUIRE(hw_rope_untie(world, (hw_untie){rope, HW_PLACE_END, .distance = 0}) == HW_OK);
    CHECK(ledger_run(world, 1, HW_EVENT_UNTIED, &event) == 1 && event.other.kind == HW_OBJECT_BODY);
    CHECK_PERCENT(ledger_body(world, crate).velocity.y, -GRAVITY, 1);
    REQUIRE(hw_body_remove(world, crate) == HW_OK);
    CHECK_REFUSED(world, hw_rope_tie(world, tie), HW_NOT_FOUND, "no body");
    hw_world_destroy(world);
}

/* 3 kg against 1 kg. */
TEST_BOTH(tie, a_rope_that_is_put_into_a_pulley_runs_through_it) {
    hw_world *world = rig_world(numbers);
    hw_via peg = {.point = hw_end_pin((hw_vec3){0, 4, 0}), .distance = 2};
    hw_rope_def def =
        rig_rope(4, 20, hw_end_load((hw_vec3){0, 2, 0}, 3), hw_end_load((hw_vec3){0, 2, 0}, 1));
    def.linear_density = 0.001;
    def.via = &peg;
    def.via_count = 1;
    hw_rope_id rope = rig_add(world, def);
    hw_pulley_def wheel = hw_pulley_default();
    wheel.mount = peg.point;
    hw_pulley_id pulley;
    REQUIRE(hw_pulley_create(world, &wheel, &pulley) == HW_OK);
    rig_run(world, 0.2);
    REQUIRE(hw_rope_untie(world, (hw_untie){rope, HW_PLACE_ALONG, .distance = 2}) == HW_OK);
    hw_tie tie = {rope, HW_PLACE_ALONG, .distance = 2, .to = hw_end_pulley(pulley)};
    REQUIRE(hw_rope_tie(world, tie) == HW_OK);
    rig_run(world, 0.5);
    double speed = rig_velocity(world, rope, 0).y;
    CHECK_PERCENT(speed, -GRAVITY / 4, 2);
    REQUIRE(hw_rope_untie(world, (hw_untie){rope, HW_PLACE_ALONG, .distance = 2.6}) == HW_OK);
    rig_run(world, 0.2);
    CHECK_PERCENT(rig_velocity(world, rope, 0).y - speed, -GRAVITY * 0.2, 2);
    hw_world_destroy(world);
}

TEST_BOTH(tie, a_point_rides_a_collider_and_two_ropes_meet_in_a_knot) {
    hw_world *world = rig_world(numbers);
    hw_rope_def def = ledger_pendulum(0);
    def.drag = 3;
    hw_rope_id rope = rig_add(world, def);
    def.end.mass = 10;
    def.name = NULL;
    def.linear_density = 0.3;
    def.start = hw_end_free((hw_vec3){0.1, 5, 0});
    def.end.position.y = 0.01;
    hw_rope_id chain = rig_add(world, def);
    hw_body_def knot_def = hw_knot_default();
    knot_def.position.y = 5;
    hw_collider_def hook_def = hw_collider_default();
    hook_def.shape = (hw_shape){.kind = HW_SHAPE_SPHERE, .radius = 0.1};
    hook_def.position = (hw_vec3){0, 10.2, 0};
    hw_body_id knot;
    hw_collider_id hook;
    REQUIRE(hw_body_create(world, &knot_def, &knot) == HW_OK);
    REQUIRE(hw_collider_create(world, &hook_def, &hook) == HW_OK);
    hw_end at_knot = hw_end_body(knot, (hw_vec3){0, 0, 0});
    REQUIRE(hw_rope_tie(world, (hw_tie){rope, HW_PLACE_END, .to = at_knot}) == HW_OK);
    REQUIRE(hw_rope_tie(world, (hw_tie){chain, HW_PLACE_START, .to = at_knot}) == HW_OK);
    REQUIRE(hw_rope_untie(world, (hw_untie){rope, HW_PLACE_START, .distance = 0}) == HW_OK);
    hw_tie tie = {rope, HW_PLACE_START, true, .to = hw_end_collider(hook, (hw_vec3){0, 0, 0})};
    REQUIRE(hw_rope_tie(world, tie) == HW_OK);
    REQUIRE(hw_collider_move(world, hook, (hw_vec3){0, 10.7, 0}, 2) == HW_OK);
    rig_run(world, 4);
    CHECK_NEAR(rig_point(world, rope, 0).y, 10.5, 1e-6);
    CHECK_PERCENT(vec3_length(rig_info(world, rope).start_force), 12 * GRAVITY, 1);
    hw_world_destroy(world);
}

TEST_BOTH(tie, a_load_in_a_pulley_is_refused_whichever_comes_first) {
    hw_world *world = rig_world(numbers);
    hw_pulley_def wheel = hw_pulley_default();
    hw_pulley_id pulley;
    REQUIRE(hw_pulley_create(world, &wheel, &pulley) == HW_OK);
    const hw_via via = {.point = hw_end_pulley(pulley)};
    const hw_load lamp = {.distance = 2, .mass = 5};
    hw_rope_def def =
        rig_rope(4, 20, hw_end_free((hw_vec3){-2, 0, 0}), hw_end_free((hw_vec3){2, 0, 0}));
    def.via = &via;
    def.via_count = 1;
    hw_tie tie = {rig_add(world, def), HW_PLACE_ALONG, .distance = 2, .to.mass = 5};
    CHECK_REFUSED(world, hw_rope_tie(world, tie), HW_INVALID, "through a pulley");
    def.loads = &lamp;
    def.load_count = 1;
    CHECK_REFUSED(world, hw_rope_create(world, &def, NULL), HW_INVALID, "through a pulley");
    hw_world_destroy(world);
}

/* The end of the chain weighs five times as much as the shackle, and far more than the knot. */
TEST_BOTH(tie, a_light_body_shares_a_push_or_a_flying_hook_with_the_chain_that_it_is_on) {
    for (int kind = 0; kind < 4; kind++) {
        opened_scene s = gear_open(
            numbers, ", gravity: [0, 0, 0], substeps: 16",
            "%s\nropes:\n- {links: 4, linear_density: 2, drag: 0, collision: none, start: {at: "
            "[-2, 0, 0]}, end: {%s}}\n"
            "- {name: line, links: 4, drag: 0, collision: none, start: {at: [2, 0, 0]}, end: {at: "
            "[0, 0, 0], mass: 0.3}, velocity: [0, 0, 2]}",
            kind & 1 ? "knots: [{name: b, at: [0, 0, 0]}]"
                     : "bodies: [{name: b, box: [0.2, 0.2, 0.2], mass: 0.1, at: [0, -0.1, 0]}]",
            kind & 1 ? "knot: b" : "body: b, offset: [0, 0.1, 0]");
        hw_body_id body = gear_body_id(s.world, "b");
        hw_vec3 momentum = ledger_of(s.world).momentum;
        hw_tie tie = {gear_rope(s.world, "line"), HW_PLACE_END, true,
                      .to = hw_end_body(body, V(0, 0, 0))};
        hw_push_body push = {body, .impulse = {0, 0.1, 0.05}};
        REQUIRE((kind & 2 ? hw_rope_tie(s.world, tie) : hw_body_push(s.world, push)) == HW_OK);
        if (!(kind & 2)) momentum = vec3_add(momentum, push.impulse);
        gear_run_to(&s, 0.05);
        CHECK_VECTOR(ledger_of(s.world).momentum, momentum, 0.002);
        scene_close(&s);
    }
}
