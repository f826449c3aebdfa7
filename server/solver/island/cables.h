/* A rope without particles in an island: a path that pulls once it is longer than it may be. */
#ifndef HAWSER_SOLVER_ISLAND_CABLES_H
#define HAWSER_SOLVER_ISLAND_CABLES_H

#include "solver/island/island.h"

/* An end or a pulley, and the leg to the next. */
typedef struct hw_cable_point {
    hw_mover *body;        /* or NULL */
    hw_vec3 arm;           /* along the body's axes, from its centre */
    hw_vec3 place, travel; /* without a body: where it is, and its move in the tick */
    double mass;           /* of the rope that a knot carries */

    /* The rest are the solver's. */
    uint32_t flow_node;
    hw_spot spot;
    hw_vec3 position, last_move, direction;
    double length;
    double bow; /* by which the leg's turning lengthens it */
} hw_cable_point;

typedef enum hw_cable_state { HW_CABLE_SLACK, HW_CABLE_TAUT, HW_CABLE_YIELDING } hw_cable_state;

typedef struct hw_cable {
    hw_cable_point *points;
    uint32_t point_count;
    hw_vec3 gravity;
    double length;        /* of path, beyond which it pulls */
    hw_spring spring;     /* its cap always holds, */
    double yield_tension; /* and this one once it is over-stretched */
    bool is_rigid;        /* stretch that its tension does not explain is taken back slowly */
    double tension;       /* N, averaged over the last tick and then over this one */

    /* The rest are the solver's. */
    hw_cable_state state;
    double stretch, goal, stiffness, cap;
    double force, load,
        held; /* as solved; the tension that it expects; and that of the last substep */
} hw_cable;

#define HW_EACH_CABLE(cable, island)                                                               \
    for (hw_cable * (cable) = (island)->cables; (cable) != (island)->cables_end; (cable)++)

/* In order. */
void hw_cable_open(const hw_island *island, hw_cable *cable);
void hw_cable_number(hw_island *island, hw_cable *cable);
void hw_cable_begin(const hw_island *island, hw_cable *cable);
void hw_cable_assemble(hw_island *island, hw_cable *cable);
/* Returns whether the answer contradicts what was assumed. */
bool hw_cable_review(const hw_island *island, hw_cable *cable);
void hw_cable_end(const hw_island *island, hw_cable *cable);

#endif
