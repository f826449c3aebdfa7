/* What good scenes mean. */
#include "tests/unit/scene_support.h"

#include <fenv.h>
#include <stdlib.h>

static hw_rope_id rope_named(const hw_world *world, const char *name) {
    hw_rope_id rope = {0};
    REQUIRE(hw_rope_find(world, name, &rope));
    return rope;
}

static hw_vec3 start_of(const hw_world *world, const char *name) {
    hw_vec3 start = {0};
    hw_rope_points(world, rope_named(world, name), &start, 1);
    return start;
}

TEST(scene, world_keys_reach_the_settings) {
    opened_scene opened = scene_open(
        "world: {tick_rate: 120, substeps: 2, numbers: fixed, solver: verlet, passes: 5,\n"
        "  gravity: [1, -2], plane: xy, sleep: false,\n"
        "  wind: {velocity: [3, 4], gusts: 1.5, seed: 18446744073709551615}}");
    hw_world_def def = hw_world_default();
    hw_scene_settings(opened.scene, &def);
    CHECK(def.tick_rate == 120 && def.substeps == 2 && def.numbers == HW_NUMBERS_FIXED);
    CHECK(def.solver == HW_SOLVER_VERLET && def.passes == 5);
    CHECK(def.plane == HW_PLANE_XY && !def.sleep);
    CHECK(def.gravity.x == 1 && def.gravity.y == -2 && def.gravity.z == 0);
    CHECK(def.wind.velocity.y == 4 && def.wind.gusts == 1.5 && def.wind.seed == UINT64_MAX);
    scene_close(&opened);
}

TEST(scene, rope_keys_give_the_world_that_the_api_does) {
    hw_rope_def def = hw_rope_default();
    def.name = "r";
    def.length = 9;
    def.links = 30;
    def.linear_density = 0.3;
    def.radius = 0.02;
    def.drag = 0.4;
    def.friction = 0.7;
    def.stiffness = 5000;
    def.max_tension = 900;
    def.velocity = (hw_vec3){0, 0, 1};
    def.start = hw_end_pin((hw_vec3){0, 5, 0});
    def.end = hw_end_load((hw_vec3){6, 4, 0}, 2);
    def.via = (hw_via[]){{hw_end_pin((hw_vec3){2, 5, 0}), 3},
                         {hw_end_free((hw_vec3){3, 5, 0}), 0},
                         {hw_end_load((hw_vec3){4, 5, 1}, 1.5), 0}};
    def.via_count = 3;
    def.loads = &(hw_load){.distance = 1, .mass = 0.5};
    def.load_count = 1;

    hw_world_def settings = hw_world_default();
    hw_world *world = NULL;
    hw_rope_id rope;
    REQUIRE(hw_world_create(&settings, &world, NULL) == HW_OK);
    REQUIRE(hw_rope_create(world, &def, &rope) == HW_OK);
    for (int i = 0; i < 10; i++) hw_world_step(world);

    CHECK(
        hw_world_hash(world) ==
        scene_hash("ropes: [{name: r, length: 9, links: 30, linear_density: 0.3, radius: 0.02,\n"
                   " drag: 0.4, friction: 0.7, stiffness: 5000, max_tension: 900,\n"
                   " velocity: [0, 0, 1], start: {pin: [0, 5, 0]}, end: {at: [6, 4, 0], mass: 2},\n"
                   " via: [{pin: [2, 5, 0], distance: 3}, [3, 5, 0], {at: [4, 5, 1], mass: 1.5}],\n"
                   " loads: [{distance: 1, mass: 0.5}]}]"));
    hw_world_destroy(world);
}

TEST(scene, name_and_length_have_defaults_and_a_rope_may_choose_its_solver) {
    opened_scene opened =
        scene_open(ROPE "  - {start: {pin: [0, 0, 0]}, via: [[3, 4, 0]], end: {at: [3, 4, 2]},\n"
                        "     solver: xpbd, passes: 3}\ncolliders: []\nbodies:\nscript:\n");
    hw_rope_info info;
    REQUIRE(hw_rope_describe(opened.world, rope_named(opened.world, "rope#1"), &info) == HW_OK);
    CHECK_NEAR(info.rest_length, 7, 1e-6);
    CHECK(info.solver == HW_SOLVER_XPBD && info.passes == 3);
    scene_close(&opened);
}

