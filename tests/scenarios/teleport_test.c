/* Teleports of pins, colliders and bodies. */
#include "tests/support/gear.h"
#include "tests/support/ledger.h"

static hw_end top_of(hw_body_id crate) {
    return hw_end_body(crate, (hw_vec3){0, 0.5, 0});
}

typedef struct crane {
    hw_world *world;
    hw_collider_id jib;
    hw_body_id crate;
    hw_rope_id hoist, tail;
} crane;

/* A swinging crate with a weight below it, on a pin or on a collider. */
static crane build_crane(hw_numbers numbers, bool on_collider) {
    crane made = {.world = rig_world(numbers)};
    hw_collider_def jib = hw_collider_default();
    jib.shape = (hw_shape){.kind = HW_SHAPE_SPHERE, .radius = 0.1};
    jib.position = (hw_vec3){-1, 10, 0};
    REQUIRE(hw_collider_create(made.world, &jib, &made.jib) == HW_OK);
    made.crate = ledger_add_crate(made.world, (hw_vec3){3, 5.5, 0}, 100);
    hw_end start = on_collider ? hw_end_collider(made.jib, (hw_vec3){1, 0, 0})
                               : hw_end_pin((hw_vec3){0, 10, 0});
    made.hoist = rig_add(made.world, rig_rope(5, 20, start, top_of(made.crate)));
    made.tail = rig_add(made.world, rig_rope(1, 4, hw_end_body(made.crate, (hw_vec3){0, -0.5, 0}),
                                             hw_end_load((hw_vec3){3, 4, 0}, 5)));
    rig_run(made.world, 0.5);
    return made;
}

TEST_BOTH(teleport, all_that_hangs_from_an_anchor_goes_on_as_if_nothing_had_happened) {
    for (int on_collider = 0; on_collider < 2; on_collider++) {
        crane moved = build_crane(numbers, on_collider), twin = build_crane(numbers, on_collider);
        hw_teleport teleport = {.to = {9000, 50, -300}, .turn = {0, 90, 0}};
        if (on_collider) teleport.collider = moved.jib;
        if (!on_collider) teleport.rope = moved.hoist;
        REQUIRE(hw_world_teleport(moved.world, teleport) == HW_OK);
        CHECK(ledger_run(moved.world, 1.0 / 60, HW_EVENT_TELEPORTED, NULL) == 1);
        hw_world_step(twin.world);
        double expected = ledger_peak_pull(twin.world, twin.hoist, 0.5);
        CHECK_PERCENT(ledger_peak_pull(moved.world, moved.hoist, 0.5), expected, 0.5);
        hw_vec3 at = rig_point(twin.world, twin.tail, 4);
        at = vec3_add(teleport.to, (hw_vec3){at.z, at.y - 10, -at.x - on_collider});
        CHECK_AT_MOST(vec3_distance(rig_point(moved.world, moved.tail, 4), at), 0.002);
        hw_world_destroy(moved.world);
        hw_world_destroy(twin.world);
    }
}

TEST_BOTH(teleport, a_hanging_body_takes_its_tail_along_and_must_stay_within_reach) {
    crane made = build_crane(numbers, false);
    hw_vec3 before =
        vec3_sub(rig_point(made.world, made.tail, 4), ledger_body(made.world, made.crate).position);
    hw_teleport teleport = {.body = made.crate, .to = {0, 0, 0}};
    CHECK_REFUSED(made.world, hw_world_teleport(made.world, teleport), HW_LIMIT, "cannot reach");
    teleport.to = (hw_vec3){-2, 7, 1};
    REQUIRE(hw_world_teleport(made.world, teleport) == HW_OK);
    CHECK_AT_MOST(vec3_distance(rig_point(made.world, made.tail, 4), vec3_add(teleport.to, before)),
                  1e-5);
    CHECK(rig_point(made.world, made.hoist, 0).y == 10);
    CHECK_NEAR(rig_stretch_percent(made.world, made.hoist), 0, 0.1);
    /* The hoist is slack now. The most that its pin can do is stop its own 0.5 kg in a tick. */
    double most_pull = 0.5 * (GRAVITY + 60 * rig_top_speed(made.world, made.hoist));
    CHECK_AT_MOST(ledger_peak_pull(made.world, made.hoist, 0.1), most_pull);
    hw_world_destroy(made.world);
}

TEST_BOTH(teleport, a_span_between_two_pins_hangs_at_rest_again) {
    hw_world *world = rig_world(numbers);
    hw_rope_id rope = rig_add(
        world, rig_rope(6, 40, hw_end_pin((hw_vec3){0, 0, 0}), hw_end_pin((hw_vec3){3, 0, 0})));
    rig_run(world, 0.5);
    hw_teleport teleport = {rope, HW_PLACE_END, .to = {-2, 1, 4.5}};
    REQUIRE(hw_world_teleport(world, teleport) == HW_OK);
    rig_run(world, 0.3);
    double error = 1;
    CHECK(hw_rope_catenary_error(world, rope, &error));
    CHECK_AT_MOST(error, 0.005);
    CHECK_AT_MOST(rig_top_speed(world, rope), 0.05);

    teleport.to = (hw_vec3){498, 1, 4.5};
    CHECK_REFUSED(world, hw_world_teleport(world, teleport), HW_LIMIT, "cannot reach");
    teleport.whole = true;
    REQUIRE(hw_world_teleport(world, teleport) == HW_OK);
    rig_run(world, 0.3);
    CHECK_NEAR(rig_point(world, rope, 0).x, 500, 1e-6);
    CHECK_AT_MOST(rig_top_speed(world, rope), 0.05);
    hw_world_destroy(world);
}

