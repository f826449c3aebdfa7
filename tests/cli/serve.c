/* A real server and real clients, over loopback UDP. Nothing here depends on how fast they run. */
#include "tests/support/process.h"
#include "tests/support/test.h"

#include <hawser/client.h>
#include <hawser/hawser.h>

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#define SPANS                                                                                      \
    "ropes:\n"                                                                                     \
    "  - {name: span, length: 4, links: 40, velocity: [0, 0, 2], start: {pin: [0, 5, 0]},\n"       \
    "     end: {pin: [3, 5, 0]}, repeat: {count: 20, step: [0, 0, 0.5]}}\n"
#define PLUMB                                                                                      \
    "ropes:\n"                                                                                     \
    "  - {name: plumb, length: 1, links: 10, start: {pin: [0, 5, 0]}, end: {at: [0, 4, 0]}}\n"
#define PATIENCE "--timeout=60"

typedef struct served {
    test_path folder, spans, plumb;
    test_process process;
    char address[64];
} served;

static served prepare(void) {
    served server = {.folder = test_folder_create()};
    server.spans = test_write_text(&server.folder, "spans.yaml", SPANS);
    server.plumb = test_write_text(&server.folder, "plumb.yaml", PLUMB);
    return server;
}

static void await_address(served *server, test_process process) {
    server->process = process;
    REQUIRE(test_await(&server->process, "serving "));
    REQUIRE(sscanf(strstr(server->process.err, "listening on"), "listening on %63s",
                   server->address) == 1);
}

static void finish(served *server, int signal_number) {
    CHECK(test_finish(&server->process, signal_number) == 0);
    CHECK_CONTAINS(server->process.err, "stopped; ticks");
    test_process_free(&server->process);
    test_folder_remove(&server->folder);
}

static void expect_one_line(test_process process, const char *text) {
    CHECK(process.status == 2 && process.out[0] == '\0');
    CHECK_CONTAINS(process.err, text);
    CHECK(strchr(process.err, '\n') == process.err + strlen(process.err) - 1);
    test_process_free(&process);
}

/* Waits for `count` snapshots, however long they take, and then interrupts. */
static json_t *watch_snapshots(test_process watcher, int count) {
    for (int seen = 0; seen < count && test_await(&watcher, "\n") && watcher.pid;) {
        seen = 0;
        for (const char *line = watcher.out; (line = strchr(line, '\n')); line++) seen++;
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    }
    CHECK(test_finish(&watcher, SIGINT) == 0);
    json_t *lines = test_json_lines(watcher.out);
    test_process_free(&watcher);
    REQUIRE(json_array_size(lines) > (size_t)count);
    return lines;
}

