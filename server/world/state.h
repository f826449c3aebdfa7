/* Everything that a world remembers. It links by index, so that copying the arrays copies it. */
#ifndef HAWSER_WORLD_STATE_H
#define HAWSER_WORLD_STATE_H

#include "num/q32.h"
#include "solver/batch.h"
#include "solver/island/tackle.h"
#include "world/bodies/body_set.h"
#include "world/bodies/pulley_set.h"
#include "world/colliders/collider_set.h"
#include "world/followers/follower_set.h"
#include "world/marks.h"
#include "world/names.h"
#include "world/rigging/grab_set.h"

#include <hawser/rope.h>

typedef struct hw_settings {
    uint64_t tick;
    double tick_rate;
    uint32_t substeps, passes;
    hw_numbers numbers;
    hw_solver solver;
    hw_plane plane;
    hw_vec3 gravity;
    hw_wind wind;
    bool sleep;
    bool has_stepped;
} hw_settings;

typedef enum hw_hold_kind {
    HW_HOLD_PIN = 0,  /* the particle has no inverse mass, and follows the path or the collider */
    HW_HOLD_BODY = 1, /* it keeps its mass, and moves with a point of a body or with a knot */
    HW_HOLD_HAND = 2, /* it keeps its mass, and its gear's spring draws it along the path */
    HW_HOLD_LOAD = 3  /* only a point load, between the rope's ends */
} hw_hold_kind;

/* Whatever is fastened to a particle. A particle has one hold at most. */
typedef struct hw_hold {
    hw_hold_kind kind;
    uint32_t particle;
    q32 distance;               /* m of rope from the start */
    q32_vec3 from, to;          /* m; equal while it is still */
    uint32_t elapsed, duration; /* ticks */
    hw_link collider, body;     /* that it rides */
    hw_link pulley;             /* that it belongs to */
    q32_vec3 offset;            /* m along that one's axes, from its `position` */
    double load;                /* kg; the loads at a rope's ends are in its own record */
    double pull;                /* N with which the span of a curve from here pulled on bodies */

    /* The rest follow from the state. */
    hw_link gear;  /* none for a plain pin or tie */
    hw_link next;  /* along the rope, or among the spare holds */
    uint32_t rope; /* its index */
    hw_link previous_rider, next_rider;
} hw_hold;

/* What only some holds have, kept apart so that a plain pin stays small. */
typedef struct hw_gear {
    hw_tackle tackle;
    hw_link grab; /* that acts through it */
    bool is_winch;
    bool was_blocked; /* an event has said so, and the rope has not run since */
    hw_link next_spare;
} hw_gear;

typedef struct hw_rope {
    uint32_t generation;
    uint32_t links;       /* 0 in an empty slot, and for a curve */
    uint32_t curve_links; /* 0 but for a curve: see curves.h */
    char name[HW_MAX_NAME + 1];
    hw_solver solver;
    uint32_t passes;
    double length, linear_density, radius, drag, friction, stiffness, max_tension;
    double start_mass, end_mass, inner_mass; /* kg of point loads */
    hw_collision collision;
    uint32_t layers, mask;
    double contact_damping;
    double unit_length;    /* m: the nominal link, which reeling and cuts leave as it is */
    double material_start; /* m: the material coordinate of its start, which reeling changes */
    double gravity_scale, drag_coefficient;
    hw_bending bending;
    bool touches_ropes, touches_itself;
    bool paused;
    bool contact_events;
    double break_force;          /* N; 0 for none */
    double start_burn, end_burn; /* m/s at which fire eats each end */
    uint32_t overloaded_ticks;   /* in a row */
    uint32_t retries;            /* ticks that it took again in smaller substeps */
    uint32_t sliding_ticks;      /* for which it goes on running through its sharp bends */
    uint32_t still_ticks;        /* in a row; once there are enough, it sleeps */
    q32_vec3 origin;             /* m: what its particles' positions count from */
    double pull_threshold;
    hw_weave weave;

    /* The rest follow from the state, and are worked out again on a restore. */
    q32 link_length;   /* m */
    q32 per_speed;     /* turns m/s into the rope's units */
    q32 compliance;    /* of a unit length, in the rope's units */
    q32 yield_tension; /* in the rope's units; 0 for none */
    q32 per_length, root_friction;
    uint32_t ticks_to_sleep; /* 0 if it never does */
    hw_link first_hold, last_hold, next_named;
    hw_link first_follower;
    uint32_t batch, lane;
    uint64_t digest; /* of a curve that is not restless */
    bool pins_move;
} hw_rope;

typedef struct hw_batch_slot {
    hw_batch batch;
    size_t cell_bytes;
    void *spare_cells; /* only while a copy is under way */
    uint32_t capacity; /* links */
    uint32_t used;
    hw_link ropes[HW_MAX_LANES];
    hw_link next_open;
    uint32_t size_class;
    uint32_t awake, awake_links, awake_longest; /* in the last tick; the first has a bit a lane */
    uint32_t failed; /* only within a step: a bit for each lane that must take it again */
} hw_batch_slot;

