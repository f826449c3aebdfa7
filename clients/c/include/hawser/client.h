/* A game's connection to a Hawser server: poll it from the game's loop, and read the ropes.
 *
 * Use a client from one thread at a time. It starts no thread. A struct that starts with `size` may
 * grow in a later release: the inline functions here record the size that the caller knows. */
#ifndef HAWSER_CLIENT_H
#define HAWSER_CLIENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HWC_MAX_NAME 63 /* bytes of UTF-8 */
#define HWC_KEY_BYTES 32
#define HWC_TOKEN_BYTES 2048

typedef struct hwc_client hwc_client;

typedef struct hwc_vec3 {
    double x, y, z;
} hwc_vec3;

/* The same numbers as the server's hw_rope_id. Generation 0 is no rope. */
typedef struct hwc_rope_id {
    uint32_t index, generation;
} hwc_rope_id;

/* Up to HWC_IO, the same numbers as hw_status. */
typedef enum hwc_status {
    HWC_OK = 0,
    HWC_INVALID = 1,
    HWC_NOT_FOUND = 2,
    HWC_UNSUPPORTED = 3,
    HWC_LIMIT = 4,
    HWC_NO_MEMORY = 5,
    HWC_DAMAGED = 6,
    HWC_IO = 7,
    HWC_NOT_CONNECTED = 100
} hwc_status;

typedef struct hwc_error {
    char message[512]; /* one line */
} hwc_error;

/* Connecting */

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

typedef struct hwc_def {
    uint32_t size;
    const uint8_t *token; /* HWC_TOKEN_BYTES from the game's backend, good for one connection */

    /* With no token, hwc_connect() makes its own from these. */
    const uint8_t *key; /* the server's HWC_KEY_BYTES, or NULL for a server without a key */
    const char *world;  /* NULL for the server's first */

    double connect_timeout; /* s to wait for a server's answer: 5 */
    double delay;           /* s behind the server at which ropes are drawn: 0.1 */
    double follow_lag;      /* s of steps left untaken that bring a fresh checkpoint: 10 */

    /* Called once for each snapshot, when no more of it is expected. It may read the client and
     * take its events and results, and nothing else. May be NULL. */
    void (*on_snapshot)(void *user, hwc_client *client);
    void *user;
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
    double round_trip;      /* s, as last measured on the reliable channel */
    uint64_t bytes_received, bytes_sent; /* of UDP payload */
    uint64_t snapshots, bad_datagrams;
    uint64_t missed_events, missed_results; /* because too many were waiting */
} hwc_info;

void hwc_get_info_sized(const hwc_client *client, hwc_info *info, size_t size);

static inline hwc_info hwc_get_info(const hwc_client *client) {
    hwc_info info;
    hwc_get_info_sized(client, &info, sizeof info);
    return info;
}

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

/* Ropes */

uint32_t hwc_rope_count(const hwc_client *client);

/* Visits the ropes in order of index: start with a zero id, and go on while it returns true. */
bool hwc_rope_next(const hwc_client *client, hwc_rope_id *rope);
bool hwc_rope_find(const hwc_client *client, const char *name, hwc_rope_id *rope);

typedef struct hwc_rope_info {
    uint32_t size;
    uint32_t links; /* a rope has one more point than links */
    char name[HWC_MAX_NAME + 1];
    double rest_length, radius;
    bool start_pinned, end_pinned; /* to a place, or to a collider */
    bool has_points;               /* false until a snapshot of it arrives */
    uint64_t tick;                 /* of that newest snapshot */
    bool asleep;                   /* it has lain still since then */
} hwc_rope_info;

bool hwc_rope_describe_sized(const hwc_client *client, hwc_rope_id rope, hwc_rope_info *info,
                             size_t size);

static inline bool hwc_rope_describe(const hwc_client *client, hwc_rope_id rope,
                                     hwc_rope_info *info) {
    return hwc_rope_describe_sized(client, rope, info, sizeof *info);
}

/* Each writes at most `capacity` points, and returns how many the rope has: 0 for a stale id, or
 * before its first snapshot. The first interpolates; the second gives the newest snapshot. */
uint32_t hwc_rope_points(const hwc_client *client, hwc_rope_id rope, hwc_vec3 *out,
                         uint32_t capacity);
uint32_t hwc_rope_newest(const hwc_client *client, hwc_rope_id rope, hwc_vec3 *out,
                         uint32_t capacity);

/* Colliders */

typedef struct hwc_collider_id {
    uint32_t index, generation;
} hwc_collider_id;

uint32_t hwc_collider_count(const hwc_client *client);
bool hwc_collider_next(const hwc_client *client, hwc_collider_id *collider);
bool hwc_collider_find(const hwc_client *client, const char *name, hwc_collider_id *collider);

/* Each lies about its own centre and axes. */
enum {
    HWC_SHAPE_PLANE = 1, /* solid below y = 0 */
    HWC_SHAPE_SPHERE = 2,
    HWC_SHAPE_CAPSULE = 3, /* along y */
    HWC_SHAPE_BOX = 4,
    HWC_SHAPE_MESH = 5,
    HWC_SHAPE_HEIGHT_FIELD = 6
};

