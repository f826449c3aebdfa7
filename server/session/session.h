/* One world's clients, over any transport: payloads and time in, payloads out. */
#ifndef HAWSER_SESSION_SESSION_H
#define HAWSER_SESSION_SESSION_H

#include "proto/clock.h"
#include "proto/pass.h"
#include "replay/view.h"
#include "session/console.h"

#include <hawser/scene.h>

#define HW_DEFAULT_SNAPSHOT_RATE 20.0
#define HW_DEFAULT_BUDGET 3e6 /* bytes a second for one client */
#define HW_LEAST_BUDGET 4000.0

typedef struct hw_session hw_session;
typedef struct hw_peer hw_peer;

typedef void (*hw_send_payload)(void *user, const uint8_t *bytes, size_t size);

typedef struct hw_session_def {
    const char *name;
    hw_view view;
    hw_world *world;       /* the one behind the view; with NULL, commands are refused */
    const hw_scene *scene; /* says what players may do; NULL is one that says nothing */
    double snapshot_rate;  /* Hz; no more than one snapshot a tick is sent */
    double budget;         /* the most that a client may ask for; 0 for the default */
    hw_controls controls;
} hw_session_def;

hw_status hw_session_create(const hw_session_def *def, hw_session **session, hw_error *error);

/* Its peers must have left, and its world must still exist. */
void hw_session_destroy(hw_session *session);

const char *hw_session_name(const hw_session *session);

/* Before each tick: the time that the server has lost since the last. */
void hw_session_note_stall(hw_session *session, double ticks);

/* A tick is: apply the input, advance the world, publish. Flush after it, and between ticks. */
void hw_session_apply_input(hw_session *session, hw_time now);
void hw_session_publish(hw_session *session, uint64_t dropped_ticks);
void hw_session_flush(hw_session *session, hw_time now);

/* The world will not advance again: its last state goes out whether or not a snapshot is due. */
void hw_session_finish(hw_session *session);

/* NULL when memory runs out. Over a lossless transport nothing is sent twice. */
hw_peer *hw_session_join(hw_session *session, const hw_pass *pass, bool is_lossless,
                         hw_send_payload send, void *user);

/* It lets go of what it holds. */
void hw_session_leave(hw_session *session, hw_peer *peer);

/* False for a wrong payload, which changes nothing. One of no bytes is a mere sign of life. */
bool hw_peer_receive(hw_peer *peer, const uint8_t *bytes, size_t size, hw_time now);

/* Whether a new connection with this pass, which asks for this visit, may take the peer over,
 * unless that is at fault. It reads only what never changes. */
bool hw_peer_is_resumed_by(const hw_peer *peer, const hw_pass *pass, uint64_t visit);

/* Why the transport should disconnect this peer, or NULL. */
const char *hw_peer_fault(const hw_peer *peer);

/* The bytes that wait for this peer to acknowledge them, and all that it takes up. */
size_t hw_peer_backlog(const hw_peer *peer);
size_t hw_peer_memory(const hw_peer *peer);

#endif
