/* What the files of a session share: the session, its peers, and the bounds on their queues. */
#ifndef HAWSER_SESSION_STATE_H
#define HAWSER_SESSION_STATE_H

#include "proto/channel/reliable.h"
#include "session/roster.h"
#include "session/session.h"
#include "session/snapshot.h"
#include "session/steering.h"
#include "session/terrain.h"

/* Bytes that a peer has not acknowledged, beside a checkpoint, at which the session holds back.
 * Triangles and the list give way first, so that many cost a joiner nothing else. */
#define HW_TERRAIN_BACKLOG ((size_t)40 * 1024) /* triangles wait */
#define HW_ROSTER_BACKLOG ((size_t)48 * 1024)  /* the list and rests wait */
#define HW_FOLLOW_BACKLOG ((size_t)96 * 1024)  /* steps stop, until a fresh checkpoint */
#define HW_EVENT_BACKLOG ((size_t)112 * 1024)  /* events are only counted */
#define HW_INPUT_BACKLOG ((size_t)128 * 1024)  /* requests stay unread */

typedef enum hw_following { HW_FOLLOW_OFF, HW_FOLLOW_WAITING, HW_FOLLOW_IN_STEP } hw_following;

struct hw_peer {
    hw_peer *next;
    hw_send_payload send;
    void *user;
    char fault[128];
    bool welcomed;
    bool gets_snapshot; /* it had been sent the rope list when the present one was taken */
    hw_reliable channel;
    hw_roster_reader roster, rests;
    hw_terrain_reader terrain;
    hw_steering steering;
    uint64_t missed_events;

    hw_following following;
    uint64_t checkpoint_end;  /* in the stream */
    uint32_t checkpoint_wait; /* ticks until it may have another */
};

struct hw_session {
    char name[HW_WORLD_NAME_BYTES];
    hw_view view;
    hw_helm helm; /* its world is NULL for a recording */
    hw_peer *peers;
    uint64_t tick, dropped_ticks; /* as last published */
    hw_roster roster;
    hw_rests rests;

    hw_snapshot snapshot;
    uint32_t parts_sent;
    double snapshot_rate, snapshot_credit;
    bool snapshot_due;

    hw_queue commands; /* applied since the last tick, as a Step holds them */
    bool keeps_commands, lost_commands;
};

/* peer.c */
void hw_peer_send(hw_peer *peer, const hawser_ServerMessage *message);
void hw_peer_send_events(hw_peer *peer, const hw_view *view);
void hw_peer_flush(hw_peer *peer, const hw_session *session, hw_time now);
void hw_peer_fail(hw_peer *peer, const char *format, ...) __attribute__((format(printf, 2, 3)));
size_t hw_peer_lag(const hw_peer *peer); /* its backlog, less any checkpoint */

/* input.c */
void hw_input_apply(hw_session *session, hw_peer *peer);

/* follow.c */
void hw_follow_observe(void *user, const hw_command *command);
void hw_follow_publish(hw_session *session, bool continuous);

#endif