TEST(scene, repeat_shifts_every_point_of_each_copy) {
    CHECK(scene_hash(ROPE "    via: [{pin: [1, 4, 0]}]\n    repeat: {count: 2, step: [0, 1, 2]}") ==
          scene_hash(
              "ropes:\n"
              "- {name: r.0, start: {pin: [0,5,0]}, via: [{pin: [1,4,0]}], end: {at: [3,1,0]}}\n"
              "- {name: r.1, start: {pin: [0,6,2]}, via: [{pin: [1,5,2]}], end: {at: [3,2,2]}}"));
}

static const char scripted[] =
    ROPE "script:\n"
         "  - {at: 2, remove: {rope: r}}\n"
         "  - {at: 0.5, move_pin: {rope: r, end: start, to: [9, 9, 9], over: 1}}\n"
         "  - {at: 0.5, move_pin: {rope: r, end: start, to: [1, 5, 0], over: 1}}\n"
         "  - {at: 1.21, set_wind: {velocity: [2, 0, 0]}}\n";

TEST(scene, script_runs_by_time_and_then_in_written_order) {
    opened_scene opened = scene_open(scripted);
    scene_step_to(&opened, 30);
    CHECK_NEAR(start_of(opened.world, "r").x, 0, 1e-6);
    scene_step_to(&opened, 60);
    CHECK_NEAR(start_of(opened.world, "r").x, 0.5, 1e-4);

    hw_world_def settings = hw_world_default();
    scene_step_to(&opened, 73); /* 1.21 s is tick 72.6 */
    hw_world_settings(opened.world, &settings);
    CHECK(settings.wind.velocity.x == 0);
    scene_step_to(&opened, 74);
    hw_world_settings(opened.world, &settings);
    CHECK(settings.wind.velocity.x == 2);

    scene_step_to(&opened, 120);
    CHECK(hw_rope_count(opened.world) == 1);
    scene_step_to(&opened, 121);
    CHECK(hw_rope_count(opened.world) == 0);
    scene_close(&opened);
}

TEST(scene, script_goes_on_after_a_restore) {
    opened_scene opened = scene_open(scripted);
    scene_step_to(&opened, 30);
    uint8_t checkpoint[16384];
    size_t size = hw_world_save(opened.world, checkpoint, sizeof checkpoint);
    REQUIRE(size <= sizeof checkpoint);
    scene_step_to(&opened, 100);
    uint64_t unbroken = hw_world_hash(opened.world);

    REQUIRE(hw_world_restore(opened.world, checkpoint, size) == HW_OK);
    scene_step_to(&opened, 100);
    CHECK(hw_world_hash(opened.world) == unbroken);
    scene_close(&opened);
}

TEST(scene, a_cue_whose_rope_is_gone_does_not_stop_the_next) {
    opened_scene opened = scene_open(ROPE "script:\n  - {at: 0, remove: {rope: r}}\n"
                                          "  - {at: 0, set_wind: {gusts: 1}}\n");
    REQUIRE(hw_rope_remove(opened.world, rope_named(opened.world, "r")) == HW_OK);
    CHECK(hw_scene_apply_script(opened.scene, opened.world, &opened.error) == HW_NOT_FOUND);
    CHECK_CONTAINS(opened.error.message,
                   "s.yaml:6:22: script[0].remove.rope: rope \"r\" is gone by then");
    hw_world_def settings = hw_world_default();
    hw_world_settings(opened.world, &settings);
    CHECK(settings.wind.gusts == 1);
    scene_close(&opened);
}

TEST(scene, adding_ropes_is_all_or_nothing) {
    opened_scene opened = scene_open(ROPE "    repeat: {count: 3}");
    REQUIRE(hw_rope_remove(opened.world, rope_named(opened.world, "r.0")) == HW_OK);
    CHECK(hw_scene_populate(opened.scene, opened.world, &opened.error) != HW_OK);
    CHECK_CONTAINS(opened.error.message, "s.yaml:2:5: ropes[0].name: ");
    CHECK(hw_rope_count(opened.world) == 2);
    scene_close(&opened);
}

TEST(scene, the_callers_rounding_mode_changes_nothing) {
    const char *text =
        ROPE "    via: [[0.1, 4.3, 0.7]]\n    repeat: {count: 9, step: [0.1, 0, 0.3]}";
    uint64_t usual = scene_hash(text);
    REQUIRE(fesetround(FE_UPWARD) == 0);
    uint64_t rounded_up = scene_hash(text);
    CHECK(fegetround() == FE_UPWARD);
    fesetround(FE_TONEAREST);
    CHECK(rounded_up == usual);
}
