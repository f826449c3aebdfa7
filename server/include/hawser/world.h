/* Creating, stepping and observing a world.
 *
 * Use a world from one thread at a time. Separate worlds share nothing. */
#ifndef HAWSER_WORLD_H
#define HAWSER_WORLD_H

#include <hawser/types.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum hw_numbers { HW_NUMBERS_FLOAT = 0, HW_NUMBERS_FIXED = 1 } hw_numbers;

typedef enum hw_solver {
    HW_SOLVER_DEFAULT = 0, /* for a rope, the world's; for a world, direct */
    HW_SOLVER_DIRECT = 1,
    HW_SOLVER_XPBD = 2,
    HW_SOLVER_VERLET = 3
} hw_solver;

typedef enum hw_plane {
    HW_PLANE_NONE = 0,
    HW_PLANE_XY = 1 /* each rope keeps the z at which it starts */
} hw_plane;

/* Results are the same on each. */
typedef enum hw_simd {
    HW_SIMD_AUTO = 0,
    HW_SIMD_SCALAR = 1,
    HW_SIMD_SSE2 = 2,
    HW_SIMD_AVX2 = 3,
    HW_SIMD_AVX512 = 4,
    HW_SIMD_NEON = 5
} hw_simd;

/* Air drags on ropes only while `velocity` or `gusts` is not zero. */
typedef struct hw_wind {
    hw_vec3 velocity;
    double gusts; /* m/s: the most that a gust adds on each axis */
    uint64_t seed;
    uint64_t reserved[3];
} hw_wind;

typedef void (*hw_task)(void *context, uint32_t index);

/* A scheduler to share a step among threads. `run` calls task(context, i) once for each i below
 * `count`, in any order and on any threads, and returns when all have ended. All zero means none.
 */
typedef struct hw_jobs {
    void (*run)(void *user, hw_task task, void *context, uint32_t count);
    void *user;
    uint32_t workers; /* the largest `count` */
} hw_jobs;

typedef struct hw_world_def {
    uint32_t size;
    uint32_t substeps;
    double tick_rate; /* Hz */
    uint64_t first_tick;
    hw_numbers numbers;
    hw_solver solver;
    uint32_t passes; /* for verlet and xpbd ropes; 0 means 8 for verlet and 1 for xpbd */
    hw_plane plane;
    hw_vec3 gravity;
    hw_wind wind;
    bool sleep; /* whether ropes at rest sleep */

    /* How this machine runs the world. These change no result, and no checkpoint holds them. */
    hw_simd simd;
    hw_allocator allocator;
    hw_jobs jobs;
} hw_world_def;

void hw_world_def_init(hw_world_def *def, size_t size);

static inline hw_world_def hw_world_default(void) {
    hw_world_def def;
    hw_world_def_init(&def, sizeof def);
    return def;
}

/* `error` may be NULL. */
hw_status hw_world_create(const hw_world_def *def, hw_world **world, hw_error *error);
void hw_world_destroy(hw_world *world);

/* Advances one tick. It allocates only when it needs more room than before, or when a rope burns or
 * parts. HW_NO_MEMORY means that the tick passed, but without what needed the room: the world is
 * sound and can go on, though no longer in step with its copies. */
hw_status hw_world_step(hw_world *world);

/* The tick that the world is at: commands applied now carry this stamp. */
uint64_t hw_world_tick(const hw_world *world);

/* The present settings and the SIMD path in use. `def` must come from hw_world_default(). */
void hw_world_settings(const hw_world *world, hw_world_def *def);

/* Kinetic plus gravitational plus elastic, in joules. */
double hw_world_energy(const hw_world *world);

/* Changes whenever a rope, a collider, a body, a pulley or a follower may have come or gone. It is
 * not part of the state. */
uint64_t hw_world_revision(const hw_world *world);

/* Why the last refused call on this world was refused. Calls on a const world leave it alone. */
const char *hw_world_error(const hw_world *world);
const hw_error *hw_world_error_detail(const hw_world *world);

