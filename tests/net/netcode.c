/* The transport: addresses, tokens, sealed packets and the handshake. */
#include "proto/netcode/dialer.h"
#include "proto/netcode/listener.h"
#include "proto/protocol.h"
#include "tests/net/wire.h"
#include "tests/support/test.h"

#include <sodium.h>
#include <string.h>

enum { NOW = 1800000000 };

static const hw_address server_v6 = {
    .family = HW_IPV6, .bytes = {0x20, 0x01, 0x0d, 0xb8, [15] = 1}, .port = 0x1234};
static const hw_address home = {.family = HW_IPV4, .bytes = {127, 0, 0, 1}, .port = 1};
static const hw_address elsewhere = {.family = HW_IPV4, .bytes = {127, 0, 0, 1}, .port = 2};

TEST(netcode, addresses_are_split_and_written) {
    char host[HW_MAX_HOST + 1];
    uint16_t port;
    CHECK(!hw_address_split("[::1]:65535", host, &port) && !strcmp(host, "::1") && port == 65535);
    CHECK(!hw_address_split("localhost:0", host, &port) && !strcmp(host, "localhost") && port == 0);
    const char *wrong[] = {"",        "a",    "a:",    ":1",    "[]:1",
                           "a:65536", "a:-1", "::1:5", "[::1]", "a\n:1"};
    for (int index = 0; index < 10; index++) CHECK(hw_address_split(wrong[index], host, &port));

    CHECK(!strcmp(hw_address_format(&server_v6).text, "[2001:db8::1]:4660"));
    CHECK(!strcmp(hw_address_format(&(hw_address){.family = HW_IPV6, .bytes = {0}, .port = 7}).text,
                  "[::]:7"));
    hw_address longest = {.family = HW_IPV6, .bytes = {0}, .port = 65535};
    memset(longest.bytes, 0xff, sizeof longest.bytes);
    CHECK(strlen(hw_address_format(&longest).text) == 47);
}

static hw_token token_for(hw_address server) {
    return (hw_token){.protocol_id = HW_PROTOCOL_ID,
                      .created = NOW,
                      .expires = NOW + 30,
                      .terms = {.timeout = 5, .server_count = 1, .servers = {server}},
                      .client_id = 77,
                      .user_data = "cargo"};
}

/* Offsets and associated data are spelled out here, so that they do not share the code's mistakes.
 */
TEST(netcode, tokens_and_packets_have_the_standard_layout) {
    hw_token token = token_for(server_v6);
    uint8_t bytes[HW_TOKEN_BYTES], secret[1008], associated[29];
    REQUIRE(hw_token_issue(&token, HW_KNOWN_KEY, bytes));
    CHECK(!memcmp(bytes, "NETCODE 1.02\0hawser\0\0", 21));
    const uint8_t terms[] = {5,    0,    0,    0,    1,        0, 0,    0,   2,
                             0x01, 0x20, 0xb8, 0x0d, [23] = 1, 0, 0x34, 0x12};
    CHECK(!memcmp(bytes + 1085, terms, 27) && !memcmp(bytes + 1112, token.terms.client_key, 32));
    memcpy(associated, bytes, 21);
    memcpy(associated + 21, bytes + 29, 8);
    REQUIRE(!crypto_aead_xchacha20poly1305_ietf_decrypt(secret, NULL, NULL, bytes + 61, 1024,
                                                        associated, 29, bytes + 37, HW_KNOWN_KEY));
    CHECK(secret[0] == 77 && !memcmp(secret + 8, terms, 27) && !memcmp(secret + 99, "cargo", 6));

    hw_sealer sealer = hw_sealer_make(HW_PROTOCOL_ID, HW_KNOWN_KEY);
    sealer.sequence = 1000;
    REQUIRE(hw_packet_seal(&sealer, HW_PACKET_PAYLOAD, (const uint8_t *)"abc", 3, bytes) == 22);
    CHECK(bytes[0] == 0x25 && bytes[1] == 0xe8 && bytes[2] == 0x03);
    const uint8_t nonce[12] = {[4] = 0xe8, 0x03};
    associated[21] = 0x25;
    REQUIRE(!crypto_aead_chacha20poly1305_ietf_decrypt(secret, NULL, NULL, bytes + 3, 19,
                                                       associated, 22, nonce, HW_KNOWN_KEY));
    CHECK(!memcmp(secret, "abc", 3));
}

