/* The reliable channel by itself, and a session's answer to clients that break the protocol. */
#include "proto/channel/reliable.h"
#include "proto/protocol.h"
#include "tests/net/random.h"
#include "tests/net/sim.h"
#include "tests/support/process.h"

static void carry(hw_reliable *from, test_wire *wire, hw_reliable *to, hw_time now) {
    const hw_address nowhere = {0};
    hawser_Packet packet = {0};
    uint8_t payload[HW_MAX_PAYLOAD];
    while (hw_reliable_fill(from, now, &packet))
        test_wire_send(wire, now, &nowhere, &nowhere, payload,
                       hw_message_encode(hawser_Packet_fields, &packet, payload, sizeof payload));
    for (test_datagram datagram; test_wire_receive(wire, now, &datagram);) {
        REQUIRE(hw_message_decode(hawser_Packet_fields, &packet, datagram.bytes, datagram.size));
        CHECK(hw_reliable_accept(to, now, &packet));
    }
}

static size_t size_of_message(int index) {
    return index % 100 == 50 ? 300000 : (size_t)(index * 37 % 3000);
}

static void send_three_hundred_messages(uint64_t counter) {
    hw_reliable sender = {.acknowledged = counter, .cut = counter};
    hw_reliable receiver = {.expected = sender.oldest = sender.fresh = counter};
    test_wire out = {.faults = SIM_BAD_LINK, .seed = 1}, back = {.faults = SIM_BAD_LINK, .seed = 2};
    int sent = 0, read = 0, wrong = 0;
    for (hw_time now = 0; now < 120 * HW_SECOND && (read < 300 || sender.outbox.size);
         now += SIM_FRAME) {
        if (sent < 300) {
            uint8_t *room = hw_reliable_reserve(&sender, size_of_message(sent));
            for (size_t byte = 0; byte < size_of_message(sent); byte++)
                room[byte] = (uint8_t)(byte % 251 + sent);
            sent++;
        }
        carry(&sender, &out, &receiver, now);
        const uint8_t *bytes;
        /* The reader is away for a while, which must only hold the sender up. */
        bool away = now > 2 * HW_SECOND && now < 6 * HW_SECOND;
        for (size_t size; !away && hw_reliable_read(&receiver, 1 << 20, &bytes, &size); read++) {
            REQUIRE(size == size_of_message(read));
            for (size_t byte = 0; byte < size; byte++)
                wrong += bytes[byte] != (uint8_t)(byte % 251 + read);
        }
        carry(&receiver, &back, &sender, now);
    }
    CHECK(read == 300 && wrong == 0 && sender.outbox.size == 0);
    CHECK_AT_MOST((double)sender.outbox.capacity, 128 * 1024);
    test_wire_clear(&out);
    test_wire_clear(&back);
    hw_reliable_free(&sender);
    hw_reliable_free(&receiver);
}

TEST(channel, messages_of_any_size_arrive_once_and_in_order) {
    send_three_hundred_messages(0);
}

TEST(channel, counters_pass_32_bits_unnoticed) {
    send_three_hundred_messages(UINT32_MAX - 100);
}

TEST(channel, impossible_acks_and_chunks_are_refused) {
    hw_reliable channel = {0};
    CHECK(!hw_reliable_accept(&channel, 0, &(hawser_Packet){.has_ack = true, .ack.expected = 1}));
    hawser_Packet packet = {.has_chunk = true, .chunk = {HW_WINDOW, {4, {0, 0, 0, 1}}}};
    CHECK(!hw_reliable_accept(&channel, 0, &packet));
    packet.chunk.number = 0;
    CHECK(hw_reliable_accept(&channel, 0, &packet));
    const uint8_t *bytes;
    size_t size;
    CHECK(hw_reliable_read(&channel, 1000, &bytes, &size) == HW_READ_TOO_LARGE);
    hw_reliable_free(&channel);
}

static void ignore_payload(void *user, const uint8_t *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
}

