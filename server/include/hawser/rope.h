/* Describing a rope, and reading one back. */
#ifndef HAWSER_ROPE_H
#define HAWSER_ROPE_H

#include <hawser/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum hw_end_kind { HW_END_FREE = 0, HW_END_PIN = 1, HW_END_COLLIDER = 2 } hw_end_kind;

typedef enum hw_collision {
    HW_COLLISION_DEFAULT = 0, /* accurate under the direct solver; the others have none */
    HW_COLLISION_NONE = 1,
    HW_COLLISION_FAST = 2, /* particles only: a thin bar can slip between them */
    HW_COLLISION_ACCURATE = 3
} hw_collision;

/* The word that scenes use; NULL for a value beyond the last. */
const char *hw_collision_name(hw_collision collision);

/* Where a point of a rope starts, and what holds it or hangs there. */
typedef struct hw_end {
    hw_end_kind kind;
    hw_vec3 position; /* on a collider, the offset along its own axes */
    double mass;      /* kg of point load; a pin takes none */
    hw_collider_id collider;
    uint64_t reserved[7];
} hw_end;

hw_end hw_end_free(hw_vec3 position);
hw_end hw_end_load(hw_vec3 position, double mass);
hw_end hw_end_pin(hw_vec3 position);
/* A pin that rides a collider. If the collider is removed, the pin stays where it is. */
hw_end hw_end_collider(hw_collider_id collider, hw_vec3 offset);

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
    hw_end_kind start_kind, end_kind;
    hw_vec3 start_force, end_force; /* N on each end's pin or load, averaged over the last tick */
    uint32_t recoveries;            /* substeps that the solver had to discard */
    uint32_t lost_contacts;         /* contacts and nearby shapes that there was no room for */
    bool asleep;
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
