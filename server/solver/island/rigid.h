/* A body as the solver knows it. SI units, radians, and the world's axes unless said otherwise. */
#ifndef HAWSER_SOLVER_ISLAND_RIGID_H
#define HAWSER_SOLVER_ISLAND_RIGID_H

#include "collide/convex.h"

/* What a step changes. */
typedef struct hw_motion {
    hw_vec3 centre; /* of mass */
    hw_quat rotation;
    hw_vec3 velocity, spin;

    /* Averaged over the last tick. Ropes act through ties and contact; torque is about the centre.
     */
    hw_vec3 rope_force, rope_torque;
    hw_vec3 contact_force; /* from colliders and other bodies */
    uint32_t recoveries, lost_contacts;
} hw_motion;

/* What a step only reads. */
typedef struct hw_build {
    double mass;
    hw_mat3 inertia; /* about its centre, along its own axes */
    double reach;    /* from its centre to its furthest point */
    double drag, angular_drag, gravity_scale, root_friction;
    uint32_t layers, mask;
    uint8_t locks;         /* bit k: it cannot turn about the world's axis k */
    bool is_knot;          /* it has no parts, and does not turn */
    bool touches_solids;   /* colliders and bodies; ropes it touches anyway */
    hw_vec3 force, torque; /* from outside, for this tick */
} hw_build;

#endif
