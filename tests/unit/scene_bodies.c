/* Bodies, knots and pulleys in scenes. */
#include "tests/support/yard.h"
#include "tests/unit/scene_support.h"

#define CRATE "bodies: [{name: crate, box: [1, 1, 1], mass: 10}]\n"
#define PLANKS                                                                                     \
    "bodies: [{name: plank, box: [1, 1, 1], mass: 1, repeat: {count: 3, step: [2, 0, 0]}}]\n"

TEST(scene_bodies, a_body_takes_every_key) {
    opened_scene opened = scene_open(
        "bodies:\n"
        "- {name: log, capsule: {from: [0, 3, -1], to: [0, 3, 3], radius: 0.1}, mass: 7,\n"
        "   velocity: [1, 2, 3], angular_velocity: [10, 20, 30], drag: 0.5, friction: 0.25,\n"
        "   gravity_scale: 2, locks: [x, z], layers: [1], mask: [0, 2]}\n"
        "- {sphere: 1, mass: 80, owner: game, drag: 1, angular_drag: 0, coupling: {max_force: 9}}\n"
        "ropes: [{name: r, start: {pin: [0, 9, 3]}, end: {body: log, offset: [0, 0, 2]}}]");
    hw_body_info log = yard_body(opened.world, "log"), other = yard_body(opened.world, "body#1");
    CHECK_VECTOR(log.position, V(0, 3, 1), 1e-9);
    CHECK_VECTOR(log.velocity, V(1, 2, 3), 0);
    CHECK_VECTOR(log.angular_velocity, V(0, 20, 0), 1e-9);
    CHECK(log.rotation.w == 1 && log.mass == 7 && log.drag == 0.5 && log.angular_drag == 0.5);
    CHECK(log.friction == 0.25 && log.gravity_scale == 2 && log.layers == 2 && log.mask == 5);
    CHECK(other.kind == HW_BODY_GAME && other.angular_drag == 0);
    CHECK_NEAR(yard_rope(opened.world, "r").rest_length, 6, 1e-9);
    scene_close(&opened);
}

static hw_vec3 end_of(const opened_scene *opened, const char *name) {
    return rig_point(opened->world, yard_rope_id(opened->world, name), 2);
}

TEST(scene_bodies, copies_of_a_rope_go_on_to_the_next_copy_of_a_body) {
    opened_scene opened = scene_open(
        PLANKS "pulleys: [{name: p, body: plank, offset: [0, 1, 0], repeat: {count: 3}}]\n"
               "ropes:\n"
               "- {name: each, links: 2, start: {pin: [0, 5, 0]}, end: {pulley: p},\n"
               "   repeat: {count: 3, step: [1, 0, 0]}}\n"
               "- {name: chain, links: 2, start: {body: plank.0}, end: {body: plank.1},\n"
               "   repeat: {count: 2, step: [2, 0, 0]}}\n"
               "- {name: side, links: 2, start: {pin: [2, 5, 0]}, end: {body: plank.1},\n"
               "   repeat: {count: 2, step: [0, 0, 0.5]}}\n");
    CHECK_VECTOR(end_of(&opened, "each.2"), V(4, 1, 0), 1e-5);
    CHECK_VECTOR(end_of(&opened, "side.1"), V(2, 0, 0.5), 1e-5);
    CHECK(hw_body_leashes(opened.world, yard_body_id(opened.world, "plank.0"), NULL, 0) == 2);
    CHECK(hw_body_leashes(opened.world, yard_body_id(opened.world, "plank.1"), NULL, 0) == 5);
    CHECK(hw_body_leashes(opened.world, yard_body_id(opened.world, "plank.2"), NULL, 0) == 2);
    scene_close(&opened);
}

