/* A world's grabs. One on a rope acts through a hold, whose gear names it and has its spring.
 * Under verlet and xpbd, which have no springs, a hand's hold is a pin. */
#ifndef HAWSER_WORLD_GRAB_SET_H
#define HAWSER_WORLD_GRAB_SET_H

#include "solver/island/tackle.h"
#include "world/names.h"

#include <hawser/rigging.h>

/* What a hand on a body has in place of a hold. */
typedef struct hw_drag {
    hw_body_id body;
    hw_vec3 offset;
    hw_vec3 hand;
    hw_spring spring;
    hw_vec3 force; /* of the body on the hand, in the last tick */
} hw_drag;

typedef struct hw_grab {
    uint32_t generation;
    bool exists;
    hw_grab_kind kind;
    char name[HW_MAX_NAME + 1];
    uint64_t holder;
    hw_vec3 from, to;           /* where a hand is sent; it follows as well as it can */
    uint32_t elapsed, duration; /* ticks */
    double max_speed;
    hw_drag drag;

    hw_link hold; /* follows from the state; none once the hold is gone */
} hw_grab;

typedef struct hw_grab_set {
    hw_grab *slots;
    uint32_t slot_count, slot_capacity;
} hw_grab_set;

#endif
