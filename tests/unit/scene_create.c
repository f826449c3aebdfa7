/* Entries that a script creates. */
#include "tests/support/gear.h"

#define BALL "bodies: [{name: b, sphere: 0.2, mass: 5, at: [0, 2, 0]}]\n"

TEST_BOTH(scene_create, each_kind_waits_for_its_command_and_can_come_again) {
    opened_scene s = gear_open(
        numbers, "",
        BALL
        "colliders: [{name: c, sphere: 1, at: [9, 0, 0], repeat: {count: 3, step: [3, 0, 0]}}]\n"
        "knots: [{name: k, at: [5, 0, 0]}]\npulleys: [{name: p, at: [0, 4, 0]}]\n"
        "nets: [{name: n, rows: 2, columns: 2, at: [7, 7, 7], across: [1, 0, 0], down: [0, 1, "
        "0]}]\n"
        "ropes: [{name: r, start: {pin: [1, 4, 0]}, via: [{pulley: p}], end: {body: b}}]\n"
        "followers: [{name: f, rope: r, distance: 1}]\nscript:\n"
        "- {at: 0.5, create: {body: b}}\n- {at: 0.5, create: {pulley: p}}\n"
        "- {at: 0.5, create: {rope: r}}\n- {at: 0.5, create: {follower: f}}\n"
        "- {at: 0.5, create: {collider: c.2}}\n- {at: 0.5, create: {net: n}}\n"
        "- {at: 0.5, create: {knot: k}}\n- {at: 0.7, remove: {knot: k}}\n- {at: 1, create: {knot: "
        "k}}");
    gear_run_to(&s, 0.5);
    CHECK(hw_rope_count(s.world) + hw_body_count(s.world) + hw_collider_count(s.world) +
              hw_pulley_count(s.world) + hw_follower_count(s.world) ==
          0);
    gear_run_to(&s, 1.1);
    hw_collider_id copy;
    CHECK(hw_collider_count(s.world) == 1 && hw_collider_find(s.world, "c.2", &copy));
    CHECK(hw_rope_count(s.world) == 5 && hw_follower_count(s.world) == 1);
    CHECK_NEAR(gear_body(s.world, "b").position.y, 2, 0.01);
    CHECK_PERCENT(gear_body(s.world, "k").velocity.y, -0.1 * GRAVITY, 1);
    scene_close(&s);
}

TEST(scene_create, mistakes_are_named) {
    REFUSED(BALL "script: [{at: 1, create: {body: bb}}]", "2:", "did you mean \"b\"");
    REFUSED(BALL "script: [{at: 1, create: {}}]", "2:", "another thing to create");
    REFUSED(BALL "script: [{at: 1, create: {body: b}}, {at: 2, create: {body: b}}]",
            "2:", "is taken");
    REFUSED(BALL "script: [{at: 1, create: {body: b}}, {at: 0, remove: {body: b}}]",
            "2:", "has not yet created body");
    REFUSED(
        BALL
        "ropes: [{start: {pin: [0, 4, 0]}, end: {body: b}}]\nscript: [{at: 1, create: {body: b}}]",
        "2:", "does not exist when");
}
