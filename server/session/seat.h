/* What the gateway's two kinds of transport share: a client's place, and the ways to end it. */
#ifndef HAWSER_SESSION_SEAT_H
#define HAWSER_SESSION_SEAT_H

#include "proto/netcode/listener.h"
#include "proto/protocol.h"
#include "session/room.h"

typedef struct hw_guest hw_guest;

typedef struct hw_seat {
    hw_gateway *gateway;
    bool is_taken;
    bool is_listening; /* the client knows itself connected, and so can hear a farewell */
    hw_address address;
    hw_pass pass;
    hw_guest *guest;
    hw_refusal refusal_kind;
    char refusal[256]; /* why it must go, unless its peer is at fault */

    /* Over netcode. Until the client has said whether it resumes, `guest` may be that of the
     * connection that it replaced. */
    bool is_settled;
    hw_time heard_at;
    hawser_Resumed resumed;

    /* Over a line. */
    hw_line_def line;
    bool has_pass;
    int32_t timeout;
} hw_seat;

struct hw_gateway {
    hw_gateway_def def;
    hw_listener *listener;
    hw_room *rooms; /* the oldest first */
    hw_traffic traffic;
    hw_time now;
    hw_seat seats[]; /* netcode's slots, and then as many lines */
};

void hw_seat_log(const hw_seat *seat, const char *what, const char *detail);
void hw_seat_refuse(hw_seat *seat, hw_refusal kind, const char *reason);
bool hw_seat_is_line(const hw_seat *seat);
void hw_seat_transmit(const hw_seat *seat, const uint8_t *bytes, size_t size);
void hw_seat_dismiss(hw_seat *seat, hawser_Farewell_Cause cause, const char *reason);

/* Joins the world that its pass names, or is refused. */
void hw_seat_join(hw_seat *seat);

/* Ends the other connections with its client id. */
void hw_seat_take_over(hw_seat *seat);

void hw_seat_vacate(hw_seat *seat);

/* room.c: the only way from a seat to its peer, since the room may be lent. */
hw_room *hw_room_find(const hw_gateway *gateway, const char *name); /* "" gives the first */
const char *hw_room_name(const hw_room *room);
hw_guest *hw_guest_enter(hw_room *room, hw_seat *seat); /* NULL when memory runs out */
void hw_guest_leave(hw_guest *guest);                   /* `guest` may be NULL */
void hw_guest_receive(hw_guest *guest, const uint8_t *bytes, size_t size, hw_time now);
const char *hw_guest_fault(const hw_guest *guest);
bool hw_guest_is_resumed_by(const hw_guest *guest, const hw_pass *pass, uint64_t visit);
const hw_peer *hw_guest_peer(const hw_guest *guest); /* NULL while the room is lent */

#endif
