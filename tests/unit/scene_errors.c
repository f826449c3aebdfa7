/* What bad scenes are told, and where. */
#include "tests/unit/scene_support.h"

#include <stdlib.h>

#define SCRIPT ROPE "script:\n  - "

TEST(scene_errors, syntax) {
    REFUSED("", "1:1: ", "empty");
    REFUSED("# nothing\n", "1:1: ", "empty");
    REFUSED("ropes:\n\t- name: r", "2:1: ", "tab");
    REFUSED(ROPE "    links: 5\n\tdrag: 1", "6:1: ", "tab");
    REFUSED("ropes: [{name: r}\nworld: {}", "2:1: ", "from line 1");
    REFUSED("world: {}\n# caf\xe9 noir", "2:", "UTF-8");
    REFUSED("world: {}\n---\nworld: {}", "3:1: ", "one YAML document");
    REFUSED("world: *base", "1:8: ", "&base");
    REFUSED("world: &w {wind: *w}", "1:18: ", "its own anchor");
    REFUSED("ropes: [{name: \"a\\0b\"}]", "1:16: ", "zero character");
    REFUSED("```yaml\nworld: {}\n```", "1:1: ", "line 1 is a Markdown fence");
    REFUSED("world:\n  substeps:\xc2\xa0"
            "4\n  sleep: no",
            "3:8: ", "line 2 holds a no-break space");
    REFUSED("// mine\n{\n\"world\": {}}", "3:8: ", "line 1 has //");
    REFUSED("ropes: [{name: \"\\ud83d\\ude00\"}]", "1:19: ", "surrogate");
    REFUSED("<<<<<<< HEAD\nropes: []", "2:", "line 1 starts a merge conflict");
    REFUSED("just words", "1:1: ", "expected a map (world, colliders, bodies");
}

TEST(scene_errors, keys) {
    REFUSED(ROPE "    lenght: 5", "5:5: ropes[0].lenght: ", "did you mean \"length\"");
    REFUSED(ROPE "    density: 5", "5:5: ropes[0].density: ", "\"linear_density\"");
    REFUSED("world: {tickRate: 5}", "1:9: world.tickRate: ", "\"tick_rate\"");
    REFUSED(ROPE "    colour: red", "5:5: ropes[0].colour: ", "unknown key; expected one of: name");
    REFUSED("world:\ntick_rate: 5", "2:1: tick_rate: ", "belongs to \"world\", indent it");
    REFUSED(ROPE "    bending:\n    stiffness: 500", "5:5: ropes[0].bending: ", "got nothing");
    REFUSED(SCRIPT "{at: 1, push: {body: b, impulse: [1, 0, 0], over: 2}}", "6:49: ", "at once");
    REFUSED("rope: []", "1:1: rope: ", "\"ropes\"");
    REFUSED(ROPE "    name: s", "5:5: ropes[0].name: ", "twice; the first is on line 2");
    REFUSED("x-a: &a {link: 3}\n" ROPE "    <<: *a", "1:10: ropes[0].link: ", "\"links\"");
    REFUSED(ROPE "    <<: 3", "5:5: ropes[0]: ", "a map to merge");
    REFUSED("base: &a {links: 3}", "1:1: base: ", "must start with x-");
    REFUSED("world: {tick_rate: 59,94}", "1:23: world.94: ", "with a point");
    REFUSED("world: {substeps:4}", "1:9: ", "space after the colon");
    REFUSED("ropes: [{start: {pin: [0, 0, 0]}}]", "1:9: ropes[0]: ", "expected the key \"end\"");
    REFUSED("ropes: [{start: {mass: 1}}]", "1:10: ropes[0].start: ", "\"pin\" or \"at\"");
    REFUSED(ROPE "    via: [{pin: [1, 1, 1], at: [1, 1, 1]}]",
            "5:28: ropes[0].via[0].at: ", "both");
    REFUSED("\"\\e[2J\\n\": 1", "1:1: \\x1b[2J\\x0a: ", "unknown key");
}

TEST(scene_errors, kinds_of_value) {
    REFUSED(ROPE "    length: 5 ft", "5:5: ropes[0].length: ", "no unit after it, got \"5 ft\"");
    REFUSED(ROPE "    length: 1,5", "5:5: ropes[0].length: ", "decimal point");
    REFUSED(ROPE "    length:", "5:5: ropes[0].length: ", "got nothing");
    REFUSED(ROPE "    length: .nan", "5:5: ropes[0].length: ", "finite number");
    REFUSED(ROPE "    length: 1e999", "5:5: ropes[0].length: ", "finite number");
    REFUSED(ROPE "    links: 2.5", "5:5: ropes[0].links: ", "whole number");
    REFUSED(ROPE "    links: 4294967306", "5:5: ropes[0].links: ", "smaller");
    REFUSED(ROPE "    velocity: [1, 2]", "5:5: ropes[0].velocity: ", "plane: xy");
    REFUSED(ROPE "    velocity: [1, up, 3]", "5:19: ropes[0].velocity[1]: ", "got \"up\"");
    REFUSED(ROPE "    solver: euler", "5:5: ropes[0].solver: ", "direct, xpbd or verlet");
    REFUSED(SCRIPT "{at: 1, push: {body: b, torque: 5}}", "6:29: ", "expected [x, y, z], got");
    REFUSED("world: {sleep: 2}", "1:9: world.sleep: ", "true or false");
    REFUSED("ropes: {name: r}", "1:1: ropes: ", "expected a list");
    REFUSED("ropes: [{start: [0, 0, 0]}]", "1:10: ropes[0].start: ", "{pin: [x, y, z]}");
    REFUSED("ropes: [{start: {pin: [0, 0, 0]}, end: {at: [0, 0, 0]}}]", "1:9: ", "\"length\"");
}

