/* Describing a rope, and reading one back. */
#ifndef HAWSER_ROPE_H
#define HAWSER_ROPE_H

#include <hawser/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum hw_end_kind {
    HW_END_FREE = 0,
    HW_END_PIN = 1,
    HW_END_COLLIDER = 2,
    HW_END_BODY = 3, /* or a knot */
    HW_END_PULLEY = 4
} hw_end_kind;

typedef enum hw_place { HW_PLACE_START = 0, HW_PLACE_END = 1, HW_PLACE_ALONG = 2 } hw_place;

typedef enum hw_collision {
    HW_COLLISION_DEFAULT = 0, /* accurate under the direct solver; the others have none */
    HW_COLLISION_NONE = 1,
    HW_COLLISION_FAST = 2, /* particles only: a thin bar can slip between them */
    HW_COLLISION_ACCURATE = 3
} hw_collision;

/* The word that scenes use; NULL for a value beyond the last. */
const char *hw_collision_name(hw_collision collision);

/* Degrees, from `low` up to `high`. */
typedef struct hw_limit {
    bool on;
    double low, high;
} hw_limit;

/* How a rope's end may turn against what holds it. All zero is free.
 *
 * The joint's axes are the anchor's, turned the shortest way so that y lies along `direction`. */
typedef struct hw_joint {
    hw_vec3 direction; /* into the rope, along the anchor's axes; zero is how the rope starts */
    bool clamped;      /* a rope with bending stiffness leaves along `direction` */
    hw_limit swing_x, swing_z; /* about those axes of the joint, within 90 degrees either way */
    hw_limit twist;            /* about the rope, against its other end */
    uint64_t reserved[2];
} hw_joint;

/* Where a point of a rope starts, and what holds it or hangs there. */
typedef struct hw_end {
    hw_end_kind kind;
    hw_vec3 position; /* on a collider or a body, the offset along its own axes */
    double mass;      /* kg of point load; only a free point takes one */
    hw_collider_id collider;
    hw_body_id body;
    hw_pulley_id pulley;
    hw_joint joint; /* only at a rope's start or end */
    uint64_t reserved[5];
} hw_end;

hw_end hw_end_free(hw_vec3 position);
hw_end hw_end_load(hw_vec3 position, double mass);
hw_end hw_end_pin(hw_vec3 position);
/* A pin that rides a collider. If the collider is removed, the pin stays where it is. */
hw_end hw_end_collider(hw_collider_id collider, hw_vec3 offset);
/* A tie to a body, or with no offset to a knot. If that is removed, the rope comes free. */
hw_end hw_end_body(hw_body_id body, hw_vec3 offset);
/* As a via point the rope runs through the pulley. An end is made fast to its block. */
hw_end hw_end_pulley(hw_pulley_id pulley);

/* A point that the rope starts through. A pin or a load there gets a particle of its own. */
typedef struct hw_via {
    hw_end point;
    double distance; /* m of rope from the start; 0 shares the length out along the path */
} hw_via;

/* A point load that starts wherever its bit of rope hangs. */
typedef struct hw_load {
    double distance; /* m of rope from the start */
    double mass;
    uint64_t reserved[2];
} hw_load;

/* All zero is a rope that bends freely. */
typedef struct hw_bending {
    double stiffness;  /* EI in N m^2 */
    double damping;    /* N m^2 s: as `stiffness`, against the rate of bending */
    double max_angle;  /* degrees between one link and the next; 0 for no limit */
    double compliance; /* degrees beyond that limit for each N m */
    uint64_t reserved[2];
} hw_bending;

typedef enum hw_winch_mode {
    HW_WINCH_NONE = 0,
    HW_WINCH_LOCKED = 1,
    HW_WINCH_REELING = 2,
    HW_WINCH_BRAKING = 3
} hw_winch_mode;

/* The word that reports use; NULL for none or a value beyond the last. */
const char *hw_winch_mode_name(hw_winch_mode mode);

/* How a winch starts. The numbers are those of hw_reel, and a brake's force is `max_force`. */
typedef struct hw_winch {
    hw_winch_mode mode;
    bool runs_out; /* or else the drum is endless */
    double speed, max_force, acceleration;
    double drum; /* m of rope on it */
    uint64_t reserved[2];
} hw_winch;

typedef enum hw_rope_mode {
    HW_MODE_SIMULATED = 0,
    HW_MODE_CATENARY = 1 /* the exact curve, with no particles: see hawser/catenary.h */
} hw_rope_mode;

/* The word that scenes use; NULL for a value beyond the last. */
const char *hw_rope_mode_name(hw_rope_mode mode);

typedef enum hw_net_method {
    HW_NET_DEFAULT = 0, /* exact for a net, and light for cloth */
    HW_NET_EXACT = 1,
    HW_NET_LIGHT = 2 /* much cheaper, and stretches a little */
} hw_net_method;

