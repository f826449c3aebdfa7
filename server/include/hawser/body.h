/* Rigid bodies, knots and pulleys: describing them, and reading them back. */
#ifndef HAWSER_BODY_H
#define HAWSER_BODY_H

#include <hawser/collider.h>
#include <hawser/rope.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HW_MAX_BODIES 1000000 /* knots count too */
#define HW_MAX_PARTS 64       /* in one body */
#define HW_MAX_PULLEYS 100000
#define HW_MAX_SPIN 36000.0 /* degrees a second, on each axis */
#define HW_MAX_LATENESS 63  /* ticks */

typedef enum hw_body_kind {
    HW_BODY_DYNAMIC = 0,
    HW_BODY_KNOT = 1, /* a point that joins ropes: it has no shape, and needs no mass */
    HW_BODY_GAME = 2  /* the game's own engine moves it, and it touches only other ropes */
} hw_body_kind;

/* "dynamic", "knot" or "game"; NULL for a value beyond the last. */
const char *hw_body_kind_name(hw_body_kind kind);

/* The world's axes about which a body cannot turn. */
enum { HW_LOCK_X = 1, HW_LOCK_Y = 2, HW_LOCK_Z = 4 };

/* A sphere, a capsule or a box, placed along its body's axes. */
typedef struct hw_part {
    hw_shape shape;
    hw_vec3 position;
    hw_quat rotation; /* all zero is no turn */
    uint64_t reserved[2];
} hw_part;

/* How each rope is tied to a game's body. */
typedef struct hw_coupling {
    double stiffness; /* N/m; 0 chooses by the mass and the tick rate */
    double damping;   /* N s/m; 0 chooses twice the critical */
    double max_force; /* N for each tie; 0 for no cap */
    uint64_t reserved[2];
} hw_coupling;

typedef struct hw_body_def {
    uint32_t size;
    hw_body_kind kind;
    const char *name; /* unique among bodies and knots, or NULL */
    hw_shape shape;   /* or leave it zero, and give the parts of a compound */
    const hw_part *parts;
    uint32_t part_count;
    uint32_t locks;
    double mass;     /* kg, spread evenly through its parts */
    hw_vec3 inertia; /* kg m^2 about its own axes; all zero takes that of its shape */
    hw_vec3 position;
    hw_quat rotation;
    hw_vec3 velocity;          /* of its centre of mass */
    hw_vec3 angular_velocity;  /* degrees a second about the world's axes */
    double drag, angular_drag; /* 1/s */
    double friction, gravity_scale;
    uint32_t layers, mask; /* as in hw_collider_def */
    hw_coupling coupling;
    bool contact_events;
} hw_body_def;

void hw_body_def_init(hw_body_def *def, size_t size);

static inline hw_body_def hw_body_default(void) {
    hw_body_def def;
    hw_body_def_init(&def, sizeof def);
    return def;
}

static inline hw_body_def hw_knot_default(void) {
    hw_body_def def = hw_body_default();
    def.kind = HW_BODY_KNOT;
    return def;
}

/* Knots are counted, visited and found with the other bodies. */
uint32_t hw_body_count(const hw_world *world);

/* Visits the bodies in order of index: start with a zero id, and go on while it returns true. */
bool hw_body_next(const hw_world *world, hw_body_id *body);

bool hw_body_find(const hw_world *world, const char *name, hw_body_id *body);

typedef struct hw_body_info {
    uint32_t size;
    hw_body_kind kind;
    char name[HW_MAX_NAME + 1];
    uint32_t part_count; /* 1 for a plain shape, and 0 for a knot */
    uint32_t locks;
    double mass;
    hw_vec3 position;
    hw_quat rotation;
    hw_vec3 centre; /* of mass, in the world */
    hw_vec3 velocity, angular_velocity;
    double reach; /* m from its centre to its furthest point */
    double drag, angular_drag, friction, gravity_scale;
    uint32_t layers, mask;
    /* N and N m about its centre, averaged over the last tick. Ropes pull and also press. */
    hw_vec3 rope_force, rope_torque;
    hw_vec3 contact_force;              /* from colliders and other bodies */
    uint32_t recoveries, lost_contacts; /* as in hw_rope_info */
    bool asleep;
    bool contact_events;
} hw_body_info;

hw_status hw_body_describe_sized(const hw_world *world, hw_body_id body, hw_body_info *info,
                                 size_t size);

static inline hw_status hw_body_describe(const hw_world *world, hw_body_id body,
                                         hw_body_info *info) {
    return hw_body_describe_sized(world, body, info, sizeof *info);
}

