/* Strangers, forgers, and clients that flood or never acknowledge. */
#include "clients/c/src/state.h"
#include "tests/net/random.h"
#include "tests/net/sim.h"
#include "tests/support/process.h"

#include <stdlib.h>
#include <string.h>

static const uint8_t key[HW_KEY_BYTES] = {1, 2, 3};

enum { TAPPED = 400 };

typedef struct tap {
    test_datagram datagrams[TAPPED];
    int count;
} tap;

static void listen_in(test_sim *sim) {
    tap *heard = sim->user;
    for (const test_datagram *at = sim->up.first; at && heard->count < TAPPED; at = at->next)
        heard->datagrams[heard->count++] = *at;
}

static void count_command(void *user, const hw_command *command) {
    (void)command;
    ++*(int *)user;
}

static void inject(test_sim *sim, const hw_address *from, const uint8_t *bytes, size_t size) {
    hw_server_receive(sim->server, from, bytes, size, SIM_UNIX_TIME);
}

/* As they were, with a bit flipped, and cut short; from their own address and from another. */
static void replay_all(test_sim *sim, const tap *heard) {
    uint64_t seed = 1, sent = hw_server_statistics(sim->server).traffic.bytes_sent;
    for (int index = 0; index < 2 * heard->count; index++) {
        test_datagram copy = heard->datagrams[index / 2];
        copy.from.port += (uint16_t)(index % 2 * 1000);
        inject(sim, &copy.from, copy.bytes, copy.size);
        inject(sim, &copy.from, copy.bytes, copy.size - 1);
        copy.bytes[random_bits(&seed) % copy.size] ^= (uint8_t)(1 << random_bits(&seed) % 8);
        inject(sim, &copy.from, copy.bytes, copy.size);
    }
    CHECK(hw_server_statistics(sim->server).traffic.bytes_sent == sent);
    sim_run(sim, 0.5);
}

TEST(trust, a_hosts_replayed_or_altered_datagrams_change_nothing_and_get_no_answer) {
    int applied = 0;
    tap *heard = calloc(1, sizeof *heard);
    REQUIRE(heard);
    test_sim sim = {.key = key, .user = heard, .each_frame = listen_in};
    sim_start(&sim);
    hwc_pin pin = sim_start_pin(sim_add_span(&sim, "span", 10, 0));
    REQUIRE(hw_world_add_observer(sim.world, count_command, &applied) == HW_OK);
    hwc_client *host = sim_join(&sim);
    CHECK(sim_outcome(&sim, host, hwc_cut(host, pin.rope, 1, NULL)).status == HWC_OK);
    sim.each_frame = NULL;
    REQUIRE(heard->count >= 4 && applied == 1);

    replay_all(&sim, heard);
    CHECK(hwc_get_state(host) == HWC_CONNECTED);
    hwc_destroy(host);
    sim.clients[0].client = NULL;
    sim_run(&sim, 0.1);
    replay_all(&sim, heard);
    CHECK(applied == 1 && hw_server_statistics(sim.server).traffic.joins == 1);

    /* A new server has not seen the token, but its challenge is one that nobody has answered. */
    sim_restart_server(&sim, true);
    for (int index = 0; index < heard->count; index++) {
        const test_datagram *old = &heard->datagrams[index];
        inject(&sim, &old->from, old->bytes, old->size);
    }
    sim_run(&sim, 6);
    hw_traffic traffic = hw_server_statistics(sim.server).traffic;
    CHECK(applied == 1 && traffic.joins == 0 && traffic.bytes_sent < traffic.bytes_received);
    sim_stop(&sim);
    free(heard);
}

TEST(trust, a_token_for_a_missing_world_learns_of_no_other) {
    test_sim sim = {.key = key};
    sim_start(&sim);
    hwc_client *lost = sim_dial(&sim, "attic", 1);
    sim_run(&sim, 1);
    CHECK(strcmp(hwc_reason(lost), "there is no world \"attic\"") == 0);
    sim_stop(&sim);
}

