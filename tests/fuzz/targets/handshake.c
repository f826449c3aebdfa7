/* Before authentication: tokens, datagrams to either end, and a line's login. */
#include "proto/netcode/dialer.h"
#include "session/room.h"
#include "tests/fuzz/targets/link.h"

#include <stdlib.h>

enum {
    TOKEN = 1,     /* dials with it, filled up with zeros */
    USER_DATA = 2, /* dials with a sound token that carries it */
    TO_SERVER = 3,
    TO_CLIENT = 4,
    SEALED = 5, /* to the server under the dialer's key; the first byte is its type */
    ON_LINE = 6,
    WAIT = 7, /* ms, after which both ends say what they have to */
    PORT = 8  /* from which datagrams come */
};

typedef struct door {
    fuzz_mail down;
    hw_gateway *gateway;
    hw_session *session;
    hw_line *line;
    hw_dialer dialer;
    bool is_dialing;
    hw_address from;
    hw_time now;
} door;

static void to_server(void *user, const hw_address *to, const uint8_t *bytes, size_t size) {
    (void)to;
    door *self = user;
    hw_gateway_receive(self->gateway, &self->from, bytes, size, self->now, FUZZ_UNIX_TIME);
}

static void to_client(door *self, const uint8_t *bytes, size_t size) {
    hw_packet packet;
    if (self->is_dialing)
        (void)hw_dialer_receive(&self->dialer, &fuzz_server_address, bytes, size, self->now,
                                &packet);
}

static void pass_time(door *self, uint64_t milliseconds) {
    self->now += (hw_time)(milliseconds % 100000) * HW_MILLISECOND;
    for (uint32_t i = 0; i < self->down.count; i++)
        to_client(self, self->down.bytes[i], self->down.sizes[i]);
    self->down.count = 0;
    if (self->is_dialing) hw_dialer_update(&self->dialer, self->now);
    hw_session_flush(self->session, self->now);
    hw_gateway_flush(self->gateway, self->now);
}

static void dial(door *self, const hw_wire_field *field) {
    uint8_t given[HW_TOKEN_BYTES] = {0}, issued[HW_TOKEN_BYTES];
    size_t size = field->content.size < sizeof given ? field->content.size : sizeof given;
    if (size > 0) memcpy(given, field->content.bytes, size);
    if (field->tag == USER_DATA) fuzz_issue_token(given, issued);
    self->dialer = (hw_dialer){.send = to_server, .user = self, .patience = 5 * HW_SECOND};
    self->is_dialing =
        hw_dialer_start(&self->dialer, field->tag == USER_DATA ? issued : given, self->now);
}

static void send_sealed(door *self, const uint8_t *bytes, size_t size) {
    uint8_t datagram[HW_MAX_DATAGRAM];
    if (!self->is_dialing || size == 0 || size > HW_MAX_PAYLOAD) return;
    size = hw_packet_seal(&self->dialer.sealer, bytes[0] & 15, bytes + 1, size - 1, datagram);
    to_server(self, NULL, datagram, size);
}

static void line_sent(void *user, const uint8_t *bytes, size_t size) {
    (void)user, (void)bytes;
    FUZZ_ASSERT(size <= HW_MAX_PAYLOAD);
}

static void line_closed(void *user) {
    ((door *)user)->line = NULL;
}

static void send_on_line(door *self, const uint8_t *bytes, size_t size) {
    hw_line_def def = {.user = self, .send = line_sent, .close = line_closed};
    if (self->line == NULL) self->line = hw_line_open(self->gateway, &def, self->now);
    if (self->line != NULL && size <= HW_MAX_LINE_MESSAGE)
        hw_line_receive(self->line, bytes, size, self->now, FUZZ_UNIX_TIME);
}

