/* Reading a server's world through a client: ropes, props and events, at the time that is drawn.
 *
 * Things come, go and change at their tick on that timeline. */
#ifndef HAWSER_CLIENT_WORLD_H
#define HAWSER_CLIENT_WORLD_H

#include <hawser/client_types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Ropes */

uint32_t hwc_rope_count(const hwc_client *client);

/* Visits the ropes in order of index: start with a zero id, and go on while it returns true. */
bool hwc_rope_next(const hwc_client *client, hwc_rope_id *rope);
bool hwc_rope_find(const hwc_client *client, const char *name, hwc_rope_id *rope);

/* Where a rope lies in a net or a cloth; all zero for any other. Each piece of a cut keeps it. */
typedef struct hwc_weave {
    uint32_t net_index, net_generation; /* the server's hw_net_id */
    uint32_t rows, columns;             /* of the whole net */
    uint32_t line;                      /* the number of its row or its column */
    bool is_column, is_cloth;
    double spacing; /* it crosses line k of the other kind at material coordinate k times this */
    uint64_t reserved[2];
} hwc_weave;

typedef struct hwc_rope_info {
    uint32_t size;
    uint32_t links; /* a rope has one more point than links; a winch or a cut changes them */
    char name[HWC_MAX_NAME + 1];
    double rest_length, radius;
    bool start_pinned, end_pinned; /* to a place, a collider or a body */
    bool has_points;               /* false until a snapshot of it arrives */
    uint64_t tick;                 /* of the newest snapshot */
    bool asleep;                   /* it has lain still since then */
    double material_start;         /* see hwc_rope_materials() */
    hwc_rope_id parent;            /* that it was cut from, while the client still knows that */
    hwc_weave weave;
    bool is_catenary; /* only its ends and length came, and the client hangs its points */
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

/* For each of hwc_rope_points(): m that stay with that bit of rope through pulleys, reeling and
 * cuts, as for a texture. Two neighbours differ by their link's rest length. */
uint32_t hwc_rope_materials(const hwc_client *client, hwc_rope_id rope, double *out,
                            uint32_t capacity);

/* Newtons in the newest snapshot: on its start, in each link, and on its end. It returns 0 unless
 * the client has wished for tension. */
uint32_t hwc_rope_tensions(const hwc_client *client, hwc_rope_id rope, double *out,
                           uint32_t capacity);

/* The drawn rope's nearest point, and the m of rope from its start to there, as for a grab or a
 * cut. False if it has no points. */
bool hwc_rope_nearest(const hwc_client *client, hwc_rope_id rope, hwc_vec3 to, hwc_vec3 *point,
                      double *distance);

/* Props: colliders, bodies and knots, pulleys, grabs and followers. Each has one pose. */

uint32_t hwc_prop_count(const hwc_client *client, uint32_t kind);

/* Visits those of one kind in order of index: start with only the kind set. */
bool hwc_prop_next(const hwc_client *client, hwc_id *prop);
bool hwc_prop_find(const hwc_client *client, uint32_t kind, const char *name, hwc_id *prop);

enum { HWC_BODY_DYNAMIC = 0, HWC_BODY_KNOT = 1, HWC_BODY_GAME = 2 };
enum { HWC_HAND_ON_ROPE = 0, HWC_HAND_ON_BODY = 1, HWC_BODY_ON_ROPE = 2 };

typedef struct hwc_prop_info {
    uint32_t size;
    uint32_t variety; /* of a body or a grab, as above */
    char name[HWC_MAX_NAME + 1];
    uint32_t parts; /* a follower's is its sensor */
    uint32_t triangles, triangles_received;
    double radius;     /* of a pulley */
    uint64_t holder;   /* of a grab: a client id, or the host's own number */
    hwc_rope_id rope;  /* that a grab holds, or a follower rides */
    hwc_id base;       /* a pulley's mount, a grab's body, or a follower's collider */
    bool has_pose;     /* false until the first arrives */
    bool at_rest;      /* it has stood still since the newest */
    uint64_t tick;     /* of that newest pose */
    hwc_vec3 velocity; /* between the two newest */
} hwc_prop_info;

bool hwc_prop_describe_sized(const hwc_client *client, hwc_id prop, hwc_prop_info *info,
                             size_t size);

static inline bool hwc_prop_describe(const hwc_client *client, hwc_id prop, hwc_prop_info *info) {
    return hwc_prop_describe_sized(client, prop, info, sizeof *info);
}

/* Each lies about its own centre and axes. */
enum {
    HWC_SHAPE_PLANE = 1, /* solid below y = 0 */
    HWC_SHAPE_SPHERE = 2,
    HWC_SHAPE_CAPSULE = 3, /* along y */
    HWC_SHAPE_BOX = 4,
    HWC_SHAPE_MESH = 5,
    HWC_SHAPE_HEIGHT_FIELD = 6
};

typedef struct hwc_part {
    uint32_t shape; /* a later server may send others */
    double radius;  /* of a sphere or a capsule */
    double length;  /* between the centres of a capsule's ends */
    hwc_vec3 sizes; /* a box's full sizes; a height field's along x and z */
    hwc_pose pose;  /* along its prop's axes */
    uint64_t reserved[2];
} hwc_part;

/* Writes at most `capacity` parts, and returns how many the prop has. */
uint32_t hwc_prop_parts(const hwc_client *client, hwc_id prop, hwc_part *out, uint32_t capacity);

/* False for a stale id, or before its first pose. The first interpolates, at the time at which
 * ropes are drawn; the second gives the newest. */
bool hwc_prop_pose(const hwc_client *client, hwc_id prop, hwc_pose *pose);
bool hwc_prop_newest(const hwc_client *client, hwc_id prop, hwc_pose *pose);

/* Writes three corners, in world coordinates, for each of at most `capacity` triangles from `first`
 * on. Returns how many triangles it wrote, which is only of those that have been received. */
uint32_t hwc_prop_triangles(const hwc_client *client, hwc_id prop, uint32_t first,
                            hwc_vec3 *corners, uint32_t capacity);

/* Events */

/* The same numbers as hw_event_type, whose header says what each means. */
enum {
    HWC_EVENT_CREATED = 1,
    HWC_EVENT_REMOVED = 2,
    HWC_EVENT_FREED = 3,
    HWC_EVENT_CUT = 6,
    HWC_EVENT_BROKE = 7,
    HWC_EVENT_STRETCH_REMOVED = 8,
    HWC_EVENT_JOINED = 9,
    HWC_EVENT_TIED = 10,
    HWC_EVENT_UNTIED = 11,
    HWC_EVENT_LIT = 12,
    HWC_EVENT_PUT_OUT = 13,
    HWC_EVENT_BURNT_OUT = 14,
    HWC_EVENT_CHANGED = 15,
    HWC_EVENT_PAUSED = 16,
    HWC_EVENT_RESUMED = 17,
    HWC_EVENT_TELEPORTED = 18,
    HWC_EVENT_GRABBED = 20,
    HWC_EVENT_RELEASED = 21,
    HWC_EVENT_RAN_OUT = 22,
    HWC_EVENT_BLOCKED = 23,
    HWC_EVENT_ENTERED = 30,
    HWC_EVENT_LEFT = 31,
    HWC_EVENT_CONTACT_BEGAN = 32,
    HWC_EVENT_CONTACT_ENDED = 33,
    HWC_EVENT_SIMULATED = 40
};

/* The name is kept here because the thing may be gone. */
typedef struct hwc_object {
    hwc_id id;
    char name[HWC_MAX_NAME + 1];
} hwc_object;

/* What does not apply to its type is zero. */
typedef struct hwc_event {
    uint32_t size;
    uint32_t type; /* a later server may send others */
    uint64_t tick;
    hwc_object subject, other; /* where a rope takes part, it is the subject */
    double distance;           /* m of rope from the subject's start */
    hwc_vec3 point, normal;
    double force; /* N */
} hwc_event;

/* Gives each event once the drawn time has passed its tick. */
bool hwc_next_event_sized(hwc_client *client, hwc_event *event, size_t size);

static inline bool hwc_next_event(hwc_client *client, hwc_event *event) {
    return hwc_next_event_sized(client, event, sizeof *event);
}

#ifdef __cplusplus
}
#endif
#endif
