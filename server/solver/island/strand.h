/* A rope in an island: its particles in doubles, and the stages that reach into its cells. */
#ifndef HAWSER_SOLVER_ISLAND_STRAND_H
#define HAWSER_SOLVER_ISLAND_STRAND_H

#include "solver/island/island.h"

/* A particle, and the link to the next. */
typedef struct hw_bead {
    hw_vec3 position, last_move, free_move, move;
    double mass;     /* 0 for a pin */
    double distance; /* along the rope */
    hw_spot spot;
    hw_fastening *fastening;
    hw_vec3 contact; /* the force on it */

    hw_vec3 direction, unforced, pull;
    double length, rest_length;
    double along, across; /* stiffnesses */
    double feed;          /* the growth of its rest length, as far as it is known */
    double load, trust;   /* the tension that it expects, and the share of it that is not new */
} hw_bead;

/* In order. Each is compiled once per number type. */
typedef struct hw_strand_kernel {
    size_t (*work_size)(uint32_t capacity, bool touching);
    void (*open)(hw_island *island, hw_strand *strand, bool touching);

    /* Adds and deletes particles beside flows, and returns whether it did. */
    bool (*relink)(const hw_island *island, hw_strand *strand);
    /* Moves the particles that bodies hold to their beads, and fills in the beads. */
    void (*begin)(const hw_island *island, hw_strand *strand);
    void (*find_contacts)(hw_strand *strand);
    /* Gives each link its stiffnesses and unforced change, and adds the contacts to the system. */
    void (*weigh)(hw_strand *strand, bool refining);
    /* Takes the beads' moves and pulls. Returns whether they contradict what was assumed. */
    bool (*review)(hw_strand *strand, bool search_again, bool is_late);
    /* Moves particles out of what they still cross. Returns false if a contact is left pulling. */
    bool (*enforce)(hw_strand *strand);
    /* Returns false if the substep has failed. */
    bool (*end)(hw_strand *strand);

    void (*close)(hw_strand *strand);
} hw_strand_kernel;

#define HW_EACH_STRAND(strand, island)                                                             \
    for (hw_strand * (strand) = (island)->strands;                                                 \
         (strand) < (island)->strands + (island)->strand_count; (strand)++)

#define HW_EACH_FASTENING(fastening, strand)                                                       \
    for (hw_fastening * (fastening) = (strand)->fastenings;                                        \
         (fastening) < (strand)->fastenings + (strand)->fastening_count; (fastening)++)

static inline bool hw_has_flow(const hw_fastening *fastening) {
    return fastening != NULL && fastening->tackle != NULL && fastening->tackle->flow.runs;
}

static inline bool hw_bead_slides(const hw_bead *bead) {
    return bead->fastening != NULL && bead->fastening->slides;
}

static inline bool hw_has_spring(const hw_fastening *fastening) {
    return fastening->kind == HW_FASTENED_TO_HAND ||
           (fastening->kind == HW_FASTENED_TO_BODY && fastening->tackle != NULL &&
            fastening->tackle->spring.stiffness > 0);
}

/* Whether its particle is a point of its body. */
static inline bool hw_is_tied(const hw_fastening *fastening) {
    return fastening != NULL && fastening->kind == HW_FASTENED_TO_BODY && !hw_has_spring(fastening);
}

static inline bool hw_is_net_knot(const hw_strand *strand, const hw_fastening *fastening) {
    return strand->is_woven && hw_is_tied(fastening) && fastening->body->build->is_knot;
}

/* In this iteration; 0 without a flow. */
static inline double hw_flow_of(const hw_system *system, const hw_fastening *fastening) {
    return hw_has_flow(fastening) ? system->moves[fastening->flow_node].x : 0;
}

/* strand.c */
void hw_strand_number(hw_island *island, hw_strand *strand);
void hw_strand_begin(hw_island *island, hw_strand *strand);
void hw_strand_assemble(hw_island *island, hw_strand *strand, bool refining);
/* Works out each bead's move and each link's pull. */
void hw_strand_read(const hw_island *island, hw_strand *strand);
/* The rope's force on what holds this particle. */
hw_vec3 hw_strand_force_on(const hw_island *island, const hw_strand *strand,
                           const hw_fastening *fastening);

/* flows.c */
enum { HW_ROWS_PER_FLOW = 3 };
void hw_flow_begin(hw_island *island, hw_strand *strand, hw_fastening *fastening);
void hw_flow_stop_rows(hw_island *island, hw_strand *strand, hw_fastening *fastening);
void hw_flow_assemble(hw_island *island, const hw_strand *strand, const hw_fastening *fastening);
bool hw_flow_review(const hw_island *island, const hw_strand *strand, hw_fastening *fastening);
/* Whether iterations that never settled have left it through a stop, which would make rope. */
bool hw_flow_has_overrun(const hw_island *island, const hw_strand *strand,
                         const hw_fastening *fastening);
void hw_flow_end(const hw_island *island, hw_strand *strand, hw_fastening *fastening);

/* springs.c */
void hw_spring_begin(const hw_island *island, const hw_strand *strand, hw_fastening *fastening);
void hw_spring_assemble(hw_island *island, const hw_strand *strand, const hw_fastening *fastening);
bool hw_spring_review(const hw_island *island, const hw_strand *strand, hw_fastening *fastening);

/* bending.c */
enum { HW_ROWS_PER_BEND = 4, HW_ROWS_PER_SWIVEL = 10 };
void hw_bending_rows(hw_island *island, hw_strand *strand);
void hw_swivel_rows(hw_island *island, hw_strand *strand, hw_fastening *fastening);
void hw_swivel_end(const hw_island *island, const hw_strand *strand, hw_fastening *fastening);

static inline bool hw_strand_bends(const hw_strand *strand) {
    const hw_bending *bending = &strand->bending;
    return bending->stiffness > 0 || bending->damping > 0 || bending->max_angle > 0;
}

#endif