TEST(scene_errors, zero_is_not_taken_as_left_out) {
    REFUSED(ROPE "    stiffness: 0", "5:5: ropes[0].stiffness: ", "above 0");
    REFUSED(ROPE "    max_tension: 0", "5:5: ropes[0].max_tension: ", "above 0");
    REFUSED(ROPE "    passes: 0", "5:5: ropes[0].passes: ", "above 0");
    REFUSED(ROPE "    repeat: {count: 0}", "5:14: ropes[0].repeat.count: ", "above 0");
    REFUSED(ROPE "    via: [{pin: [1, 4, 0], distance: 0}]",
            "5:28: ropes[0].via[0].distance: ", "above 0");
}

TEST(scene_errors, the_worlds_refusals_get_their_place) {
    REFUSED(ROPE "    length: 0", "5:5: ropes[0].length: ", "");
    REFUSED(ROPE "    length: -1", "5:5: ropes[0].length: ", "-1");
    REFUSED(ROPE "    length: 1e24", "5:5: ropes[0].length: ", "1e+24");
    REFUSED(ROPE "    bending: {max_angle: 9, compliance: 1e-320}", "5:29: ", "from 1e-15");
    REFUSED(ROPE "    links: 0", "5:5: ropes[0].links: ", "");
    REFUSED(ROPE "    links: 1e9", "5:5: ropes[0].links: ", "10000");
    REFUSED(ROPE "    via: [[1, 4, 0], {pin: [2, 3, 0], distance: 99}]",
            "5:39: ropes[0].via[1].distance: ", "99");
    REFUSED(ROPE "    via: [{at: [1, 4, 0], mass: -1}]", "5:27: ropes[0].via[0].mass: ", "-1");
    REFUSED(ROPE "    loads: [{distance: 1, mass: -1}]", "5:27: ropes[0].loads[0].mass: ", "-1");
    REFUSED("ropes: [{length: 1, start: {pin: [1e9, 0, 0]}, end: {at: [0, 0, 0]}}]",
            "1:21: ropes[0].start: ", "1000000");
    REFUSED(ROPE "  - {name: r, start: {pin: [0, 0, 0]}, end: {at: [1, 0, 0]}}",
            "5:6: ropes[1].name: ", "\"r\"");
    REFUSED(ROPE "    repeat: {count: 3, step: [6e5, 0, 0]}", "5:5: ropes[0].repeat: ", "copy 2");
    REFUSED("world:\n  wind: {gusts: -1}", "2:10: world.wind.gusts: ", "-1");
    REFUSED("world:\n  tick_rate: 0", "2:3: world.tick_rate: ", "");
}

TEST(scene_errors, scripts_are_judged_before_they_run) {
    REFUSED(SCRIPT "{at: 9, remove: {rope: rr}}", "6:22: script[0].remove.rope: ", "mean \"r\"");
    REFUSED(ROPE "    repeat: {count: 2}\nscript: [{at: 9, remove: {rope: r}}]",
            "6:27: ", "\"r.0\"");
    REFUSED(SCRIPT "{at: 9, move_pin: {rope: r, end: end, to: [0, 0, 0]}}",
            "6:33: script[0].move_pin.end: ", "pin");
    REFUSED(SCRIPT "{at: 9, move_pin: {rope: r, distance: 2, to: [0, 0, 0]}}",
            "6:33: script[0].move_pin.distance: ", "pin");
    REFUSED(SCRIPT "{at: 9, move_pin: {rope: r, end: start, to: [1e9, 0, 0]}}",
            "6:45: script[0].move_pin.to: ", "");
    REFUSED(SCRIPT "{at: 9, move_pin: {rope: r, to: [0, 0, 0]}}",
            "6:13: ", "\"end\" or \"distance\"");
    REFUSED(SCRIPT "{at: 9, set_wind: {gusts: -1}}", "6:24: script[0].set_wind.gusts: ", "-1");
    REFUSED(SCRIPT "{at: 9, move_pin: {rope: r, end: start, to: [0, 0, 0]}}\n"
                   "  - {at: 8, remove: {rope: r}}",
            "6:24: script[0].move_pin.rope: ", "line 7 removes \"r\"");
    REFUSED(SCRIPT "{at: -1, remove: {rope: r}}", "6:6: script[0].at: ", "seconds from 0");
    REFUSED(SCRIPT "{at: 1}", "6:5: script[0]: ", "expected a command");
    REFUSED(SCRIPT "{at: 1, remove: {rope: r}, set_wind: {}}", "6:32: ", "one command");
    REFUSED(SCRIPT "{at: 1, resume: {rope: r}, simulate: {}}", "6:32: ", "also has resume");
}

