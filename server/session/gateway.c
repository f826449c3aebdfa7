#include "base/error.h"
#include "session/seat.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FAREWELL_COPIES 3
#define TAKEN_OVER "another connection took over this client id"

/* For a new connection to say whether it resumes. Meanwhile what the old one held stays held. */
#define SETTLING_TIME (5 * HW_SECOND)

static uint32_t seat_count(const hw_gateway *gateway) {
    return 2 * gateway->def.max_clients;
}

static uint32_t slot_of(const hw_seat *seat) {
    return (uint32_t)(seat - seat->gateway->seats);
}

bool hw_seat_is_line(const hw_seat *seat) {
    return seat->line.send != NULL;
}

void hw_seat_log(const hw_seat *seat, const char *what, const char *detail) {
    const hw_gateway_def *def = &seat->gateway->def;
    char line[512];
    snprintf(line, sizeof line, "client %s %s%s", hw_address_format(&seat->address).text, what,
             detail);
    if (def->log) def->log(def->user, line);
}

void hw_seat_refuse(hw_seat *seat, hw_refusal kind, const char *reason) {
    if (seat->refusal[0]) return;
    seat->refusal_kind = kind;
    snprintf(seat->refusal, sizeof seat->refusal, "%s", reason);
}

static void send_datagram(void *user, const hw_address *to, const uint8_t *bytes, size_t size) {
    hw_gateway *gateway = user;
    gateway->traffic.bytes_sent += size;
    gateway->traffic.refusals[HW_REFUSAL_FULL] += (bytes[0] & 15) == HW_PACKET_DENIED;
    gateway->def.send(gateway->def.user, to, bytes, size);
}

void hw_seat_transmit(const hw_seat *seat, const uint8_t *bytes, size_t size) {
    if (hw_seat_is_line(seat)) {
        seat->gateway->traffic.bytes_sent += size;
        seat->line.send(seat->line.user, bytes, size);
    } else {
        hw_listener_send(seat->gateway->listener, slot_of(seat), bytes, size);
    }
}

static void send_packet(const hw_seat *seat, const hawser_Packet *packet, int copies) {
    uint8_t payload[HW_MAX_PAYLOAD];
    size_t size = hw_message_encode(hawser_Packet_fields, packet, payload, sizeof payload);
    for (int copy = 0; copy < copies; copy++) hw_seat_transmit(seat, payload, size);
}

static void say_farewell(const hw_seat *seat, hawser_Farewell_Cause cause, const char *reason) {
    hawser_Packet packet = {.has_farewell = true, .farewell.cause = cause};
    snprintf(packet.farewell.reason, sizeof packet.farewell.reason, "%s", reason);
    send_packet(seat, &packet, hw_seat_is_line(seat) ? 1 : FAREWELL_COPIES);
}

/* Netcode and the lines each have as many seats as the limit, which holds for both together. */
static bool is_full(const hw_gateway *gateway) {
    uint32_t count = 0;
    for (const hw_seat *seat = gateway->seats; seat < gateway->seats + seat_count(gateway); seat++)
        count += seat->guest && !seat->refusal[0];
    return count >= gateway->def.max_clients;
}

void hw_seat_join(hw_seat *seat) {
    char text[256];
    hw_guest_leave(seat->guest);
    seat->guest = NULL;
    seat->is_settled = true;
    if (is_full(seat->gateway)) {
        hw_seat_refuse(seat, HW_REFUSAL_FULL, "the server is full");
        return;
    }
    hw_room *room = hw_room_find(seat->gateway, seat->pass.world), *first = seat->gateway->rooms;
    seat->guest = room ? hw_guest_enter(room, seat) : NULL;
    if (seat->guest) {
        seat->gateway->traffic.joins++;
        snprintf(text, sizeof text, "%s as a %s, with id %" PRIu64, hw_room_name(room),
                 hw_role_name(seat->pass.role), seat->pass.client_id);
        hw_seat_log(seat, "joined ", text);
    } else if (room) {
        hw_seat_refuse(seat, HW_REFUSAL_FULL, "the server is out of memory");
    } else if (first && seat->gateway->def.key) { /* a token's bearer learns of no other world */
        snprintf(text, sizeof text, "there is no world \"%s\"", seat->pass.world);
        hw_seat_refuse(seat, HW_REFUSAL_NO_WORLD, text);
    } else if (first) {
        snprintf(text, sizeof text, "there is no world \"%s\"; the first is \"%s\"",
                 seat->pass.world, hw_room_name(first));
        hw_seat_refuse(seat, HW_REFUSAL_NO_WORLD, text);
    } else {
        hw_seat_refuse(seat, HW_REFUSAL_NO_WORLD, "the server has no world");
    }
}

