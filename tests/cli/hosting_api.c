/* The HTTP API of a real server. Nothing here depends on how fast it runs. */
#include "tests/support/operator.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define KEY "a-key-of-enough-letters"

static void check_error(test_server *server, const char *method, const char *rest, const char *body,
                        int status, const char *text) {
    CHECK_BETWEEN(test_ask(server, method, rest, body), status, status);
    json_t *reply = json_loads(server->body, 0, NULL);
    CHECK_CONTAINS(json_string_value(json_object_get(reply, "error")), text);
    json_decref(reply);
}

TEST(hosting_api, creates_lists_pauses_and_ends_worlds) {
    test_server server = START_HOSTING("--workers=2");
    CHECK(test_ask(&server, "POST", "one", TEST_PLUMB) == 201);
    CHECK(test_ask(&server, "PUT", "two?paused=true", "world: {tick_rate: 25}\n" TEST_PLUMB) ==
          201);
    CHECK(test_request(&server, "POST", "/v1/worlds", TEST_PLUMB) == 201);
    CHECK(test_request(&server, "GET", "/v1/worlds", NULL) == 200);
    CHECK_CONTAINS(server.body, "{\"worlds\": [{\"name\": \"one\", \"state\": \"running\"");
    CHECK_CONTAINS(server.body, "\"two\", \"state\": \"paused\", \"tick\": 0, \"tick_rate\": 25");
    CHECK_CONTAINS(server.body, "\"name\": \"world-");

    hwc_client *client = test_join(&server, hwc_default(), "one");
    CHECK(test_world_number(&server, "one", "clients") == 1);
    CHECK(test_ask(&server, "POST", "one/pause", NULL) == 200);
    double paused_at = test_reply_number(&server, "tick");
    hwc_client *late = test_join(&server, hwc_default(), "one");
    CHECK((double)hwc_get_info(late).tick == paused_at);
    CHECK(test_ask(&server, "POST", "two/resume", NULL) == 200);
    AWAIT(test_world_number(&server, "two", "tick") >= 3);
    CHECK(test_world_number(&server, "one", "tick") == paused_at);
    CHECK(test_ask(&server, "POST", "one/resume", NULL) == 200);
    AWAIT(hwc_poll(client, 0) == HWC_CONNECTED && (double)hwc_get_info(client).tick > paused_at);

    CHECK(test_ask(&server, "DELETE", "one", NULL) == 200);
    AWAIT(hwc_poll(client, 0) != HWC_CONNECTED);
    CHECK_CONTAINS(hwc_reason(client), "the world has ended");
    check_error(&server, "GET", "one", NULL, 404, "no world \"one\"");
    CHECK(test_ask(&server, "POST", "one", TEST_PLUMB) == 201);
    hwc_destroy(client);
    hwc_destroy(late);
    test_server_stop(&server);
}

TEST(hosting_api, a_wrong_scene_gets_the_message_of_check) {
    const char *const scenes[] = {
        "ropes:\n  - {name: a, lenght: 1}\n", "ropes: [", "", "world: {substeps: 0}\n",
        (TEST_PLUMB "script:\n  - {at: 1, cut: {rope: plumb, distance: 7}}\n")};
    test_path folder = test_folder_create();
    test_server server = START_HOSTING("--record", folder.text);
    for (size_t index = 0; index < sizeof scenes / sizeof *scenes; index++) {
        test_path file = test_write_text(&folder, "wrong", scenes[index]);
        test_process check = RUN_HAWSER("check", file.text);
        char *message = strstr(check.err, "wrong:");
        REQUIRE(check.status == 2 && message != NULL);
        message[strcspn(message, "\n")] = '\0';
        check_error(&server, "POST", "wrong", scenes[index], 422, message);
        test_process_free(&check);
    }
    CHECK(test_metric(&server, "hawser_worlds{state=\"running\"}") == 0);
    CHECK(glob(test_path_in(&folder, "*.hwr").text, 0, NULL, &(glob_t){0}) == GLOB_NOMATCH);
    test_server_stop(&server);
    test_folder_remove(&folder);
}

