/* What sleeps on a rope must not stay in the air when a command takes that rope from under it. */
#include "tests/support/following.h"
#include "tests/support/gear.h"

#define RAILS                                                                                      \
    "ropes:\n- {name: rail, links: 6, drag: 8, stiffness: 1e5, touches_ropes: true, start: {pin: " \
    "[-2, 3, -0.2]}, "                                                                             \
    "end: {pin: [2, 3, -0.2]}, repeat: {count: 2, step: [0, 0, 0.4]}}\n"

enum { WAYS_TO_GO = 6 };

static hw_status take_away(hw_world *world, hw_rope_id rail, int way) {
    hw_vec3 start = rig_point(world, rail, 0);
    switch (way) {
    case 0: return hw_rope_remove(world, rail);
    case 1: return hw_rope_remove_stretch(world, rail, 0.3, 3.7, NULL);
    case 2: return hw_rope_set(world, (hw_set_rope){rail, .changes = HW_SET_MASK});
    case 3: return hw_rope_pause(world, rail, true);
    case 4:
        return hw_world_teleport(world, (hw_teleport){rail, .whole = true, .to = {9, 9, start.z}});
    default:
        REQUIRE(hw_rope_untie(world, (hw_untie){rail, .place = HW_PLACE_END}) == HW_OK);
        return hw_rope_tie(
            world, (hw_tie){rail, HW_PLACE_END, .to = hw_end_pin(V(-6, 3, start.z)), .reach = 9});
    }
}

static hw_vec3 place_of_sleeper(const hw_world *world, bool is_body) {
    return is_body ? gear_body(world, "top").position
                   : rig_point(world, gear_rope(world, "top"), 1);
}

static void check_that_it_falls(hw_numbers numbers, bool is_body, const char *sleeper) {
    opened_scene s = gear_open(numbers, ", sleep: true", RAILS "%s", sleeper);
    gear_run_to(&s, 3);
    REQUIRE(rig_info(s.world, gear_rope(s.world, "rail.0")).asleep);
    double height = place_of_sleeper(s.world, is_body).y;
    hw_world *world = rig_world(numbers);
    for (int way = 0; way < WAYS_TO_GO; way++) {
        REQUIRE(gear_restore(world, s.world) == HW_OK);
        CHECK(take_away(world, gear_rope(world, "rail.0"), way) == HW_OK);
        CHECK(take_away(world, gear_rope(world, "rail.1"), way) == HW_OK);
        rig_run(world, 0.1);
        CHECK_PERCENT(height - place_of_sleeper(world, is_body).y, GRAVITY * 0.1 * 0.1 / 2, 10);
    }
    hw_world_destroy(world);
    scene_close(&s);
}

TEST_BOTH(waking, a_plank_falls_when_its_ropes_go) {
    check_that_it_falls(numbers, true,
                        "bodies: [{name: top, box: [0.3, 0.1, 1], mass: 0.2, at: [0.3, 3.06, 0]}]");
}

TEST_BOTH(waking, a_rope_falls_when_the_ropes_under_it_go) {
    check_that_it_falls(
        numbers, false,
        "- {name: top, links: 1, start: {at: [0.3, 3.02, -0.4]}, end: {at: [0.3, 3.02, 0.4]}}");
}

TEST_BOTH(waking, a_crate_falls_when_the_collider_that_a_rope_carries_jumps_away) {
    for (int teleports = 0; teleports < 2; teleports++) {
        opened_scene s = gear_open(
            numbers, ", sleep: true",
            "bodies: [{name: top, box: [0.2, 0.2, 0.2], mass: 1, at: [1, 2.15, 0]}]\n"
            "ropes: [{name: r, links: 5, start: {pin: [0, 1, 0]}, end: {pin: [0, 6, 0]}}]\n"
            "followers: [{name: shelf, rope: r, distance: 1, collider: {box: [0.4, 0.1, 0.4], "
            "at: [1, 0, 0]}}]\n"
            "script: [{at: 1.5, %s}]",
            teleports ? "teleport: {rope: r, end: start, to: [0, 1, 9], whole: true}"
                      : "move_follower: {follower: shelf, distance: 4}");
        gear_run_to(&s, 1.5);
        REQUIRE(gear_body(s.world, "top").asleep);
        gear_run_to(&s, 2);
        /* The collider goes at the end of the first tick. */
        CHECK_PERCENT(gear_body(s.world, "top").velocity.y, -GRAVITY * 29 / 60, 1);
        scene_close(&s);
    }
}

