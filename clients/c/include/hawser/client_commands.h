/* Changing a server's world through a client, as far as its role allows, and following it.
 *
 * Each command leaves with the next poll, and is stamped with the time of the last. */
#ifndef HAWSER_CLIENT_COMMANDS_H
#define HAWSER_CLIENT_COMMANDS_H

#include <hawser/client_types.h>

#ifdef __cplusplus
extern "C" {
#endif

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
 * counts, so a lost packet holds nothing up. A host can drag up to 256 things at once. */
hwc_status hwc_drag_pin(hwc_client *client, hwc_pin pin, hwc_vec3 to);
hwc_status hwc_drag_collider(hwc_client *client, hwc_id collider, hwc_pose pose);

/* Hands. A `distance` is along the rope as it is drawn: the server finds that bit of rope, even if
 * it has been reeled or cut since. A `hand` is the id of the request that took hold, and can be
 * used before its result has come. */

hwc_status hwc_grab_rope(hwc_client *client, hwc_rope_id rope, double distance, uint64_t *hand);
hwc_status hwc_grab_body(hwc_client *client, hwc_id body, hwc_vec3 offset, uint64_t *hand);

/* The body takes hold of the rope, with its point at `offset`. */
hwc_status hwc_hang_body(hwc_client *client, hwc_id body, hwc_vec3 offset, hwc_rope_id rope,
                         double distance, uint64_t *hand);

/* Call it every frame, as for a pin. The drawn rope follows at once. */
hwc_status hwc_drag_hand(hwc_client *client, uint64_t hand, hwc_vec3 to);

/* m/s towards the rope's end; 0 grips. `request` may be NULL here and below. */
hwc_status hwc_slide_hand(hwc_client *client, uint64_t hand, double speed, uint64_t *request);
hwc_status hwc_release_hand(hwc_client *client, uint64_t hand, uint64_t *request);

/* Any other command on a grab, as hw_command_encode() writes it, with the hand's in place of its.
 */
hwc_status hwc_send_hand_command(hwc_client *client, uint64_t hand, const uint8_t *bytes,
                                 size_t size, uint64_t *request);

/* For a game that predicts: the server holds the command, and those after it, until `tick`. It
 * applies at once if that has passed or is over a second away. `hand` may be 0. */
hwc_status hwc_send_command_at(hwc_client *client, uint64_t tick, uint64_t hand,
                               const uint8_t *bytes, size_t size, uint64_t *request);

hwc_status hwc_cut(hwc_client *client, hwc_rope_id rope, double distance, uint64_t *request);

/* m/s at HWC_START or HWC_END; positive pays out, and 0 stops. */
hwc_status hwc_reel(hwc_client *client, hwc_rope_id rope, hwc_place end, double speed,
                    uint64_t *request);

/* Bodies that the game's own physics engine owns. */

typedef struct hwc_body_state {
    hwc_pose pose;
    hwc_vec3 velocity, angular_velocity; /* the second in degrees a second */
    double mass;                         /* 0 keeps it */
    uint64_t felt; /* the `tick` of the last pull that this state shows; 0 for none */
    uint64_t reserved[4];
} hwc_body_state;

/* Call it after each of the engine's steps. */
hwc_status hwc_report_body(hwc_client *client, hwc_id body, const hwc_body_state *state);

#define HWC_MAX_LEASHES 8

/* A point of the body cannot get further from `anchor` than `length` without stretching a rope. */
typedef struct hwc_leash {
    hwc_rope_id rope;
    hwc_vec3 offset, anchor;
    double length;
} hwc_leash;

typedef struct hwc_pull {
    uint32_t size;
    uint32_t leash_count;
    uint64_t tick;
    hwc_vec3 force, torque; /* N, and N m about its centre of mass */
    hwc_leash leashes[HWC_MAX_LEASHES];
} hwc_pull;

/* What the ropes do to a body that this client reports, for the engine's next step. Each report
 * moves it on, evenly, however the forces arrive. False before the first word. */
bool hwc_body_pull_sized(const hwc_client *client, hwc_id body, hwc_pull *pull, size_t size);

static inline bool hwc_body_pull(const hwc_client *client, hwc_id body, hwc_pull *pull) {
    return hwc_body_pull_sized(client, body, pull, sizeof *pull);
}

/* Results */

typedef struct hwc_result {
    uint32_t size;
    hwc_status status;
    uint64_t request; /* 0 for a drag, which has a result only when it is refused */
    uint64_t tick;
    char reason[448]; /* empty unless it was refused */
    hwc_id created;   /* a rope, the piece beyond a cut, a grab and so on; or nothing */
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