/* Writes at most `capacity` parts, and returns how many the body has. They never change. */
uint32_t hw_body_parts(const hw_world *world, hw_body_id body, hw_part *out, uint32_t capacity);

/* A point of a body cannot get further from `anchor` than `length` without stretching a rope. */
typedef struct hw_leash {
    hw_rope_id rope;
    hw_vec3 offset; /* along the body's axes */
    hw_vec3 anchor; /* in the world: the next thing that holds the rope */
    double length;
    uint64_t reserved[2];
} hw_leash;

/* Writes at most `capacity`, in order of rope, and returns how many the body has. */
uint32_t hw_body_leashes(const hw_world *world, hw_body_id body, hw_leash *out, uint32_t capacity);

/* A point that ropes run through. Any number of ropes, or falls of one rope, may share it. */
typedef struct hw_pulley_def {
    uint32_t size;
    const char *name; /* unique among pulleys, or NULL */
    hw_end mount;     /* a pin, or a point on a collider or a body */
    double radius;    /* for drawing */
    double friction;  /* the share of its load that resists the rope's running */
} hw_pulley_def;

void hw_pulley_def_init(hw_pulley_def *def, size_t size);

static inline hw_pulley_def hw_pulley_default(void) {
    hw_pulley_def def;
    hw_pulley_def_init(&def, sizeof def);
    return def;
}

uint32_t hw_pulley_count(const hw_world *world);
bool hw_pulley_next(const hw_world *world, hw_pulley_id *pulley);
bool hw_pulley_find(const hw_world *world, const char *name, hw_pulley_id *pulley);

typedef struct hw_pulley_info {
    uint32_t size;
    char name[HW_MAX_NAME + 1];
    hw_end mount;
    hw_vec3 position; /* in the world */
    double radius, friction;
} hw_pulley_info;

hw_status hw_pulley_describe_sized(const hw_world *world, hw_pulley_id pulley, hw_pulley_info *info,
                                   size_t size);

static inline hw_status hw_pulley_describe(const hw_world *world, hw_pulley_id pulley,
                                           hw_pulley_info *info) {
    return hw_pulley_describe_sized(world, pulley, info, sizeof *info);
}

/* The members of commands. */

/* Ropes that are tied to it come free, and its pulleys go with it. */
typedef struct hw_remove_body {
    hw_body_id body;
    uint64_t reserved[2];
} hw_remove_body;

/* All along the world's axes. A force or a torque with a time replaces those under way. */
typedef struct hw_push_body {
    hw_body_id body;
    hw_vec3 impulse, angular_impulse; /* N s and N m s, at once */
    hw_vec3 force, torque;            /* N and N m */
    double over;                      /* s that those two last, rounded to ticks: at least one */
    bool at_offset;                   /* or else at its centre of mass */
    hw_vec3 offset;                   /* along its own axes, from its position */
    uint64_t reserved[4];
} hw_push_body;

/* Sets its pose, its velocities, or both, at once. The ropes that are tied to it have to follow. */
typedef struct hw_place_body {
    hw_body_id body;
    bool moves, turns, sets_velocity, sets_angular_velocity;
    hw_vec3 position;
    hw_quat rotation;
    hw_vec3 velocity, angular_velocity;
    uint64_t reserved[4];
} hw_place_body;

/* What the game's engine says of its body, once a tick. */
typedef struct hw_report_body {
    hw_body_id body;
    hw_vec3 position;
    hw_quat rotation;
    hw_vec3 velocity, angular_velocity;
    double mass;     /* 0 keeps it */
    hw_vec3 inertia; /* as in hw_body_def; all zero keeps it in proportion to the mass */
    /* How many of the last ticks' rope forces this state does not show yet. */
    uint32_t lateness;
    uint64_t reserved[4];
} hw_report_body;

/* The ropes that run through it come free. */
typedef struct hw_remove_pulley {
    hw_pulley_id pulley;
    uint64_t reserved[2];
} hw_remove_pulley;

/* Shorthands that build a command and apply it now. */
hw_status hw_body_create(hw_world *world, const hw_body_def *def, hw_body_id *body);
hw_status hw_body_remove(hw_world *world, hw_body_id body);
hw_status hw_body_push(hw_world *world, hw_push_body push);
hw_status hw_body_place(hw_world *world, hw_place_body place);
hw_status hw_body_report(hw_world *world, hw_report_body report);
hw_status hw_pulley_create(hw_world *world, const hw_pulley_def *def, hw_pulley_id *pulley);
hw_status hw_pulley_remove(hw_world *world, hw_pulley_id pulley);

#ifdef __cplusplus
}
#endif
#endif