/* One collider goes by a command, and another within the step that follows. */
TEST_BOTH(waking, a_world_that_is_restored_between_two_wakings_stays_in_step) {
    hw_world_def settings = rig_settings(numbers);
    settings.sleep = true;
    hw_world *world = rig_world_from(settings), *twin = rig_world(numbers);
    following_add_plumb(world, 5);
    hw_follower_def bead = following_def(following_add_plumb(world, 0), 1);
    bead.collider.shape = hw_shape_sphere(0.1);
    following_add(world, bead);
    hw_collider_id ball = solids_add(world, solids_def(hw_shape_sphere(1), V(9, 0, 0)));
    rig_run(world, 0.5);
    REQUIRE(hw_collider_remove(world, ball) == HW_OK && hw_rope_remove(world, bead.rope) == HW_OK);
    REQUIRE(gear_restore(twin, world) == HW_OK);
    hw_world_step(world);
    hw_world_step(twin);
    CHECK(hw_collider_count(world) == 0 && hw_world_hash(world) == hw_world_hash(twin));
    hw_world_destroy(world);
    hw_world_destroy(twin);
}

TEST_BOTH(waking, a_rope_falls_when_the_games_body_under_it_is_reported_elsewhere) {
    opened_scene s = gear_open(
        numbers, ", sleep: true",
        "bodies: [{name: lift, owner: game, box: [2, 0.2, 2], mass: 1e9, gravity_scale: 0}]\n"
        "ropes: [{name: top, links: 2, start: {at: [0, 0.11, 0]}, end: {at: [0.5, 0.11, 0]}}]");
    gear_run_to(&s, 1.5);
    REQUIRE(gear_body(s.world, "lift").asleep);
    hw_report_body report = {gear_body_id(s.world, "lift"), {9, 0, 0}, .rotation = {0, 0, 0, 1}};
    REQUIRE(hw_body_report(s.world, report) == HW_OK);
    gear_run_to(&s, 1.6);
    CHECK_PERCENT(gear_end_velocity(s.world, gear_rope(s.world, "top")).y, -GRAVITY * 0.1, 1);
    scene_close(&s);
}

TEST_BOTH(waking, a_crate_falls_when_its_shelf_jumps_with_a_change_to_the_rope) {
    static const char *const changes[][2] = {
        {"mode: catenary, links: 6", "set_rope: {rope: r, gravity_scale: -1}"},
        {"mode: catenary, links: 6", "tie: {rope: r, end: end, to: {pin: [2, 5, 4]}, reach: 5}"},
        {"links: 6, drag: 9", "set_rope: {rope: r, links: 1}"},
    };
    for (int i = 0; i < 3; i++) {
        opened_scene s = gear_open(
            numbers, ", sleep: true",
            "ropes: [{name: r, %s, length: 6, start: {pin: [-2, 5, 0]}, end: {pin: [2, 5, 0]}}]\n"
            "followers: [{name: shelf, rope: r, fraction: 0.5, collider: {box: [0.1, 0.4, 0.4]}}]\n"
            "script: [{at: 2.5, %s}]",
            changes[i][0], changes[i][1]);
        hw_vec3 place = vec3_add(rig_point(s.world, gear_rope(s.world, "r"), 3), V(0, 0.1, 0));
        hw_body_def crate = following_body(hw_shape_box(V(0.1, 0.1, 0.1)), place);
        crate.name = "top";
        following_add_body(s.world, crate);
        gear_run_to(&s, 2.5);
        REQUIRE(gear_body(s.world, "top").asleep);
        gear_run_to(&s, 3);
        CHECK_PERCENT(gear_body(s.world, "top").velocity.y, -GRAVITY * 29 / 60, 4);
        scene_close(&s);
    }
}
