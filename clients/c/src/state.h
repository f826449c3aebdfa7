/* What the files of the client share. */
#ifndef HAWSER_CLIENT_STATE_H
#define HAWSER_CLIENT_STATE_H

#include "proto/channel/reliable.h"
#include "proto/netcode/dialer.h"
#include "proto/protocol.h"
#include "pulls.h"
#include "support.h"
#include "thing.h"
#include "timeline.h"
#include "vector.h"

#define HWC_PINGS 32
#define HWC_MAX_HANDS 16 /* that the drawn ropes follow */

typedef enum hwc_phase {
    HWC_LIVE,
    HWC_SEEKING, /* it wants a new connection, unless the old one comes back first */
    HWC_ASKING   /* the new one asks whether the server still knows this client */
} hwc_phase;

typedef struct hwc_connection {
    hwc_send send;
    void *link;                     /* what `send` is called with */
    void (*close_link)(void *link); /* NULL where the transport is the game's */
    hw_dialer dialer;

    bool (*fresh_token)(void *user, uint8_t *token); /* NULL if it does not resume */
    void *token_user;
    uint64_t visit; /* 0 until the first welcome */
    hwc_phase phase;
    hw_dialer redialer;
    bool is_redialing;
    bool is_unasked; /* the connection that went silent was still asking */
    hw_time heard_at, next_try, asked_at;
    char farewell[256]; /* of a server that stopped */
} hwc_connection;

/* The snapshots' arrival. */
typedef struct hwc_arrivals {
    bool exists, reported; /* of the newest, whose parts may still be coming */
    bool is_last;          /* the world has ended or paused with it */
    uint64_t thinned_at;   /* the last tick at which the server was leaving things out, or 0 */
    uint32_t parts, part_count;
    bool fresh, broken; /* for the timeline, since the last update */

    hawser_Receipt receipt, judged; /* the next, and the one at which the loss was last judged */
    bool owes_receipt; /* at once, for a first point of interest, from which a player reaches */
    hw_time pinged_at[HWC_PINGS];
} hwc_arrivals;

typedef struct hwc_drag {
    hawser_Target target; /* no samples while the slot is unused */
    uint64_t acknowledged;
    bool unsent;
    hw_time sent_at;
    hw_time idle; /* since the game last gave a target, less the game's own stalls */
    hwc_pulls pulls;
} hwc_drag;

/* A hand of this client's on a rope. */
typedef struct hwc_hand {
    uint64_t request; /* 0 while unused */
    hwc_id grab;      /* once its result has come */
    hwc_rope_id rope;
    double material;
    bool has_slid, has_target;
    hwc_vec3 target;
    double lead; /* m: at least what it has gone that the drawn rope cannot yet show */
} hwc_hand;

/* A rope as it is drawn now. */
typedef struct hwc_drawing {
    hwc_vec3 *points;
    double *materials;
    bool *stations;
    uint32_t count, capacity;
    bool is_curve; /* it came as one */
} hwc_drawing;

#define HWC_JUMPS 16

/* The first ticks after the last few teleports; 0 for none. */
typedef struct hwc_jumps {
    uint64_t ticks[HWC_JUMPS];
    uint32_t newest;
} hwc_jumps;

typedef struct hwc_following {
    bool enabled, in_step, ever_enabled;
    hw_queue steps;
    uint64_t waiting;  /* steps */
    size_t lent;       /* bytes at the queue's front that the game has been given */
    hw_bytes commands; /* those of that step that it has not */
} hwc_following;

struct hwc_client {
    hwc_def def;
    hwc_state state;
    hwc_error error;
    hwc_info info;
    hw_time started, now, updated;

    hwc_connection connection;
    hw_reliable channel;

    hwc_things things;
    hwc_arrivals arrivals;
    hwc_timeline timeline;
    hwc_jumps jumps;
    hwc_drawing *drawings; /* two: room to work in, which reading a client may change */

    hw_queue events, results;
    size_t overdue_events; /* at the queue's front: of a past that the world has left */
    uint64_t last_request, last_result;
    hwc_drag *drags; /* by slot */
    uint32_t drag_slots;
    hwc_hand hands[HWC_MAX_HANDS];
    hwc_following following;
};

/* client.c */
void hwc_end(hwc_client *client, hwc_state state, const char *reason);
hwc_status hwc_send_message(hwc_client *client, const hawser_ClientMessage *message);
hwc_status hwc_require_connection(hwc_client *client);
hwc_status hwc_read_def(const hwc_def *def, hwc_def *current, hwc_error *error);
bool hwc_accept_packet(hwc_client *client, hawser_Packet *packet, const hw_bytes *records);
void hwc_begin_anew(hwc_client *client);

