/* What the files of a session share: the session, its peers, and the bounds on their queues. */
#ifndef HAWSER_SESSION_STATE_H
#define HAWSER_SESSION_STATE_H

#include "proto/channel/reliable.h"
#include "session/feed.h"
#include "session/pace.h"
#include "session/session.h"
#include "session/steering.h"
#include "session/survey.h"

/* Bytes that a peer has not acknowledged, beside a checkpoint, at which the session holds back.
 * Triangles and the list give way first, so that many cost a joiner nothing else. */
#define HW_TERRAIN_BACKLOG ((size_t)40 * 1024) /* triangles wait */
#define HW_ROSTER_BACKLOG ((size_t)48 * 1024)  /* the list and rests wait */
#define HW_FOLLOW_BACKLOG ((size_t)96 * 1024)  /* steps stop, until a fresh checkpoint */
#define HW_EVENT_BACKLOG ((size_t)112 * 1024)  /* events are only counted */
#define HW_INPUT_BACKLOG ((size_t)128 * 1024)  /* requests stay unread */

#define HW_LONG_AGO 64 /* snapshots: a thing that is new to a client is as urgent as that */

typedef enum hw_following { HW_FOLLOW_OFF, HW_FOLLOW_WAITING, HW_FOLLOW_IN_STEP } hw_following;

/* What one client has been sent of one thing. */
typedef struct hw_known {
    uint64_t listed;  /* the version of its listing */
    uint32_t sent_in; /* the last of the client's snapshots with the group that it leads */
    uint32_t triangles;
} hw_known;

/* A grab of a client's, and the request that made it. */
typedef struct hw_grip {
    uint64_t request;
    hw_grab_id grab;
} hw_grip;

/* A bucket that fills at a steady rate. All zero is full. */
typedef struct hw_allowance {
    double used;
    hw_time updated;
} hw_allowance;

/* See blows.c. All zero is new. */
typedef struct hw_blows {
    double used, quiet;
    uint64_t stamp; /* of the last */
    bool is_refusing;
} hw_blows;

struct hw_peer {
    hw_peer *next;
    hw_session *session;
    hw_send_payload send;
    void *user;
    hw_pass pass;
    uint64_t visit;
    char fault[128];
    bool welcomed;
    hw_reliable channel;

    hw_allowance packets, commands, refusals;
    hw_time heard_at, flushed_at, deaf_for;
    uint64_t acknowledged; /* of the stream, at the last flush */
    uint64_t ping;
    hw_time pinged_at;
    bool owes_pong;

    hawser_Wishes granted;
    unsigned channels;
    uint32_t grid_bits;
    uint32_t surveys_per_snapshot;
    bool has_focus;
    hw_vec3 focus;
    hw_pace pace;
    uint32_t snapshots;
    bool fell_short; /* its last snapshot left out some that were due */
    hw_queue unsent; /* parts of that one, each after its size */

    hw_known *known; /* by handle */
    uint32_t known_count, known_capacity;
    hw_bookmark news, terrain;
    bool has_whole_list;
    uint64_t settled;                /* the roster's version that it has acknowledged */
    uint64_t settling, settling_end; /* a later one, and where that ends in the stream */
    uint64_t missed_events;
    bool observes; /* it is sent statuses */

    uint64_t last_request;
    uint32_t commands_in_tick; /* that its requests have applied since the last */
    hw_time targets_answered_at;
    hw_steering steering;
    hw_blows blows;
    hw_feed **feeds; /* by slot; NULL where none has been */
    hw_grip *grips;
    uint32_t feed_count, feed_capacity, grip_count, grip_capacity;
    bool has_stand;
    hw_vec3 stand; /* of a player with no body: it follows the focus, no faster than is allowed */

    hw_following following;
    uint64_t checkpoint_end;  /* in the stream */
    uint32_t checkpoint_wait; /* ticks until it may have another */
};

struct hw_session {
    char name[HW_PASS_NAME_BYTES];
    hw_view view;
    hw_helm helm; /* its world is NULL for a recording */
    const hw_scene *scene;
    hw_player_limits limits;
    double snapshot_rate, most_snapshot_rate, budget;