void hw_seat_take_over(hw_seat *seat) {
    hw_gateway *gateway = seat->gateway;
    for (hw_seat *other = gateway->seats; other < gateway->seats + seat_count(gateway); other++)
        if (other != seat && other->has_pass && other->pass.client_id == seat->pass.client_id)
            hw_seat_refuse(other, HW_REFUSAL_TAKEN_OVER, TAKEN_OVER);
}

void hw_seat_vacate(hw_seat *seat) {
    hw_guest_leave(seat->guest);
    *seat = (hw_seat){0};
}

static void on_joined(void *user, uint32_t slot, const hw_address *address, uint64_t client_id,
                      const uint8_t *user_data) {
    hw_gateway *gateway = user;
    hw_seat *seat = &gateway->seats[slot];
    *seat = (hw_seat){.gateway = gateway,
                      .is_taken = true,
                      .address = *address,
                      .pass = hw_pass_read(client_id, user_data),
                      .has_pass = true,
                      .guest = seat->guest,
                      .heard_at = gateway->now};
    hw_seat_take_over(seat);
}

/* The answer is repeated for as long as the question is. */
static void resume(hw_seat *seat, uint64_t visit) {
    if (seat->resumed == hawser_Resumed_NO_ANSWER) {
        bool is_same = seat->guest && hw_guest_is_resumed_by(seat->guest, &seat->pass, visit);
        seat->resumed = is_same ? hawser_Resumed_AS_IT_WAS : hawser_Resumed_AFRESH;
        seat->gateway->traffic.resumes += is_same;
        if (is_same) hw_seat_log(seat, "resumed", "");
    }
    send_packet(seat, &(hawser_Packet){.resumed = seat->resumed}, 1);
}

static bool settle(hw_seat *seat, const uint8_t *bytes, size_t size) {
    hawser_Packet packet = {0};
    if (!hw_message_decode(hawser_Packet_fields, &packet, bytes, size)) return false;
    if (packet.resume != 0)
        resume(seat, packet.resume);
    else if (seat->resumed == hawser_Resumed_AS_IT_WAS)
        seat->is_settled = true;
    else
        hw_seat_join(seat);
    return true;
}

static void on_payload(void *user, uint32_t slot, const uint8_t *bytes, size_t size) {
    hw_gateway *gateway = user;
    hw_seat *seat = &gateway->seats[slot];
    seat->is_listening = true;
    bool is_sound = seat->is_settled || size == 0 || settle(seat, bytes, size);
    if (seat->is_settled && seat->guest) hw_guest_receive(seat->guest, bytes, size, gateway->now);
    gateway->traffic.bad_datagrams += !is_sound;
}

static void on_parted(void *user, uint32_t slot, hw_parting why) {
    hw_seat *seat = &((hw_gateway *)user)->seats[slot];
    if (why == HW_PARTING_LEFT) hw_seat_log(seat, "left", "");
    if (why == HW_PARTING_TIMED_OUT) hw_seat_log(seat, "timed out", "");
    if (why != HW_PARTING_REPLACED) {
        hw_seat_vacate(seat);
        return;
    }
    hw_seat_log(seat, "connected afresh", "");
    say_farewell(seat, hawser_Farewell_Cause_REFUSED, TAKEN_OVER);
}

