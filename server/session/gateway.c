#include "session/gateway.h"

#include "base/error.h"
#include "proto/netcode/listener.h"
#include "proto/protocol.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FAREWELL_COPIES 3

typedef struct seat {
    hw_gateway *gateway;
    bool taken;
    bool spoke; /* so it is connected, and can hear a farewell */
    hw_address address;
    char world[HW_WORLD_NAME_BYTES];
    hw_session *session;
    hw_peer *peer; /* NULL if there is no such world, or no memory */
} seat;

struct hw_gateway {
    hw_gateway_def def;
    hw_listener *listener;
    hw_traffic traffic;
    hw_time now;
    seat seats[];
};

static void log_client(const seat *client, const char *what, const char *detail) {
    const hw_gateway_def *def = &client->gateway->def;
    char line[512];
    snprintf(line, sizeof line, "client %s %s%s", hw_address_format(&client->address).text, what,
             detail);
    if (def->log) def->log(def->user, line);
}

static void send_datagram(void *user, const hw_address *to, const uint8_t *bytes, size_t size) {
    hw_gateway *gateway = user;
    gateway->traffic.bytes_sent += size;
    gateway->def.send(gateway->def.user, to, bytes, size);
}

static void send_payload(void *user, const uint8_t *bytes, size_t size) {
    const seat *client = user;
    const hw_gateway *gateway = client->gateway;
    hw_listener_send(gateway->listener, (uint32_t)(client - gateway->seats), bytes, size);
}

static void say_farewell(seat *client, hawser_Farewell_Cause cause, const char *reason) {
    hawser_Packet packet = {.has_farewell = true, .farewell.cause = cause};
    snprintf(packet.farewell.reason, sizeof packet.farewell.reason, "%s", reason);
    uint8_t payload[HW_MAX_PAYLOAD];
    size_t size = hw_message_encode(hawser_Packet_fields, &packet, payload, sizeof payload);
    for (int copy = 0; copy < FAREWELL_COPIES; copy++) send_payload(client, payload, size);
}

static hw_session *find_session(const hw_gateway_def *def, const char *name) {
    for (uint32_t index = 0; index < def->session_count; index++)
        if (!name[0] || strcmp(name, hw_session_name(def->sessions[index])) == 0)
            return def->sessions[index];
    return NULL;
}

static void on_joined(void *user, uint32_t slot, const hw_address *address,
                      const uint8_t *user_data) {
    hw_gateway *gateway = user;
    seat *client = &gateway->seats[slot];
    *client = (seat){.gateway = gateway, .taken = true, .address = *address};
    memcpy(client->world, user_data, sizeof client->world - 1);
    client->session = find_session(&gateway->def, client->world);
    if (client->session) client->peer = hw_session_join(client->session, send_payload, client);
    if (!client->peer) return;
    gateway->traffic.joins++;
    log_client(client, "joined ", hw_session_name(client->session));
}

static void on_payload(void *user, uint32_t slot, const uint8_t *bytes, size_t size) {
    hw_gateway *gateway = user;
    seat *client = &gateway->seats[slot];
    client->spoke = true;
    if (client->peer && !hw_peer_receive(client->peer, bytes, size, gateway->now))
        gateway->traffic.bad_datagrams++;
}

static void on_parted(void *user, uint32_t slot, hw_parting why) {
    seat *client = &((hw_gateway *)user)->seats[slot];
    if (why == HW_PARTING_LEFT) log_client(client, "left", "");
    if (why == HW_PARTING_TIMED_OUT) log_client(client, "timed out", "");
    if (why == HW_PARTING_REPLACED) {
        log_client(client, "connected afresh", "");
        say_farewell(client, hawser_Farewell_Cause_REFUSED,
                     "another connection took over this client id");
    }
    if (client->peer) hw_session_leave(client->session, client->peer);
    *client = (seat){0};
}

hw_status hw_gateway_create(const hw_gateway_def *def, hw_gateway **gateway, hw_error *error) {
    hw_gateway *made = calloc(1, sizeof *made + def->max_clients * sizeof(seat));
    if (!made) return hw_fail_memory(error);
    made->def = *def;
    made->listener = hw_listener_create(&(hw_listener_def){
        .protocol_id = HW_PROTOCOL_ID,
        .key = def->key ? def->key : HW_KNOWN_KEY,
        .max_clients = def->max_clients,
        .own = def->own,
        .own_count = def->own_count,
        .user = made,
        .send = send_datagram,
        .joined = on_joined,
        .payload = on_payload,
        .parted = on_parted,
    });
    if (!made->listener) {
        free(made);
        return hw_fail_memory(error);
    }
    *gateway = made;
    return HW_OK;
}

void hw_gateway_destroy(hw_gateway *gateway, const char *reason) {
    if (!gateway) return;
    for (uint32_t slot = 0; slot < gateway->def.max_clients; slot++) {
        if (!gateway->seats[slot].taken) continue;
        say_farewell(&gateway->seats[slot], hawser_Farewell_Cause_STOPPING, reason);
        hw_listener_dismiss(gateway->listener, slot);
    }
    hw_listener_destroy(gateway->listener);
    free(gateway);
}

void hw_gateway_receive(hw_gateway *gateway, const hw_address *from, const uint8_t *bytes,
                        size_t size, hw_time now, uint64_t unix_time) {
    gateway->now = now;
    gateway->traffic.bytes_received += size;
    if (!hw_listener_receive(gateway->listener, from, bytes, size, now, unix_time))
        gateway->traffic.bad_datagrams++;
}

static void dismiss_if_at_fault(hw_gateway *gateway, uint32_t slot) {
    seat *client = &gateway->seats[slot];
    const char *fault = client->peer ? hw_peer_fault(client->peer) : "the server is out of memory";
    if (!fault) return;
    char reason[256];
    if (!client->session) {
        snprintf(reason, sizeof reason, "there is no world \"%s\"; the first is \"%s\"",
                 client->world, hw_session_name(gateway->def.sessions[0]));
        fault = reason;
    }
    log_client(client, "was refused: ", fault);
    say_farewell(client, hawser_Farewell_Cause_REFUSED, fault);
    hw_listener_dismiss(gateway->listener, slot);
}

void hw_gateway_flush(hw_gateway *gateway, hw_time now) {
    for (uint32_t slot = 0; slot < gateway->def.max_clients; slot++)
        if (gateway->seats[slot].spoke) dismiss_if_at_fault(gateway, slot);
    for (uint32_t index = 0; index < gateway->def.session_count; index++)
        hw_session_flush(gateway->def.sessions[index], now);
    hw_listener_update(gateway->listener, now);
}

hw_traffic hw_gateway_traffic(const hw_gateway *gateway) {
    hw_traffic traffic = gateway->traffic;
    for (uint32_t slot = 0; slot < gateway->def.max_clients; slot++) {
        const hw_peer *peer = gateway->seats[slot].peer;
        if (!peer) continue;
        traffic.clients++;
        traffic.backlog += hw_peer_backlog(peer);
    }
    return traffic;
}