TEST(scene_errors, a_thing_that_is_not_there_is_told_from_one_that_never_was) {
#define OTHER "  - {name: s, start: {at: [3, 1, 0]}, end: {at: [3, 0, 0]}}\n"
    REFUSED(ROPE OTHER "script: [{at: 0, join: {rope: r, other: s}}, {at: 1, pause: {rope: s}}]",
            "6:", "rope \"s\" is gone by then");
    REFUSED(ROPE "followers: [{rope: r, distance: 1}]\nscript: [{at: 1, create: {rope: r}}]",
            "5:14: ", "has not yet created rope \"r\"");
    REFUSED(ROPE "bodies: [{name: b, sphere: 1, mass: 1}]\nscript:\n- {at: 0, remove: {body: b}}\n"
                 "- {at: 1, grab: {rope: rr, body: b}}",
            "8:", "did you mean \"r\"");
}

TEST(scene_errors, players_may_be_given_any_name_that_a_rope_or_a_body_can_have) {
#define YARD                                                                                       \
    ROPE "nets: [{name: n, at: [0, 0, 9], across: [1, 0, 0], down: [0, 1, 0]}]\n"                  \
         "bodies: [{name: crate, sphere: 1, mass: 1, at: [9, 0, 0]}]\n"                            \
         "script: [{at: 1, cut: {rope: r, distance: 1, name: tail}}]\n"
    opened_scene opened = scene_open(YARD "players: {cut: [n.row.3, tail, r~1], grab: [n.1.1]}");
    CHECK(hw_scene_lets_players(opened.scene, HW_PLAYER_CUT, "n.row.3~1"));
    CHECK(!hw_scene_lets_players(opened.scene, HW_PLAYER_CUT, "n.row.4"));
    scene_close(&opened);
    REFUSED(YARD "players: {cut: [n]}", "8:17: ", "write \"n.*\"");
    REFUSED(YARD "players: {push: [crat]}", "8:18: ", "no body is named \"crat\"; did you mean");
}

TEST(scene_errors, a_long_path_leaves_room_for_the_cause) {
    char text[1024] = "colliders: [{mesh: ";
    for (int i = 0; i < 300; i++) memcpy(text + strlen(text), "\xc3\xa9", 3);
    memcpy(text + strlen(text), "}]", 3);
    REFUSED(text, "1:14: ", "\xc3\xa9...: this program gives scenes no way to read files");
}

TEST(scene_errors, a_json_scene_may_name_its_schema) {
    CHECK(scene_hash("{\"$schema\": \"scene.schema.json\"}") == scene_hash("{}"));
}

TEST(scene_errors, limits) {
    REFUSED(ROPE "    repeat: {count: 4e9}", "5:14: ropes[0].repeat.count: ", "1000000 ropes");
    REFUSED(ROPE "    repeat: {count: 1e6}\n    links: 100", "5:14: ", "16000000 particles");
    REFUSED("ropes: [{name: 01234567890123456789012345678901234567890123456789012345678901,\n"
            "  start: {pin: [0, 0, 0]}, end: {at: [1, 0, 0]}, repeat: {count: 2}}]",
            "1:10: ropes[0].name: ", "63 bytes");

    char *text = malloc(HW_MAX_SCENE_BYTES + 1);
    REQUIRE(text != NULL);
    memset(text, '[', HW_MAX_SCENE_BYTES + 1);
    check_refusal(text, HW_MAX_SCENE_BYTES + 1, "s.yaml:1:1: ", "67108864 bytes", __LINE__);
    check_refusal(text, HW_MAX_SCENE_BYTES, "s.yaml:1:33: ", "32 levels", __LINE__);
    memset(text, 'a', 5000);
    check_refusal(text, 5000, "s.yaml:1:1: ", "4096 bytes", __LINE__);
    for (size_t i = 0; i < 101; i++) (void)snprintf(text + 13 * i, 14, "%%TAG !%03zu! x\n", i);
    REFUSED(text, "1:1: ", "100 %TAG directives");
    free(text);
}

TEST(scene_errors, aliases_count_as_what_they_expand_to) {
    char wide[4096] = "x-0: &0 [1]\n", deep[4096] = "x-0: &0 [1]\n";
    for (int i = 1; i < 40; i++) {
        (void)snprintf(wide + strlen(wide), 64, "x-%d: &%d [*%d, *%d]\n", i, i, i - 1, i - 1);
        (void)snprintf(deep + strlen(deep), 64, "x-%d: &%d [*%d]\n", i, i, i - 1);
    }
    REFUSED(wide, "22:", "8000000 values");
    REFUSED(deep, "31:", "32 levels");
}