TEST(scene_bodies, the_script_pushes_places_and_removes) {
    opened_scene opened = scene_open(
        WEIGHTLESS CRATE "knots: [{name: k, at: [9, 0, 0]}]\npulleys: [{name: p, knot: k}]\n"
                         "script:\n"
                         "- {at: 0, push: {body: crate, impulse: [9000, 0, 0]}}\n"
                         "- {at: 0.5, place: {body: crate, at: [0, 1, 0], velocity: [0, 0, 0]}}\n"
                         "- {at: 0.5, push: {body: crate, force: [0, 0, 40], over: 0.25}}\n"
                         "- {at: 1, remove: {pulley: p}}\n"
                         "- {at: 1, remove: {knot: k}}\n"
                         "- {at: 2, remove: {body: crate}}\n");
    scene_step_to(&opened, 1);
    CHECK_VECTOR(yard_body(opened.world, "crate").velocity, V(900, 0, 0), 1e-6);
    scene_step_to(&opened, 90);
    CHECK_VECTOR(yard_body(opened.world, "crate").velocity, V(0, 0, 1), 1e-6);
    CHECK_VECTOR(yard_body(opened.world, "crate").position, V(0, 1, 0.875), 0.005);
    CHECK(hw_body_count(opened.world) == 1 && hw_pulley_count(opened.world) == 0);
    scene_step_to(&opened, 121);
    CHECK(hw_body_count(opened.world) == 0);
    scene_close(&opened);
}

#define TIED(end) "ropes: [{start: {pin: [0, 5, 0]}, end: " end "}]"

TEST(scene_bodies, mistakes_are_named_where_they_are) {
    REFUSED("bodies: [{box: [1, 1, 1]}]", "1:10: bodies[0]: ", "\"mass\"");
    REFUSED("bodies: [{box: [1, 1, 1], mass: 0}]", "1:27: bodies[0].mass: ", "not 0");
    REFUSED("bodies: [{mass: 1}]", "1:10: ", "expected a shape");
    REFUSED("bodies: [{mass: 1, sphere: -1}]", "1:20: bodies[0].sphere: ", "above 0");
    REFUSED("bodies: [{mass: 1, sphere: 1e5}]", "1:20: bodies[0].sphere: ", "1000 m");
    REFUSED("bodies: [{mass: 1, sphere: 1, parts: []}]", "1:31: ", "one shape in a body");
    REFUSED("bodies: [{mass: 1, parts: [{sphere: 1}, {sphere: 1e5}]}]",
            "1:41: bodies[0].parts[1]: ", "1000 m");
    REFUSED("bodies: [{mass: 1, sphere: 1, at: [1e9, 0, 0]}]", "1:31: bodies[0].at: ", "position");
    REFUSED("bodies: [{mass: 1, sphere: 1, repeat: {count: 2e6}}]", "1:40: ", "1000000 bodies");
    REFUSED(CRATE "knots: [{name: crate, at: [0, 0, 0]}]", "2:10: knots[0].name: ", "taken");
    REFUSED("pulleys: [{name: p}]", "1:11: ", "\"at\" or \"body\"");
    REFUSED(CRATE TIED("{body: crat}"), "2:41: ropes[0].end.body: ", "did you mean \"crate\"");
    REFUSED(CRATE TIED("{body: crate, at: [0, 0, 0]}"), "2:54: ", "takes \"offset\"");
    REFUSED(CRATE TIED("{body: crate, swing_x: [5, 100]}"), "2:54: ropes[0].end.swing_x: ", "100");
    REFUSED(CRATE TIED("{body: crate}, solver: verlet"), "2:35: ", "verlet solver takes no bodies");
    REFUSED(CRATE TIED("{at: [1, 0, 0]}, solver: xpbd"), "2:57: ", "could touch body \"crate\"");
    REFUSED(PLANKS TIED("{body: plank}"), "2:35: ", "such as \"plank.0\"");
    REFUSED(PLANKS TIED("{body: plank}, repeat: {count: 4}"), "2:35: ", "only 3");
    REFUSED(CRATE "script: [{at: 1, push: {body: crate}}]", "2:18: ", "\"impulse\"");
    REFUSED(CRATE "script: [{at: 1, remove: {body: crate}}, {at: 2, remove: {body: crate}}]",
            "2:59: ", "removes \"crate\" first");
}

TEST(scene_bodies, a_removed_body_frees_its_ropes_in_their_order) {
    opened_scene opened = scene_open(
        "bodies: [{name: hub, sphere: 0.1, mass: 1}]\n"
        "ropes: [{links: 2, start: {pin: [0, 3, 0]}, end: {body: hub}, repeat: {count: 11}}]\n"
        "script: [{at: 0, remove: {body: hub}}]");
    scene_step_to(&opened, 1);
    REQUIRE(hw_world_event_count(opened.world) == 12);
    for (uint32_t rope = 0; rope < 11; rope++) {
        const hw_event *event = hw_world_event(opened.world, rope + 1);
        CHECK(event->type == HW_EVENT_FREED && event->subject.index == rope);
    }
    scene_close(&opened);
}
