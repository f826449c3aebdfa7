/* Everything that a world remembers. It links by index, so that copying the arrays copies it. */
#ifndef HAWSER_WORLD_STATE_H
#define HAWSER_WORLD_STATE_H

#include "num/q32.h"
#include "solver/batch.h"

#include <hawser/rope.h>

/* Links between records are an index plus one, so that zero is none. */
typedef uint32_t hw_link;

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

typedef struct hw_pin {
    uint32_t particle;
    q32 distance;               /* m of rope from the start */
    q32_vec3 from, to;          /* m; equal while it is still */
    uint32_t elapsed, duration; /* ticks */
    hw_link next;               /* along the rope, or among the spare pins */
} hw_pin;

typedef struct hw_rope {
    uint32_t generation;
    uint32_t links; /* 0 in an empty slot */
    char name[HW_MAX_NAME + 1];
    hw_solver solver;
    uint32_t passes;
    double length, linear_density, radius, drag, friction, stiffness, max_tension;
    double start_mass, end_mass, inner_mass; /* kg of point loads */
    q32_vec3 origin;                         /* m: what its particles' positions count from */

    /* The rest follow from the state, and are worked out again on a restore. */
    q32 link_length;   /* m */
    q32 per_speed;     /* turns m/s into the rope's units */
    q32 compliance;    /* of a unit length, in the rope's units */
    q32 yield_tension; /* in the rope's units; 0 for none */
    hw_link first_pin, last_pin, next_named;
    uint32_t batch, lane;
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
} hw_batch_slot;

enum { HW_SIZE_CLASSES = 12 };

typedef struct hw_state {
    hw_settings settings;
    const hw_kernel *kernel;
    const struct hw_number_type *type;

    hw_rope *ropes;
    hw_pin *pins;
    hw_batch_slot *batches;
    hw_link *names; /* buckets, a power of two of them */
    uint32_t slot_count, pin_count, batch_count, name_count;
    uint32_t slot_capacity, pin_capacity, batch_capacity, name_capacity;

    uint32_t rope_count, particle_count;
    uint32_t most_links; /* that any rope has had */
    uint32_t first_free; /* no slot below it is empty */
    hw_link spare_pins;
    hw_link open_batches[HW_SIZE_CLASSES];
} hw_state;

/* NULL for a stale id. */
hw_rope *hw_state_rope(const hw_state *state, hw_rope_id id);

static inline hw_pin *hw_state_pin(const hw_state *state, hw_link link) {
    return link != 0 ? &state->pins[link - 1] : NULL;
}

#define HW_EACH_PIN(pin, state, rope)                                                              \
    for (hw_pin * (pin) = hw_state_pin(state, (rope)->first_pin); (pin) != NULL;                   \
         (pin) = hw_state_pin(state, (pin)->next))

/* Reuses the target's memory where it can. If memory runs out, the target keeps its meaning. */
bool hw_state_copy(hw_state *target, const hw_state *source, const hw_allocator *allocator);

void hw_state_release(hw_state *state, const hw_allocator *allocator);

#endif