TEST_BOTH(teleport, bad_anchors_and_places_are_refused) {
    crane made = build_crane(numbers, true);
    hw_world *world = made.world;
    CHECK_REFUSED(world, hw_world_teleport(world, (hw_teleport){0}), HW_INVALID, "give one of");
    hw_teleport teleport = {.rope = made.hoist};
    CHECK_REFUSED(world, hw_world_teleport(world, teleport), HW_INVALID, "not on a plain pin");
    teleport = (hw_teleport){.collider = made.jib, .to = {HW_MAX_COORDINATE, 0, 0}};
    CHECK_REFUSED(world, hw_world_teleport(world, teleport), HW_INVALID, "what goes with it");
    teleport.to.x = __builtin_nan("");
    CHECK_REFUSED(world, hw_world_teleport(world, teleport), HW_INVALID, "to must be");
    teleport.collider.generation++;
    CHECK_REFUSED(world, hw_world_teleport(world, teleport), HW_NOT_FOUND, "no collider");
    hw_world_destroy(world);
}

TEST_BOTH(teleport, edits_keep_a_flat_world_flat) {
    hw_world_def settings = rig_settings(numbers);
    settings.plane = HW_PLANE_XY;
    hw_world *world = rig_world_from(settings);
    hw_rope_id rope = rig_add(
        world, rig_rope(6, 24, hw_end_pin((hw_vec3){0, 0, 2}), hw_end_pin((hw_vec3){3, 0, 2})));
    hw_teleport teleport = {rope, HW_PLACE_END, .to = {0, 3, 0}};
    CHECK_REFUSED(world, hw_world_teleport(world, teleport), HW_INVALID, "keep the z of 2");
    teleport.to.z = 2;
    teleport.turn.x = 10;
    CHECK_REFUSED(world, hw_world_teleport(world, teleport), HW_INVALID, "about z");
    teleport.turn = (hw_vec3){0, 0, 70};
    REQUIRE(hw_world_teleport(world, teleport) == HW_OK);
    teleport.whole = true;
    REQUIRE(hw_world_teleport(world, teleport) == HW_OK);
    hw_tie tie = {rope, HW_PLACE_ALONG, .distance = 2, .to = hw_end_pin((hw_vec3){0, 0, 0})};
    CHECK_REFUSED(world, hw_rope_tie(world, tie), HW_INVALID, "z of 2");
    hw_impulse blow = {rope, HW_PLACE_ALONG, 3, 1, .impulse = {0.1, 0, 1}};
    REQUIRE(hw_world_impulse(world, blow) == HW_OK);
    REQUIRE(hw_world_explode(world, (hw_explode){.radius = 9, .speed = 3}) == HW_OK);
    rig_run(world, 0.5);
    for (uint32_t i = 0; i <= 24; i++) CHECK_NEAR(rig_point(world, rope, i).z, 2, 1e-9);
    hw_world_destroy(world);
}

TEST_BOTH(teleport, a_push_that_is_under_way_goes_with_its_point_of_the_body) {
    opened_scene s =
        gear_open(numbers, ", gravity: [0, 0, 0]", "bodies: [{name: b, sphere: 1, mass: 2.5}]");
    hw_body_id ball = gear_body_id(s.world, "b");
    hw_push_body push = {ball, .force = {0, 1, 0}, .over = 1, .at_offset = true, {1, 0, 0}};
    REQUIRE(hw_body_push(s.world, push) == HW_OK);
    REQUIRE(hw_world_teleport(s.world, (hw_teleport){.body = ball, .turn = {0, 180, 0}}) == HW_OK);
    hw_world_step(s.world);
    /* Its inertia is 1 kg m^2. */
    CHECK_PERCENT(gear_body(s.world, "b").angular_velocity.z, -180 / PI / 60, 0.1);
    scene_close(&s);
}

/* A world that has just been restored has no room to spare, so its holds move in memory. */
TEST_BOTH(teleport, both_ropes_of_a_pinned_crossing_go_whatever_memory_does) {
    opened_scene s =
        gear_open(numbers, "",
                  "nets: [{name: n, at: [0, 0, 0], across: [1, 0, 0], down: [0, -1, 0], "
                  "rows: 2, columns: 2, slack: 0.2, pins: corners}]");
    hw_world *world = rig_world(numbers);
    hw_rope_id row = gear_rope(s.world, "n.row.0"), column = gear_rope(s.world, "n.column.0");
    for (int more = 0; more < 8; more++) {
        REQUIRE(gear_restore(world, s.world) == HW_OK);
        CHECK(hw_world_teleport(world, (hw_teleport){row, .to = {0.1, 0, 0}}) == HW_OK);
        CHECK_NEAR(rig_point(world, column, 0).x, 0.1, 1e-6);
        rig_add(s.world, rig_rope(1, 1, hw_end_pin(V(5, 1, 0)), hw_end_free(V(5, 0, 0))));
    }
    hw_world_destroy(world);
    scene_close(&s);
}
