/* Clients over a reliable transport of messages, under the same tokens as over netcode. */
#include "session/seat.h"

#include <sodium.h>
#include <string.h>

#define KEYLESS_TIMEOUT 15 /* s */

static hw_seat *seat_of(hw_line *line) {
    return (hw_seat *)(void *)line;
}

hw_line *hw_line_open(hw_gateway *gateway, const hw_line_def *def, hw_time now) {
    hw_seat *lines = gateway->seats + gateway->def.max_clients;
    for (hw_seat *seat = lines; seat < lines + gateway->def.max_clients; seat++) {
        if (seat->is_taken) continue;
        *seat = (hw_seat){.gateway = gateway,
                          .is_taken = true,
                          .is_listening = true,
                          .address = def->address,
                          .heard_at = now,
                          .line = *def};
        return (hw_line *)(void *)seat;
    }
    return NULL;
}

static const char *admit(hw_seat *seat, const hawser_Login *login, uint64_t unix_time) {
    hw_token token;
    if (login->token.size == 0) {
        if (seat->gateway->def.key) return "this server admits only those with a connect token";
        if ((unsigned)login->role <= hawser_Role_HOST) seat->pass.role = login->role;
        memcpy(seat->pass.world, login->world, strlen(login->world) + 1);
        randombytes_buf(&seat->pass.client_id, sizeof seat->pass.client_id);
        seat->timeout = KEYLESS_TIMEOUT;
        return NULL;
    }
    if (login->token.size != HW_TOKEN_BYTES ||
        !hw_listener_redeem(seat->gateway->listener, login->token.bytes, unix_time, &token))
        return "the connect token is not for this server, has expired, or has been used";
    seat->pass = hw_pass_read(token.client_id, token.user_data);
    seat->timeout = token.terms.timeout;
    return NULL;
}

static void log_in(hw_seat *seat, const uint8_t *bytes, size_t size, uint64_t unix_time) {
    hawser_Login login;
    bool is_login = hw_message_decode(hawser_Login_fields, &login, bytes, size);
    const char *refusal =
        is_login ? admit(seat, &login, unix_time) : "the client's first message is no Login";
    if (refusal) {
        hw_seat_refuse(seat, is_login ? HW_REFUSAL_TOKEN : HW_REFUSAL_CONDUCT, refusal);
        return;
    }
    seat->has_pass = true;
    hw_seat_take_over(seat);
    hw_seat_join(seat);
}

void hw_line_receive(hw_line *line, const uint8_t *bytes, size_t size, hw_time now,
                     uint64_t unix_time) {
    hw_seat *seat = seat_of(line);
    seat->gateway->traffic.bytes_received += size;
    if (seat->refusal[0]) return;
    seat->heard_at = now;
    if (!seat->has_pass)
        log_in(seat, bytes, size, unix_time);
    else if (size > HW_MAX_PAYLOAD)
        hw_seat_refuse(seat, HW_REFUSAL_CONDUCT, "the client sent a packet above 1,200 bytes");
    else
        hw_guest_receive(seat->guest, bytes, size, now);
}

void hw_line_close(hw_line *line) {
    if (seat_of(line)->guest) hw_seat_log(seat_of(line), "left", "");
    hw_seat_vacate(seat_of(line));
}
