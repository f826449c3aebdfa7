/* Followers, sensors and contact events from a scene, through the command line. */
#include "tests/support/studio.h"
#include "tests/unit/scene_support.h"

static const char scene_text[] =
    "colliders: [{name: ball, sphere: 0.1, at: [2, 1, 0], layers: [1]}]\n"
    "ropes:\n"
    "  - {name: plumb, start: {pin: [0, 2, 0]}, end: {at: [0, 0, 0], mass: 1}}\n"
    "  - {name: post, contact_events: true, start: {pin: [1, 2, 0.1]}, end: {at: [1, 0, 0.1]}}\n"
    "followers:\n"
    "  - {name: \"be\\\"ll\", rope: plumb, fraction: 0.5, sensor: {box: [1, 1, 1], mask: [1]}}\n"
    "  - {name: bead, rope: plumb, distance: 0.21, snap: link, collider: {sphere: 0.05},\n"
    "     repeat: {count: 3, step: 0.2}}\n"
    "script:\n"
    "  - {at: 0, move: {collider: ball, to: [0.5, 1, 0], over: 1}}\n"
    "  - {at: 0.1, remove: {follower: bead.1}}\n"
    "  - {at: 0.1, move_follower: {follower: bead.0, distance: 1.81}}\n"
    "  - {at: 0.7, set_contact_events: {rope: post, on: false}}\n";

TEST_BOTH(cli_attachments, are_reported_and_replay) {
    test_path folder = test_folder_create(), tape = test_path_in(&folder, "s.hwr");
    test_path scene = test_write_text(&folder, "s.yaml", scene_text);
    test_process run = RUN_HAWSER("run", scene.text, "--seconds", "1", "--json", "--record",
                                  tape.text, "--numbers", hw_numbers_name(numbers));
    CHECK(run.status == 0 && run.err[0] == '\0');
    json_t *lines = test_json_lines(run.out);
    json_t *followers = json_object_get(json_array_get(lines, 0), "followers");
    const char *names[] = {"be\"ll", "bead.0", "bead.2"};
    const double heights[] = {1, 0.18, 1.38};
    REQUIRE(json_array_size(followers) == 3);
    for (size_t i = 0; i < 3; i++) {
        const char *name;
        double at[3], turn[4];
        REQUIRE(json_unpack(json_array_get(followers, i), "{s:s, s:[FFF], s:[FFFF]}", "name", &name,
                            "position", at, at + 1, at + 2, "rotation", turn, turn + 1, turn + 2,
                            turn + 3) == 0);
        CU_ASSERT_STRING_EQUAL(name, names[i]);
        CHECK_NEAR(at[1], heights[i], 1e-3);
        CHECK_NEAR(turn[2] * turn[2], 1, 1e-6);
    }
    const char *events[] = {"\"contact_began\", \"rope\": \"post\", \"collider\": \"ball\"",
                            "\"contact_ended\", \"rope\": \"post\"",
                            "\"entered\", \"collider\": \"ball\", \"follower\": \"be\\\"ll\""};
    test_process replay = RUN_HAWSER("replay", tape.text, "--json");
    CHECK(replay.status == 0);
    for (int i = 0; i < 3; i++) {
        test_contains(run.out, events[i], __FILE__, __LINE__);
        test_contains(replay.out, events[i], __FILE__, __LINE__);
    }
    json_decref(lines);
    test_process_free(&run);
    test_process_free(&replay);
    test_folder_remove(&folder);
}

TEST(cli_attachments, faults_in_a_scene_have_a_place_and_a_cause) {
    REFUSED(ROPE "followers: [{rope: rr, distance: 1}]", "5:", "did you mean \"r\"");
    REFUSED(ROPE "followers: [{rope: r}]", "5:", "\"distance\" or \"fraction\"");
    REFUSED(ROPE "followers: [{rope: r, distance: 6}]", "5:23", "distance must be");
    REFUSED(ROPE "followers: [{rope: r, fraction: 0, repeat: {count: 4, step: 0.5}}]",
            "5:", "in copy 3, fraction");
    REFUSED(ROPE "followers: [{rope: r, distance: 1, sensor: {mask: [1]}}]",
            "5:", "expected a shape");
    REFUSED(ROPE "followers: [{rope: r, distance: 1, sensor: {sphere: 1, friction: 1}}]",
            "5:", "friction");
    REFUSED(ROPE "script: [{at: 1, remove: {follower: f}}]", "5:", "no follower is named");
}
