/* What the files of the client share. */
#ifndef HAWSER_CLIENT_STATE_H
#define HAWSER_CLIENT_STATE_H

#include "proto/channel/reliable.h"
#include "proto/codec/solid.h"
#include "proto/netcode/dialer.h"
#include "proto/protocol.h"
#include "timeline.h"

#include <hawser/client.h>

/* A rope at one tick. It is whole once all its spans have arrived. */
typedef struct hwc_frame {
    uint64_t tick;
    uint32_t filled; /* points */
    bool rests;      /* it sleeps from then on */
    double points[];
} hwc_frame;

typedef struct hwc_rope {
    hawser_Listing listing;
    void *frames; /* the client's frame_count of them; NULL where there is no rope */
} hwc_rope;

/* A collider at one tick. */
typedef struct hwc_key {
    uint64_t tick;
    hwc_pose pose;
    bool moving; /* a move is under way, so it may be extrapolated */
    bool rests;  /* it stays there from then on */
} hwc_key;

typedef struct hwc_collider {
    hawser_ColliderListing listing;
    hwc_key *keys; /* room for the client's frame_count; NULL where there is no collider */
    uint32_t key_count;
    hw_queue corners; /* of the triangles that have arrived */
} hwc_collider;

/* What spans and poses came with: a snapshot, or a rest. */
typedef struct hwc_arrival {
    uint64_t tick, roster;
    bool rests;
} hwc_arrival;

/* The newest snapshot, of which parts may still be arriving. */
typedef struct hwc_newest {
    bool exists, reported;
    bool fresh, broken; /* for the timeline, since the last update */
    uint64_t roster, parts;
} hwc_newest;

typedef struct hwc_drag {
    hawser_Target target; /* no samples while the slot is unused */
    uint64_t acknowledged;
    bool unsent;
    hw_time sent_at;
    hw_time idle; /* since the game last gave a target, less the game's own stalls */
} hwc_drag;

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
    hw_time started, now;

    hwc_send send;
    void *link;                     /* what `send` is called with */
    void (*close_link)(void *link); /* NULL where the transport is the game's */
    hw_dialer dialer;
    hw_reliable channel;

    hwc_rope *ropes; /* by index */
    uint32_t rope_slots, rope_count, frame_count;
    hwc_collider *colliders; /* by index */
    uint32_t collider_slots, collider_count;
    uint64_t roster;
    hwc_newest newest;
    hwc_timeline timeline;

    hw_queue events, results;
    uint64_t last_request;
    hwc_drag drags[HW_TARGET_SLOTS];
    hw_time drags_updated;
    hwc_following following;
};

/* client.c */
hwc_status hwc_fail(hwc_error *error, hwc_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void hwc_end(hwc_client *client, hwc_state state, const char *reason);
hwc_status hwc_send_message(hwc_client *client, const hawser_ClientMessage *message);
void hwc_send_packet(hwc_client *client, const hawser_Packet *packet);
hwc_status hwc_require_connection(hwc_client *client);
hwc_def hwc_current_def(const hwc_def *def);

/* Fills a caller's struct of `size` bytes from this release's, which also starts with its size. */
void hwc_copy_out(void *target, size_t size, const void *source, size_t source_size);

/* messages.c */
void hwc_read_messages(hwc_client *client);

/* ropes.c */
const hwc_rope *hwc_rope_of(const hwc_client *client, hwc_rope_id id);
void hwc_accept_roster(hwc_client *client, const hawser_Roster *roster);
void hwc_free_ropes(hwc_client *client);

/* Grows the array that `items` points to, with zeros, until it has that index. */
bool hwc_make_slot(void *items, uint32_t *slots, uint32_t index, size_t item_size);

/* colliders.c */
const hwc_collider *hwc_collider_of(const hwc_client *client, hwc_collider_id id);
void hwc_accept_collider(hwc_client *client, const hawser_ColliderListing *listing);
void hwc_accept_triangles(hwc_client *client, const hawser_Triangles *message);
void hwc_free_colliders(hwc_client *client);

/* poses.c */
bool hwc_accept_poses(const hwc_client *client, hwc_arrival arrival, hw_bytes poses);

/* frames.c */
size_t hwc_frame_size(const hwc_rope *rope);
const hwc_frame *hwc_newest_frame(const hwc_client *client, const hwc_rope *rope);
bool hwc_accept_snapshot(hwc_client *client, const hawser_Snapshot *snapshot);
void hwc_accept_rest(hwc_client *client, const hawser_Rest *rest);

/* The tick at which to draw a thing that was last seen at `newest`. */
double hwc_drawn_tick(const hwc_client *client, uint64_t newest, bool may_extrapolate);

/* How far `tick` is from one sight of a thing to the next. */
double hwc_share_between(const hwc_client *client, uint64_t earlier, bool rested, uint64_t later,
                         double tick);

/* commands.c */
void hwc_accept_target_ack(hwc_client *client, const hawser_TargetAck *ack);
void hwc_send_targets(hwc_client *client);

/* follow.c */
void hwc_accept_step(hwc_client *client, uint64_t tick, uint64_t hash, hw_bytes bytes,
                     bool is_checkpoint);

#endif
