/* A world: its state, and what belongs to this machine's copy of it. */
#ifndef HAWSER_WORLD_WORLD_H
#define HAWSER_WORLD_WORLD_H

#include "world/followers/lookout.h"
#include "world/islands/islands.h"
#include "world/state.h"

#include <hawser/command.h>

/* The box around each rope, as the last query found it. */
typedef struct hw_rope_boxes {
    struct hw_extents *extents;
    uint32_t capacity;
    uint64_t tick, revision;
} hw_rope_boxes;

struct hw_world {
    hw_state state;

    hw_simd simd;
    hw_allocator allocator;
    hw_jobs jobs;
    uint8_t *scratch;
    size_t scratch_share; /* bytes for each worker */

    /* The last step's events, then those of the commands since. */
    hw_event *events;
    uint32_t event_count, event_capacity, published_events;

    struct {
        hw_observer notify;
        void *user;
    } observers[HW_MAX_OBSERVERS];
    uint32_t observer_count;

    hw_islands islands;
    hw_rope_boxes rope_boxes;
    hw_lookout lookout;
    hw_created created; /* by the last command */
    uint64_t revision;
    bool ropes_may_touch; /* if not, no rope has `touches_ropes` */
    hw_error error;
};

/* Makes sure that a step needs no more memory for ropes of this many links, with or without
 * colliders to touch. */
bool hw_world_reserve_scratch(hw_world *world, const hw_kernel *kernel, uint32_t links,
                              bool colliders);

/* To be called once another state has taken the place of the world's. */
void hw_world_note_restore(hw_world *world);

/* Makes room for one more event, so that a command cannot fail after it has changed the state. */
bool hw_events_reserve(hw_world *world);
bool hw_events_reserve_many(hw_world *world, size_t count);
/* Adds a reserved event of any kind, and stamps it with the world's tick. */
void hw_events_push(hw_world *world, hw_event event);
void hw_events_add(hw_world *world, hw_event_type type, const hw_rope *rope);
void hw_events_add_collider(hw_world *world, hw_event_type type, const hw_collider *collider);
void hw_events_publish(hw_world *world);

hw_status hw_world_create_rope(hw_world *world, const hw_rope_def *def);
hw_status hw_world_create_collider(hw_world *world, const hw_collider_def *def);
hw_status hw_world_remove_collider(hw_world *world, hw_collider_id id);
hw_status hw_check_movable(const hw_state *state, hw_collider_id id, hw_error *error);
hw_status hw_world_move_collider(hw_world *world, const hw_move_collider *move);

/* `name` may be NULL. */
hw_object hw_object_of(hw_object_kind kind, size_t index, uint32_t generation,
                       const char name[HW_MAX_NAME + 1]);

static inline hw_object hw_rope_object(const hw_state *state, const hw_rope *rope) {
    return hw_object_of(HW_OBJECT_ROPE, (size_t)(rope - state->ropes), rope->generation,
                        rope->name);
}

static inline hw_object hw_collider_object(const hw_state *state, const hw_collider *collider) {
    return hw_object_of(HW_OBJECT_COLLIDER, (size_t)(collider - state->colliders.slots),
                        collider->generation, collider->name);
}

static inline hw_object hw_body_object(const hw_state *state, const hw_body *body) {
    return hw_object_of(HW_OBJECT_BODY, (size_t)(body - state->bodies.slots), body->generation,
                        body->name);
}

static inline hw_object hw_pulley_object(const hw_state *state, const hw_pulley *pulley) {
    return hw_object_of(HW_OBJECT_PULLEY, (size_t)(pulley - state->pulleys.slots),
                        pulley->generation, pulley->name);
}

static inline hw_rope_id hw_id_of(const hw_state *state, const hw_rope *rope) {
    return (hw_rope_id){(uint32_t)(rope - state->ropes), rope->generation};
}

#endif
