/* Keys, tokens and addresses on real sockets, and the programs that play against a server. */
#include "tests/support/process.h"
#include "tests/support/test.h"

#include "host/udp_outbox.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

#define SCENE "clients/c/examples/climbing/cliff.yaml"
#define PATIENCE "--timeout=60"

typedef struct address_text {
    char text[64];
} address_text;

static unsigned await_port(test_process *server) {
    REQUIRE(test_await(server, "serving "));
    const char *line = strstr(server->err, "listening on"), *end = strchr(line, '\n');
    while (*end != ':') end--;
    return (unsigned)strtoul(end + 1, NULL, 10);
}

static address_text address_of(const char *host, unsigned port) {
    address_text address;
    snprintf(address.text, sizeof address.text, "%s:%u", host, port);
    return address;
}

static void expect_status(test_process process, int status, const char *text) {
    CHECK(process.status == status);
    CHECK_CONTAINS(status == 0 ? process.out : process.err, text);
    test_process_free(&process);
}

static void stop(test_process *server) {
    CHECK(test_finish(server, SIGTERM) == 0);
    test_process_free(server);
}

static bool has_ipv6(void) {
    hw_udp socket;
    hw_address loopback = {.family = HW_IPV6, .bytes[15] = 1};
    if (hw_udp_open(&socket, &loopback, NULL) != HW_OK) return false;
    hw_udp_close(&socket);
    return true;
}

/* A client takes datagrams only from the address that it asked. */
TEST_BOTH(cli_access, a_server_on_all_addresses_answers_each_token_from_the_address_that_it_names) {
    test_path folder = test_folder_create(), key = test_path_in(&folder, "key");
    test_path token = test_write_text(&folder, "token", "");
    CHECK(chmod(token.text, 0644) == 0);
    expect_status(RUN_HAWSER("token", "--new-key", "--out", key.text), 0, "");
    expect_status(RUN_HAWSER("token", "--new-key", "--out", key.text), 2, "exists");
    struct stat file;
    CHECK(stat(key.text, &file) == 0 && (file.st_mode & 077) == 0);

    const char *hosts[] = {"127.0.0.2", "127.0.0.1", "[::1]"};
    for (int is_ipv6 = 0; is_ipv6 <= has_ipv6(); is_ipv6++) {
        test_process server =
            START_HAWSER("serve", SCENE, "--key-file", key.text, "--listen",
                         is_ipv6 ? "[::]:0" : "0.0.0.0:0", "--numbers", hw_numbers_name(numbers));
        unsigned port = await_port(&server);
        for (int host = 0; host < 2 + is_ipv6; host++) {
            expect_status(RUN_HAWSER("token", "--key-file", key.text, "--role=player", "--life=600",
                                     "--out", token.text, address_of(hosts[host], port).text),
                          0, "");
            expect_status(
                RUN_HAWSER("watch", "--token-file", token.text, "--seconds=0.01", PATIENCE), 0,
                "received");
        }
        expect_status(RUN_HAWSER("watch", "--token-file", token.text, "--timeout=0.2"), 2,
                      "no answer");
        CHECK(test_finish(&server, SIGTERM) == 0);
        CHECK_CONTAINS(server.err, "as a player");
        test_process_free(&server);
    }
    CHECK(stat(token.text, &file) == 0 && (file.st_mode & 077) == 0);
    test_folder_remove(&folder);
}

TEST(cli_access, a_key_comes_from_the_environment_and_is_never_shown) {
    test_process made = RUN_HAWSER("token", "--new-key");
    REQUIRE(strlen(made.out) == 65);
    made.out[64] = '\0';
    setenv("HAWSER_KEY", made.out, 1);
    test_process server = START_HAWSER("serve", SCENE, "--listen=127.0.0.1:0");
    address_text address = address_of("127.0.0.1", await_port(&server));
    expect_status(RUN_HAWSER("watch", address.text, "--seconds=0.01", PATIENCE), 0, "received");
    made.out[63] = 'x';
    setenv("HAWSER_KEY", made.out, 1);
    test_process wrong = RUN_HAWSER("token", address.text);
    unsetenv("HAWSER_KEY");
    expect_status(RUN_HAWSER("watch", address.text, "--timeout=0.2"), 2, "no answer");
    expect_status(RUN_HAWSER("token", address.text), 2, "needs the server's key");

    CHECK(test_finish(&server, SIGTERM) == 0);
    made.out[16] = '\0';
    CHECK(!strstr(server.err, made.out) && !strstr(wrong.err, made.out));
    expect_status(wrong, 2, "HAWSER_KEY");
    test_process_free(&server);
    test_process_free(&made);
}

