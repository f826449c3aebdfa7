/* What the files of the client share. */
#ifndef HAWSER_CLIENT_STATE_H
#define HAWSER_CLIENT_STATE_H

#include "proto/channel/reliable.h"
#include "proto/netcode/dialer.h"
#include "proto/protocol.h"
#include "timeline.h"

#include <hawser/client.h>

/* A rope at one tick. It is whole once all its spans have arrived. */
typedef struct hwc_frame {
    uint64_t tick;
    uint32_t filled; /* points */
    double points[];
} hwc_frame;

typedef struct hwc_rope {
    hawser_Listing listing;
    void *frames; /* the client's frame_count of them; NULL where there is no rope */
} hwc_rope;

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

/* frames.c */
size_t hwc_frame_size(const hwc_rope *rope);
const hwc_frame *hwc_newest_frame(const hwc_client *client, const hwc_rope *rope);
bool hwc_accept_snapshot(hwc_client *client, const hawser_Snapshot *snapshot);

/* commands.c */
void hwc_accept_target_ack(hwc_client *client, const hawser_TargetAck *ack);
void hwc_send_targets(hwc_client *client);

/* follow.c */
void hwc_accept_step(hwc_client *client, uint64_t tick, uint64_t hash, hw_bytes bytes,
                     bool is_checkpoint);

#endif
