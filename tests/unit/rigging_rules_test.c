/* What winches and grabs refuse, the events that they give, and their keys in scenes. */
#include "tests/support/gear.h"

#include <math.h>

#define STAGE                                                                                      \
    "bodies: [{name: ape, sphere: 0.2, mass: 80, at: [0.5, 7, 0]}]\n"                              \
    "ropes:\n"                                                                                     \
    "  - {name: r, length: 5, links: 20, start: {pin: [0, 10, 0]}, end: {at: [0, 5, 0]},\n"        \
    "     loads: [{distance: 4, mass: 2}]}\n"                                                      \
    "  - {name: v, solver: verlet, collision: none, start: {pin: [9, 9, 0]}, end: {at: [9, 5, "    \
    "0]}}\n"

#define CHECK_REFUSAL(call, code, name)                                                            \
    do {                                                                                           \
        uint64_t before = hw_world_hash(world);                                                    \
        CHECK((call) == (code) && hw_world_hash(world) == before);                                 \
        CU_ASSERT_STRING_EQUAL(hw_world_error_detail(world)->field, name);                         \
    } while (0)

#define TAKE(...) hw_grab_create(world, (hw_grab_def){__VA_ARGS__}, NULL)
#define ALONG(metres) .rope = rope, .place = HW_PLACE_ALONG, .distance = (metres)

static const hw_rope_id rope = {0, 1}, verlet = {1, 1}, stale = {0, 2};
static const hw_body_id ape = {0, 1};

TEST_BOTH(rigging_rules, a_winch_refuses_bad_input_by_name) {
    opened_scene s = gear_open(numbers, "", STAGE);
    hw_world *world = s.world;
    CHECK_REFUSAL(hw_winch_reel(world, (hw_reel){.rope = stale}), HW_NOT_FOUND, "rope");
    CHECK_REFUSAL(hw_winch_reel(world, (hw_reel){.rope = verlet}), HW_UNSUPPORTED, "rope");
    CHECK_REFUSAL(hw_winch_reel(world, (hw_reel){.rope = rope, .speed = NAN}), HW_INVALID, "speed");
    CHECK_REFUSAL(hw_winch_reel(world, (hw_reel){.rope = rope, .max_force = -1}), HW_INVALID,
                  "max_force");
    CHECK_REFUSAL(hw_winch_brake(world, (hw_brake){.rope = rope, .force = -1}), HW_INVALID,
                  "force");
    CHECK_REFUSAL(hw_winch_lock(world, rope, HW_PLACE_END), HW_INVALID, "end");
    CHECK_REFUSAL(hw_winch_lock(world, rope, HW_PLACE_ALONG), HW_INVALID, "end");
    CHECK_REFUSAL(hw_winch_set_drum(world, (hw_set_drum){.rope = rope, .length = -1}), HW_INVALID,
                  "length");
    CHECK(TAKE(.rope = rope, .place = HW_PLACE_END, .body = ape) == HW_OK);
    CHECK_REFUSAL(hw_winch_lock(world, rope, HW_PLACE_END), HW_INVALID, "end");
    hw_winch_info info;
    CHECK(hw_winch_describe(world, rope, HW_PLACE_START, &info) == HW_NOT_FOUND);
    scene_close(&s);
}

TEST_BOTH(rigging_rules, a_winch_with_any_value_needs_a_mode) {
    const hw_winch strays[] = {
        {.speed = 1}, {.max_force = 1}, {.acceleration = 1}, {.runs_out = true}, {.drum = 1}};
    hw_world *world = rig_world(numbers);
    hw_rope_def def = rig_rope(5, 20, hw_end_pin(V(0, 10, 0)), hw_end_pin(V(3, 10, 0)));
    for (size_t i = 0; i < sizeof strays / sizeof *strays; i++) {
        def.winch = strays[i];
        CHECK_REFUSAL(hw_rope_create(world, &def, NULL), HW_INVALID, "winch");
    }
    hw_world_destroy(world);
}

TEST_BOTH(rigging_rules, a_grab_takes_the_end_of_a_piece_whose_length_is_rounded_down) {
    opened_scene s = gear_open(numbers, "", STAGE);
    hw_world *world = s.world;
    hw_command cut = hw_command_default(HW_COMMAND_CUT);
    cut.as.cut = (hw_cut){.rope = rope, .distance = 3.2};
    hw_rope_id piece;
    REQUIRE(hw_world_apply(world, &cut, &piece) == HW_OK);
    REQUIRE(rig_info(world, piece).rest_length < 1.8);
    REQUIRE(TAKE(.name = "g", .rope = piece, .place = HW_PLACE_ALONG, .distance = 1.8) == HW_OK);
    CHECK_NEAR(gear_grab(world, "g").distance, 1.8, 1e-9);
    CHECK_VECTOR(gear_grab(world, "g").point, gear_end(world, piece), 1e-9);
    scene_close(&s);
}

