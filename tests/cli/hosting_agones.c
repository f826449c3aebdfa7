/* A real server beside a stand-in for the Agones sidecar. */
#include "tests/support/operator.h"
#include "tests/support/sidecar.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

#include <fcntl.h>
#include <glob.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void await_shutdown(test_sidecar *sidecar, test_server *server, int signal_number) {
    if (signal_number != 0) kill(server->process.pid, signal_number);
    AWAIT(sidecar_serve(sidecar)->shutdowns > 0);
    CHECK(test_finish(&server->process, 0) == 0);
    CHECK(sidecar_serve(sidecar)->calls_after_shutdown == 0);
    sidecar_close(sidecar);
}

TEST(hosting_agones, waits_for_the_sidecar_and_tells_it_all) {
    test_sidecar sidecar = sidecar_open();
    test_server server = START_HOSTING("--max-worlds=7", "--max-clients=9");
    CHECK(test_await(&server.process, "Agones did not take /ready"));
    sidecar_listen(&sidecar);
    AWAIT(sidecar_serve(&sidecar)->readies > 0);
    CHECK(sidecar.counters[0].capacity == 7 && sidecar.counters[1].capacity == 9);

    CHECK(test_ask(&server, "POST", "a", TEST_PLUMB) == 201);
    CHECK(test_ask(&server, "POST", "b?paused", TEST_PLUMB) == 201);
    hwc_client *client = test_join(&server, hwc_default(), "a");
    AWAIT(sidecar_serve(&sidecar)->counters[0].count == 2 && sidecar.counters[1].count == 1);
    CHECK(test_ask(&server, "DELETE", "a", NULL) == 200);
    AWAIT(sidecar_serve(&sidecar)->counters[0].count == 1 && sidecar.counters[1].count == 0);
    AWAIT(sidecar_serve(&sidecar)->healths >= 2);
    await_shutdown(&sidecar, &server, SIGTERM);
    CHECK(sidecar.refusals == 0);
    hwc_destroy(client);
    test_server_free(&server);
}

TEST(hosting_agones, goes_without_a_counter_and_shuts_down_when_idle) {
    test_sidecar sidecar = sidecar_open();
    sidecar.counters[1].name = NULL;
    sidecar_listen(&sidecar);
    test_server server = START_HOSTING("--idle-seconds=0.01");
    AWAIT(sidecar_serve(&sidecar)->readies > 0);
    CHECK(test_ask(&server, "POST", "a", TEST_PLUMB) == 201);
    CHECK(test_ask(&server, "DELETE", "a", NULL) == 200);
    await_shutdown(&sidecar, &server, 0);
    CHECK_CONTAINS(server.process.err, "refuses the counter \"players\": 500");
    test_server_free(&server);
}

static void forward(void *user, const hwc_address *to, const uint8_t *bytes, size_t size) {
    (void)to;
    (void)send(*(int *)user, bytes, size, 0);
}

/* The test forwards the datagrams itself, as a node would, and sends nothing to that address. */
static bool is_answered(const test_server *server, const uint8_t *key, const char *named) {
    uint8_t token[HWC_TOKEN_BYTES];
    hwc_token_def terms = hwc_token_default();
    terms.servers = &named;
    terms.server_count = 1;
    REQUIRE(hwc_token_issue(&terms, key, token, NULL) == HWC_OK);
    struct sockaddr_in address = {
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)strtol(strchr(server->udp, ':') + 1, NULL, 10)),
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int file = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    REQUIRE(connect(file, (struct sockaddr *)&address, sizeof address) == 0);
    test_server asker = {.http_port = server->http_port};
    const char *refusals = "hawser_refusals_total{reason=\"token\"}";
    double before = test_metric(&asker, refusals);
    hwc_def def = hwc_default();
    def.token = token;
    hwc_client *client = NULL;
    REQUIRE(hwc_create(&def, forward, &file, 0, &client, NULL) == HWC_OK);
    (void)hwc_update(client, 1);
    bool has_reply = false;
    AWAIT((has_reply = recv(file, token, sizeof token, MSG_DONTWAIT) > 0) ||
          test_metric(&asker, refusals) > before);
    hwc_destroy(client);
    free(asker.body);
    close(file);
    return has_reply;
}