TEST(cli_access, the_load_tool_plays_viewers_and_players_and_tells_of_those_who_were_lost) {
    test_process server = START_HAWSER("serve", SCENE, "--listen=127.0.0.1:0", "--max-clients=12");
    address_text address = address_of("127.0.0.1", await_port(&server));
    test_process load = RUN_HAWSER("load", address.text, "--clients=12", "--players=2",
                                   "--seconds=0.5", "--json", PATIENCE);
    json_t *lines = test_json_lines(load.out);
    CHECK(json_integer_value(json_object_get(json_array_get(lines, 0), "connected")) == 12);
    json_decref(lines);
    expect_status(load, 0, "snapshot_rate");
    stop(&server);

    server = START_HAWSER("serve", SCENE, "--listen=127.0.0.1:0", "--max-clients=2");
    address = address_of("127.0.0.1", await_port(&server));
    expect_status(RUN_HAWSER("load", address.text, "--clients=3", "--seconds=0.1", PATIENCE), 1,
                  "is full");
    stop(&server);
}

/* The wildcard would lead to this machine too, were it not refused. */
TEST(cli_access, the_load_tool_sends_only_to_loopback) {
    test_process server = START_HAWSER("serve", SCENE, "--listen=127.0.0.1:0");
    expect_status(RUN_HAWSER("load", address_of("0.0.0.0", await_port(&server)).text), 2,
                  "on loopback");
    stop(&server);
}

TEST(cli_access, an_outbox_delivers_datagrams_of_any_sizes_whole_and_in_order) {
    hw_udp from, to;
    hw_address source = {.family = HW_IPV4, .bytes = {127, 0, 0, 1}}, target = source;
    REQUIRE(hw_udp_open(&from, &source, NULL) == HW_OK && hw_udp_open(&to, &target, NULL) == HW_OK);
    hw_udp_outbox *outbox = calloc(1, sizeof *outbox);
    REQUIRE(outbox);
    const size_t sizes[] = {HW_MAX_DATAGRAM, HW_MAX_DATAGRAM, 300, 300, 1, 700, 699};
    uint8_t bytes[2048];
    for (int index = 0; index < 60; index++) {
        memset(bytes, index, sizeof bytes);
        hw_udp_post(outbox, &from, &target, bytes, sizes[index % 7]);
    }
    hw_udp_flush(outbox, &from);
    for (int index = 0; index < 60; index++) {
        size_t size = sizeof bytes;
        hw_address sender;
        poll(&(struct pollfd){.fd = to.file, .events = POLLIN}, 1, 60000);
        REQUIRE(hw_udp_receive(&to, &sender, bytes, &size));
        CHECK(size == sizes[index % 7] && bytes[0] == index && bytes[size - 1] == index);
    }
    free(outbox);
    hw_udp_close(&from);
    hw_udp_close(&to);
}

TEST(cli_access, a_key_that_cannot_be_written_whole_leaves_no_file) {
    test_path folder = test_folder_create(), key = test_path_in(&folder, "key");
    struct rlimit before;
    REQUIRE(getrlimit(RLIMIT_FSIZE, &before) == 0);
    REQUIRE(setrlimit(RLIMIT_FSIZE, &(struct rlimit){30, before.rlim_max}) == 0);
    test_process made = START_HAWSER("token", "--new-key", "--out", key.text);
    REQUIRE(setrlimit(RLIMIT_FSIZE, &before) == 0);
    CHECK(test_finish(&made, 0) == 2);
    test_process_free(&made);
    expect_status(RUN_HAWSER("token", "--new-key", "--out", key.text), 0, "");
    test_folder_remove(&folder);
}

TEST(cli_access, a_token_is_not_written_over_its_key) {
    test_path folder = test_folder_create(), key = test_path_in(&folder, "key");
    expect_status(RUN_HAWSER("token", "--new-key", "--out", key.text), 0, "");
    expect_status(RUN_HAWSER("token", "127.0.0.1:7777", "--key-file", key.text, "--out",
                             test_path_in(&folder, "./key").text),
                  2, "the key's own file");
    expect_status(RUN_HAWSER("token", "127.0.0.1:7777", "--key-file", key.text), 0, "");
    test_folder_remove(&folder);
}
