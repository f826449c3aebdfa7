#include "listener.h"
#include "admission.h"
#include "wire.h"

#include <sodium.h>
#include <stdlib.h>

typedef struct connection {
    hw_address address;
    bool open;
    bool confirmed; /* the client has shown that it knows itself connected */
    bool sent;      /* since the last update */
    int32_t timeout;
    uint64_t client_id;
    hw_time last_heard, last_sent;
    hw_sealer sealer;
    hw_opener opener;
} connection;

struct hw_listener {
    hw_listener_def def;
    hw_admission admission;
    connection slots[];
};

hw_listener *hw_listener_create(const hw_listener_def *def) {
    if (sodium_init() < 0 || def->own_count > HW_TOKEN_MAX_SERVERS) return NULL;
    hw_listener *listener = calloc(1, sizeof *listener + def->max_clients * sizeof(connection));
    if (!listener) return NULL;
    listener->def = *def;
    hw_admission_init(&listener->admission, def->protocol_id, def->key);
    for (uint32_t index = 0; index < def->own_count; index++)
        listener->admission.own[listener->admission.own_count++] = def->own[index];
    return listener;
}

void hw_listener_destroy(hw_listener *listener) {
    if (!listener) return;
    sodium_memzero(listener, sizeof *listener + listener->def.max_clients * sizeof(connection));
    free(listener);
}

void hw_listener_add_address(hw_listener *listener, const hw_address *address) {
    hw_admission *admission = &listener->admission;
    if (admission->own_count > 0 && admission->own_count < HW_TOKEN_MAX_SERVERS)
        admission->own[admission->own_count++] = *address;
}

static void send_packet(hw_listener *listener, uint32_t slot, hw_packet_type type,
                        const uint8_t *data, size_t size) {
    connection *client = &listener->slots[slot];
    uint8_t datagram[HW_MAX_DATAGRAM];
    size = hw_packet_seal(&client->sealer, type, data, size, datagram);
    if (size) listener->def.send(listener->def.user, &client->address, datagram, size);
    client->sent = true;
}

static void send_keep_alive(hw_listener *listener, uint32_t slot) {
    uint8_t data[HW_KEEP_ALIVE_BYTES], *cursor = data;
    hw_wire_put(&cursor, slot, 4);
    hw_wire_put(&cursor, listener->def.max_clients, 4);
    send_packet(listener, slot, HW_PACKET_KEEP_ALIVE, data, sizeof data);
}

void hw_listener_send(hw_listener *listener, uint32_t slot, const uint8_t *payload, size_t size) {
    if (!listener->slots[slot].open) return;
    if (!listener->slots[slot].confirmed) send_keep_alive(listener, slot);
    send_packet(listener, slot, HW_PACKET_PAYLOAD, payload, size);
}

static void part(hw_listener *listener, uint32_t slot, hw_parting why) {
    listener->def.parted(listener->def.user, slot, why);
    for (int copy = 0; why != HW_PARTING_LEFT && copy < HW_DISCONNECT_COPIES; copy++)
        send_packet(listener, slot, HW_PACKET_DISCONNECT, NULL, 0);
    hw_address address = listener->slots[slot].address;
    sodium_memzero(&listener->slots[slot], sizeof(connection));
    listener->slots[slot].address = address;
}

void hw_listener_dismiss(hw_listener *listener, uint32_t slot) {
    if (listener->slots[slot].open) part(listener, slot, HW_PARTING_DISMISSED);
}

/* These two give max_clients for none. */
static uint32_t slot_at(const hw_listener *listener, const hw_address *address) {
    uint32_t slot = 0;
    for (; slot < listener->def.max_clients; slot++)
        if (listener->slots[slot].open && hw_address_equal(&listener->slots[slot].address, address))
            break;
    return slot;
}

static uint32_t slot_for(const hw_listener *listener, uint64_t client_id) {
    uint32_t vacant = listener->def.max_clients;
    for (uint32_t slot = listener->def.max_clients; slot-- > 0;) {
        if (!listener->slots[slot].open)
            vacant = slot;
        else if (listener->slots[slot].client_id == client_id)
            return slot;
    }
    return vacant;
}

static void admit(hw_listener *listener, uint32_t slot, hw_applicant *applicant,
                  const uint8_t *user_data, hw_time now) {
    if (listener->slots[slot].open) part(listener, slot, HW_PARTING_REPLACED);
    applicant->spent = true;
    listener->slots[slot] = (connection){
        .address = applicant->address,
        .open = true,
        .timeout = applicant->timeout,
        .client_id = applicant->client_id,
        .last_heard = now,
        .sealer = hw_sealer_make(listener->def.protocol_id, applicant->server_key),
        .opener = hw_opener_make(listener->def.protocol_id, applicant->client_key),
    };
    send_keep_alive(listener, slot);
    listener->def.joined(listener->def.user, slot, &applicant->address, applicant->client_id,
                         user_data);
}