TEST(hosting_agones, admits_tokens_for_the_port_that_agones_gave_it) {
    test_sidecar sidecar = sidecar_open();
    sidecar.game_server =
        "{\"status\": {\"address\": \"127.0.0.9\", \"addresses\": [{\"type\": \"InternalIP\", "
        "\"address\": \"127.0.0.8\"}], \"ports\": [{\"name\": \"http\", \"port\": 7001}, "
        "{\"name\": \"game\", \"port\": 7002}]}}";
    sidecar_listen(&sidecar);
    uint8_t key[HWC_KEY_BYTES] = {1};
    test_path folder = test_folder_create();
    test_server server =
        START_HOSTING("--key-file", test_write_file(&folder, "key", key, sizeof key).text);
    AWAIT(sidecar_serve(&sidecar)->readies > 0);
    CHECK(test_await(&server.process, "tokens may name 127.0.0.8:7002"));
    CHECK(is_answered(&server, key, "127.0.0.9:7002"));
    CHECK(!is_answered(&server, key, "127.0.0.9:7001"));
    await_shutdown(&sidecar, &server, SIGINT);
    test_server_free(&server);
    test_folder_remove(&folder);
}

typedef struct hang_up {
    test_path pipe;
    FILE *request;
} hang_up;

/* A world's worker hangs as on a dead disk: it opens a pipe that nobody reads, to note a pause. */
static hang_up hang_world(test_server *server, const test_path *folder, const char *name) {
    char pattern[64];
    glob_t found;
    (void)snprintf(pattern, sizeof pattern, ".worlds/%s-*", name);
    REQUIRE(glob(test_path_in(folder, pattern).text, 0, NULL, &found) == 0);
    hang_up hang;
    (void)snprintf(hang.pipe.text, sizeof hang.pipe.text, "%s/world.json.new", found.gl_pathv[0]);
    globfree(&found);
    REQUIRE(mkfifo(hang.pipe.text, 0600) == 0);
    (void)snprintf(pattern, sizeof pattern, "/v1/worlds/%s/pause", name);
    hang.request = test_send(server, "POST", pattern, NULL);
    return hang;
}

TEST(hosting_health, a_stalled_world_spares_the_others_and_health_stops_with_the_last) {
    test_sidecar sidecar = sidecar_open();
    sidecar_listen(&sidecar);
    test_path folder = test_folder_create();
    test_server server =
        START_HOSTING("--record", folder.text, "--workers=1", "--stall-seconds=0.3");
    CHECK(test_ask(&server, "POST", "a", TEST_PLUMB) == 201);
    CHECK(test_ask(&server, "POST", "b", TEST_PLUMB) == 201);
    hang_up first = hang_world(&server, &folder, "a");
    AWAIT(sidecar_serve(&sidecar) && test_request(&server, "GET", "/healthz", NULL) == 200 &&
          strstr(server.body, "stopped in 1 of 2"));
    double tick = test_world_number(&server, "b", "tick");
    AWAIT(sidecar_serve(&sidecar) && test_world_number(&server, "b", "tick") > tick + 5);

    hang_up second = hang_world(&server, &folder, "b");
    AWAIT(sidecar_serve(&sidecar) && test_request(&server, "GET", "/healthz", NULL) == 503);
    CHECK(test_metric(&server, "hawser_stalled_worlds") == 2);

    /* Health goes after the counts of its own report, so none from before follows the second. */
    hwc_client *clients[2];
    for (int index = 0; index < 2; index++) {
        hwc_def def = hwc_default();
        REQUIRE(hwc_connect(&def, server.udp, &clients[index], NULL) == HWC_OK);
        AWAIT(hwc_poll(clients[index], 0) <= HWC_CONNECTED &&
              sidecar_serve(&sidecar)->counters[1].count > index);
    }
    int healths = sidecar.healths;
    for (int naps = 0; naps < 15; naps++) (void)test_nap(100), sidecar_serve(&sidecar);
    CHECK(sidecar.healths == healths);

    int readers[] = {open(first.pipe.text, O_RDONLY | O_CLOEXEC),
                     open(second.pipe.text, O_RDONLY | O_CLOEXEC)};
    AWAIT(sidecar_serve(&sidecar)->healths > healths);
    CHECK(test_request(&server, "GET", "/healthz", NULL) == 200);
    await_shutdown(&sidecar, &server, SIGTERM);
    fclose(first.request);
    fclose(second.request);
    for (int index = 0; index < 2; index++) {
        hwc_destroy(clients[index]);
        close(readers[index]);
    }
    test_server_free(&server);
    test_folder_remove(&folder);
}
