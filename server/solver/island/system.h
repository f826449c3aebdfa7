/* An island's linear system. Each node is three unknowns: the move of a particle, a knot or a body,
 * a body's turn, or a flow. Whatever acts in a substep adds springs between them. */
#ifndef HAWSER_SOLVER_ISLAND_SYSTEM_H
#define HAWSER_SOLVER_ISLAND_SYSTEM_H

#include "num/sparse.h"

#define HW_NO_NODE UINT32_MAX

/* A point that moves by its node, plus turn x arm, plus `fixed`. Either node may be missing. */
typedef struct hw_spot {
    uint32_t node, turn_node;
    hw_vec3 arm, fixed;
} hw_spot;

static inline hw_spot hw_spot_fixed(hw_vec3 move) {
    return (hw_spot){HW_NO_NODE, HW_NO_NODE, {0, 0, 0}, move};
}

/* Four particles, each on a body, or a link between two bodies with a flow at each end. */
enum { HW_GAUGE_NODES = 8 };

/* A number that depends linearly on the nodes. */
typedef struct hw_gauge {
    uint32_t count;
    uint32_t nodes[HW_GAUGE_NODES];
    hw_vec3 weights[HW_GAUGE_NODES];
    double fixed;
} hw_gauge;

/* A spring that is the same in all of a substep's iterations. */
typedef struct hw_row {
    hw_gauge gauge;
    double goal, stiffness;
    bool is_limit, acts; /* a limit only keeps the gauge above its goal */
    double slop;         /* by which a limit may be crossed until the next substep */
    /* Links that the row bends pass its force on, as `weight` times it. */
    struct {
        hw_vec3 *pull;
        hw_vec3 weight;
    } shears[2];
    bool *reached; /* set while a limit bears force */
    /* A row whose stiffness is kept at `bracing` times this limit's force. */
    struct hw_row *brace;
    double bracing;
} hw_row;

typedef struct hw_system {
    uint32_t node_count, row_count;
    hw_vec3 *moves;     /* as far as they are known */
    hw_vec3 *imbalance; /* of the forces at those moves */
    hw_vec3 *freedom;   /* 1 on each axis along which a node is free, and else 0 */
    hw_sparse *matrix;
    hw_row *rows;
} hw_system;

uint32_t hw_system_add_node(hw_system *system, hw_vec3 freedom);

static inline hw_vec3 hw_spot_move(const hw_system *system, const hw_spot *spot) {
    hw_vec3 move = spot->fixed;
    if (spot->node != HW_NO_NODE) move = vec3_add(move, system->moves[spot->node]);
    if (spot->turn_node == HW_NO_NODE) return move;
    return vec3_add(move, vec3_cross(system->moves[spot->turn_node], spot->arm));
}

static inline void hw_gauge_clear(hw_gauge *gauge) {
    gauge->count = 0;
    gauge->fixed = 0;
}

void hw_gauge_add_node(hw_gauge *gauge, uint32_t node, hw_vec3 weight);
void hw_gauge_add_spot(hw_gauge *gauge, const hw_spot *spot, hw_vec3 weight);
double hw_gauge_read(const hw_system *system, const hw_gauge *gauge);

/* Adds a force along the gauge of `force` + stiffness (goal - gauge). */
void hw_system_add_gauge(hw_system *system, const hw_gauge *gauge, double goal, double stiffness,
                         double force);

/* Adds a force on the node of inertia (goal - move). */
void hw_system_add_inertia(hw_system *system, uint32_t node, hw_mat3 inertia, hw_vec3 goal);

/* Adds a pull on `first`, and against `second`, of stiffness (second - first - unforced). */
void hw_system_add_spring(hw_system *system, const hw_spot *first, const hw_spot *second,
                          const hw_mat3 *stiffness, hw_vec3 unforced);

/* A new row of this substep, with an empty gauge. */
hw_row *hw_system_add_row(hw_system *system, double goal, double stiffness);
/* Makes a finished row into a limit. */
void hw_row_limit(const hw_system *system, hw_row *row, double slop);

/* Gives a limit a finished row as its brace. */
void hw_row_brace(const hw_system *system, hw_row *limit, hw_row *brace, double bracing);

/* Adds the rows, and improves the moves. False if the arena is exhausted. */
bool hw_system_solve(hw_system *system);

/* Passes the rows' forces on, and lets go of limits or takes them up. Returns whether any did. */
bool hw_system_review_rows(hw_system *system);

#endif