static void take(door *self, const hw_wire_field *field) {
    uint8_t *bytes = fuzz_copy(field->content);
    size_t size = field->content.size;
    switch (field->tag) {
    case TOKEN:
    case USER_DATA: dial(self, field); break;
    case TO_SERVER: to_server(self, NULL, bytes, size); break;
    case TO_CLIENT: to_client(self, bytes, size); break;
    case SEALED: send_sealed(self, bytes, size); break;
    case ON_LINE: send_on_line(self, bytes, size); break;
    case WAIT: pass_time(self, field->value); break;
    case PORT: self->from.port = (uint16_t)field->value; break;
    default: break;
    }
    free(bytes);
}

static bool run(const uint8_t *bytes, size_t size) {
    hw_world *world = fuzz_empty_world(NULL, HW_NUMBERS_FLOAT);
    hw_session *session = NULL;
    hw_session_def served = {
        .name = "w", .view = hw_view_of_world(world), .world = world, .snapshot_rate = 20};
    FUZZ_ASSERT(hw_session_create(&served, &session, NULL) == HW_OK);
    door self = {.session = session, .from = fuzz_client_address};
    hw_gateway_def def = {.max_clients = 2,
                          .own = &fuzz_server_address,
                          .own_count = 1,
                          .user = &self.down,
                          .send = fuzz_post};
    FUZZ_ASSERT(hw_gateway_create(&def, &self.gateway, NULL) == HW_OK);
    hw_room *room = hw_room_open(self.gateway, session);
    FUZZ_ASSERT(room != NULL);
    hw_reader input = {bytes, size, false};
    for (hw_wire_field field; hw_read_field(&input, &field);) take(&self, &field);
    bool has_joined = hw_gateway_traffic(self.gateway).joins > 0;
    hw_room_close(room, "done");
    hw_gateway_destroy(self.gateway, "done");
    hw_session_destroy(session);
    hw_world_destroy(world);
    return has_joined;
}

static void add_login(hw_queue *input, const hawser_Login *login) {
    uint8_t bytes[HW_MAX_LINE_MESSAGE];
    fuzz_add_bytes(input, ON_LINE, bytes,
                   hw_message_encode(hawser_Login_fields, login, bytes, sizeof bytes));
    fuzz_add_bytes(input, ON_LINE, "\x0a\x00", 2); /* an empty Ack */
    fuzz_add_number(input, WAIT, 100);
}

static void add_connection(hw_queue *input, uint32_t tag, const uint8_t *bytes, size_t size) {
    static const uint8_t payload[] = {HW_PACKET_PAYLOAD, 0x0a, 0};
    fuzz_add_bytes(input, tag, bytes, size);
    for (int round = 0; round < 3; round++) fuzz_add_number(input, WAIT, 100);
    fuzz_add_bytes(input, SEALED, payload, sizeof payload);
    fuzz_add_bytes(input, TO_CLIENT, "\x15\x01 a sealed payload", 19);
    fuzz_add_number(input, WAIT, 100);
}

static void make_seeds(fuzz_emit *emit) {
    uint8_t user_data[HW_USER_DATA_BYTES], request[HW_REQUEST_BYTES];
    hawser_Login with_token = {.token.size = HW_TOKEN_BYTES};
    hw_token token;
    hw_pass_write(&(hw_pass){.role = hawser_Role_PLAYER, .world = "w"}, user_data);
    fuzz_issue_token(user_data, with_token.token.bytes);
    FUZZ_ASSERT(hw_token_read(with_token.token.bytes, &token, request));

    hw_queue input = {0};
    fuzz_add_bytes(&input, TO_SERVER, request, sizeof request);
    add_connection(&input, TOKEN, with_token.token.bytes, HW_TOKEN_BYTES);
    fuzz_emit_and_free(emit, &input);
    add_connection(&input, USER_DATA, user_data, sizeof user_data);
    fuzz_add_number(&input, PORT, 1);
    add_connection(&input, USER_DATA, user_data, sizeof user_data);
    fuzz_emit_and_free(emit, &input);
    add_login(&input, &with_token);
    fuzz_emit_and_free(emit, &input);
    add_login(&input, &(hawser_Login){.world = "w", .role = hawser_Role_HOST});
    fuzz_emit_and_free(emit, &input);
}

const fuzz_target fuzz_handshake = {"handshake", false, run, make_seeds};