TEST(trust, a_stranger_never_gets_more_bytes_than_it_sent) {
    test_sim sim = {.key = key, .max_clients = 1};
    sim_start(&sim);
    uint64_t seed = 7;
    for (int is_full = 0; is_full < 2; is_full++) {
        for (int trial = 0; trial < 2000; trial++) {
            uint8_t token[HW_TOKEN_BYTES], request[HW_MAX_DATAGRAM];
            size_t size = 1 + random_bits(&seed) % sizeof request;
            for (size_t at = 0; at < size; at++) request[at] = (uint8_t)random_bits(&seed);
            bool is_valid = trial % 20 == 0;
            if (is_valid) {
                sim_issue_token(&sim, &(hw_pass){.client_id = 1}, token);
                REQUIRE(hw_token_read(token, &(hw_token){0}, request));
                size = HW_REQUEST_BYTES;
            }
            hw_address from = sim.address;
            from.port = (uint16_t)(1 + trial);
            uint64_t before = hw_server_statistics(sim.server).traffic.bytes_sent;
            inject(&sim, &from, request, size);
            uint64_t answer = hw_server_statistics(sim.server).traffic.bytes_sent - before;
            CHECK(is_valid ? answer > 0 && answer < size / 3 : answer == 0);
        }
        uint64_t before = hw_server_statistics(sim.server).traffic.bytes_sent;
        if (is_full) break;
        sim_run(&sim, 2);
        CHECK(hw_server_statistics(sim.server).traffic.bytes_sent == before);
        sim_join(&sim);
    }
    sim_stop(&sim);
}

/* The second client misbehaves at each frame, while the first is watched. */
static void expect_drop(hwc_role role, void (*misbehave)(test_sim *sim), const char *reason) {
    test_sim sim = {.faults.delay = 0.01};
    sim_start(&sim);
    sim.up.capacity = 0;
    for (int index = 0; index < 10; index++) sim_add_span(&sim, NULL, 20, index);
    hwc_client *good = sim_join(&sim), *bad = sim_join_as(&sim, sim_def(role));
    uint64_t snapshots = hwc_get_info(good).snapshots;
    sim.each_frame = misbehave;
    for (int step = 0; step < 130; step++) {
        sim_run(&sim, 0.1);
        CHECK_AT_MOST((double)hw_server_statistics(sim.server).traffic.most_memory, 256 * 1024);
    }
    CHECK(hwc_get_state(bad) == HWC_REFUSED);
    CHECK_CONTAINS(hwc_reason(bad), reason);
    CHECK(hw_server_statistics(sim.server).traffic.clients == 1);
    CHECK_NEAR((double)(hwc_get_info(good).snapshots - snapshots), 260, 1);
    sim_stop(&sim);
}

static void flood_with_packets(test_sim *sim) {
    for (int count = 0; count < 100; count++)
        hwc_send_packet(sim->clients[1].client, &(hawser_Packet){.has_ack = true});
}

static void flood_with_commands(test_sim *sim) {
    for (int count = 0; count < 20; count++)
        (void)hwc_cut(sim->clients[1].client, (hwc_rope_id){0, 1}, 1, NULL);
}

static void flood_with_wishes(test_sim *sim) {
    for (int count = 0; count < 20; count++)
        (void)hwc_set_wishes(sim->clients[1].client, &(hwc_wishes){.tension = count % 2});
}

static void acknowledge_nothing(test_sim *sim) {
    hawser_Receipt *receipt = &sim->clients[1].client->arrivals.receipt;
    sim->clients[1].client->arrivals.pinged_at[receipt->ping % HWC_PINGS] = sim->next_frame;
}

TEST(trust, a_client_that_floods_is_dropped_while_the_others_keep_their_rate) {
    expect_drop(HWC_VIEWER, flood_with_packets, "packets a second");
    expect_drop(HWC_PLAYER, flood_with_commands, "with commands");
    expect_drop(HWC_VIEWER, flood_with_wishes, "with commands");
}

TEST(trust, a_client_that_never_acknowledges_is_dropped_while_the_others_keep_their_rate) {
    expect_drop(HWC_VIEWER, acknowledge_nothing, "acknowledges nothing");
}

TEST(trust, a_players_commands_beyond_its_rate_are_refused) {
    test_sim sim = {.scene_text = "players: {cut: true}"};
    sim_start(&sim);
    hwc_client *player = sim_join_as(&sim, sim_def(HWC_PLAYER));
    sim_run(&sim, 1);
    int limited = 0;
    for (int count = 0; count < 200; count++)
        REQUIRE(hwc_cut(player, (hwc_rope_id){9, 1}, 1, NULL) == HWC_OK);
    for (int count = 0; count < 200; count++)
        limited += sim_await_result(&sim, player).status == HWC_LIMIT;
    CHECK_BETWEEN(limited, 75, 80);
    CHECK(hwc_get_state(player) == HWC_CONNECTED);
    sim_stop(&sim);
}

