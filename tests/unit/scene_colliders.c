/* Colliders in scenes: where they end up, what rides them, and what is refused. */
#include "tests/unit/scene_support.h"

#include "scene/pose.h"

#define BALL "colliders: [{name: ball, sphere: 1, at: [9, 0, 0]}]\n"

static hw_collider_info collider_named(const opened_scene *opened, const char *name) {
    hw_collider_id id;
    hw_collider_info info;
    REQUIRE(hw_collider_find(opened->world, name, &id));
    REQUIRE(hw_collider_describe(opened->world, id, &info) == HW_OK);
    return info;
}

static hw_vec3 start_of(const opened_scene *opened, const char *name) {
    hw_rope_id rope;
    hw_vec3 start;
    REQUIRE(hw_rope_find(opened->world, name, &rope));
    hw_rope_points(opened->world, rope, &start, 1);
    return start;
}

static hw_vec3 up_of(hw_collider_info info) {
    return hw_turned(info.rotation, (hw_vec3){0, 1, 0});
}

#define CHECK_AT(point, ...) CHECK_AT_MOST(hw_separation(point, (hw_vec3){__VA_ARGS__}), 1e-5)

static opened_scene open_in(hw_numbers numbers, const char *text) {
    char whole[2048];
    (void)snprintf(whole, sizeof whole, "world: {numbers: %s}\n%s", hw_numbers_name(numbers), text);
    return scene_open(whole);
}

TEST_BOTH(scene_colliders, each_shape_is_where_it_was_written) {
    opened_scene opened = open_in(
        numbers,
        "colliders:\n"
        "  - {plane: [3, 4, 0], at: [0, -1, 0], friction: 0.25, layers: [0, 31], mask: []}\n"
        "  - {name: ball, sphere: 0.5, at: [0, 1, 0], repeat: {count: 3, step: [2, 0, 0]}}\n"
        "  - {name: slab, box: [2, 0.5, 4], rotation: [0, 0, 90]}\n"
        "  - {name: bar, capsule: {from: [0, 3, 0], to: [0, 3, 2], radius: 0.25},\n"
        "     at: [5, 0, 0], rotation: [0, 90, 0]}\n"
        "  - {name: field, height_field: {size: [4, 2], heights: [[0, 1, 0], [0, 0, 2]]}}\n"
        "  - {name: sheet, scale: [2, 1, 3], at: [0, 7, 0],\n"
        "     mesh: {vertices: [[1, 0, 1], [0, 0, 0], [0, 0, 1]], triangles: [[0, 1, 2]]}}\n");
    CHECK(hw_collider_count(opened.world) == 8);
    hw_collider_info plane = collider_named(&opened, "collider#0");
    CHECK_AT(up_of(plane), 0.6, 0.8, 0);
    CHECK(plane.friction == 0.25 && plane.layers == 0x80000001 && plane.mask == 0);
    CHECK_AT(collider_named(&opened, "ball.2").position, 4, 1, 0);
    CHECK_AT(collider_named(&opened, "slab").shape.size, 2, 0.5, 4);
    CHECK_AT(up_of(collider_named(&opened, "slab")), -1, 0, 0);
    hw_collider_info bar = collider_named(&opened, "bar");
    CHECK_AT(bar.position, 6, 3, 0);
    CHECK_AT(up_of(bar), 1, 0, 0);
    CHECK(bar.shape.length == 2 && bar.shape.radius == 0.25);
    CHECK(collider_named(&opened, "field").triangles == 4);

    hw_collider_id sheet;
    hw_vec3 corners[3];
    REQUIRE(hw_collider_find(opened.world, "sheet", &sheet));
    REQUIRE(hw_collider_triangles(opened.world, sheet, 0, corners, 1) == 1);
    CHECK_AT(corners[0], 2, 7, 3);
    scene_close(&opened);
}

