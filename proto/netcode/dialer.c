#include "dialer.h"

#include <sodium.h>
#include <string.h>

static void enter(hw_dialer *dialer, hw_dialer_state state, hw_time now) {
    dialer->state = state;
    dialer->last_heard = dialer->next_send = now;
}

bool hw_dialer_start(hw_dialer *dialer, const uint8_t token[HW_TOKEN_BYTES], hw_time now) {
    if (sodium_init() < 0 || !hw_token_read(token, &dialer->token, dialer->request)) return false;
    dialer->sealer = hw_sealer_make(dialer->token.protocol_id, dialer->token.terms.client_key);
    dialer->opener = hw_opener_make(dialer->token.protocol_id, dialer->token.terms.server_key);
    dialer->started = now;
    enter(dialer, HW_DIALER_REQUESTING, now);
    return true;
}

static void send_packet(hw_dialer *dialer, hw_packet_type type, const uint8_t *data, size_t size) {
    uint8_t datagram[HW_MAX_DATAGRAM];
    size = hw_packet_seal(&dialer->sealer, type, data, size, datagram);
    const hw_address *server = &dialer->token.terms.servers[dialer->server];
    if (size) dialer->send(dialer->user, server, datagram, size);
}

/* The sequence carries on from one server to the next, because the key does. */
static void try_next_server(hw_dialer *dialer, hw_dialer_state failure, hw_time now) {
    if (dialer->ask_all || dialer->server + 1 == dialer->token.terms.server_count) {
        dialer->state = failure;
        return;
    }
    dialer->server++;
    enter(dialer, HW_DIALER_REQUESTING, now);
}

static bool is_asked(const hw_dialer *dialer, uint32_t server) {
    return server == dialer->server || (dialer->ask_all && dialer->state == HW_DIALER_REQUESTING);
}

static void continue_handshake(hw_dialer *dialer, uint32_t server, const hw_packet *packet,
                               hw_time now) {
    if (packet->type == HW_PACKET_DENIED) {
        try_next_server(dialer, HW_DIALER_DENIED, now);
    } else if (packet->type == HW_PACKET_CHALLENGE && dialer->state == HW_DIALER_REQUESTING) {
        memcpy(dialer->challenge, packet->data, HW_CHALLENGE_BYTES);
        dialer->server = server;
        enter(dialer, HW_DIALER_RESPONDING, now);
    } else if (packet->type == HW_PACKET_KEEP_ALIVE && dialer->state == HW_DIALER_RESPONDING) {
        enter(dialer, HW_DIALER_CONNECTED, now);
    }
}

bool hw_dialer_receive(hw_dialer *dialer, const hw_address *from, const uint8_t *bytes, size_t size,
                       hw_time now, hw_packet *packet) {
    const hw_token_terms *terms = &dialer->token.terms;
    uint32_t server = 0;
    while (server < terms->server_count &&
           !(is_asked(dialer, server) && hw_address_equal(from, &terms->servers[server])))
        server++;
    if (server == terms->server_count || dialer->state > HW_DIALER_CONNECTED) return false;
    if (!hw_packet_open(&dialer->opener, bytes, size, packet)) return false;

    if (dialer->state != HW_DIALER_CONNECTED) {
        continue_handshake(dialer, server, packet, now);
        return packet->type != HW_PACKET_PAYLOAD;
    }
    /* Handshake packets can be replayed, so they are no sign of life. */
    if (packet->type >= HW_PACKET_KEEP_ALIVE) dialer->last_heard = now;
    if (packet->type == HW_PACKET_DISCONNECT) dialer->state = HW_DIALER_CLOSED;
    return true;
}

void hw_dialer_send(hw_dialer *dialer, const uint8_t *payload, size_t size, hw_time now) {
    if (dialer->state != HW_DIALER_CONNECTED) return;
    send_packet(dialer, HW_PACKET_PAYLOAD, payload, size);
    dialer->next_send = now + HW_SEND_INTERVAL;
}

static void check_deadlines(hw_dialer *dialer, hw_time now) {
    const hw_token *token = &dialer->token;
    bool silent = hw_timed_out(token->terms.timeout, dialer->last_heard, now);
    if (dialer->state == HW_DIALER_CONNECTED) {
        if (silent) dialer->state = HW_DIALER_TIMED_OUT;
    } else if ((uint64_t)((now - dialer->started) / HW_SECOND) >= token->expires - token->created) {
        dialer->state = HW_DIALER_EXPIRED;
    } else if (silent || now - dialer->last_heard > dialer->patience) {
        try_next_server(dialer, HW_DIALER_UNANSWERED, now);
    }
}

void hw_dialer_update(hw_dialer *dialer, hw_time now) {
    if (dialer->state <= HW_DIALER_CONNECTED) check_deadlines(dialer, now);
    if (dialer->state > HW_DIALER_CONNECTED || now < dialer->next_send) return;
    dialer->next_send = now + HW_SEND_INTERVAL;

    const hw_token_terms *terms = &dialer->token.terms;
    const uint8_t nothing[HW_KEEP_ALIVE_BYTES] = {0};
    if (dialer->state == HW_DIALER_CONNECTED)
        send_packet(dialer, HW_PACKET_KEEP_ALIVE, nothing, sizeof nothing);
    else if (dialer->state == HW_DIALER_RESPONDING)
        send_packet(dialer, HW_PACKET_RESPONSE, dialer->challenge, HW_CHALLENGE_BYTES);
    else
        for (uint32_t server = 0; server < terms->server_count; server++)
            if (is_asked(dialer, server))
                dialer->send(dialer->user, &terms->servers[server], dialer->request,
                             HW_REQUEST_BYTES);
}

void hw_dialer_close(hw_dialer *dialer) {
    if (dialer->state > HW_DIALER_CONNECTED) return;
    for (int copy = 0; dialer->state != HW_DIALER_REQUESTING && copy < HW_DISCONNECT_COPIES; copy++)
        send_packet(dialer, HW_PACKET_DISCONNECT, NULL, 0);
    dialer->state = HW_DIALER_CLOSED;
}