TEST_BOTH(rigging_rules, a_grab_refuses_bad_input_by_name) {
    opened_scene s = gear_open(numbers, "", STAGE);
    hw_world *world = s.world;
    CHECK_REFUSAL(TAKE(.name = "g"), HW_INVALID, "rope");
    CHECK_REFUSAL(TAKE(.rope = stale), HW_NOT_FOUND, "rope");
    CHECK_REFUSAL(TAKE(.body = {3, 1}), HW_NOT_FOUND, "body");
    CHECK_REFUSAL(TAKE(ALONG(5.01)), HW_INVALID, "distance");
    CHECK_REFUSAL(TAKE(ALONG(NAN)), HW_INVALID, "distance");
    CHECK_REFUSAL(TAKE(ALONG(1), .max_force = INFINITY), HW_INVALID, "max_force");
    CHECK_REFUSAL(TAKE(ALONG(1), .name = "a\nb"), HW_INVALID, "name");
    CHECK_REFUSAL(TAKE(.rope = rope, .place = HW_PLACE_START), HW_INVALID, "end");
    CHECK(strstr(hw_world_error(world), "held by a pin") != NULL);
    CHECK_REFUSAL(TAKE(ALONG(1.1), .body = ape, .reach = 1), HW_INVALID, "reach");
    CHECK_REFUSAL(TAKE(.rope = verlet, .nearest = true, .body = ape), HW_UNSUPPORTED, "rope");

    const hw_grab_id on_load = {0, 1}, by_body = {1, 1}, on_body = {2, 1};
    CHECK(TAKE(ALONG(4), .name = "g") == HW_OK && TAKE(ALONG(3.1), .body = ape) == HW_OK);
    CHECK(TAKE(.body = ape) == HW_OK);
    CHECK_REFUSAL(TAKE(ALONG(2), .name = "g"), HW_INVALID, "name");
    CHECK_REFUSAL(TAKE(ALONG(3.101), .holder = 2), HW_INVALID, "distance");
    CHECK(strstr(hw_world_error(world), "another grab") != NULL);
    CHECK_REFUSAL(hw_grab_move(world, by_body, V(0, 0, 0), 1), HW_INVALID, "grab");
    CHECK_REFUSAL(hw_grab_move(world, on_load, V(NAN, 0, 0), 1), HW_INVALID, "to");
    CHECK_REFUSAL(hw_grab_slide(world, (hw_slide_grab){.grab = on_load}), HW_INVALID, "grab");
    CHECK_REFUSAL(hw_grab_slide(world, (hw_slide_grab){.grab = on_body}), HW_INVALID, "grab");
    CHECK(hw_grab_release(world, on_load) == HW_OK && TAKE(ALONG(1)) == HW_OK);
    CHECK_REFUSAL(hw_grab_release(world, on_load), HW_NOT_FOUND, "grab");
    scene_close(&s);
}

TEST_BOTH(rigging_rules, a_load_that_was_grabbed_still_hangs_there) {
    opened_scene s = gear_open(numbers, "",
                               STAGE "script: [{at: 0, grab: {name: g, rope: r, distance: 4}},\n"
                                     "         {at: 0.2, release_grab: {grab: g}}]");
    gear_run_to(&s, 1);
    CHECK_PERCENT(-rig_info(s.world, rope).start_force.y, 2.5 * GRAVITY, 1);
    scene_close(&s);
}

