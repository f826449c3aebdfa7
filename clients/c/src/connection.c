/* The netcode connection under a client, and the new one that takes its place when it is lost. */
#include "state.h"

#include <stdio.h>
#include <string.h>

#define RETRY_INTERVAL (500 * HW_MILLISECOND) /* after a fresh token has failed */
#define REDIAL_PATIENCE 2.5                   /* s */

static hw_time time_of(double seconds) {
    return (hw_time)(seconds * (double)HW_SECOND);
}

hw_address hwc_inner_address(const hwc_address *address) {
    hw_address inner = {.family = address->family, .port = address->port};
    memcpy(inner.bytes, address->bytes, sizeof inner.bytes);
    return inner;
}

hwc_address hwc_outer_address(const hw_address *address) {
    hwc_address outer = {.family = address->family, .port = address->port};
    memcpy(outer.bytes, address->bytes, sizeof outer.bytes);
    return outer;
}

static void send_datagram(void *user, const hw_address *to, const uint8_t *bytes, size_t size) {
    hwc_client *client = user;
    hwc_address address = hwc_outer_address(to);
    client->info.bytes_sent += size;
    client->connection.send(client->connection.link, &address, bytes, size);
}

static bool dial(hwc_client *client, hw_dialer *dialer, const uint8_t *token, double patience) {
    *dialer = (hw_dialer){.send = send_datagram,
                          .user = client,
                          .patience = time_of(patience),
                          .ask_all = client->connection.dialer.ask_all};
    return hw_dialer_start(dialer, token, client->now);
}

hwc_status hwc_connection_start(hwc_client *client, hwc_error *error) {
    client->connection.fresh_token = client->def.fresh_token;
    client->connection.token_user = client->def.user;
    if (dial(client, &client->connection.dialer, client->def.token, client->def.connect_timeout))
        return HWC_OK;
    return hwc_fail(error, HWC_INVALID, "the token is not a netcode 1.02 connect token");
}

void hwc_connection_close(hwc_connection *connection) {
    hw_dialer_close(&connection->dialer);
    if (connection->is_redialing) hw_dialer_close(&connection->redialer);
}

bool hwc_connection_is_open(const hwc_client *client) {
    const hwc_connection *connection = &client->connection;
    bool is_asking = connection->phase == HWC_ASKING ||
                     (connection->phase == HWC_SEEKING && connection->is_unasked);
    return connection->dialer.state == HW_DIALER_CONNECTED && !is_asking;
}

void hwc_send_packet(hwc_client *client, const hawser_Packet *packet) {
    uint8_t payload[HW_MAX_PAYLOAD];
    size_t size = hw_message_encode(hawser_Packet_fields, packet, payload, sizeof payload);
    hw_dialer_send(&client->connection.dialer, payload, size, client->now);
}

static bool can_resume(const hwc_connection *connection) {
    return connection->fresh_token && connection->visit != 0;
}

static void accept_farewell(hwc_client *client, const hawser_Farewell *farewell) {
    hwc_connection *connection = &client->connection;
    if (farewell->cause == hawser_Farewell_Cause_REFUSED) {
        hwc_end(client, HWC_REFUSED, farewell->reason);
    } else if (farewell->cause == hawser_Farewell_Cause_FULL) {
        hwc_end(client, HWC_SERVER_FULL, farewell->reason);
    } else if (can_resume(connection)) {
        snprintf(connection->farewell, sizeof connection->farewell, "%s", farewell->reason);
        hw_dialer_close(&connection->dialer);
    } else {
        bool is_late = farewell->cause == hawser_Farewell_Cause_TIMED_OUT;
        hwc_end(client, is_late ? HWC_TIMED_OUT : HWC_SERVER_CLOSED, farewell->reason);
    }
}

static bool accept_payload(hwc_client *client, const uint8_t *bytes, size_t size) {
    hwc_connection *connection = &client->connection;
    hawser_Packet packet = {0};
    hw_bytes records[HW_RECORD_KINDS];
    hw_snapshot_read_into(&packet.snapshot, records);
    if (!hw_message_decode(hawser_Packet_fields, &packet, bytes, size)) return false;
    if (packet.has_farewell) accept_farewell(client, &packet.farewell);
    if (connection->phase != HWC_ASKING) return hwc_accept_packet(client, &packet, records);
    if (packet.resumed == hawser_Resumed_NO_ANSWER) return true;
    connection->phase = HWC_LIVE;
    connection->farewell[0] = '\0';
    if (packet.resumed == hawser_Resumed_AS_IT_WAS)
        client->info.resumes++;
    else
        hwc_begin_anew(client);
    return true;
}