/* Where a rope lies in a net or a cloth; all zero for any other. Each piece of a cut keeps it. */
typedef struct hw_weave {
    hw_net_id net;
    uint32_t rows, columns; /* of the whole net */
    bool is_column;
    uint32_t line;  /* the number of its row or its column */
    double spacing; /* it crosses line k of the other kind at material coordinate k times this */
    double areal_density; /* kg/m^2 of cloth; 0 for a net */
    hw_net_method method;
    uint64_t reserved[2];
} hw_weave;

typedef struct hw_rope_def {
    uint32_t size;
    uint32_t links;
    const char *name; /* unique in its world, or NULL */
    double length;
    double linear_density; /* kg/m */
    double radius;
    double drag; /* 1/s */
    double friction;
    double stiffness;   /* EA in N; 0 does not stretch */
    double max_tension; /* N at which it yields between pins that are too far apart; 0 chooses */
    hw_vec3 velocity;
    hw_solver solver;
    uint32_t passes; /* 0 takes the world's */
    hw_end start, end;
    const hw_via *via; /* in order from the start */
    const hw_load *loads;
    uint32_t via_count, load_count;
    hw_collision collision;
    uint32_t layers, mask;  /* as in hw_collider_def */
    double contact_damping; /* the share of its speed that a touching particle loses in a second */
    double break_force;     /* N at which it parts, if that lasts for 0.05 s; 0 never does */
    double gravity_scale;
    double drag_coefficient; /* of the wind across it */
    hw_bending bending;
    bool touches_ropes; /* any others that its layers and mask allow */
    bool touches_itself;
    hw_winch winch, end_winch; /* the first is at its start */
    bool contact_events;
    hw_rope_mode mode;
    double
        pull_threshold; /* a catenary pulls bodies once its path is this times its length; 0 is 1 */
} hw_rope_def;

void hw_rope_def_init(hw_rope_def *def, size_t size);

static inline hw_rope_def hw_rope_default(void) {
    hw_rope_def def;
    hw_rope_def_init(&def, sizeof def);
    return def;
}

uint32_t hw_rope_count(const hw_world *world);

/* Visits the ropes in order of index: start with a zero id, and go on while it returns true. */
bool hw_rope_next(const hw_world *world, hw_rope_id *rope);

bool hw_rope_find(const hw_world *world, const char *name, hw_rope_id *rope);

typedef struct hw_rope_info {
    uint32_t size;
    uint32_t links; /* a rope has one more particle than links */
    char name[HW_MAX_NAME + 1];
    double rest_length, linear_density, radius;
    hw_solver solver;
    uint32_t passes;
    hw_end_kind start_kind, end_kind; /* free, a pin (on a collider too), or a body */
    hw_vec3 start_force,
        end_force;          /* N on each end's pin, body or load, averaged over the last tick */
    uint32_t recoveries;    /* times that the solver gave up, and stopped it where it was */
    uint32_t lost_contacts; /* contacts and nearby shapes that there was no room for */
    bool asleep;
    double gravity_scale, drag_coefficient;
    hw_bending bending;
    bool touches_ropes, touches_itself;
    /* m. Added to a distance from the start, it gives a number that stays with that bit of rope. */
    double material_start;
    bool contact_events;
    hw_rope_mode mode;
    double pull_threshold; /* 0 for a simulated rope */
    hw_weave weave;
    uint32_t retries; /* ticks that the solver took again in smaller substeps, and got right */
    bool paused;
    double start_burn, end_burn; /* m/s at which fire eats each end */
    double start_mass, end_mass; /* kg of point load at each end */

    /* As in hw_rope_def, or as set_rope has left them. */
    double drag, friction, stiffness, max_tension, break_force, contact_damping;
    uint32_t layers, mask;
    hw_collision collision;
} hw_rope_info;

hw_status hw_rope_describe_sized(const hw_world *world, hw_rope_id id, hw_rope_info *info,
                                 size_t size);

/* Costs the same for any number of links. */
static inline hw_status hw_rope_describe(const hw_world *world, hw_rope_id id, hw_rope_info *info) {
    return hw_rope_describe_sized(world, id, info, sizeof *info);
}

/* Each writes at most `capacity` values, and returns how many the rope has: 0 for a stale id. */
uint32_t hw_rope_points(const hw_world *world, hw_rope_id id, hw_vec3 *out, uint32_t capacity);
uint32_t hw_rope_velocities(const hw_world *world, hw_rope_id id, hw_vec3 *out, uint32_t capacity);
/* One for each link: newtons in the last substep, and metres. */
uint32_t hw_rope_tensions(const hw_world *world, hw_rope_id id, double *out, uint32_t capacity);
uint32_t hw_rope_rest_lengths(const hw_world *world, hw_rope_id id, double *out, uint32_t capacity);

/* Measured along the particles; 0 for a stale id. */
double hw_rope_length(const hw_world *world, hw_rope_id id);

#ifdef __cplusplus
}
#endif
#endif
