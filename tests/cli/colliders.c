/* Colliders through the command line: mesh files, warnings and reports. */
#include "tests/support/studio.h"
#include "tests/support/test.h"

#include <signal.h>
#include <string.h>

#define SQUARE "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\n"

TEST(cli_colliders, a_mesh_is_found_beside_its_scene_and_its_faults_are_named) {
    test_path folder = test_folder_create();
    test_path scene = test_write_text(&folder, "s.yaml", "colliders:\n  - mesh: .\\my floor.obj\n");
    CHECK_ENDS(RUN_HAWSER("check", scene.text), 2, NULL,
               "s.yaml:2:5: colliders[0].mesh: .\\my floor.obj: cannot open");
    test_write_text(&folder, "my floor.obj", SQUARE "f 1 2 3 4\n");
    CHECK_ENDS(RUN_HAWSER("check", scene.text), 0, "ok, 0 ropes, 0 particles, 1 collider", NULL);
    test_write_text(&folder, "my floor.obj", SQUARE "f 1 2 3 4\nf 1 2 2\n");
    CHECK_ENDS(RUN_HAWSER("check", scene.text), 0, "ok", "floor.obj: skipped 1 of 3 triangles");
    test_write_text(&folder, "my floor.obj", SQUARE "f 1 2 \033[2J\n");
    CHECK_ENDS(RUN_HAWSER("check", scene.text), 2, NULL,
               "floor.obj:5: expected a vertex's number, counted from 1, got \"\\x1b[2J\"");
    test_write_text(&folder, "s.yaml", "colliders: [{mesh: .}]");
    CHECK_ENDS(RUN_HAWSER("check", scene.text), 2, NULL, "not a regular file");
    test_folder_remove(&folder);
}

static const char scripted_scene[] =
    "colliders:\n"
    "  - {name: \"b\\\"all\", sphere: 0.5, at: [5, 0, 0]}\n"
    "  - {name: gone, box: [1, 1, 1], at: [9, 0, 0]}\n"
    "ropes: [{name: plumb, links: 4, start: {pin: [0, 2, 0]}, end: {at: [0, 1, 0]}}]\n"
    "script:\n"
    "  - {at: 0, move: {collider: \"b\\\"all\", to: [5, 2, 0], turn: [0, 180, 0], over: 1}}\n"
    "  - {at: 1, remove: {collider: gone}}\n";

TEST_BOTH(cli_colliders, run_and_replay_report_them_alike) {
    test_path folder = test_folder_create(), tape = test_path_in(&folder, "s.hwr");
    test_path scene = test_write_text(&folder, "s.yaml", scripted_scene);
    test_process run = RUN_HAWSER("run", scene.text, "--seconds", "4", "--json", "--record",
                                  tape.text, "--numbers", hw_numbers_name(numbers));
    CHECK(run.status == 0 && run.err[0] == '\0');
    json_t *lines = test_json_lines(run.out);
    const char *name, *type, *removed;
    double position[3], rotation[4];
    int asleep = 0;
    REQUIRE(json_unpack(lines, "[{s:[{s:s, s:[FFF], s:[FFFF]}!], s:[{s:s, s:s}!], s:[{s:b}]}]",
                        "colliders", "name", &name, "position", position, position + 1,
                        position + 2, "rotation", rotation, rotation + 1, rotation + 2,
                        rotation + 3, "events", "type", &type, "collider", &removed, "ropes",
                        "asleep", &asleep) == 0);
    CHECK(strcmp(name, "b\"all") == 0 && position[0] == 5 && position[1] == 2);
    CHECK_NEAR(rotation[1] * rotation[1], 1, 1e-6);
    CHECK(strcmp(type, "removed") == 0 && strcmp(removed, "gone") == 0 && asleep);
    CHECK(strstr(run.out, "lost_contacts") == NULL && strstr(run.out, "recoveries") == NULL);
    json_decref(lines);

    CHECK_ENDS(RUN_HAWSER("replay", tape.text, "--json"), 0, run.out, "verified");
    CHECK_ENDS(RUN_HAWSER("replay", tape.text, "--to", "61"), 0, "removed collider gone", NULL);
    test_process_free(&run);
    test_folder_remove(&folder);
}

/* Far more colliders overlap the rope than a particle has room for. */
static const char crowded_scene[] =
    "colliders: [{sphere: 1, repeat: {count: 500, step: [0.0001, 0, 0]}}]\n"
    "ropes: [{name: hemmed, links: 2, start: {at: [-0.1, 1, 0]}, end: {at: [0.1, 1, 0]}}]\n";

TEST_BOTH(cli_colliders, lost_contacts_are_counted_and_warned_of_once) {
    test_path folder = test_folder_create();
    test_path scene = test_write_text(&folder, "crowd.yaml", crowded_scene);
    const char *type = hw_numbers_name(numbers);
    test_process run =
        RUN_HAWSER("run", scene.text, "--seconds=0.5", "--every=5", "--json", "--numbers", type);
    CHECK(run.status == 0 && strchr(run.err, '\n') == strrchr(run.err, '\n'));
    CHECK_CONTAINS(run.out, "\"lost_contacts\": ");
    CHECK_CONTAINS(run.err, "rope \"hemmed\" had no room for");
    test_process_free(&run);
    CHECK_ENDS(
        RUN_HAWSER("serve", scene.text, "--seconds=0.2", "--listen=127.0.0.1:0", "--numbers", type),
        0, NULL, "warning: crowd: by tick");
    test_folder_remove(&folder);
}

TEST(cli_colliders, watch_reports_what_rests) {
    test_path folder = test_folder_create();
    test_path scene = test_write_text(&folder, "s.yaml", scripted_scene);
    test_process server = START_HAWSER("serve", scene.text, "--listen=127.0.0.1:0", "--seconds=60");
    const char *listening = test_await(&server, "127.0.0.1:");
    char address[32];
    REQUIRE(listening != NULL && sscanf(listening, "%31[0-9.:]", address) == 1);
    test_process watch = START_HAWSER("watch", address, "--json", "--seconds=60");
    CHECK(test_await(&watch, "\"asleep\": true") != NULL);
    CHECK(test_await(&watch, "all\", \"position\": [5, 2, 0]") != NULL);
    CHECK(test_finish(&watch, SIGINT) == 0 && test_finish(&server, SIGINT) == 0);
    test_process_free(&watch);
    test_process_free(&server);
    test_folder_remove(&folder);
}