typedef struct hwc_collider_info {
    uint32_t size;
    uint32_t shape; /* a later server may send others */
    char name[HWC_MAX_NAME + 1];
    double radius;  /* of a sphere or a capsule */
    double length;  /* between the centres of a capsule's ends */
    hwc_vec3 sizes; /* a box's full sizes; a height field's along x and z */
    uint32_t triangles, triangles_received;
    bool has_pose; /* false until the first arrives */
    bool at_rest;  /* it has stood still since the newest */
    uint64_t tick; /* of that newest pose */
} hwc_collider_info;

bool hwc_collider_describe_sized(const hwc_client *client, hwc_collider_id collider,
                                 hwc_collider_info *info, size_t size);

static inline bool hwc_collider_describe(const hwc_client *client, hwc_collider_id collider,
                                         hwc_collider_info *info) {
    return hwc_collider_describe_sized(client, collider, info, sizeof *info);
}

typedef struct hwc_quat {
    double x, y, z, w;
} hwc_quat;

typedef struct hwc_pose {
    hwc_vec3 position;
    hwc_quat rotation;
} hwc_pose;

/* False for a stale id, or before its first pose. The first interpolates, at the time at which
 * ropes are drawn; the second gives the newest. */
bool hwc_collider_pose(const hwc_client *client, hwc_collider_id collider, hwc_pose *pose);
bool hwc_collider_newest(const hwc_client *client, hwc_collider_id collider, hwc_pose *pose);

/* Writes three corners, in world coordinates, for each of at most `capacity` triangles from `first`
 * on. Returns how many triangles it wrote, which is only of those that have been received. */
uint32_t hwc_collider_triangles(const hwc_client *client, hwc_collider_id collider, uint32_t first,
                                hwc_vec3 *corners, uint32_t capacity);

enum { HWC_EVENT_CREATED = 1, HWC_EVENT_REMOVED = 2 };

typedef struct hwc_event {
    uint32_t size;
    uint32_t type; /* a later server may send others */
    uint64_t tick;
    hwc_rope_id rope;
    char rope_name[HWC_MAX_NAME + 1];
    hwc_collider_id collider; /* in place of the rope, if its generation is not 0 */
    char collider_name[HWC_MAX_NAME + 1];
} hwc_event;

bool hwc_next_event_sized(hwc_client *client, hwc_event *event, size_t size);

static inline bool hwc_next_event(hwc_client *client, hwc_event *event) {
    return hwc_next_event_sized(client, event, sizeof *event);
}

/* Commands. Each leaves with the next poll, and is stamped with the time of the last. */

typedef enum hwc_place { HWC_START = 0, HWC_END = 1, HWC_ALONG = 2 } hwc_place;

typedef struct hwc_pin {
    hwc_rope_id rope;
    hwc_place place;
    double distance; /* for HWC_ALONG: m of rope from the start */
} hwc_pin;

/* Moves a pin in a straight line over `over` seconds. The command applies once and in order, and
 * brings a result. `request` gets the id of that, and may be NULL. */
hwc_status hwc_move_pin(hwc_client *client, hwc_pin pin, hwc_vec3 to, double over,
                        uint64_t *request);

/* The same for any command, as hw_command_encode() writes it. */
hwc_status hwc_send_command(hwc_client *client, const uint8_t *bytes, size_t size,
                            uint64_t *request);

/* Where a pin should be now: call it every frame while the pin is dragged. Only the newest target
 * counts, so a lost packet holds nothing up. Up to 32 pins can be dragged at once. */
hwc_status hwc_drag_pin(hwc_client *client, hwc_pin pin, hwc_vec3 to);

typedef struct hwc_result {
    uint32_t size;
    hwc_status status;
    uint64_t request; /* 0 for a drag, which has a result only when it is refused */
    uint64_t tick;
    char reason[448]; /* empty unless it was refused */
} hwc_result;

bool hwc_next_result_sized(hwc_client *client, hwc_result *result, size_t size);

static inline bool hwc_next_result(hwc_client *client, hwc_result *result) {
    return hwc_next_result_sized(client, result, sizeof *result);
}

/* Following: stepping an embedded copy of the world. */

/* Each call that enables it, as after a desync, drops the steps that wait and brings a checkpoint.
 */
hwc_status hwc_follow(hwc_client *client, bool enabled);

/* With a checkpoint, restore it. Otherwise apply each hwc_next_command() and step once. Either way
 * the world is then at `tick` and has this hash. */
typedef struct hwc_step {
    uint32_t size;
    uint64_t tick, hash;
    const uint8_t *checkpoint; /* or NULL */
    size_t checkpoint_size;
} hwc_step;

/* A step's bytes last until the next step is taken, or the next poll or hwc_follow(). */
bool hwc_next_step_sized(hwc_client *client, hwc_step *step, size_t size);
bool hwc_next_command(hwc_client *client, const uint8_t **bytes, size_t *size);

static inline bool hwc_next_step(hwc_client *client, hwc_step *step) {
    return hwc_next_step_sized(client, step, sizeof *step);
}

#ifdef __cplusplus
}
#endif
#endif