/* Once the new connection has answered its challenge, the server may have ended the old one. */
static bool is_committed(const hwc_connection *connection) {
    return connection->is_redialing && connection->redialer.state != HW_DIALER_REQUESTING;
}

static bool offer_to_redialer(hwc_client *client, const hw_address *from, const uint8_t *bytes,
                              size_t size) {
    hwc_connection *connection = &client->connection;
    hw_packet packet;
    if (!connection->is_redialing ||
        !hw_dialer_receive(&connection->redialer, from, bytes, size, client->now, &packet))
        return is_committed(connection);
    if (connection->redialer.state != HW_DIALER_CONNECTED) return true;
    connection->dialer = connection->redialer;
    connection->is_redialing = false;
    connection->phase = HWC_ASKING;
    connection->heard_at = client->now;
    return true;
}

void hwc_receive(hwc_client *client, const hwc_address *from, const uint8_t *bytes, size_t size,
                 int64_t now) {
    hwc_connection *connection = &client->connection;
    client->info.bytes_received += size;
    if (client->state > HWC_CONNECTED) return;
    client->now = now;
    hw_address sender = hwc_inner_address(from);
    if (offer_to_redialer(client, &sender, bytes, size)) return;
    if (connection->dialer.state > HW_DIALER_CONNECTED) return;

    hw_packet packet;
    bool sound = hw_dialer_receive(&connection->dialer, &sender, bytes, size, now, &packet);
    if (sound && packet.type >= HW_PACKET_KEEP_ALIVE) {
        connection->heard_at = now;
        connection->is_redialing = false;
        if (connection->phase == HWC_SEEKING)
            connection->phase = connection->is_unasked ? HWC_ASKING : HWC_LIVE;
    }
    if (sound && packet.type == HW_PACKET_PAYLOAD)
        sound = accept_payload(client, packet.data, packet.size);
    client->info.bad_datagrams += !sound;
}

static void end_as(hwc_client *client, hw_dialer_state state) {
    const char *farewell = client->connection.farewell;
    switch (state) {
    case HW_DIALER_CLOSED:
        hwc_end(client, HWC_SERVER_CLOSED,
                farewell[0] ? farewell : "the server closed the connection");
        break;
    case HW_DIALER_DENIED: hwc_end(client, HWC_SERVER_FULL, "the server is full"); break;
    case HW_DIALER_UNANSWERED:
        hwc_end(client, HWC_NO_ANSWER,
                "no answer: no server is there, or it does not take this key and address");
        break;
    case HW_DIALER_EXPIRED:
        hwc_end(client, HWC_TOKEN_EXPIRED, "the connect token expired before a server answered");
        break;
    case HW_DIALER_TIMED_OUT: hwc_end(client, HWC_TIMED_OUT, "the server went silent"); break;
    default: break;
    }
}

static void seek(hwc_client *client) {
    hwc_connection *connection = &client->connection;
    uint8_t token[HWC_TOKEN_BYTES];
    if (!connection->is_redialing && client->now >= connection->next_try &&
        connection->fresh_token(connection->token_user, token)) {
        /* A token is tied to the address that first shows it, which may change yet again. */
        double patience = fmin(client->def.connect_timeout, REDIAL_PATIENCE);
        connection->is_redialing = dial(client, &connection->redialer, token, patience);
        if (!connection->is_redialing)
            hwc_end(client, HWC_FAILED, "the fresh token is not a netcode 1.02 connect token");
    }
    if (!connection->is_redialing) return;
    hw_dialer_update(&connection->redialer, client->now);
    if (connection->redialer.state <= HW_DIALER_CONNECTED) return;
    connection->is_redialing = false;
    connection->next_try = client->now + RETRY_INTERVAL;
}

void hwc_connection_update(hwc_client *client) {
    hwc_connection *connection = &client->connection;
    if (connection->phase == HWC_ASKING && client->now - connection->asked_at >= HW_SEND_INTERVAL) {
        hwc_send_packet(client, &(hawser_Packet){.resume = connection->visit});
        connection->asked_at = client->now;
    }
    hw_dialer_update(&connection->dialer, client->now);
    hw_dialer_state state = connection->dialer.state;
    if (!can_resume(connection)) {
        end_as(client, state);
        return;
    }
    hw_time silence = client->now - connection->heard_at;
    if (connection->phase != HWC_SEEKING &&
        (state != HW_DIALER_CONNECTED || silence > time_of(client->def.resume_after))) {
        connection->is_unasked = connection->phase == HWC_ASKING;
        connection->phase = HWC_SEEKING;
        connection->next_try = client->now;
    }
    if (silence > time_of(client->def.resume_timeout))
        end_as(client, state == HW_DIALER_CLOSED ? state : HW_DIALER_TIMED_OUT);
    else if (connection->phase == HWC_SEEKING)
        seek(client);
}
