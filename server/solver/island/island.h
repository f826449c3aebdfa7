/* Ropes and bodies that act on each other in a tick, and are solved as one.
 *
 * Each rope still finds its links' and contacts' laws in its own number type, on one lane. The
 * system that joins them spans more orders of magnitude than either type holds, so it is binary64,
 * which is as exact on every machine. Units are SI; a move is a substep's, and a force is times h².
 */
#ifndef HAWSER_SOLVER_ISLAND_ISLAND_H
#define HAWSER_SOLVER_ISLAND_ISLAND_H

#include "solver/batch.h"
#include "solver/island/rigid.h"
#include "solver/island/system.h"
#include "solver/island/tackle.h"

#include <hawser/rope.h>

typedef struct hw_mover {
    hw_motion motion;
    const hw_build *build;
    const hw_convex *parts;
    uint32_t part_count;
    bool is_frozen; /* nothing moves it */
    hw_vec3 air;    /* its velocity at a net's knot */
    uint32_t index; /* by which the caller knows it */

    /* The rest are the solver's. */
    uint32_t node, turn_node;
    hw_mat3 axes, inertia;
    hw_vec3 long_axis, free_move, free_turn;
    const struct hw_strand *toucher; /* the rope that has a net's knot's contacts */
    hw_vec3 threads[2];              /* the ways of a cloth's row and column through a knot */
} hw_mover;

typedef enum hw_fastening_kind {
    HW_FASTENED_TO_PIN,
    HW_FASTENED_TO_BODY,
    HW_FASTENED_TO_HAND,
    HW_FASTENED_LOAD
} hw_fastening_kind;

/* A hold. */
typedef struct hw_fastening {
    hw_fastening_kind kind;
    uint32_t particle;
    bool slides; /* it is no hold, but a sharp bend that rope runs through in this tick */
    double load;
    hw_tackle *tackle; /* may be NULL */
    hw_mover *body;
    hw_vec3 arm;           /* along the body's axes, from its centre */
    double clearance;      /* m of rope on each side that does not touch that body */
    hw_vec3 place, travel; /* of a hand: where it is, and its move in the tick */
    hw_quat rotation;      /* of a pin's collider, */
    hw_vec3 turn;          /* and its turn in the tick */
    double flowed;         /* m in the tick so far */

    /* The rest are the solver's. */
    uint32_t flow_node;
    bool is_threaded; /* the rope runs deep through `body`, as slack that starts above it does */
    int slipping;     /* the sign of the flow's lead over its drive */
    double flow_limit, spring_stiffness;
    hw_vec3 spring_goal;
    double tried_stiffness, tried_miss; /* of the iteration before; 0 in the first */
    double most_stiffness; /* it only falls in a substep, or slack links could make it cycle */
} hw_fastening;

/* A rope. */
typedef struct hw_strand {
    void *cells, *sums; /* one lane of terms, and of rows and contact sums up to `capacity` */
    uint32_t links, capacity;
    hw_tick_input input;
    hw_vec3 origin, gravity;
    double unit_length, unit_mass;
    double compliance, yield_tension; /* in its own units, as in hw_rope */
    double start_load, end_load, radius, root_friction;
    double room;        /* m that its winches may yet pay out, at most */
    hw_bending bending; /* in radians */
    uint32_t layers, mask;
    hw_collision collision;
    bool touches_ropes, touches_itself;
    double sheet_drag; /* of cloth, per metre: its acceleration over the square of its airspeed */
    bool is_woven, is_column;
    bool is_light;            /* it asks for another iteration only after a gross error */
    hw_fastening *fastenings; /* in order along it */
    uint32_t fastening_count;

    /* The rest are the solver's. */
    struct hw_bead *beads;
    void *work;
    uint32_t first_item;
} hw_strand;

/* Where a part of a body meets a collider. */
typedef struct hw_ground {
    hw_meeting meeting;
    hw_vec3 surface_move;
    double root_friction;
} hw_ground;

typedef struct hw_ground_search {
    const hw_mover *body;
    hw_convex part;
    double margin;
    uint32_t substep, substeps;
    void (*add)(struct hw_ground_search *search, const hw_ground *ground);
    uint32_t left_out;
} hw_ground_search;

typedef struct hw_island {
    hw_mover *bodies;
    hw_strand *strands;
    uint32_t body_count, strand_count;
    struct hw_cable *cables, *cables_end;
    uint32_t substeps;
    double h, mass;
    hw_vec3 gravity;
    bool is_flat;
    bool can_retry; /* or else a doubtful substep must do */
    const struct hw_strand_kernel *kernel;
    /* NULL in a world without colliders. */
    void (*find_ground)(const void *user, hw_ground_search *search);
    const void *user;

    /* The rest are the solver's. */
    uint32_t substep;
    hw_system system;
    struct hw_survey *survey;
    struct hw_body_contacts *contacts;
} hw_island;

typedef enum hw_island_result {
    HW_ISLAND_DONE,
    HW_ISLAND_FAILED, /* a substep did; the tick can be tried again in smaller ones */
    HW_ISLAND_NO_ROOM /* in the arena; with more, the result is the same whatever its size */
} hw_island_result;

/* Advances a tick. It takes what is left of the arena. */
hw_island_result hw_island_step(hw_island *island, hw_arena *arena);

#endif
