/* A body together with the bits of rope that are tied to it, and so take their share of any blow.
 * They are nearly all of a knot's mass. */
#ifndef HAWSER_WORLD_HEFT_H
#define HAWSER_WORLD_HEFT_H

#include "world/state.h"

/* Along the world's axes. */
typedef struct hw_heft {
    double mass;
    hw_vec3 centre;  /* of all that mass, from the body's own */
    hw_mat3 inertia; /* about that */
    uint32_t locks;
} hw_heft;

/* It puts the body's riders in order, so that its sums do not depend on their history. */
hw_heft hw_heft_of(hw_state *state, hw_body *body);

/* What a blow adds to the body's own motion. */
typedef struct hw_kick {
    hw_vec3 velocity, spin;
} hw_kick;

/* `arm` is from the body's own centre. */
hw_kick hw_heft_kick(const hw_heft *heft, hw_vec3 arm, hw_vec3 impulse, hw_vec3 angular_impulse);

/* Both wake it, and give those bits of rope the velocity that it then has. */
void hw_body_set_going(const hw_state *state, hw_body *body, hw_vec3 velocity, hw_vec3 spin);
void hw_body_kick(const hw_state *state, hw_body *body, hw_kick kick);

#endif