static double number_in(const json_t *object, const char *key) {
    REQUIRE(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

static const json_t *last_of(const json_t *lines) {
    return json_array_get(lines, json_array_size(lines) - 1);
}

static const json_t *rope_in(const json_t *line, size_t index) {
    return json_array_get(json_object_get(line, "ropes"), index);
}

static double worst_difference(const json_t *first_line, const json_t *second_line) {
    double worst = 0;
    for (size_t rope = 0; rope < 20; rope++) {
        const json_t *first = json_object_get(rope_in(first_line, rope), "points");
        const json_t *second = json_object_get(rope_in(second_line, rope), "points");
        REQUIRE(json_array_size(first) == 41 && json_array_size(second) == 41);
        for (size_t at = 0; at < 3 * 41; at++) {
            double one = json_number_value(json_array_get(json_array_get(first, at / 3), at % 3));
            double other =
                json_number_value(json_array_get(json_array_get(second, at / 3), at % 3));
            worst = fmax(worst, fabs(one - other));
        }
    }
    return worst;
}

TEST_BOTH(cli_serve, watch_reports_what_run_computes_at_ten_bits_a_particle) {
    served server = prepare();
    const char *type = hw_numbers_name(numbers);
    await_address(&server, START_HAWSER("serve", server.spans.text, "--listen=127.0.0.1:0",
                                        "--numbers", type, "--threads=2"));
    json_t *lines = watch_snapshots(START_HAWSER("watch", server.address, "--json", PATIENCE), 80);
    CHECK(test_finish(&server.process, SIGTERM) == 0);
    CHECK_CONTAINS(server.process.err, "clients 1");
    double snapshots = number_in(last_of(lines), "snapshots");
    CHECK(snapshots == (double)json_array_size(lines) - 1);
    CHECK_AT_MOST(8 * number_in(last_of(lines), "bytes_received") / snapshots / (20 * 41), 10);

    const json_t *seen = json_array_get(lines, 20);
    char seconds[32];
    snprintf(seconds, sizeof seconds, "%.6f", number_in(seen, "time"));
    test_process run =
        RUN_HAWSER("run", server.spans.text, "--seconds", seconds, "--json", "--numbers", type);
    json_t *exact = test_json_lines(run.out);
    CHECK(number_in(last_of(exact), "tick") == number_in(seen, "tick"));
    CHECK_AT_MOST(worst_difference(seen, last_of(exact)), 1e-3);
    CHECK(number_in(rope_in(seen, 0), "rest_length") == 4);
    CHECK_NEAR(number_in(rope_in(seen, 0), "length"), 4, 0.01);
    json_decref(lines);
    json_decref(exact);
    test_process_free(&run);
    test_process_free(&server.process);
    test_folder_remove(&server.folder);
}

TEST_BOTH(cli_serve, watch_follows_a_scripted_world_without_a_desync) {
    served server = prepare();
    await_address(&server, START_HAWSER("serve", "configs/scenes/demo.yaml", "--listen=localhost:0",
                                        "--numbers", hw_numbers_name(numbers)));
    json_t *lines = watch_snapshots(
        START_HAWSER("watch", server.address, "--json", "--summary", "--follow", PATIENCE), 25);
    CHECK(number_in(last_of(lines), "verified_ticks") > 0);
    CHECK(number_in(last_of(lines), "desyncs") == 0);
    CHECK(!json_object_get(rope_in(json_array_get(lines, 0), 0), "points"));
    json_decref(lines);
    finish(&server, SIGINT);
}

TEST(cli_serve, worlds_share_a_port_and_watchers_hear_of_the_stop) {
    served server = prepare();
    await_address(&server, START_HAWSER("serve", server.spans.text, server.plumb.text,
                                        "--listen=127.0.0.1:0"));
    char by_name[64];
    snprintf(by_name, sizeof by_name, "localhost%s", strchr(server.address, ':'));
    test_process first = START_HAWSER("watch", by_name, PATIENCE);
    test_process second = START_HAWSER("watch", server.address, "--world=plumb", PATIENCE);
    CHECK(test_await(&first, "spans  tick") && test_await(&first, "ropes 20"));
    CHECK(test_await(&second, "plumb  tick") && test_await(&second, "ropes 1 "));
    expect_one_line(RUN_HAWSER("watch", server.address, "--world=\033[2J", PATIENCE),
                    "no world \"\\x1b[2J\"");
    expect_one_line(RUN_HAWSER("serve", server.plumb.text, "--listen", server.address), "in use");
    CHECK(test_await(&server.process, "was refused") && !strchr(server.process.err, '\033'));

    test_process example =
        test_run((const char *const[]){"examples/swing", server.address, "0.3", NULL});
    CHECK(example.status == 0);
    CHECK_CONTAINS(example.out, "middle at");
    finish(&server, SIGTERM);
    CHECK(test_finish(&first, 0) == 0 && test_finish(&second, 0) == 0);
    CHECK_CONTAINS(first.err, "the server has stopped");
    CHECK(!strchr(first.out, '\033'));
    test_process_free(&example);
    test_process_free(&first);
    test_process_free(&second);
}

TEST(cli_serve, watch_reports_which_ropes_are_catenaries) {
    served server = prepare();
    await_address(&server,
                  START_HAWSER("serve", "configs/scenes/power_lines.yaml", "--listen=127.0.0.1:0"));
    test_process watcher = START_HAWSER("watch", server.address, "--json", "--summary", PATIENCE);
    CHECK(test_await(&watcher, "\"events\""));
    CHECK_CONTAINS(watcher.out, "\"mode\": \"catenary\"");
    finish(&server, SIGTERM);
    CHECK(test_finish(&watcher, 0) == 0);
    test_process_free(&watcher);
}

TEST(cli_serve, a_key_shuts_out_those_without_it) {
    served server = prepare();
    test_path key =
        test_write_text(&server.folder, "key",
                        "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f\n");
    await_address(&server, START_HAWSER("serve", server.plumb.text, "--listen=127.0.0.1:0",
                                        "--key-file", key.text));
    expect_one_line(RUN_HAWSER("watch", server.address, "--timeout=0.3"), "no answer");
    test_process watcher =
        RUN_HAWSER("watch", server.address, "--key-file", key.text, "--seconds=0.1", PATIENCE);
    CHECK(watcher.status == 0);
    CHECK_CONTAINS(watcher.out, "received");
    test_process_free(&watcher);
    finish(&server, SIGTERM);
}

TEST(cli_serve, it_stops_by_itself_and_wrong_options_get_one_line) {
    served server = prepare();
    const char *scene = server.plumb.text, *anywhere = "--listen=127.0.0.1:0";
    expect_one_line(RUN_HAWSER("serve", scene, "--listen=0.0.0.0:0", "--seconds=0.01"),
                    "--key-file");
    expect_one_line(RUN_HAWSER("serve", scene, "--listen=7777"), "HOST:PORT");
    expect_one_line(RUN_HAWSER("serve", scene, "--http=127.0.0.1"), "--http");
    expect_one_line(RUN_HAWSER("serve", scene, "--config=x"), "--config");
    expect_one_line(RUN_HAWSER("serve", scene, "--key-file", scene), "64 hexadecimal digits");
    expect_one_line(RUN_HAWSER("serve", scene, scene, anywhere), "two worlds are named \"plumb\"");
    expect_one_line(RUN_HAWSER("serve", scene, "missing.yaml", anywhere), "missing.yaml");
    expect_one_line(RUN_HAWSER("watch", "127.0.0.1:99999"), "port");
    await_address(&server, START_HAWSER("serve", scene, anywhere, "--seconds=0.1"));
    finish(&server, 0);
}

typedef struct hand {
    hwc_pin pin;
    double start;
    uint64_t seen_tick;
    double seen, top_seen_speed;
} hand;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void watch_pin(void *user, hwc_client *client) {
    hand *self = user;
    hwc_vec3 pin;
    uint64_t tick = hwc_get_info(client).tick;
    if (!hwc_rope_newest(client, self->pin.rope, &pin, 1)) return;
    double moved = fabs(pin.x - self->seen) - 2e-3; /* what the codec's two errors cannot explain */
    self->top_seen_speed =
        fmax(self->top_seen_speed, 60 * moved / (double)(tick - self->seen_tick));
    self->seen = pin.x;
    self->seen_tick = tick;
}

/* Walks at 0.5 m/s. A frame that the system held up is left out, for its stamp would be stale. */
static void walk(hwc_client *client, hand *self, double seconds) {
    for (double end = seconds_now() + seconds; seconds_now() < end;) {
        nanosleep(&(struct timespec){.tv_nsec = 16000000}, NULL);
        double before = seconds_now();
        REQUIRE(hwc_poll(client, 0) == HWC_CONNECTED);
        if (seconds_now() - before > 0.002) continue;
        if (self->start == 0) self->start = before;
        hwc_vec3 to = {0.5 * (before - self->start), 5, 0};
        CHECK(hwc_drag_pin(client, self->pin, to) == HWC_OK);
    }
}

TEST(cli_serve, a_pin_does_not_jump_after_the_server_was_stopped_for_five_seconds) {
    served server = prepare();
    await_address(&server, START_HAWSER("serve", server.plumb.text, "--listen=127.0.0.1:0"));
    hand self = {0};
    hwc_def def = hwc_default();
    def.connect_timeout = 60;
    def.on_snapshot = watch_pin;
    def.user = &self;
    hwc_client *client;
    REQUIRE(hwc_connect(&def, server.address, &client, NULL) == HWC_OK);
    while (!hwc_rope_find(client, "plumb", &self.pin.rope))
        REQUIRE(hwc_poll(client, 1) <= HWC_CONNECTED);

    walk(client, &self, 0.3);
    REQUIRE(kill(server.process.pid, SIGSTOP) == 0);
    walk(client, &self, 5);
    REQUIRE(kill(server.process.pid, SIGCONT) == 0);
    double resumed = seconds_now();
    uint64_t tick_before = self.seen_tick;
    walk(client, &self, 0.3);
    while (self.seen < 1) REQUIRE(hwc_poll(client, 1) == HWC_CONNECTED);

    CHECK_BETWEEN(self.top_seen_speed, 0.3, 0.5 * 18 / 16); /* stamps are true to 2 ms in 16 */
    CHECK_AT_MOST((double)(self.seen_tick - tick_before), 60 * (seconds_now() - resumed) + 6);
    CHECK(hwc_get_info(client).dropped_ticks >= 280);
    hwc_destroy(client);
    finish(&server, SIGTERM);
}