    hw_peer *peers;
    hw_time now;
    uint64_t tick, dropped_ticks; /* as last published */
    uint32_t epoch;
    hw_roster roster;
    hw_console console;
    const hw_peer *sender; /* of the command that is being applied, if a client is */
    hw_manned_winch *winches;
    uint32_t winch_count, winch_capacity;

    hw_survey survey;
    hw_time wishes_noted_at;
    double snapshot_credit;
    bool snapshot_due, has_finished, has_news_of_tick;
    uint32_t last_words; /* copies of the last snapshot that are still to go */

    /* Room to work in. The packet is empty between uses. */
    hawser_Packet packet;
    hw_cord_buffer cord;
    struct hw_candidate *candidates;
    uint32_t candidate_capacity;

    hw_queue commands; /* applied since the last tick, as a Step holds them */
    bool keeps_commands, lost_commands;
};

/* session.c: counts a period of the tick clock towards the next snapshot. */
void hw_session_count_period(hw_session *session);

/* peer.c */
void hw_peer_send(hw_peer *peer, const hawser_ServerMessage *message);
void hw_peer_send_packet(hw_peer *peer, const hawser_Packet *packet);
void hw_peer_flush(hw_peer *peer);
void hw_peer_fail(hw_peer *peer, const char *format, ...) __attribute__((format(printf, 2, 3)));
size_t hw_peer_lag(const hw_peer *peer); /* its backlog, less any checkpoint */
bool hw_allowance_take(hw_allowance *allowance, double rate, double burst, hw_time now);

/* news.c */
void hw_news_begin(hw_peer *peer);
void hw_news_send(hw_peer *peer);
void hw_news_send_events(hw_peer *peer);
bool hw_peer_knows(const hw_peer *peer, uint32_t handle);

/* snapshot.c */
void hw_snapshot_send(hw_peer *peer);
void hw_snapshot_send_more(hw_peer *peer);

/* welcome.c */
void hw_welcome(hw_peer *peer, const hawser_ClientMessage *message);
void hw_grant_wishes(hw_peer *peer, const hawser_Wishes *wishes);

/* input.c */
void hw_input_apply(hw_peer *peer);
bool hw_input_is_open(const hw_peer *peer);
hw_status hw_input_require_right(const hw_peer *peer, hw_error *error);
hw_status hw_input_enact(hw_peer *peer, const hw_command *command, hw_error *error);
void hw_input_answer(hw_peer *peer, uint64_t id, hw_status status, const hw_error *error);

/* targets.c */
bool hw_targets_are_sound(const hw_peer *peer, const hawser_Packet *packet);
void hw_targets_accept(hw_peer *peer, const hawser_Packet *packet);
void hw_targets_apply(hw_peer *peer);
void hw_targets_answer(hw_peer *peer);
void hw_targets_free(hw_peer *peer);

/* blows.c */
void hw_blows_note_stall(hw_blows *blows, double ticks, double tick_rate);
void hw_blows_refill(hw_blows *blows);
hw_status hw_blows_admit(hw_blows *blows, const hw_command *command, uint64_t stamp,
                         double tick_rate, hw_error *error);

/* grips.c */
hw_status hw_grips_prepare(hw_peer *peer, hw_command *command, uint64_t hand, hw_error *error);
void hw_grips_note(hw_peer *peer, const hw_command *command, uint64_t request);
hw_status hw_grips_find(const hw_peer *peer, uint64_t hand, hw_grab_id *grab, hw_error *error);
bool hw_grips_hold(const hw_peer *peer, hw_grab_id grab);
void hw_grips_let_go(hw_peer *peer);

/* sight.c: where a command's point was when its client saw it. */
typedef struct hw_sighting {
    bool exists;
    hw_vec3 point;
} hw_sighting;

hw_status hw_sight_resolve(hw_session *session, const hawser_Sight *sight, hw_command *command,
                           hw_sighting *seen, hw_error *error);

/* player.c: refuses what a player may not do, and brings the rest within its limits. */
hw_status hw_player_judge(hw_peer *peer, hw_command *command, hw_sighting seen, hw_error *error);
void hw_player_walk(hw_peer *peer);

/* follow.c */
void hw_follow_note_command(hw_session *session, const hw_command *command);
void hw_follow_while_paused(hw_session *session);
void hw_follow_publish(hw_session *session, bool continuous);

#endif
