/* The config file and the environment, and what a server tells of itself. */
#include "tests/support/operator.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FILE_KEY "the-key-from-the-file"

static int count_worlds_taken(test_server server) {
    int count = 0;
    server.key = getenv("HAWSER_API_KEY") ? getenv("HAWSER_API_KEY") : FILE_KEY;
    while (test_ask(&server, "POST", "", TEST_PLUMB) == 201) REQUIRE(++count < 9);
    CHECK(server.status == 429 && test_ask(&server, "GET", "yard", NULL) == 200);
    test_server_stop(&server);
    return 1 + count;
}

TEST(hosting_config, flags_override_the_environment_which_overrides_the_file) {
    test_path folder = test_folder_create();
    test_write_text(&folder, "yard.yaml", TEST_PLUMB);
    test_write_text(&folder, "api.key", FILE_KEY);
    test_path config = test_write_text(&folder, "server.yaml",
                                       "\xef\xbb\xbf# as a Windows editor saves it\r\n"
                                       "listen: 127.0.0.1:0\r\nhttp: 127.0.0.1:0\r\n"
                                       "scenes: [yard.yaml]\r\napi_key_file: api.key\r\n"
                                       "allow_origin: [https://a.example, https://b.example]\r\n"
                                       "record: kept\r\nself_check: No\r\nmax_worlds: 2\r\n"
                                       "numbers: Fixed\r\n");
    CHECK(count_worlds_taken(test_server_await(START_HAWSER("serve", "--config", config.text))) ==
          2);
    CHECK(access(test_path_in(&folder, "kept").text, F_OK) == 0);
    setenv("HAWSER_CONFIG", config.text, 1);
    setenv("HAWSER_MAX_WORLDS", "3", 1);
    setenv("HAWSER_API_KEY", "the-key-from-the-environment", 1);
    CHECK(count_worlds_taken(test_server_await(START_HAWSER("serve"))) == 3);
    CHECK(count_worlds_taken(START_HOSTING("--max-worlds=4")) == 4);
    setenv("HAWSER_MAX_WORLDS", "many", 1);
    CHECK_ENDS(RUN_HAWSER("serve"), 2, NULL, "HAWSER_MAX_WORLDS: expected a whole number");
    unsetenv("HAWSER_CONFIG");
    setenv("HAWSER_MAX_WORLDS", "1", 1);
    CHECK_ENDS(RUN_HAWSER("serve", "a.yaml", "b.yaml"), 2, NULL, "HAWSER_MAX_WORLDS: it is less");
    unsetenv("HAWSER_MAX_WORLDS");
    unsetenv("HAWSER_API_KEY");
    test_folder_remove(&folder);
}

TEST(hosting_config, a_mistake_stops_the_start_with_its_line_and_cause) {
    static const char *const cases[][2] = {
        {"max_client: 4", "max_client: unknown key; did you mean \"max_clients\""},
        {"max_clients: 0", "max_clients: expected a whole number from 1 to"},
        {"max_clients: [1]", "max_clients: expected a finite number"},
        {"keep_hours: 24h", "with no unit after it"},
        {"workers: 2", "workers: this key is given twice; the first is on line 1"},
        {"listen: 7777", "listen: bad address"},
        {"listen:", "listen: expected HOST:PORT"},
        {"key_file: missing.key", "key_file: cannot read"},
        {"scenes: [missing.yaml]", "scenes[0]: cannot read"},
        {"record: null", "record: expected a path"},
        {"record: ~/recordings", "record: only a shell expands ~"},
        {"scenes: a.yaml", "scenes: expected a list"},
        {"allow_origin: [example.com/a]", "allow_origin[0]: "},
        {"insecure: perhaps", "insecure: expected true or false"},
        {"log_format: xml", "log_format: expected one of text|json"},
        {"log_format: [json]", "log_format: expected text|json, got a list"},
        {"scenes: [.]", "Is a directory"},
        {"scenes: [a_scene_with_a_long_name]", "/a_scene_with_a_long_name: No such file"},
        {"scenes: [wrong.yaml, ./wrong.yaml]", "scenes[1]: two worlds are named \"wrong\""},
        {"key_file: wrong.yaml", "expected a key of 64"},
        {"api_key_file: wrong.yaml", "expected an API key"},
        {"http: 0.0.0.0:0", "http: 0.0.0.0:0 is not a loopback address"},
        {"allow_origin: https://a.example", "allow_origin: it needs --http"},
        {"record_state: true", "record_state: it needs --record"},
        {"keep_mib: 5", "keep_mib: it needs --record"},
        {"mismatch_dir: .", "mismatch_dir: it needs --self-check"},
        {"watch: true", "watch: it needs a scene"},
        {"record: wrong.yaml/kept", "kept: Not a directory"},
        {"resume: wrong.yaml", "resume: cannot record to"},
        {"config: other.yaml", "config: unknown key"},
        {"http: a: b", ""}};
    test_path folder = test_folder_create();
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        char text[128];
        (void)snprintf(text, sizeof text, "workers: 1\n\n%s\n", cases[index][0]);
        test_path config = test_write_text(&folder, "wrong.yaml", text);
        test_process server = RUN_HAWSER("serve", "--config", config.text, "--seconds=0.01",
                                         "--listen=127.0.0.1:0", "--max-clients=1");
        CHECK_CONTAINS(server.err, "wrong.yaml:3:");
        CHECK(strchr(server.err, '\n') == server.err + strlen(server.err) - 1);
        CHECK_ENDS(server, 2, NULL, cases[index][1]);
    }
    test_folder_remove(&folder);
}