static void change_wishes(test_sim *sim) {
    bool is_odd = sim->next_frame / (4 * SIM_FRAME) % 2;
    if (sim->next_frame / SIM_FRAME % 4 == 0)
        (void)hwc_set_wishes(sim->clients[1].client,
                             &(hwc_wishes){.precision = is_odd ? 1e-4 : 0, .tension = is_odd});
}

TEST(trust, one_viewers_wishes_cannot_keep_the_others_busy) {
    test_sim sim = {.scene_text = "ropes: [{links: 10, start: {pin: [0, 2, 0]}, end: {at: [0, 0, "
                                  "0]}, repeat: {count: 50, step: [1, 0, 0]}}]"};
    sim_start(&sim);
    sim_join(&sim);
    sim_join_as(&sim, sim_def(HWC_VIEWER));
    sim_run(&sim, 3);
    uint64_t start = sim.clients[0].down.bytes;
    sim_run(&sim, 5);
    uint64_t quiet = sim.clients[0].down.bytes - start;
    sim.each_frame = change_wishes;
    sim_run(&sim, 1);
    start = sim.clients[0].down.bytes;
    sim_run(&sim, 5);
    CHECK_PERCENT((double)(sim.clients[0].down.bytes - start), (double)quiet, 10);
    sim_stop(&sim);
}

typedef struct line_end {
    hawser_Packet last;
    bool is_closed;
} line_end;

static void receive_on_line(void *user, const uint8_t *bytes, size_t size) {
    CHECK(hw_message_decode(hawser_Packet_fields, &((line_end *)user)->last, bytes, size));
}

static void close_line(void *user) {
    ((line_end *)user)->is_closed = true;
}

static hw_line *log_in(test_sim *sim, line_end *end, const hawser_Login *login,
                       uint64_t unix_time) {
    uint8_t bytes[HW_MAX_LINE_MESSAGE];
    hw_line_def def = {
        .address = sim->address, .user = end, .send = receive_on_line, .close = close_line};
    hw_line *line = hw_line_open(hw_server_gateway(sim->server), &def, sim->now);
    REQUIRE(line);
    hw_line_receive(line, bytes, hw_message_encode(hawser_Login_fields, login, bytes, sizeof bytes),
                    sim->now, unix_time);
    return line;
}

static bool is_admitted(test_sim *sim, const hawser_Login *login, uint64_t unix_time) {
    line_end end = {0};
    hw_line *line = log_in(sim, &end, login, unix_time);
    sim_run(sim, 0.1);
    if (end.is_closed) CHECK_CONTAINS(end.last.farewell.reason, "token");
    if (!end.is_closed) hw_line_close(line);
    return !end.is_closed;
}

TEST(trust, a_reliable_transport_takes_only_a_whole_fresh_token_of_this_server) {
    test_sim sim = {.key = key};
    sim_start(&sim);
    hawser_Login login = {.role = hawser_Role_HOST};
    CHECK(!is_admitted(&sim, &login, SIM_UNIX_TIME));
    login.token.size = HW_TOKEN_BYTES;
    const hw_pass pass = {.client_id = 1};
    sim_issue_token(&(test_sim){.address = sim.address}, &pass, login.token.bytes);
    CHECK(!is_admitted(&sim, &login, SIM_UNIX_TIME));
    hw_address other = sim.address;
    other.port++;
    sim_issue_token(&(test_sim){.key = key, .address = other}, &pass, login.token.bytes);
    CHECK(!is_admitted(&sim, &login, SIM_UNIX_TIME));

    sim_issue_token(&sim, &pass, login.token.bytes);
    CHECK(!is_admitted(&sim, &login, SIM_UNIX_TIME + 60));
    hawser_Login overheard = login; /* a request over UDP shows all but the keys */
    memset(overheard.token.bytes + 1100, 0, 64);
    CHECK(!is_admitted(&sim, &overheard, SIM_UNIX_TIME));
    CHECK(is_admitted(&sim, &login, SIM_UNIX_TIME));
    CHECK(!is_admitted(&sim, &login, SIM_UNIX_TIME));
    sim_stop(&sim);
}

TEST(trust, a_line_that_goes_silent_is_timed_out_and_not_refused) {
    test_sim sim = {0};
    sim_start(&sim);
    line_end end = {0};
    log_in(&sim, &end, &(hawser_Login){0}, SIM_UNIX_TIME);
    sim_run(&sim, 16);
    CHECK(end.is_closed && end.last.farewell.cause == hawser_Farewell_Cause_TIMED_OUT);
    sim_stop(&sim);
}
