/* What a viewer sees of a world, whether it is simulated or played from recorded snapshots. */
#ifndef HAWSER_REPLAY_VIEW_H
#define HAWSER_REPLAY_VIEW_H

#include "replay/cord_buffer.h"

#include <hawser/hawser.h>

/* Names an object of any kind. */
typedef struct hw_ref {
    hw_object_kind kind;
    uint32_t index, generation;
} hw_ref;

enum { HW_FIRST_PROP = HW_OBJECT_COLLIDER, HW_OBJECT_KINDS = HW_OBJECT_FOLLOWER + 1 };

/* Anything but a rope: it has one pose. What its kind or its source lacks is zero. */
typedef struct hw_prop {
    char name[HW_MAX_NAME + 1];
    uint32_t variety; /* an hw_body_kind, or an hw_grab_kind */
    uint32_t part_count, triangles;
    double radius; /* of a pulley */
    uint64_t holder;
    hw_ref rope, base; /* what it is on */

    hw_vec3 position, velocity;
    hw_quat rotation;
    bool moving; /* it is likely to go on as it goes */
    bool asleep;
} hw_prop;

typedef void (*hw_visit_tie)(void *user, hw_ref base);

/* Those that have a namesake among the hw_world_ and hw_rope_ functions behave as it does. */
typedef struct hw_view {
    const void *source;
    double tick_rate;
    hw_vec3 gravity;
    uint64_t (*tick)(const void *source);
    uint64_t (*revision)(const void *source);
    bool (*next)(const void *source, hw_rope_id *rope);
    hw_status (*describe)(const void *source, hw_rope_id rope, hw_rope_info *info);
    uint32_t (*points)(const void *source, hw_rope_id rope, hw_vec3 *out, uint32_t capacity);
    uint32_t (*tensions)(const void *source, hw_rope_id rope, double *out, uint32_t capacity);

    /* Start with only the kind set. */
    bool (*next_prop)(const void *source, hw_ref *ref);
    bool (*describe_prop)(const void *source, hw_ref ref, hw_prop *prop);
    uint32_t (*triangles)(const void *source, hw_collider_id collider, uint32_t first,
                          hw_vec3 *corners, uint32_t capacity);
    uint32_t (*event_count)(const void *source);
    const hw_event *(*event)(const void *source, uint32_t index);

    /* Only a view that is served or recorded has these. The first adds to the buffer, and gives
     * false for a stale id or when memory runs out. */
    bool (*cord)(const void *source, hw_rope_id rope, hw_cord_buffer *buffer, hw_cord *out);
    void (*parts)(const void *source, hw_ref ref, hw_part out[HW_MAX_PARTS]);
    void (*ties)(const void *source, hw_rope_id rope, hw_visit_tie visit, void *user);
    uint64_t (*hash)(const void *source);
    const hw_world *(*world)(const void *source); /* NULL while play is from snapshots */
} hw_view;

hw_view hw_view_of_world(const hw_world *world);

static inline hw_rope_id hw_rope_of(hw_ref ref) {
    return (hw_rope_id){ref.index, ref.generation};
}

static inline hw_ref hw_ref_of(const hw_object *object) {
    return (hw_ref){object->kind, object->index, object->generation};
}

/* Then its props have poses, but no velocities. */
static inline bool hw_view_is_of_snapshots(const hw_view *view) {
    return view->world != NULL && view->world(view->source) == NULL;
}

/* For a catenary at rest, a digest that changes whenever it does, and is cheap. Else 0. */
uint64_t hw_view_rest_stamp(const hw_view *view, hw_rope_id id);

/* Visits ropes too. */
bool hw_view_next(const hw_view *view, hw_ref *ref);

/* Visits the props of every kind: start with all zero. */
bool hw_view_next_prop(const hw_view *view, hw_ref *ref);

#endif