hw_status hw_gateway_create(const hw_gateway_def *def, hw_gateway **gateway, hw_error *error) {
    hw_gateway *made = calloc(1, sizeof *made + 2 * (size_t)def->max_clients * sizeof(hw_seat));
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

void hw_seat_dismiss(hw_seat *seat, hawser_Farewell_Cause cause, const char *reason) {
    say_farewell(seat, cause, reason);
    if (hw_seat_is_line(seat)) {
        seat->line.close(seat->line.user);
        hw_seat_vacate(seat);
    } else {
        hw_listener_dismiss(seat->gateway->listener, slot_of(seat));
    }
}

void hw_gateway_add_address(hw_gateway *gateway, const hw_address *address) {
    hw_listener_add_address(gateway->listener, address);
}

void hw_gateway_destroy(hw_gateway *gateway, const char *reason) {
    if (!gateway) return;
    for (hw_seat *seat = gateway->seats; seat < gateway->seats + seat_count(gateway); seat++)
        if (seat->is_taken) hw_seat_dismiss(seat, hawser_Farewell_Cause_STOPPING, reason);
    hw_listener_destroy(gateway->listener);
    free(gateway);
}

void hw_gateway_receive(hw_gateway *gateway, const hw_address *from, const uint8_t *bytes,
                        size_t size, hw_time now, uint64_t unix_time) {
    gateway->now = now;
    gateway->traffic.bytes_received += size;
    if (hw_listener_receive(gateway->listener, from, bytes, size, now, unix_time)) return;
    gateway->traffic.bad_datagrams++;
    gateway->traffic.refusals[HW_REFUSAL_TOKEN] +=
        size == HW_REQUEST_BYTES && bytes[0] == HW_PACKET_REQUEST;
}

static hawser_Farewell_Cause cause_of(hw_refusal kind) {
    if (kind == HW_REFUSAL_FULL) return hawser_Farewell_Cause_FULL;
    return kind == HW_REFUSAL_SILENCE ? hawser_Farewell_Cause_TIMED_OUT
                                      : hawser_Farewell_Cause_REFUSED;
}

static void judge(hw_seat *seat, hw_time now) {
    if (!seat->is_settled) {
        if (now - seat->heard_at > SETTLING_TIME)
            hw_seat_refuse(seat, HW_REFUSAL_SILENCE, "the client sends no Hello");
    } else if (hw_seat_is_line(seat) && hw_timed_out(seat->timeout, seat->heard_at, now)) {
        hw_seat_refuse(seat, HW_REFUSAL_SILENCE, "the client went silent");
    } else if (seat->guest && hw_guest_fault(seat->guest)) {
        hw_seat_refuse(seat, HW_REFUSAL_CONDUCT, hw_guest_fault(seat->guest));
    }
}

void hw_gateway_flush(hw_gateway *gateway, hw_time now) {
    for (hw_seat *seat = gateway->seats; seat < gateway->seats + seat_count(gateway); seat++) {
        if (!seat->is_listening) continue;
        judge(seat, now);
        if (!seat->refusal[0]) continue;
        gateway->traffic.refusals[seat->refusal_kind]++;
        hw_seat_log(seat, "was refused: ", seat->refusal);
        hw_seat_dismiss(seat, cause_of(seat->refusal_kind), seat->refusal);
    }
    hw_listener_update(gateway->listener, now);
}

hw_traffic hw_gateway_traffic(const hw_gateway *gateway) {
    hw_traffic traffic = gateway->traffic;
    for (uint32_t index = 0; index < seat_count(gateway); index++) {
        const hw_guest *guest = gateway->seats[index].guest;
        const hw_peer *peer = guest ? hw_guest_peer(guest) : NULL;
        traffic.clients += guest != NULL;
        if (!peer) continue;
        traffic.backlog += hw_peer_backlog(peer);
        if (hw_peer_memory(peer) > traffic.most_memory) traffic.most_memory = hw_peer_memory(peer);
    }
    return traffic;
}