TEST(hosting_config, a_key_in_place_of_its_file_is_not_shown) {
#define SECRET "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"
    test_path folder = test_folder_create();
    test_path config = test_write_text(&folder, "wrong.yaml", "api_key_file: " SECRET);
    test_process runs[] = {RUN_HAWSER("serve", "--key-file", SECRET),
                           RUN_HAWSER("serve", "--config", config.text)};
    for (size_t index = 0; index < 2; index++) {
        CHECK(strstr(runs[index].err, SECRET) == NULL);
        CHECK_ENDS(runs[index], 2, NULL, "looks like the secret");
    }
    test_folder_remove(&folder);
}

TEST(hosting_config, the_examples_and_a_file_of_comments_start) {
    test_path folder = test_folder_create();
    test_path key = test_write_text(
        &folder, "key", "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f");
    test_path empty = test_write_text(&folder, "empty.yaml", "# later\n");
    const char *const configs[] = {"configs/local.yaml", "configs/production.yaml", empty.text};
    for (size_t index = 0; index < sizeof configs / sizeof *configs; index++) {
        test_server server = START_HOSTING("--config", configs[index], "--key-file", key.text,
                                           "--api-key-file", key.text, "--resume", folder.text);
        CHECK(test_request(&server, "GET", "/healthz", NULL) == 200);
        test_server_stop(&server);
    }
    test_folder_remove(&folder);
}

TEST(hosting_config, a_busy_port_is_one_line_and_leaves_no_recording) {
    test_path folder = test_folder_create(), kept = test_path_in(&folder, "kept");
    test_path scene = test_write_text(&folder, "yard.yaml", TEST_PLUMB);
    test_server first = START_HOSTING(scene.text);
    test_process second =
        RUN_HAWSER("serve", scene.text, "--record", kept.text, "--listen", first.udp);
    CHECK(strchr(second.err, '\n') == second.err + strlen(second.err) - 1);
    CHECK_ENDS(second, 2, NULL, "in use");
    CHECK(access(kept.text, F_OK) != 0);
    test_server_stop(&first);
    test_folder_remove(&folder);
}

TEST(hosting_config, a_setting_that_fails_only_at_the_start_is_named_with_its_line) {
    test_path folder = test_folder_create(), scene = test_write_text(&folder, "a.yaml", TEST_PLUMB);
    test_server first = START_HOSTING(scene.text);
    test_write_text(&folder, "a-20270131T120000Z.hwr", "");
    char http[32];
    (void)snprintf(http, sizeof http, "127.0.0.1:%u", first.http_port);
    const char *const cases[][4] = {{"listen: ", first.udp, "", "listen: cannot listen on"},
                                    {"http: ", http, "listen: 127.0.0.1:0", "http: cannot"},
                                    {"resume: ", ".", "listen: 127.0.0.1:0", "resume: "},
                                    {"resume: ", "empty", "listen: 127.0.0.1:0", "resume: "}};
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        const char *const *words = cases[index];
        char text[256];
        (void)snprintf(text, sizeof text, "%s\n%s%s\n%s\n", index < 3 ? "scenes: [a.yaml]" : "",
                       words[0], words[1], words[2]);
        test_path config = test_write_text(&folder, "server.yaml", text);
        test_process second = RUN_HAWSER("serve", "--config", config.text);
        CHECK_CONTAINS(second.err, "server.yaml:2:");
        CHECK_ENDS(second, 2, NULL, words[3]);
    }
    test_server_stop(&first);
    test_folder_remove(&folder);
}

/* 10 kg on 1,000 N of stiffness stretches the rope by 9.8 %. */
TEST(hosting_metrics, count_ticks_clients_bytes_refusals_and_stretch) {
    test_server server = START_HOSTING("--max-clients=8");
    CHECK(test_ask(&server, "POST", "load",
                   "world: {tick_rate: 240}\n"
                   "ropes: [{name: r, length: 1, links: 4, stiffness: 1000, drag: 40,\n"
                   "         linear_density: 0.01, start: {pin: [0, 5, 0]},\n"
                   "         end: {at: [0, 4, 0], mass: 10}}]") == 201);
    hwc_client *client = test_join(&server, hwc_default(), "load");
    CHECK_ENDS(RUN_HAWSER("watch", server.udp, "--world=none", "--timeout=60"), 2, NULL,
               "no world");
    CHECK(test_metric(&server, "hawser_refusals_total{reason=\"no_world\"}") == 1);
    CHECK(test_metric(&server, "hawser_clients") == 1);
    CHECK(test_metric(&server, "hawser_sent_bytes_total") >=
          (double)hwc_get_info(client).bytes_received);
    CHECK(test_metric(&server, "hawser_received_bytes_total") > 1078);
    hwc_destroy(client);
    AWAIT(test_metric(&server, "hawser_worst_stretch_ratio") > 0.09);
    CHECK_AT_MOST(test_metric(&server, "hawser_worst_stretch_ratio"), 0.1);

    CHECK(test_ask(&server, "DELETE", "load", NULL) == 200);
    double ticks = test_reply_number(&server, "tick");
    CHECK(test_metric(&server, "hawser_ticks_total") == ticks);
    CHECK(test_metric(&server, "hawser_tick_duration_seconds_bucket{le=\"+Inf\"}") == ticks);
    CHECK(test_metric(&server, "hawser_tick_lateness_seconds_count") == ticks);
    CHECK(test_metric(&server, "hawser_tick_duration_seconds_sum") > 0);
    test_server_stop(&server);
}
