/* A game's connection to a Hawser server: poll it from the game's loop, and read the ropes.
 *
 * Use a client from one thread at a time. It starts no thread. */
#ifndef HAWSER_CLIENT_H
#define HAWSER_CLIENT_H

#include <hawser/client_commands.h>
#include <hawser/client_world.h>
#include <hawser/token.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum hwc_state {
    HWC_CONNECTING = 0,
    HWC_CONNECTED = 1,
    /* From here on the connection has ended, and hwc_reason() says why in words. */
    HWC_SERVER_CLOSED = 2,
    HWC_NO_ANSWER = 3, /* no server, or one that ignores the token */
    HWC_SERVER_FULL = 4,
    HWC_REFUSED = 5, /* such as for an unknown world, or another protocol version */
    HWC_TOKEN_EXPIRED = 6,
    HWC_TIMED_OUT = 7,
    HWC_FAILED = 8 /* the server broke the protocol, or memory ran out */
} hwc_state;

/* What to be sent. Zero leaves a choice to the server. */
typedef struct hwc_wishes {
    double radius;        /* m about hwc_set_focus(); things beyond come coarser and less often */
    double budget;        /* bytes a second, with all headers */
    double snapshot_rate; /* Hz */
    double precision;     /* m: the largest error on each axis, within the radius; at first 0.001 */
    bool tension;         /* for hwc_rope_tensions() */
    bool grabs;           /* props of the kind HWC_GRAB: who holds what, and where */
    bool contacts;        /* those events */
    uint64_t reserved[4];
} hwc_wishes;

typedef struct hwc_def {
    uint32_t size;
    const uint8_t *token; /* HWC_TOKEN_BYTES from the game's backend, good for one connection */

    /* With no token, hwc_connect() makes its own from these. */
    const uint8_t *key; /* the server's HWC_KEY_BYTES, or NULL for a server without a key */
    const char *world;  /* NULL for the server's first */
    const char *body;   /* as in hwc_token_def */
    hwc_role role;      /* HWC_HOST */

    double connect_timeout; /* s to wait for a server's answer: 5 */
    hwc_wishes wishes;

    double delay;      /* the least s behind the server at which things are drawn: 0.1 */
    double max_delay;  /* s to which jitter and loss may raise that: 0.5 */
    bool newest_only;  /* no timeline: things and events show as they arrive, as for a host */
    double follow_lag; /* s of steps left untaken that bring a fresh checkpoint: 10 */

    /* With either of these it connects again when the server goes silent or stops. The callback
     * gives a token with the same client id, or false if it has none yet; it is then asked again
     * at each poll. `resume` is for a client that makes its own tokens. */
    bool (*fresh_token)(void *user, uint8_t *token);
    bool resume;
    double resume_after;   /* s of silence: 1.5 */
    double resume_timeout; /* s after which it gives up: 30 */

    /* Called once for each snapshot, when no more of it is expected. It may read the client and
     * take its events and results, and nothing else. May be NULL. */
    void (*on_snapshot)(void *user, hwc_client *client);
    void *user; /* for both callbacks */
} hwc_def;

void hwc_def_init(hwc_def *def, size_t size);

static inline hwc_def hwc_default(void) {
    hwc_def def;
    hwc_def_init(&def, sizeof def);
    return def;
}

/* Starts to connect over UDP to HOST:PORT; with a token, which names its servers, `address` is
 * unused. It waits only to look the host up. `error` may be NULL. */
hwc_status hwc_connect(const hwc_def *def, const char *address, hwc_client **client,
                       hwc_error *error);

/* Receives and sends, and moves the time at which ropes are drawn. Call it every frame. It waits up
 * to `wait` seconds, and at most 25 ms, for a datagram. */
hwc_state hwc_poll(hwc_client *client, double wait);

/* Tells the server. `client` may be NULL. */
void hwc_destroy(hwc_client *client);

hwc_state hwc_get_state(const hwc_client *client);

/* Why the connection ended, or else why the last call was refused. It may hold a server's text. */
const char *hwc_reason(const hwc_client *client);

typedef struct hwc_info {
    uint32_t size;
    uint32_t simulation_version; /* a follower needs the same hw_simulation_version() */
    char world[HWC_MAX_NAME + 1];
    bool live; /* false for a recording */
    double tick_rate, snapshot_rate;
    uint64_t tick;          /* of the newest snapshot */
    double time;            /* s of the world's time at which hwc_rope_points() reads */
    uint64_t dropped_ticks; /* that the server has left out because it was late */
    double round_trip;      /* s, smoothed */
    uint64_t bytes_received, bytes_sent; /* of UDP payload */
    uint64_t snapshots, bad_datagrams;
    uint64_t missed_events, missed_results; /* because too many were waiting */

    hwc_role role;
    uint64_t client_id;
    hwc_wishes granted;
    hwc_vec3 gravity;
    double reach, max_force, max_speed; /* a player's limits; a reach of 0 is any distance */
    uint32_t hands;

    double loss;  /* the share of snapshots' datagrams that has lately not arrived */
    double delay; /* s, as it has adapted */
    bool resuming;
    uint32_t resumes;  /* after which all went on as it was */
    uint32_t restarts; /* after which the server no longer knew this client, and all began anew */
} hwc_info;

void hwc_get_info_sized(const hwc_client *client, hwc_info *info, size_t size);

static inline hwc_info hwc_get_info(const hwc_client *client) {
    hwc_info info;
    hwc_get_info_sized(client, &info, sizeof info);
    return info;
}

/* Each holds from the next poll on. */
hwc_status hwc_set_wishes(hwc_client *client, const hwc_wishes *wishes);

/* The point of interest. A player with no body of its own reaches from there. */
hwc_status hwc_set_focus(hwc_client *client, hwc_vec3 point);

/* Over the game's own transport: these three stand in for hwc_connect() and hwc_poll(). They need
 * a token. `now` is in nanoseconds, on a clock that never goes back. */

typedef struct hwc_address {
    uint8_t family;    /* 1 for IPv4, 2 for IPv6 */
    uint8_t bytes[16]; /* in network order */
    uint16_t port;
} hwc_address;

typedef void (*hwc_send)(void *user, const hwc_address *to, const uint8_t *bytes, size_t size);

hwc_status hwc_create(const hwc_def *def, hwc_send send, void *user, int64_t now,
                      hwc_client **client, hwc_error *error);
void hwc_receive(hwc_client *client, const hwc_address *from, const uint8_t *bytes, size_t size,
                 int64_t now);
hwc_state hwc_update(hwc_client *client, int64_t now);

#ifdef __cplusplus
}
#endif
#endif