typedef enum hw_event_type {
    HW_EVENT_CREATED = 1,
    HW_EVENT_REMOVED = 2,
    HW_EVENT_FREED = 3, /* a rope, at `distance`, because `other` was removed */
    HW_EVENT_CUT = 6,   /* a rope, at `distance`; `other` is the piece beyond */
    HW_EVENT_BROKE = 7, /* as a cut, under `force` */
    HW_EVENT_STRETCH_REMOVED =
        8,                /* from `distance`; `other` is the piece beyond, if both are left */
    HW_EVENT_JOINED = 9,  /* `other`, which is gone, to the subject at `distance` */
    HW_EVENT_TIED = 10,   /* to `other`, or to a pin or a load */
    HW_EVENT_UNTIED = 11, /* by a command, or because that bit of rope is gone */
    HW_EVENT_LIT = 12,    /* `other` is the piece beyond, if it was lit along its length */
    HW_EVENT_PUT_OUT = 13,
    HW_EVENT_BURNT_OUT = 14, /* nothing is left of the rope */
    HW_EVENT_CHANGED = 15,   /* its properties */
    HW_EVENT_PAUSED = 16,
    HW_EVENT_RESUMED = 17,
    HW_EVENT_TELEPORTED = 18, /* to `point` */
    HW_EVENT_GRABBED = 20,    /* a rope at `distance`, or a body, by the grab `other` */
    HW_EVENT_RELEASED = 21,   /* likewise; the grab is the subject if what it held is gone */
    HW_EVENT_RAN_OUT = 22,    /* the drum of the winch at `distance` */
    HW_EVENT_BLOCKED = 23,    /* that winch, or the sliding grab `other`, can go no further */
    HW_EVENT_ENTERED = 30,    /* the sensor of the follower `other`, at `point` */
    HW_EVENT_LEFT = 31,
    HW_EVENT_CONTACT_BEGAN = 32, /* `normal` is the way that the subject is pushed */
    HW_EVENT_CONTACT_ENDED = 33,
    HW_EVENT_SIMULATED = 40, /* a catenary has been given particles */
} hw_event_type;

typedef enum hw_object_kind {
    HW_OBJECT_NONE = 0,
    HW_OBJECT_ROPE = 1,
    HW_OBJECT_COLLIDER = 2,
    HW_OBJECT_BODY = 3, /* or a knot */
    HW_OBJECT_PULLEY = 4,
    HW_OBJECT_GRAB = 5,
    HW_OBJECT_FOLLOWER = 6
} hw_object_kind;

/* The word that scenes and reports use, such as "rope"; NULL for none or an unknown kind. */
const char *hw_object_name(hw_object_kind kind);

/* Anything that has an id. The name is kept here because the thing may be gone. */
typedef struct hw_object {
    hw_object_kind kind;
    uint32_t index, generation;
    char name[HW_MAX_NAME + 1];
} hw_object;

/* What does not apply to its type is zero. */
typedef struct hw_event {
    uint64_t tick;
    hw_event_type type;
    hw_object subject, other; /* where a rope takes part, it is the subject */
    double distance;          /* m of rope from the subject's start */
    hw_vec3 point, normal;
    double force; /* N */
} hw_event;

/* The events of the last step and of the commands applied just before it. What is made before a
 * world's first step gives none. A pointer lasts until the world next changes. */
uint32_t hw_world_event_count(const hw_world *world);
const hw_event *hw_world_event(const hw_world *world, uint32_t index);
const char *hw_event_name(hw_event_type type);

/* Whether this build and this processor can run a path. */
bool hw_simd_available(hw_simd simd);

/* False for float in a library built with FIXED_ONLY. */
bool hw_numbers_available(hw_numbers numbers);

/* The words that scenes and flags use; NULL for a value beyond the last. */
const char *hw_simd_name(hw_simd simd);
const char *hw_solver_name(hw_solver solver);
const char *hw_numbers_name(hw_numbers numbers);

#ifdef __cplusplus
}
#endif
#endif
