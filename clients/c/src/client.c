/* A connection's life, without I/O: datagrams and time in, datagrams out. */
#include "state.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_SETTING 1e6 /* s */

hwc_status hwc_fail(hwc_error *error, hwc_status status, const char *format, ...) {
    if (!error) return status;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return status;
}

void hwc_copy_out(void *target, size_t size, const void *source, size_t source_size) {
    uint32_t recorded = (uint32_t)size;
    memset(target, 0, size);
    memcpy(target, source, size < source_size ? size : source_size);
    if (size >= sizeof recorded) memcpy(target, &recorded, sizeof recorded);
}

void hwc_def_init(hwc_def *def, size_t size) {
    hwc_def defaults = {.connect_timeout = 5, .delay = 0.1, .follow_lag = 10};
    hwc_copy_out(def, size, &defaults, sizeof defaults);
}

hwc_def hwc_current_def(const hwc_def *def) {
    hwc_def current = hwc_default();
    memcpy(&current, def, def->size < sizeof current ? def->size : sizeof current);
    current.size = sizeof current;
    return current;
}

static hwc_status check_def(const hwc_def *def, hwc_error *error) {
    if (!(def->connect_timeout > 0 && def->connect_timeout <= LONGEST_SETTING))
        return hwc_fail(error, HWC_INVALID, "connect_timeout must be above 0, and at most 1e6 s");
    if (!(def->delay >= 0 && def->delay <= 10))
        return hwc_fail(error, HWC_INVALID, "delay must be from 0 to 10 s");
    if (!(def->follow_lag > 0 && def->follow_lag <= LONGEST_SETTING))
        return hwc_fail(error, HWC_INVALID, "follow_lag must be above 0, and at most 1e6 s");
    if (!def->token) return hwc_fail(error, HWC_INVALID, "a connect token is needed");
    return HWC_OK;
}

static void send_datagram(void *user, const hw_address *to, const uint8_t *bytes, size_t size) {
    hwc_client *client = user;
    hwc_address address = {.family = to->family, .port = to->port};
    memcpy(address.bytes, to->bytes, sizeof address.bytes);
    client->info.bytes_sent += size;
    client->send(client->link, &address, bytes, size);
}

static hwc_status start(hwc_client *client, hwc_error *error) {
    client->dialer.send = send_datagram;
    client->dialer.user = client;
    client->dialer.patience = (hw_time)(client->def.connect_timeout * (double)HW_SECOND);
    if (!hw_dialer_start(&client->dialer, client->def.token, client->now))
        return hwc_fail(error, HWC_INVALID, "the token is not a netcode 1.02 connect token");
    hawser_ClientMessage hello = {.has_hello = true, .hello = {HW_PROTOCOL_VERSION}};
    if (hwc_send_message(client, &hello) == HWC_OK) return HWC_OK;
    return hwc_fail(error, HWC_NO_MEMORY, "out of memory");
}

hwc_status hwc_create(const hwc_def *def, hwc_send send, void *user, int64_t now,
                      hwc_client **client, hwc_error *error) {
    hwc_def current = hwc_current_def(def);
    hwc_status status = check_def(&current, error);
    if (status != HWC_OK) return status;
    hwc_client *made = calloc(1, sizeof *made);
    if (!made) return hwc_fail(error, HWC_NO_MEMORY, "out of memory");
    made->def = current;
    made->send = send;
    made->link = user;
    made->started = made->now = made->drags_updated = now;
    status = start(made, error);
    if (status == HWC_OK)
        *client = made;
    else
        hwc_destroy(made);
    return status;
}

void hwc_destroy(hwc_client *client) {
    if (!client) return;
    hw_dialer_close(&client->dialer);
    if (client->close_link) client->close_link(client->link);
    hw_reliable_free(&client->channel);
    hwc_free_ropes(client);
    hwc_free_colliders(client);
    hw_queue_free(&client->events);
    hw_queue_free(&client->results);
    hw_queue_free(&client->following.steps);
    free(client);
}

void hwc_end(hwc_client *client, hwc_state state, const char *reason) {
    if (client->state > HWC_CONNECTED) return;
    client->state = state;
    hwc_fail(&client->error, HWC_OK, "%s", reason);
    hw_dialer_close(&client->dialer);
}