static bool opens(hw_opener *opener, uint64_t sequence, bool damaged) {
    hw_sealer sealer = hw_sealer_make(HW_PROTOCOL_ID, HW_KNOWN_KEY);
    sealer.sequence = sequence;
    uint8_t datagram[HW_MAX_DATAGRAM];
    size_t size = hw_packet_seal(&sealer, HW_PACKET_PAYLOAD, (const uint8_t *)"x", 1, datagram);
    if (damaged) datagram[size - 1] ^= 1;
    hw_packet packet;
    return hw_packet_open(opener, datagram, size, &packet);
}

TEST(netcode, each_packet_opens_once_wherever_its_counter_stands) {
    const uint64_t starts[] = {0, 65400, UINT32_MAX - 100, (1ull << 56) - 100, UINT64_MAX - 600};
    for (int index = 0; index < 5; index++) {
        hw_opener opener = hw_opener_make(HW_PROTOCOL_ID, HW_KNOWN_KEY);
        uint64_t start = starts[index];
        CHECK(!opens(&opener, start + 599, true)); /* and must not move the window */
        for (uint64_t step = 0; step < 600; step++) {
            if (step == 300) continue;
            CHECK(opens(&opener, start + (step ^ 1), false));
            CHECK(!opens(&opener, start + (step ^ 1), false));
        }
        CHECK(!opens(&opener, start + 301, false)); /* never seen, but too old to tell */
    }
    hw_opener opener = hw_opener_make(HW_PROTOCOL_ID, HW_KNOWN_KEY);
    CHECK(!opens(&opener, UINT64_MAX, false)); /* a sealer stops short of wrapping */
}

typedef struct link_ends {
    hw_listener *listener;
    hw_dialer dialer;
    test_wire up, down;
    hw_time now;
    size_t bytes_up, bytes_down;
    int joins;
} link_ends;

static void send_up(void *user, const hw_address *to, const uint8_t *bytes, size_t size) {
    link_ends *ends = user;
    if (!hw_address_equal(to, &server_v6)) return;
    ends->bytes_up += size;
    test_wire_send(&ends->up, ends->now, &home, to, bytes, size);
}

static void send_down(void *user, const hw_address *to, const uint8_t *bytes, size_t size) {
    link_ends *ends = user;
    ends->bytes_down += size;
    test_wire_send(&ends->down, ends->now, &server_v6, to, bytes, size);
}

static void on_joined(void *user, uint32_t slot, const hw_address *from, uint64_t client_id,
                      const uint8_t *user_data) {
    (void)client_id;
    CHECK(slot == 0 && hw_address_equal(from, &home) && !memcmp(user_data, "cargo", 6));
    ((link_ends *)user)->joins++;
}

static void on_keep_alive(void *user, uint32_t slot, const uint8_t *bytes, size_t size) {
    (void)user, (void)bytes;
    CHECK(slot == 0 && size == 0);
}

static void on_parted(void *user, uint32_t slot, hw_parting why) {
    (void)user;
    CHECK(slot == 0 && why == HW_PARTING_LEFT);
}

static void open_ends(link_ends *ends, hw_token token, const uint8_t *key) {
    *ends = (link_ends){.dialer = {.send = send_up, .user = ends, .patience = HW_SECOND}};
    ends->listener =
        hw_listener_create(&(hw_listener_def){HW_PROTOCOL_ID, HW_KNOWN_KEY, 2, &server_v6, 1, ends,
                                              send_down, on_joined, on_keep_alive, on_parted});
    uint8_t bytes[HW_TOKEN_BYTES];
    REQUIRE(ends->listener && hw_token_issue(&token, key, bytes));
    REQUIRE(hw_dialer_start(&ends->dialer, bytes, 0));
}