enum { HW_SIZE_CLASSES = 12 };

typedef struct hw_curve_set {
    hw_marks all, restless;
    uint64_t digest;
} hw_curve_set;

typedef struct hw_state {
    hw_settings settings;
    const hw_kernel *kernel;
    const struct hw_number_type *type;

    hw_rope *ropes;
    hw_hold *holds;
    hw_gear *gears;
    hw_batch_slot *batches;
    uint32_t slot_count, hold_count, gear_count, batch_count;
    uint32_t slot_capacity, hold_capacity, gear_capacity, batch_capacity;
    hw_names names;
    hw_collider_set colliders;
    hw_body_set bodies;
    hw_grab_set grabs;
    hw_pulley_set pulleys;
    hw_curve_set curves;
    hw_follower_set followers;

    uint32_t rope_count, particle_count;
    uint32_t most_links;           /* that any rope has had */
    bool has_sums;                 /* every batch has contact sums; without, they are all zero */
    uint32_t first_free;           /* no slot below it is empty */
    uint64_t all_awake_until;      /* the tick before which no rope can have fallen asleep */
    hw_marks empty_slots, wearing; /* the second are the ropes that burn or can break */
    hw_link spare_holds, spare_gears;
    hw_link open_batches[HW_SIZE_CLASSES];
} hw_state;

static inline bool hw_is_curve(const hw_rope *rope) {
    return rope->curve_links != 0;
}

/* Of a simulated rope or a curve; 0 only in an empty slot. */
static inline uint32_t hw_link_count(const hw_rope *rope) {
    return rope->links + rope->curve_links;
}

static inline bool hw_hold_is_on_curve(const hw_state *state, const hw_hold *hold) {
    return hw_is_curve(&state->ropes[hold->rope]);
}

/* The first slot from this one on that is not a curve's. It may lie beyond the last. */
static inline uint32_t hw_skip_curves(const hw_state *state, uint32_t slot) {
    return state->curves.all.count != 0 ? hw_marks_next_clear(&state->curves.all, slot) : slot;
}

/* A simulated rope or a curve; NULL for a stale id. */
hw_rope *hw_state_any_rope(const hw_state *state, hw_rope_id id);

/* NULL for a stale id, or a curve's. */
hw_rope *hw_state_rope(const hw_state *state, hw_rope_id id);

static inline hw_named hw_named_ropes(const hw_state *state) {
    return HW_NAMED(hw_rope, state->ropes, state->slot_count);
}

hw_rope *hw_state_rope_named(const hw_state *state, const char *name);

static inline uint32_t hw_next_generation(uint32_t previous) {
    return previous == UINT32_MAX ? 1 : previous + 1;
}

/* Goes through the ropes once a tick at most, however often it is called. */
void hw_state_wake_all(hw_state *state);

static inline bool hw_rope_is_asleep(const hw_rope *rope) {
    return rope->ticks_to_sleep != 0 && rope->still_ticks >= rope->ticks_to_sleep;
}

static inline bool hw_rope_wears(const hw_rope *rope) {
    return !hw_is_curve(rope) &&
           (rope->break_force > 0 || rope->start_burn > 0 || rope->end_burn > 0);
}

static inline hw_hold *hw_state_hold(const hw_state *state, hw_link link) {
    return link != 0 ? &state->holds[link - 1] : NULL;
}

/* NULL if it has no gear. */
static inline hw_tackle *hw_hold_tackle(const hw_state *state, const hw_hold *hold) {
    return hold->gear != 0 ? &state->gears[hold->gear - 1].tackle : NULL;
}

/* This hold if it is a pin, and else the first pin after it. */
static inline hw_hold *hw_state_pin(const hw_state *state, hw_link link) {
    hw_hold *hold = hw_state_hold(state, link);
    while (hold != NULL && hold->kind != HW_HOLD_PIN) hold = hw_state_hold(state, hold->next);
    return hold;
}

#define HW_EACH_HOLD(hold, state, rope)                                                            \
    for (hw_hold * (hold) = hw_state_hold(state, (rope)->first_hold); (hold) != NULL;              \
         (hold) = hw_state_hold(state, (hold)->next))

#define HW_EACH_PIN(pin, state, rope)                                                              \
    for (hw_hold * (pin) = hw_state_pin(state, (rope)->first_hold); (pin) != NULL;                 \
         (pin) = hw_state_pin(state, (pin)->next))

/* Reuses the target's memory where it can. If memory runs out, the target keeps its meaning. */
bool hw_state_copy(hw_state *target, const hw_state *source, const hw_allocator *allocator);

void hw_state_release(hw_state *state, const hw_allocator *allocator);

#endif
