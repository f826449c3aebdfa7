/* Followers, which ride a bit of rope and may carry a sensor or a collider; and contact events.
 *
 * A follower's y axis lies along the rope, towards its end. It turns no more than it must to stay
 * so, and by 45 degrees in a tick at most. It has no mass, and the rope does not feel it. */
#ifndef HAWSER_FOLLOWER_H
#define HAWSER_FOLLOWER_H

#include <hawser/body.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HW_MAX_FOLLOWERS 1000000

typedef enum hw_snap { HW_SNAP_NONE = 0, HW_SNAP_PARTICLE = 1, HW_SNAP_LINK = 2 } hw_snap;

/* "none", "particle" or "link"; NULL for a value beyond the last. */
const char *hw_snap_name(hw_snap snap);

typedef struct hw_follower_def {
    uint32_t size;
    hw_snap snap;     /* to the nearest particle, or to the middle of its link */
    const char *name; /* unique among followers, and among colliders if it has one; or NULL */
    hw_rope_id rope;
    /* Give one, and leave the other zero: m from the rope's start, or a share of its length now. */
    double distance, fraction;
    hw_vec3 facing; /* its z axis starts as near to this as it can */

    /* Each is placed along the follower's axes. A shape of no kind is none. */
    hw_part sensor, collider;
    uint32_t sensor_mask;  /* the layers that it notices */
    uint32_t layers, mask; /* of the collider, as is the friction */
    double friction;
} hw_follower_def;

void hw_follower_def_init(hw_follower_def *def, size_t size);

static inline hw_follower_def hw_follower_default(void) {
    hw_follower_def def;
    hw_follower_def_init(&def, sizeof def);
    return def;
}

uint32_t hw_follower_count(const hw_world *world);

/* Visits the followers in order of index: start with a zero id, and go on while it returns true. */
bool hw_follower_next(const hw_world *world, hw_follower_id *follower);

bool hw_follower_find(const hw_world *world, const char *name, hw_follower_id *follower);

typedef struct hw_follower_info {
    uint32_t size;
    hw_snap snap;
    char name[HW_MAX_NAME + 1];
    hw_rope_id rope; /* zero once its bit of rope is gone; the next step then removes it */
    double distance; /* m from that rope's start, before any snap */
    bool stowed;     /* its bit of rope is on a drum, and it waits at that end */
    bool reversed;   /* a join turned its rope round, so its y axis points to the start */
    hw_vec3 position, velocity; /* these three are as the last step left them */
    hw_quat rotation;
    hw_part sensor;
    hw_collider_id collider; /* zero if it has none */
} hw_follower_info;

hw_status hw_follower_describe_sized(const hw_world *world, hw_follower_id follower,
                                     hw_follower_info *info, size_t size);

static inline hw_status hw_follower_describe(const hw_world *world, hw_follower_id follower,
                                             hw_follower_info *info) {
    return hw_follower_describe_sized(world, follower, info, sizeof *info);
}

/* Writes at most `capacity` of the things in its sensor, and returns how many there are. */
uint32_t hw_follower_sensed(const hw_world *world, hw_follower_id follower, hw_object *out,
                            uint32_t capacity);

/* The members of commands. */

/* Its collider goes with it. */
typedef struct hw_remove_follower {
    hw_follower_id follower;
    uint64_t reserved[2];
} hw_remove_follower;

/* Puts it on another bit of its rope, from the next step on. */
typedef struct hw_move_follower {
    hw_follower_id follower;
    double distance, fraction; /* as in hw_follower_def */
    uint64_t reserved[2];
} hw_move_follower;

/* Changes `contact_events` of a rope or of a body. Give one of the two. */
typedef struct hw_set_contact_events {
    hw_rope_id rope;
    hw_body_id body;
    bool on;
    uint64_t reserved[2];
} hw_set_contact_events;

/* Shorthands that build a command and apply it now. */
hw_status hw_follower_create(hw_world *world, const hw_follower_def *def, hw_follower_id *follower);
hw_status hw_follower_remove(hw_world *world, hw_follower_id follower);
hw_status hw_follower_move(hw_world *world, hw_follower_id follower, double distance);
hw_status hw_rope_set_contact_events(hw_world *world, hw_rope_id rope, bool on);
hw_status hw_body_set_contact_events(hw_world *world, hw_body_id body, bool on);

#ifdef __cplusplus
}
#endif
#endif