TEST(scene_colliders, a_flat_scene_takes_two_sizes_and_one_angle) {
    opened_scene opened =
        scene_open("world: {plane: xy}\ncolliders: [{name: b, box: [2, 3], rotation: 90}]");
    CHECK_AT(collider_named(&opened, "b").shape.size, 2, 3, 1);
    CHECK_AT(up_of(collider_named(&opened, "b")), -1, 0, 0);
    scene_close(&opened);
}

TEST_BOTH(scene_colliders, ropes_ride_a_capsule_along_the_axes_it_was_written_in) {
    opened_scene opened = open_in(
        numbers,
        "colliders: [{name: jib, capsule: {from: [-4, 5, 0], to: [4, 5, 0], radius: 0.1}}]\n"
        "ropes:\n"
        "  - {name: r, links: 8, start: {collider: jib, offset: [3, -1, 0]}, end: {at: [3, 2, "
        "0]},\n"
        "     repeat: {count: 2, step: [1, 0, 0]}}\n"
        "script:\n"
        "  - {at: 0, move: {collider: jib, to: [0, 6, 0], turn: [0, 90, 0], over: 1}}\n"
        "  - {at: 1, move: {collider: jib, rotation: [0, 180, 0], over: 1}}\n"
        "  - {at: 2, remove: {collider: jib}}\n");
    CHECK_AT(start_of(&opened, "r.1"), 4, 4, 0);
    hw_rope_id rope;
    REQUIRE(hw_rope_find(opened.world, "r.1", &rope));
    CHECK_NEAR(hw_rope_length(opened.world, rope), 2, 1e-4);
    scene_step_to(&opened, 60);
    CHECK_AT(start_of(&opened, "r.1"), 0, 5, -4);
    scene_step_to(&opened, 121);
    CHECK_AT(start_of(&opened, "r.0"), -3, 5, 0);
    CHECK(hw_collider_count(opened.world) == 0);
    scene_close(&opened);
}

static void keep_command(void *user, const hw_command *command) {
    *(hw_command *)user = *command;
}

TEST(scene_colliders, a_ropes_contact_keys_reach_its_command) {
    opened_scene opened = scene_open(
        BALL ROPE
        "    collision: fast\n    contact_damping: 0.25\n    layers: [2]\n    mask: [0, 1]");
    hw_world_def def = hw_world_default();
    hw_world *world = NULL;
    hw_command last = {0};
    REQUIRE(hw_world_create(&def, &world, NULL) == HW_OK);
    REQUIRE(hw_world_add_observer(world, keep_command, &last) == HW_OK);
    REQUIRE(hw_scene_populate(opened.scene, world, NULL) == HW_OK);
    const hw_rope_def *rope = &last.as.create_rope;
    CHECK(rope->collision == HW_COLLISION_FAST && rope->contact_damping == 0.25);
    CHECK(rope->layers == 4 && rope->mask == 3);

    /* The rope's name is now taken, so the collider that went in before it comes out again. */
    hw_collider_id ball;
    REQUIRE(hw_collider_find(world, "ball", &ball) && hw_collider_remove(world, ball) == HW_OK);
    CHECK(hw_scene_populate(opened.scene, world, NULL) != HW_OK && hw_collider_count(world) == 0);
    hw_world_destroy(world);
    scene_close(&opened);
}

TEST(scene_colliders, a_solver_without_contact_must_say_so) {
    REFUSED(BALL ROPE "    solver: verlet", "6:5: ropes[0].solver: ",
            "verlet solver has no contact, but rope \"r\" could touch collider \"ball\"");
    REFUSED("world: {solver: xpbd}\n" BALL ROPE, "4:5: ropes[0]: ", "collision: none");
    const char *const accepted[] = {BALL ROPE "    solver: verlet\n    collision: none",
                                    BALL ROPE "    solver: xpbd\n    mask: []"};
    for (int i = 0; i < 2; i++) {
        opened_scene opened = scene_open(accepted[i]);
        CHECK(hw_rope_count(opened.world) == 1);
        scene_close(&opened);
    }
}