TEST(hosting_api, a_posted_scene_reads_no_file) {
    test_path folder = test_folder_create();
    test_path mesh = test_write_text(&folder, "floor.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
    char scene[1024];
    (void)snprintf(scene, sizeof scene, "colliders: [{mesh: \"%s\"}]\n", mesh.text);
    test_server server = START_HOSTING(test_write_text(&folder, "own.yaml", scene).text);
    check_error(&server, "POST", "posted", scene, 422, "may not read the server's files");
    char *present = strdup(server.body);
    CHECK(unlink(mesh.text) == 0);
    CHECK(test_ask(&server, "POST", "posted", scene) == 422 && strcmp(server.body, present) == 0);
    free(present);
    test_server_stop(&server);
    test_folder_remove(&folder);
}

TEST(hosting_api, limits_and_wrong_requests_are_named) {
    test_server server = START_HOSTING("--max-worlds=2", "--max-scene-kib=1", "--max-world-mib=1");
    char text[2048] = {0};
    memset(text, '#', sizeof text - 1);
    CHECK(test_ask(&server, "POST", "long", text) == 413);
    text[0] = '\0';
    memset(text, 'n', 64);
    text[64] = '\0';
    check_error(&server, "POST", text, TEST_PLUMB, 400, "at most 63 bytes");
    check_error(&server, "POST", "a%1Bb", TEST_PLUMB, 400, "control characters");
    check_error(&server, "POST", "a%FF", TEST_PLUMB, 400, "UTF-8");
    check_error(&server, "POST", "a/b", TEST_PLUMB, 404, "no slash");
    check_error(&server, "POST", "?name=a", TEST_PLUMB, 400, "goes in the path");
    check_error(&server, "GET", "a/pause", NULL, 405, "POST");
    check_error(&server, "DELETE", "", NULL, 405, "GET");
    CHECK(test_request(&server, "GET", "/healthz/a", NULL) == 404);
    CHECK(test_request(&server, "DELETE", "/scenes", NULL) == 405);
    check_error(&server, "POST", "big",
                "ropes: [{name: r, length: 1, links: 1000, start: {pin: [0, 5, 0]},\n"
                "         end: {at: [1, 5, 0]}, repeat: {count: 500}}]",
                422, "more than 1 MiB");
    CHECK(test_ask(&server, "POST", "a", TEST_PLUMB) == 201);
    check_error(&server, "POST", "a", TEST_PLUMB, 409, "already");
    CHECK(test_ask(&server, "POST", "b", TEST_PLUMB) == 201);
    check_error(&server, "POST", "c", TEST_PLUMB, 429, "max_worlds");
    test_server_stop(&server);
}

TEST(hosting_api, a_name_never_stands_for_another) {
    test_server server = START_HOSTING("--workers=1");
    CHECK(test_ask(&server, "POST", "kept", TEST_PLUMB) == 201);
    check_error(&server, "DELETE", "x%2F..%2Fkept", NULL, 400, "no slash");
    check_error(&server, "DELETE", "%2Fkept", NULL, 400, "no slash");
    check_error(&server, "POST", "kept%2Fpause", NULL, 400, "no slash");
    check_error(&server, "DELETE", "x/../kept", NULL, 404, "no slash");
    check_error(&server, "DELETE", "kept&x", NULL, 404, "no world \"kept&x\"");
    check_error(&server, "DELETE", "kept;x", NULL, 404, "no world \"kept;x\"");
    check_error(&server, "DELETE", "kept%0Dx", NULL, 404, "no world");
    check_error(&server, "DELETE", "kept%00", NULL, 400, "control characters");
    check_error(&server, "POST", "a%0D%0AHost:%20b", TEST_PLUMB, 400, "control characters");
    check_error(&server, "POST", "%2E", TEST_PLUMB, 400, "cannot be . or ..");
    check_error(&server, "POST", "a%4", TEST_PLUMB, 400, "two hexadecimal digits");
    check_error(&server, "POST", "a%zz", TEST_PLUMB, 400, "two hexadecimal digits");
    CHECK(test_ask(&server, "POST", "c++%2541", TEST_PLUMB) == 201);
    CHECK_CONTAINS(server.body, "\"name\": \"c++%41\"");
    CHECK(test_ask(&server, "GET", "kept", NULL) == 200);
    CHECK_CONTAINS(server.body, "\"state\": \"running\"");
    test_server_stop(&server);
}

TEST(hosting_api, needs_its_key_and_is_off_without_one_behind_a_proxy) {
    test_path folder = test_folder_create(), key = test_write_text(&folder, "key", KEY "\r\n");
    test_path scene = test_write_text(&folder, "secret.yaml", TEST_PLUMB);
    test_server server = START_HOSTING(scene.text, "--api-key-file", key.text);
    const char *const wrong[] = {NULL, "", "a-key-of-enough-letter", KEY "s"};
    for (size_t index = 0; index < sizeof wrong / sizeof *wrong; index++) {
        server.key = wrong[index];
        check_error(&server, "DELETE", "secret", NULL, 401, "Bearer");
    }
    CHECK(test_metric(&server, "hawser_refusals_total{reason=\"api_key\"}") == 4);
    CHECK(strstr(server.body, "secret") == NULL);
    CHECK(test_request(&server, "GET", "/healthz", NULL) == 200);
    server.key = KEY;
    CHECK(test_metric(&server, "hawser_world_clients{world=\"secret\"}") == 0);
    CHECK(test_ask(&server, "DELETE", "secret", NULL) == 200);
    test_server_stop(&server);

    server = START_HOSTING(scene.text, "--allow-origin=https://game.example");
    check_error(&server, "GET", "", NULL, 403, "the API is off");
    test_server_stop(&server);
    CHECK_ENDS(RUN_HAWSER("serve", "--http=0.0.0.0:0", "--insecure", "--seconds=0.01"), 2, NULL,
               "the API is off without a key");
    CHECK_ENDS(RUN_HAWSER("serve", "--http=127.0.0.1:0", "--api-key-file", scene.text), 2, NULL,
               "16 to 512");
    test_folder_remove(&folder);
}

TEST(hosting_api, a_name_stays_text_in_paths_labels_and_logs) {
    test_path folder = test_folder_create(), inner = test_path_in(&folder, "in");
    test_path elsewhere = test_folder_create();
    test_path scene = test_write_text(&elsewhere, "x\n\033[2J\xff.yaml", TEST_PLUMB);
    test_server server = START_HOSTING(scene.text, "--record", inner.text, "--log-format=json");
    CHECK(test_ask(&server, "POST", "..%5C%22%7D%20%25s%C3%A9", TEST_PLUMB) == 201);
    CHECK(test_metric(&server, "hawser_world_clients{world=\"..\\\\\\\"} %s\xc3\xa9\"}") == 0);
    CHECK(test_metric(&server, "hawser_world_clients{world=\"x\\\\x0a\\\\x1b[2J_\"}") == 0);
    CHECK(test_finish(&server.process, SIGTERM) == 0);
    json_t *lines = test_json_lines(server.process.err);
    const json_t *first = json_array_get(lines, 0);
    CHECK_CONTAINS(json_string_value(json_object_get(first, "world")), "x\n\033[2J_");
    CHECK_CONTAINS(json_string_value(json_object_get(first, "level")), "info");
    CHECK_CONTAINS(json_string_value(json_object_get(first, "time")), "Z");
    CHECK(strchr(server.process.err, '\033') == NULL);

    glob_t files;
    REQUIRE(glob(test_path_in(&folder, "*").text, 0, NULL, &files) == 0);
    CHECK(files.gl_pathc == 1);
    globfree(&files);
    REQUIRE(glob(test_path_in(&inner, "[x_]*.hwr").text, 0, NULL, &files) == 0);
    CHECK(files.gl_pathc == 2);
    globfree(&files);
    json_decref(lines);
    test_server_free(&server);

    server = START_HOSTING("--resume", inner.text);
    CHECK_CONTAINS(server.process.err, "resuming x\\x0a\\x1b[2J_ at tick");
    CHECK(test_ask(&server, "GET", "..%5C%22%7D%20%25s%C3%A9", NULL) == 200);
    test_server_stop(&server);
    test_folder_remove(&folder);
    test_folder_remove(&elsewhere);
}

/* For ThreadSanitizer above all: the server stops in the midst of it. */
TEST(hosting_api, worlds_and_clients_come_and_go_at_once) {
    enum { PLACES = 6, ROUNDS = 24 };
    test_path folder = test_folder_create();
    test_server server = START_HOSTING("--record", folder.text, "--workers=3", "--threads=2",
                                       "--split-minutes=0.002", "--keep-mib=0.001");
    hwc_client *clients[PLACES] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        char name[] = {(char)('a' + round % PLACES), '\0'};
        if (round >= PLACES) CHECK(test_ask(&server, "DELETE", name, NULL) == 200);
        hwc_destroy(clients[round % PLACES]);
        CHECK(test_ask(&server, "POST", name, TEST_PLUMB) == 201);
        clients[round % PLACES] = test_join(&server, hwc_default(), name);
        for (int place = 0; place < PLACES && clients[place]; place++) {
            hwc_pin pin = {.place = HWC_START};
            CHECK(hwc_poll(clients[place], 0) == HWC_CONNECTED);
            if (hwc_rope_find(clients[place], "plumb", &pin.rope))
                CHECK(hwc_drag_pin(clients[place], pin, (hwc_vec3){0.01 * round, 5, 0}) == HWC_OK);
        }
        CHECK(test_metric(&server, "hawser_joins_total") == round + 1);
    }
    CHECK(test_metric(&server, "hawser_recording_errors_total") == 0);
    test_server_stop(&server);
    for (int place = 0; place < PLACES; place++) {
        AWAIT(hwc_poll(clients[place], 0) != HWC_CONNECTED);
        CHECK_CONTAINS(hwc_reason(clients[place]), "the server has stopped");
        hwc_destroy(clients[place]);
    }
    test_folder_remove(&folder);
}

TEST(hosting_api, a_name_sets_no_level_in_the_log) {
    test_server server = START_HOSTING("--log-format=json");
    CHECK(test_ask(&server, "POST", "error:%20a", TEST_PLUMB) == 201);
    CHECK(test_ask(&server, "POST", "error:%20a/pause", NULL) == 200);
    REQUIRE(test_await(&server.process, "is paused"));
    CHECK_CONTAINS(server.process.err,
                   "\"info\", \"world\": \"error: a\", \"message\": \"error: a is paused\"");
    test_server_stop(&server);
}