TEST_BOTH(rigging_rules, a_grab_follows_its_piece_and_ends_with_what_it_held) {
    opened_scene s = gear_open(numbers, "", STAGE);
    hw_world *world = s.world;
    CHECK(TAKE(ALONG(3.1), .name = "hand") == HW_OK && TAKE(.body = ape) == HW_OK);
    CHECK(TAKE(ALONG(1), .body = ape) == HW_OK);
    hw_world_step(world);
    REQUIRE(gear_events(world, HW_EVENT_GRABBED) == 3);
    const hw_event *event = hw_world_event(world, 0);
    CHECK(strcmp(event->subject.name, "r") == 0 && strcmp(event->other.name, "hand") == 0);
    CHECK_NEAR(event->distance, 3.1, 1e-6);

    hw_rope_id piece;
    CHECK(hw_rope_cut(world, rope, 2, &piece) == HW_OK);
    CHECK(gear_grab(world, "hand").rope.index == piece.index);
    CHECK_NEAR(gear_grab(world, "hand").distance, 1.1, 1e-6);
    CHECK(hw_body_remove(world, ape) == HW_OK && hw_grab_count(world) == 1);
    CHECK(hw_rope_remove(world, piece) == HW_OK && hw_grab_count(world) == 0);
    hw_world_step(world);
    CHECK(gear_events(world, HW_EVENT_RELEASED) == 3);
    scene_close(&s);
}

TEST(rigging_rules, a_winch_stops_at_the_most_links_that_a_rope_may_have) {
    opened_scene s = gear_open(HW_NUMBERS_FLOAT, ", gravity: [0, 0, 0]",
                               "ropes: [{links: %d, velocity: [6, 0, 0], winch: {brake: 0},\n"
                               "         start: {pin: [0, 0, 0]}, end: {at: [100, 0, 0]}}]",
                               HW_MAX_LINKS - 3);
    hw_world_step(s.world);
    CHECK(gear_events(s.world, HW_EVENT_BLOCKED) == 1);
    CHECK_BETWEEN(rig_info(s.world, rope).links, HW_MAX_LINKS - 1, HW_MAX_LINKS);
    CHECK_NEAR(rig_info(s.world, rope).rest_length, 100.03, 0.011);
    scene_close(&s);
}

TEST(rigging_rules, a_scene_gives_a_rope_its_keys) {
    opened_scene s =
        scene_open(ROPE "    bending: {stiffness: 1, damping: 2, max_angle: 3, compliance: 4}\n"
                        "    gravity_scale: 0.5\n    drag_coefficient: 2\n"
                        "    touches_itself: true\n    winch: {brake: 40, drum: 7}\n");
    hw_rope_info info = rig_info(s.world, rope);
    hw_winch_info winch = gear_winch(s.world, rope, HW_PLACE_START);
    CHECK(info.bending.stiffness == 1 && info.bending.damping == 2);
    CHECK(info.bending.max_angle == 3 && info.bending.compliance == 4);
    CHECK(info.gravity_scale == 0.5 && info.drag_coefficient == 2);
    CHECK(info.touches_itself && !info.touches_ropes);
    CHECK(winch.mode == HW_WINCH_BRAKING && winch.max_force == 40 && winch.drum == 7);
    scene_close(&s);
}

TEST(rigging_rules, a_scene_is_refused_at_the_key) {
    REFUSED(ROPE "    bending: {stiffness: -1}", "5:15: ", "bending.stiffness");
    REFUSED(ROPE "    bending: {compliance: 1}", "5:15: ", "max_angle");
    REFUSED(ROPE "    bending: {stiffness: 1}\n    solver: xpbd", "5:5: ", "solver xpbd");
    REFUSED(ROPE "    touches_ropes: true\n    solver: verlet", "5:5: ", "solver verlet");
    REFUSED(ROPE "    winch: {}\n    solver: verlet", "5:5: ", "solver verlet");
    REFUSED(ROPE "    winch: {speed: 1, brake: 2}", "5:23: ", "not both");
    REFUSED(ROPE "    winch: {drum: -1}", "5:13: ", "drum");
    REFUSED(ROPE "    end_winch: {}", "5:5: ", "on a pin, a collider or a body");
    REFUSED(ROPE "    solver: verlet\nscript: [{at: 1, reel: {rope: r, speed: 1}}]",
            "6:25: ", "verlet");
    REFUSED(ROPE "script: [{at: 1, grab: {rope: r, distance: 9}}]", "5:34: ", "distance");
    REFUSED(ROPE "script: [{at: 1, release_grab: {grab: g}}]", "5:33: ", "earlier grab");
}

TEST(rigging_rules, a_script_may_grab_rope_that_is_paid_out_by_then) {
    opened_scene s = scene_open(ROPE "    winch: {speed: 2}\n"
                                     "script: [{at: 1, grab: {name: g, rope: r, distance: 6}},\n"
                                     "         {at: 2, release_grab: {grab: g}}]");
    scene_step_to(&s, 61);
    CHECK_NEAR(gear_grab(s.world, "g").distance, 6 + 2.0 / 60, 1e-3);
    scene_close(&s);
}
