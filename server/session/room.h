/* A session's place at a gateway. Rooms come and go while the gateway runs.
 *
 * Every call is for the gateway's thread. While a room is lent, its session and its world belong to
 * another thread: what clients send waits, as does what the session sends, and nobody blocks. */
#ifndef HAWSER_SESSION_ROOM_H
#define HAWSER_SESSION_ROOM_H

#include "session/gateway.h"

typedef struct hw_room hw_room;

/* NULL when memory runs out. The session must outlive the room. */
hw_room *hw_room_open(hw_gateway *gateway, hw_session *session);

/* It must not be lent. Its clients are told the reason, and disconnected. `room` may be NULL. */
void hw_room_close(hw_room *room, const char *reason);

/* As that, but it stays open. */
void hw_room_empty(hw_room *room, const char *reason);

void hw_room_lend(hw_room *room);

/* Sends what the session has sent, and gives it what has come meanwhile. */
void hw_room_reclaim(hw_room *room);

uint32_t hw_room_clients(const hw_room *room);

#endif
