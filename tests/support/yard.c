#include "tests/support/yard.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static hw_scene *load(const char *text) {
    hw_scene_def def = hw_scene_default();
    def.text = text;
    def.text_size = strlen(text);
    hw_scene *scene;
    hw_error error;
    if (hw_scene_load(&def, &scene, &error) != HW_OK) printf("\nrefused: %s\n", error.message);
    REQUIRE(scene != NULL);
    return scene;
}

static void populate(hw_world *world, hw_scene *scene) {
    hw_error error;
    hw_status status = hw_scene_populate(scene, world, &error);
    if (status != HW_OK) printf("\nrefused: %s\n", error.message);
    hw_scene_destroy(scene);
    REQUIRE(status == HW_OK);
}

void yard_populate(hw_world *world, const char *text) {
    populate(world, load(text));
}

hw_world *yard_open(hw_numbers numbers, const char *text, ...) {
    char whole[4096];
    va_list arguments;
    va_start(arguments, text);
    int size = vsnprintf(whole, sizeof whole, text, arguments);
    va_end(arguments);
    REQUIRE(size < (int)sizeof whole);
    hw_scene *scene = load(whole);
    hw_world_def def = hw_world_default();
    hw_scene_settings(scene, &def);
    def.numbers = numbers;
    hw_world *world = rig_world_from(def);
    populate(world, scene);
    return world;
}

hw_world *yard_add_variety(hw_world *world) {
    yard_populate(
        world, GROUND
        "bodies:\n"
        "- {name: gone, sphere: 0.1, mass: 1, at: [9, 9, 9]}\n"
        "- {name: crate, box: [0.5, 0.4, 0.3], mass: 20, at: [0, 0.21, 0], velocity: [1, 0, 0]}\n"
        "- {name: ball, sphere: 0.2, mass: 5, at: [0.1, 0.7, 0], angular_velocity: [0, 0, 90]}\n"
        "- {name: hammer, mass: 8, at: [4, 1.5, 0], drag: 0.1, locks: [y], parts: [\n"
        "    {box: [0.3, 0.1, 0.1]}, {capsule: {from: [0, 0, 0], to: [0, -0.4, 0], radius: "
        "0.03}}]}\n"
        "- {name: player, sphere: 0.3, mass: 80, at: [8, 2, 0], owner: game}\n"
        "knots: [{name: ring, at: [4, 2.5, 0]}]\n"
        "pulleys:\n"
        "- {name: top, at: [-3, 3, 0], friction: 0.01}\n"
        "- {name: block, body: crate, offset: [0, 0, 0.15]}\n"
        "ropes:\n"
        "- {name: leg, links: 5, start: {pin: [3, 4, 0]}, end: {knot: ring},\n"
        "   repeat: {count: 2, step: [2, 0, 0.5]}}\n"
        "- {name: drop, links: 4, start: {knot: ring},\n"
        "   end: {body: hammer, offset: [0.1, 0.05, 0], swing: 30, twist: [-10, 20]}}\n"
        "- {name: over, links: 12, start: {at: [-3.2, 2, 0], mass: 3}, via: [{pulley: top}],\n"
        "   end: {body: crate, offset: [-0.25, 0, 0]}}\n"
        "- {name: vine, links: 6, start: {pin: [7, 4, 0]}, end: {body: player, offset: [0, 0.3, "
        "0]}}\n");
    CHECK(hw_body_remove(world, yard_body_id(world, "gone")) == HW_OK);
    hw_push_body push = {.body = yard_body_id(world, "hammer"),
                         .force = {3, 0, 1},
                         .over = 2,
                         .at_offset = true,
                         .offset = {0, -0.4, 0}};
    CHECK(hw_body_push(world, push) == HW_OK);
    hw_report_body report = {.body = yard_body_id(world, "player"),
                             .position = {8, 2, 0},
                             .rotation.w = 1,
                             .lateness = 2};
    CHECK(hw_body_report(world, report) == HW_OK);
    return world;
}

hw_body_id yard_body_id(const hw_world *world, const char *name) {
    hw_body_id id = {0};
    REQUIRE(hw_body_find(world, name, &id));
    return id;
}

hw_body_info yard_body(const hw_world *world, const char *name) {
    hw_body_info info;
    REQUIRE(hw_body_describe(world, yard_body_id(world, name), &info) == HW_OK);
    return info;
}

hw_rope_id yard_rope_id(const hw_world *world, const char *name) {
    hw_rope_id id = {0};
    REQUIRE(hw_rope_find(world, name, &id));
    return id;
}

hw_rope_info yard_rope(const hw_world *world, const char *name) {
    return rig_info(world, yard_rope_id(world, name));
}

hw_pulley_id yard_pulley_id(const hw_world *world, const char *name) {
    hw_pulley_id id = {0};
    REQUIRE(hw_pulley_find(world, name, &id));
    return id;
}

double yard_stretch(const hw_world *world) {
    double largest = 0;
    for (hw_rope_id rope = {0}; hw_rope_next(world, &rope);) {
        largest = rig_worse(largest, rig_stretch_percent(world, rope));
    }
    return largest;
}

hw_vec3 yard_momentum(const hw_world *world) {
    hw_vec3 sum = {0};
    hw_body_info body;
    for (hw_body_id id = {0}; hw_body_next(world, &id);) {
        REQUIRE(hw_body_describe(world, id, &body) == HW_OK);
        sum = vec3_advance(sum, body.velocity, body.mass);
    }
    for (hw_rope_id id = {0}; hw_rope_next(world, &id);) {
        hw_rope_info rope = rig_info(world, id);
        double link_mass = rope.linear_density * rope.rest_length / rope.links;
        for (uint32_t i = 0; i <= rope.links; i++) {
            double share = i == 0 || i == rope.links ? 0.5 : 1;
            sum = vec3_advance(sum, rig_velocity(world, id, i), share * link_mass);
        }
    }
    return sum;
}
