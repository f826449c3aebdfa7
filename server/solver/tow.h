/* A rigid body that hangs from the end of one rope and touches nothing, so that the rope's batch
 * can step it. Its numbers are in the rope's units. */
#ifndef HAWSER_SOLVER_TOW_H
#define HAWSER_SOLVER_TOW_H

#include <hawser/types.h>

/* Declared once, for doubles and for wide numbers. `own` means along the body's axes. */
#define HW_TOW_MOTION(number, vector)                                                              \
    vector rotation; /* with `rotation_w`, a quaternion */                                         \
    number rotation_w;                                                                             \
    vector move, own_turn; /* in a substep */                                                      \
    vector travel;         /* of its centre, in the tick */                                        \
    vector force, torque;  /* from the rope, over its mass, and summed over the substeps */

#define HW_TOW_BUILD(number, vector)                                                               \
    vector own_arm;                            /* from its centre to the tie */                    \
    vector inertia_diagonal, inertia_products; /* over its mass; the second are xy, xz and yz */   \
    vector gravity;                                                                                \
    number inverse_mass, damping, turn_damping;                                                    \
    number compliance, compliance_alone; /* of the rope */                                         \
    number most_pull;                                                                              \
    /* The rope cannot be touching it beyond `reach` from its centre, beyond `height` from the tie \
     * along `own_outward`, or within `clearance` of the tie along the rope. */                    \
    vector own_outward;                                                                            \
    number reach, height, clearance;

typedef struct hw_tow {
    HW_TOW_MOTION(double, hw_vec3)
    HW_TOW_BUILD(double, hw_vec3)
} hw_tow;

#endif