/* connection.c */
hwc_status hwc_connection_start(hwc_client *client, hwc_error *error);
bool hwc_connection_is_open(const hwc_client *client);
void hwc_connection_update(hwc_client *client);
void hwc_connection_close(hwc_connection *connection);
void hwc_send_packet(hwc_client *client, const hawser_Packet *packet);
hw_address hwc_inner_address(const hwc_address *address);
hwc_address hwc_outer_address(const hw_address *address);

/* messages.c */
void hwc_read_messages(hwc_client *client);
void hwc_keep_result(hwc_client *client, const hwc_result *result);
hwc_object hwc_object_in(const hawser_ShownObject *shown);

/* things.c */
void hwc_accept_listing(hwc_client *client, const hawser_Listing *listing);
void hwc_forget_the_gone(hwc_client *client);
void hwc_free_things(hwc_things *things);
hwc_thing *hwc_thing_at(const hwc_client *client, uint32_t handle);
const hwc_thing *hwc_parent_of(const hwc_client *client, const hwc_thing *thing);

/* NULL for an id that is unknown, or whose thing has gone by the drawn time. */
const hwc_thing *hwc_thing_of(const hwc_client *client, hwc_id id);

static inline const hwc_thing *hwc_rope_of(const hwc_client *client, hwc_rope_id id) {
    return hwc_thing_of(client, (hwc_id){HWC_ROPE, id.index, id.generation});
}

/* frames.c */
bool hwc_accept_records(hwc_client *client, const hawser_Snapshot *snapshot,
                        const hw_bytes *records, bool rests);

/* The tick at which a thing is drawn. */
double hwc_drawn_tick(const hwc_client *client, const hwc_thing *thing);

/* Two of a thing's frames, and how far the drawn tick is from one to the other. */
typedef struct hwc_between {
    const hwc_frame *before; /* the one before `earlier`; these two may be NULL */
    const hwc_frame *earlier, *later;
    double tick, share;
} hwc_between;

/* False if it has no frame. */
bool hwc_find_between(const hwc_client *client, const hwc_thing *thing, hwc_between *between);

/* jumps.c */
void hwc_jumps_note_event(hwc_client *client, const hwc_event *event);

/* The last tick at the old place, or -1 if it did not jump. `at` has an earlier frame. */
double hwc_jump_between(const hwc_client *client, const hwc_between *at);

/* arrivals.c */
bool hwc_accept_snapshot(hwc_client *client, const hawser_Snapshot *snapshot,
                         const hw_bytes *records);
void hwc_accept_pong(hwc_client *client, const hawser_Pong *pong);
void hwc_add_receipt(hwc_client *client, hawser_Packet *packet);
void hwc_move_time(hwc_client *client);

/* draw.c: each gives NULL if there are no points, or no memory. It lasts until the next call. */
hwc_drawing *hwc_draw(const hwc_client *client, const hwc_thing *rope);
hwc_drawing *hwc_draw_frame(const hwc_client *client, const hwc_thing *rope,
                            const hwc_frame *frame);
hwc_vec3 hwc_point_at(const hwc_vec3 *points, const double *materials, uint32_t count,
                      double material);
double hwc_nearest_material(const hwc_drawing *drawing, hwc_vec3 to);

/* props.c */
void hwc_accept_triangles(hwc_client *client, const hawser_Triangles *message);

/* commands.c */
uint64_t hwc_stamp_now(const hwc_client *client);
hwc_status hwc_request(hwc_client *client, hawser_Request request, const hawser_Command *command,
                       uint64_t *id);
hwc_status hwc_check_pin(hwc_client *client, hwc_pin pin);

/* hands.c */
void hwc_hands_note_result(hwc_client *client, const hwc_result *result);
void hwc_hands_note_event(hwc_client *client, const hwc_event *event);
void hwc_hands_let_go(hwc_client *client);
void hwc_hands_update(hwc_client *client);
void hwc_hands_bend(const hwc_client *client, const hwc_thing *rope, hwc_drawing *drawing);

/* drags.c */
hwc_status hwc_drag_to(hwc_client *client, const hawser_Target *moved, hawser_Sample sample);
void hwc_drag_stop(hwc_client *client, uint64_t hand);
void hwc_accept_target_ack(hwc_client *client, const hawser_TargetAck *ack);
void hwc_accept_pull(hwc_client *client, const hawser_Pull *pull);
void hwc_send_targets(hwc_client *client);

/* follow.c */
void hwc_accept_step(hwc_client *client, uint64_t tick, uint64_t hash, hw_bytes bytes,
                     bool is_checkpoint);

#endif