hwc_status hwc_require_connection(hwc_client *client) {
    if (client->state == HWC_CONNECTING) hwc_fail(&client->error, HWC_OK, "not connected yet");
    return client->state == HWC_CONNECTED ? HWC_OK : HWC_NOT_CONNECTED;
}

hwc_status hwc_send_message(hwc_client *client, const hawser_ClientMessage *message) {
    if (hw_reliable_write(&client->channel, hawser_ClientMessage_fields, message)) return HWC_OK;
    return hwc_fail(&client->error, HWC_NO_MEMORY, "out of memory");
}

void hwc_send_packet(hwc_client *client, const hawser_Packet *packet) {
    uint8_t payload[HW_MAX_PAYLOAD];
    size_t size = hw_message_encode(hawser_Packet_fields, packet, payload, sizeof payload);
    hw_dialer_send(&client->dialer, payload, size, client->now);
}

static bool accept_payload(hwc_client *client, const uint8_t *bytes, size_t size) {
    hawser_Packet packet;
    if (!hw_message_decode(hawser_Packet_fields, &packet, bytes, size) ||
        !hw_reliable_accept(&client->channel, client->now, &packet))
        return false;
    if (packet.has_chunk) hwc_read_messages(client);
    for (pb_size_t index = 0; index < packet.target_acks_count; index++)
        hwc_accept_target_ack(client, &packet.target_acks[index]);
    if (packet.has_farewell) {
        bool refused = packet.farewell.cause == hawser_Farewell_Cause_REFUSED;
        hwc_end(client, refused ? HWC_REFUSED : HWC_SERVER_CLOSED, packet.farewell.reason);
    }
    return !packet.has_snapshot || hwc_accept_snapshot(client, &packet.snapshot);
}

void hwc_receive(hwc_client *client, const hwc_address *from, const uint8_t *bytes, size_t size,
                 int64_t now) {
    client->info.bytes_received += size;
    if (client->state > HWC_CONNECTED || client->dialer.state > HW_DIALER_CONNECTED) return;
    client->now = now;
    hw_address sender = {.family = from->family, .port = from->port};
    memcpy(sender.bytes, from->bytes, sizeof sender.bytes);
    hw_packet packet;
    bool sound = hw_dialer_receive(&client->dialer, &sender, bytes, size, now, &packet);
    if (sound && packet.type == HW_PACKET_PAYLOAD)
        sound = accept_payload(client, packet.data, packet.size);
    client->info.bad_datagrams += !sound;
}

static void end_if_dialer_has(hwc_client *client) {
    switch (client->dialer.state) {
    case HW_DIALER_CLOSED:
        hwc_end(client, HWC_SERVER_CLOSED, "the server closed the connection");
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

/* Only the newest snapshot counts, so a heap of them after the game's own pause misleads nothing.
 */
static void move_time(hwc_client *client) {
    hwc_newest *newest = &client->newest;
    if (!newest->exists) return;
    double now = (double)(client->now - client->started) / (double)HW_SECOND;
    double newest_time = (double)client->info.tick / client->info.tick_rate;
    if (newest->fresh) hwc_timeline_observe(&client->timeline, now, newest_time, newest->broken);
    newest->fresh = newest->broken = false;
    double time = hwc_timeline_advance(&client->timeline, now) - client->def.delay;
    client->info.time = fmin(time, newest_time + HWC_MAX_EXTRAPOLATION);
}

hwc_state hwc_update(hwc_client *client, int64_t now) {
    if (client->state > HWC_CONNECTED) return client->state;
    client->now = now;
    if (client->dialer.state == HW_DIALER_CONNECTED) {
        hawser_Packet packet = {0};
        while (hw_reliable_fill(&client->channel, now, &packet)) hwc_send_packet(client, &packet);
        hwc_send_targets(client);
    }
    hw_dialer_update(&client->dialer, now);
    end_if_dialer_has(client);
    move_time(client);
    return client->state;
}

hwc_state hwc_get_state(const hwc_client *client) {
    return client->state;
}

const char *hwc_reason(const hwc_client *client) {
    return client->error.message;
}

void hwc_get_info_sized(const hwc_client *client, hwc_info *info, size_t size) {
    hwc_info current = client->info;
    current.round_trip = (double)client->channel.round_trip / (double)HW_SECOND;
    hwc_copy_out(info, size, &current, sizeof current);
}