typedef struct bare_session {
    test_sim sim;
    hw_session *session;
    hw_peer *peer;
} bare_session;

static bool deliver(bare_session *bare, const hawser_Packet *packet) {
    uint8_t payload[HW_MAX_PAYLOAD];
    size_t size = hw_message_encode(hawser_Packet_fields, packet, payload, sizeof payload);
    bool sound = hw_peer_receive(bare->peer, payload, size, 0);
    hw_session_apply_input(bare->session, 0);
    return sound;
}

/* The client's stream starts with these bytes. */
static void open_with(bare_session *bare, hawser_Chunk_data_t data) {
    *bare = (bare_session){0};
    sim_start(&bare->sim);
    sim_add_span(&bare->sim, "span", 10, 0);
    hw_session_def def = {.name = "bare",
                          .view = hw_view_of_world(bare->sim.world),
                          .world = bare->sim.world,
                          .snapshot_rate = 20};
    REQUIRE(hw_session_create(&def, &bare->session, NULL) == HW_OK);
    bare->peer = hw_session_join(bare->session, &(hw_pass){.role = hawser_Role_HOST}, false,
                                 ignore_payload, NULL);
    CHECK(deliver(bare, &(hawser_Packet){.has_chunk = true, .chunk.data = data}));
}

static void close_bare(bare_session *bare) {
    hw_session_leave(bare->session, bare->peer);
    hw_session_destroy(bare->session);
    sim_stop(&bare->sim);
}

TEST(channel, a_client_that_breaks_the_protocol_is_told_how) {
    const hawser_Chunk_data_t openings[] = {{8, {4, 0, 0, 0, 0x0a, 2, 0x08, 99}},
                                            {4, {0, 0, 0, 0}},
                                            {5, {1, 0, 0, 0, 0xff}},
                                            {4, {0, 0, 0, 2}}};
    const char *faults[] = {"and the client 99", "no Hello", "cannot be decoded", "above"};
    for (int index = 0; index < 4; index++) {
        bare_session bare;
        open_with(&bare, openings[index]);
        REQUIRE(hw_peer_fault(bare.peer));
        CHECK_CONTAINS(hw_peer_fault(bare.peer), faults[index]);
        close_bare(&bare);
    }
}

TEST(channel, unknown_fields_are_ignored_and_damaged_payloads_do_no_harm) {
    bare_session bare;
    open_with(&bare, (hawser_Chunk_data_t){10, {6, 0, 0, 0, 0x0a, 4, 0x08, 1, 0x78, 1}});
    CHECK(!hw_peer_fault(bare.peer));
    hawser_Packet packet = {
        .targets_count = 1,
        .targets = {{.slot = HW_TARGET_SLOTS,
                     .has_rope = true,
                     .rope = {0, 1},
                     .samples_count = 2,
                     .samples = {{.stamp = 1, .has_position = true, .position = {0, 5, 0}},
                                 {.stamp = 300, .has_position = true, .position = {1, 5, 1}}}}}};
    CHECK(!deliver(&bare, &packet));
    packet.targets[0].slot = 1;
    CHECK(deliver(&bare, &packet));

    uint64_t seed = 3, refused = 0;
    for (uint64_t trial = 0; trial < 5000; trial++) {
        uint8_t payload[HW_MAX_PAYLOAD];
        packet.targets[0].started = packet.targets[0].samples[0].stamp = trial * 1000;
        packet.targets[0].samples[1].stamp = trial * 1000 + 300;
        size_t size = hw_message_encode(hawser_Packet_fields, &packet, payload, sizeof payload);
        payload[random_bits(&seed) % size] = (uint8_t)random_bits(&seed);
        refused += !hw_peer_receive(bare.peer, payload, size, 0);
        hw_session_apply_input(bare.session, 0);
    }
    CHECK_BETWEEN((double)refused, 500, 4500);
    CHECK(!hw_peer_fault(bare.peer));
    close_bare(&bare);
}