#define ONE(keys) "colliders: [{" keys "}]"

TEST(scene_colliders, bad_shapes_are_refused_at_their_place) {
    REFUSED(ONE("name: a"), "1:13: colliders[0]: ", "expected a shape");
    REFUSED(ONE("sphere: 1, box: [1, 1, 1]"), "1:25: colliders[0].box: ", "also has sphere");
    REFUSED(ONE("sphere: 0"), "1:14: colliders[0].sphere: ", "above 0");
    REFUSED(ONE("sphere: 1e9"), "1:14: colliders[0].sphere: ", "radius");
    REFUSED(ONE("box: [1, -1, 1]"), "1:23: colliders[0].box[1]: ", "above 0");
    REFUSED(ONE("plane: [0, 0, 0]"), "1:14: ", "normal");
    REFUSED(ONE("capsule: {from: [0, 0, 0], to: [0, 0, 0], radius: 1}"), "1:14: ", "differ");
    REFUSED(ONE("sphere: 1, at: [1e9, 0, 0]"), "1:25: colliders[0].at: ", "");
    REFUSED(ONE("sphere: 1, friction: -1"), "1:25: colliders[0].friction: ", "");
    REFUSED(ONE("sphere: 1, rotation: [0, 0, 0, 1]"), "1:25: ", "degrees");
    REFUSED(ONE("sphere: 1, layers: [32]"), "1:34: ", "0 to 31");
    REFUSED(ONE("sphere: 1, mask: 3"), "1:25: ", "a list of layer numbers");
    REFUSED(ONE("sphere: 1, scale: 2"), "1:25: ", "only a mesh");
    REFUSED(ONE("sphere: 1, repeat: {count: 2e6}"), "1:34: ", "1000000 colliders");
    REFUSED(ONE("mesh: a.obj"), "1:14: colliders[0].mesh: a.obj: ", "no way to read files");
    REFUSED(ONE("mesh: {vertices: [[0, 0, 0]], triangles: [[0, 0, 1]]}"), "1:63: ", "from 0");
    REFUSED(ONE("height_field: {size: [1, 1], heights: [[0, 0], [0]]}"), "1:61: ", "row of 2");
    REFUSED("colliders: [{name: a, sphere: 1}, {name: a, sphere: 1}]", "1:36: ", "\"a\"");
}

TEST(scene_colliders, bad_uses_are_refused_at_their_place) {
    REFUSED(BALL "ropes: [{start: {collider: bal}}]", "2:18: ", "did you mean \"ball\"");
    REFUSED(BALL "ropes: [{start: {offset: [0, 0, 0]}}]", "2:18: ", "\"collider\"");
    REFUSED(BALL "ropes: [{start: {collider: ball, pin: [0, 0, 0]}}]", "2:34: ", "\"offset\"");
    REFUSED(BALL ROPE "    collision: true", "6:5: ", "none, fast or accurate");
    REFUSED(BALL "script: [{at: 1, move: {collider: ball}}]", "2:18: ", "\"to\"");
    REFUSED(BALL "script: [{at: 1, move: {collider: bal, to: [0, 0, 0]}}]", "2:25: ", "\"ball\"");
    REFUSED(BALL "script: [{at: 1, move: {collider: ball, turn: [0, 1, 0], rotation: [0, 1, 0]}}]",
            "2:41: ", "not both");
    REFUSED(BALL "script:\n- {at: 2, move: {collider: ball, to: [0, 0, 0]}}\n"
                 "- {at: 1, remove: {collider: ball}}",
            "3:18: ", "line 4 removes \"ball\" first");
    REFUSED(
        ONE("name: f, height_field: {size: [1, 1], heights: [[0, 0], [0, 0]]}") "\n"
                                                                                "script: [{at: 1, "
                                                                                "move: {collider: "
                                                                                "f, to: [0, 0, "
                                                                                "0]}}]",
        "2:", "move");
}