static void run_ends(link_ends *ends, int steps) {
    for (; steps > 0; steps--, ends->now += 10 * HW_MILLISECOND) {
        test_datagram got;
        hw_packet packet;
        hw_dialer_update(&ends->dialer, ends->now);
        while (test_wire_receive(&ends->up, ends->now, &got))
            hw_listener_receive(ends->listener, &got.from, got.bytes, got.size, ends->now, NOW);
        hw_listener_update(ends->listener, ends->now);
        while (test_wire_receive(&ends->down, ends->now, &got))
            hw_dialer_receive(&ends->dialer, &got.from, got.bytes, got.size, ends->now, &packet);
    }
}

static void close_ends(link_ends *ends) {
    hw_listener_destroy(ends->listener);
    test_wire_clear(&ends->up);
    test_wire_clear(&ends->down);
}

static bool answers_request(link_ends *ends, const hw_address *from) {
    return hw_listener_receive(ends->listener, from, ends->dialer.request, HW_REQUEST_BYTES,
                               ends->now, NOW);
}

TEST(netcode, a_token_serves_one_address_once_and_strangers_get_less_than_they_send) {
    link_ends ends;
    open_ends(&ends, token_for(server_v6), HW_KNOWN_KEY);
    run_ends(&ends, 1);
    CHECK(ends.bytes_down > 0 && ends.bytes_down < ends.bytes_up && ends.joins == 0);
    CHECK(!answers_request(&ends, &elsewhere));
    run_ends(&ends, 1000);
    CHECK(ends.dialer.state == HW_DIALER_CONNECTED && ends.joins == 1);
    hw_dialer_close(&ends.dialer);
    run_ends(&ends, 1);
    CHECK(!answers_request(&ends, &home));
    close_ends(&ends);
}

TEST(netcode, wrong_expired_and_foreign_tokens_get_no_answer) {
    const uint8_t other_key[HW_KEY_BYTES] = {1};
    hw_token tokens[4] = {token_for(server_v6), token_for(server_v6), token_for(server_v6),
                          token_for(elsewhere)};
    tokens[1].created = NOW - 30, tokens[1].expires = NOW;
    tokens[2].protocol_id++;
    for (int index = 0; index < 4; index++) {
        link_ends ends;
        open_ends(&ends, tokens[index], index == 0 ? other_key : HW_KNOWN_KEY);
        CHECK(!answers_request(&ends, &home));
        run_ends(&ends, 150);
        CHECK(ends.bytes_down == 0 && ends.dialer.state == HW_DIALER_UNANSWERED);
        close_ends(&ends);
    }
}

TEST(netcode, a_client_tries_each_of_its_tokens_servers_until_that_expires) {
    hw_token token = token_for(elsewhere);
    token.terms.servers[token.terms.server_count++] = server_v6;
    for (int life = 1; life <= 2; life++) {
        link_ends ends;
        token.expires = NOW + life;
        open_ends(&ends, token, HW_KNOWN_KEY);
        run_ends(&ends, 150);
        CHECK(ends.dialer.state == (life == 1 ? HW_DIALER_EXPIRED : HW_DIALER_CONNECTED));
        close_ends(&ends);
    }
}

TEST(netcode, a_restarted_server_does_not_repeat_a_nonce_for_the_same_token) {
    link_ends ends, restarted;
    open_ends(&ends, token_for(server_v6), HW_KNOWN_KEY);
    open_ends(&restarted, token_for(server_v6), HW_KNOWN_KEY);
    memcpy(restarted.dialer.request, ends.dialer.request, HW_REQUEST_BYTES);
    REQUIRE(answers_request(&ends, &home) && answers_request(&restarted, &home));
    CHECK(ends.down.first->bytes[0] == 0x82 && ends.down.first->bytes[8] >= 0x80);
    CHECK(memcmp(ends.down.first->bytes, restarted.down.first->bytes, 9) != 0);
    CHECK(hw_sealer_make(0, HW_KNOWN_KEY).sequence != hw_sealer_make(0, HW_KNOWN_KEY).sequence);
    close_ends(&ends);
    close_ends(&restarted);
}
