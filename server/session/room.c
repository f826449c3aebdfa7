#include "proto/channel/queue.h"
#include "session/seat.h"

#include <stdlib.h>
#include <string.h>

#define MOST_HELD_BYTES (1 << 20) /* from one client, during one loan */
#define NO_MEMORY "the server is out of memory"

/* A client within a room. It outlasts its seat until the room is next at hand. */
struct hw_guest {
    hw_guest *next;
    hw_room *room;
    hw_seat *seat; /* NULL once it has gone */
    hw_peer *peer; /* NULL until it has entered */
    const char *fault;
    hw_queue held;
    bool has_lost_output; /* the borrower's */
};

struct hw_room {
    hw_room *next;
    hw_gateway *gateway;
    hw_session *session;
    hw_guest *guests;
    uint32_t clients;
    bool is_lent;
    hw_queue outbox; /* the borrower's */
};

/* In a queue, before each payload. */
typedef struct label {
    const hw_guest *guest;
    hw_time time;
    size_t size;
} label;

static bool put(hw_queue *queue, label head, const uint8_t *bytes) {
    uint8_t *place = hw_queue_extend(queue, sizeof head + head.size);
    if (!place) return false;
    memcpy(place, &head, sizeof head);
    if (head.size > 0) memcpy(place + sizeof head, bytes, head.size);
    return true;
}

static const uint8_t *peek(const hw_queue *queue, label *head) {
    memcpy(head, hw_queue_front(queue), sizeof *head);
    return hw_queue_front(queue) + sizeof *head;
}

static void deliver(const hw_guest *guest, const uint8_t *bytes, size_t size) {
    if (guest->seat && guest->seat->is_settled) hw_seat_transmit(guest->seat, bytes, size);
}

static void send_payload(void *user, const uint8_t *bytes, size_t size) {
    hw_guest *guest = user;
    if (!guest->room->is_lent)
        deliver(guest, bytes, size);
    else if (!put(&guest->room->outbox, (label){.guest = guest, .size = size}, bytes))
        guest->has_lost_output = true;
}

static void feed(hw_guest *guest, const uint8_t *bytes, size_t size, hw_time now) {
    if (!guest->peer) return;
    guest->room->gateway->traffic.bad_datagrams += !hw_peer_receive(guest->peer, bytes, size, now);
}

static void catch_up(hw_guest *guest) {
    hw_seat *seat = guest->seat;
    if (seat && !guest->peer)
        guest->peer = hw_session_join(guest->room->session, &seat->pass, hw_seat_is_line(seat),
                                      send_payload, guest);
    if (seat && (!guest->peer || guest->has_lost_output))
        hw_seat_refuse(seat, HW_REFUSAL_FULL, NO_MEMORY);
    for (label head; guest->held.size > 0; hw_queue_drop(&guest->held, sizeof head + head.size)) {
        const uint8_t *bytes = peek(&guest->held, &head);
        feed(guest, bytes, head.size, head.time);
    }
    if (guest->peer) guest->fault = hw_peer_fault(guest->peer);
}

static void attend(hw_room *room) {
    for (hw_guest **link = &room->guests; *link;) {
        hw_guest *guest = *link;
        catch_up(guest);
        if (guest->seat) {
            link = &guest->next;
            continue;
        }
        *link = guest->next;
        if (guest->peer) hw_session_leave(room->session, guest->peer);
        hw_queue_free(&guest->held);
        free(guest);
    }
}

hw_room *hw_room_open(hw_gateway *gateway, hw_session *session) {
    hw_room *room = calloc(1, sizeof *room), **link = &gateway->rooms;
    if (!room) return NULL;
    *room = (hw_room){.gateway = gateway, .session = session};
    while (*link) link = &(*link)->next;
    return *link = room;
}

void hw_room_empty(hw_room *room, const char *reason) {
    while (room->guests)
        hw_seat_dismiss(room->guests->seat, hawser_Farewell_Cause_STOPPING, reason);
}

void hw_room_close(hw_room *room, const char *reason) {
    if (!room) return;
    hw_room_empty(room, reason);
    hw_room **link = &room->gateway->rooms;
    while (*link != room) link = &(*link)->next;
    *link = room->next;
    hw_queue_free(&room->outbox);
    free(room);
}

void hw_room_lend(hw_room *room) {
    room->is_lent = true;
}

void hw_room_reclaim(hw_room *room) {
    room->is_lent = false;
    for (label head; room->outbox.size > 0; hw_queue_drop(&room->outbox, sizeof head + head.size)) {
        const uint8_t *bytes = peek(&room->outbox, &head);
        deliver(head.guest, bytes, head.size);
    }
    attend(room);
}

uint32_t hw_room_clients(const hw_room *room) {
    return room->clients;
}

const char *hw_room_name(const hw_room *room) {
    return hw_session_name(room->session);
}

hw_room *hw_room_find(const hw_gateway *gateway, const char *name) {
    hw_room *room = gateway->rooms;
    while (room && name[0] && strcmp(name, hw_room_name(room)) != 0) room = room->next;
    return room;
}

hw_guest *hw_guest_enter(hw_room *room, hw_seat *seat) {
    hw_guest *guest = malloc(sizeof *guest);
    if (!guest) return NULL;
    *guest = (hw_guest){.next = room->guests, .room = room, .seat = seat};
    room->guests = guest;
    room->clients++;
    if (!room->is_lent) catch_up(guest);
    return guest;
}

void hw_guest_leave(hw_guest *guest) {
    if (!guest) return;
    guest->seat = NULL;
    guest->room->clients--;
    if (!guest->room->is_lent) attend(guest->room);
}

void hw_guest_receive(hw_guest *guest, const uint8_t *bytes, size_t size, hw_time now) {
    if (!guest->room->is_lent) {
        feed(guest, bytes, size, now);
        catch_up(guest);
        return;
    }
    bool is_held = guest->held.size < MOST_HELD_BYTES &&
                   put(&guest->held, (label){.time = now, .size = size}, bytes);
    /* A datagram that matters is sent again, but a line's message is not. */
    if (!is_held && hw_seat_is_line(guest->seat))
        hw_seat_refuse(guest->seat, HW_REFUSAL_CONDUCT,
                       "the client sends more than its world reads");
}

const char *hw_guest_fault(const hw_guest *guest) {
    return guest->fault;
}

bool hw_guest_is_resumed_by(const hw_guest *guest, const hw_pass *pass, uint64_t visit) {
    return guest->peer && !guest->fault && hw_peer_is_resumed_by(guest->peer, pass, visit) &&
           guest->room == hw_room_find(guest->room->gateway, pass->world);
}

const hw_peer *hw_guest_peer(const hw_guest *guest) {
    return guest->room->is_lent ? NULL : guest->peer;
}