static bool shake_hands(hw_listener *listener, const hw_address *from, const uint8_t *bytes,
                        size_t size, hw_time now, uint64_t unix_time) {
    hw_admission *admission = &listener->admission;
    uint8_t user_data[HW_USER_DATA_BYTES], reply[HW_MAX_DATAGRAM];
    bool is_request = bytes[0] == HW_PACKET_REQUEST;
    if (is_request && size != HW_REQUEST_BYTES) return false;
    hw_applicant *applicant =
        is_request ? hw_admission_request(admission, from, bytes, now, unix_time, user_data)
                   : hw_admission_response(admission, from, bytes, size, now, user_data);
    if (!applicant) return false;

    /* An address is one client's, who alone may start afresh from it. */
    uint32_t none = listener->def.max_clients, slot = slot_for(listener, applicant->client_id);
    uint32_t occupied = slot_at(listener, from);
    if (occupied != none && listener->slots[occupied].client_id != applicant->client_id)
        return false;

    if (slot != none && !is_request) {
        applicant->address = *from; /* it may have asked several of this machine's addresses */
        admit(listener, slot, applicant, user_data, now);
        return true;
    }
    size = slot == none ? hw_admission_denial(admission, applicant, reply)
                        : hw_admission_challenge(admission, applicant, user_data, reply);
    listener->def.send(listener->def.user, from, reply, size);
    return true;
}

/* A disconnect is sent several times, and the later copies find their slot closed. */
static bool is_late_disconnect(const hw_listener *listener, const hw_address *from,
                               uint8_t prefix) {
    if ((prefix & 15) != HW_PACKET_DISCONNECT) return false;
    for (uint32_t slot = 0; slot < listener->def.max_clients; slot++)
        if (hw_address_equal(&listener->slots[slot].address, from)) return true;
    return false;
}

bool hw_listener_receive(hw_listener *listener, const hw_address *from, const uint8_t *bytes,
                         size_t size, hw_time now, uint64_t unix_time) {
    if (size == 0) return false;
    if (bytes[0] == HW_PACKET_REQUEST || (bytes[0] & 15) == HW_PACKET_RESPONSE)
        return shake_hands(listener, from, bytes, size, now, unix_time);

    uint32_t slot = slot_at(listener, from);
    if (slot == listener->def.max_clients) return is_late_disconnect(listener, from, bytes[0]);
    if ((bytes[0] & 15) < HW_PACKET_KEEP_ALIVE) return false;
    connection *client = &listener->slots[slot];
    hw_packet packet;
    if (!hw_packet_open(&client->opener, bytes, size, &packet)) return false;
    client->last_heard = now;
    client->confirmed = true;
    if (packet.type == HW_PACKET_DISCONNECT)
        part(listener, slot, HW_PARTING_LEFT);
    else
        listener->def.payload(listener->def.user, slot, packet.data,
                              packet.type == HW_PACKET_PAYLOAD ? packet.size : 0);
    return true;
}

bool hw_listener_redeem(hw_listener *listener, const uint8_t token[HW_TOKEN_BYTES],
                        uint64_t unix_time, hw_token *opened) {
    uint8_t request[HW_REQUEST_BYTES];
    const hw_address nowhere = {0};
    if (!hw_token_read(token, opened, request)) return false;
    hw_applicant *applicant = hw_admission_request(&listener->admission, &nowhere, request, 0,
                                                   unix_time, opened->user_data);
    /* Anyone on the path of a UDP request has seen its sealed part, but not the keys beside it. */
    if (!applicant ||
        sodium_memcmp(applicant->client_key, opened->terms.client_key, HW_KEY_BYTES) != 0)
        return false;
    applicant->spent = true;
    opened->client_id = applicant->client_id;
    opened->terms.timeout = applicant->timeout;
    return true;
}

void hw_listener_update(hw_listener *listener, hw_time now) {
    for (uint32_t slot = 0; slot < listener->def.max_clients; slot++) {
        connection *client = &listener->slots[slot];
        if (!client->open) continue;
        if (hw_timed_out(client->timeout, client->last_heard, now)) {
            part(listener, slot, HW_PARTING_TIMED_OUT);
            continue;
        }
        if (!client->sent && now - client->last_sent >= HW_SEND_INTERVAL)
            send_keep_alive(listener, slot);
        if (client->sent) client->last_sent = now;
        client->sent = false;
    }
}
