/* A batch of ropes that are stepped together, one in each lane, and the kernels that step it.
 *
 * Inside a batch each rope has its own units: its nominal link length, that link's mass, and its
 * substep are all 1. Float and fixed point then see numbers of the same size for any rope. */
#ifndef HAWSER_SOLVER_BATCH_H
#define HAWSER_SOLVER_BATCH_H

#include <hawser/world.h>

#define HW_MAX_LANES 16

/* A link's stretch counts as real up to this many times what its tension explains. Beyond that it
 * is the solver's error. The margin covers the lag of an elastic rope that is unloading. */
#define HW_STRETCH_MARGIN 1.25

/* A batch's cells are its terms, then a row of columns for each particle. Every term and column
 * holds one real for each lane. */
typedef enum hw_term {
    /* What the last tick reported, which is state. */
    HW_TERM_START_FORCE,
    HW_TERM_END_FORCE = HW_TERM_START_FORCE + 3,
    HW_TERM_RECOVERIES = HW_TERM_END_FORCE + 3,
    HW_TERM_LOST_CONTACTS,
    /* The rest follow from the rope's properties and the world's settings. */
    HW_TERM_LINKS,
    HW_TERM_GRAVITY,
    HW_TERM_DAMPING = HW_TERM_GRAVITY + 3,
    HW_TERM_MAX_STEP,
    HW_TERM_RESPONSE,
    HW_TERM_TAKE_UP,
    HW_TERM_BUCKLING,
    HW_TERM_AIR_DRAG,
    HW_TERM_RADIUS,
    HW_TERM_MARGIN,
    HW_TERM_TOLERANCE,
    HW_TERM_EASE_OUT,
    HW_TERM_LINK_WEIGHT,
    HW_TERM_MAX_PUSH,
    HW_TERM_GIVE,
    HW_TERM_CONTACT_LOSS,
    HW_TERM_FLAT,
    /* These last for one tick. */
    HW_TERM_TOP_STEP,
    HW_TERM_WIND,
    HW_TERM_COUNT = HW_TERM_WIND + 3
} hw_term;

typedef enum hw_column {
    HW_COLUMN_POSITION,
    HW_COLUMN_STEP = HW_COLUMN_POSITION + 3,
    HW_COLUMN_INVERSE_MASS = HW_COLUMN_STEP + 3,
    /* The rest describe the link to the next particle, and mean nothing in a rope's last row. */
    HW_COLUMN_DIRECTION,
    HW_COLUMN_REST_LENGTH = HW_COLUMN_DIRECTION + 3,
    HW_COLUMN_COMPLIANCE,
    HW_COLUMN_TENSION,
    HW_COLUMN_SIDEWAYS,
    HW_COLUMN_SLACK,
    HW_COLUMN_COUNT
} hw_column;

#define HW_FIRST_LINK_COLUMN HW_COLUMN_DIRECTION

/* For each row, the sums of the contact forces on its particle and on its link, and where along the
 * link the second acts. They lie apart, so that a world in which nothing touches needs none. */
typedef enum hw_sum {
    HW_SUM_ON_PARTICLE,
    HW_SUM_ON_LINK = HW_SUM_ON_PARTICLE + 3,
    HW_SUM_PLACE = HW_SUM_ON_LINK + 3,
    HW_SUM_COUNT
} hw_sum;

/* Rows beyond a rope's end, and empty lanes, are pinned links of rest length and compliance 1. */
typedef struct hw_batch {
    void *cells;
    size_t first_sum; /* the number of that cell; 0 if there are none, and all count as zero */
    uint32_t shortest, longest; /* links, among the lanes in use */
    hw_solver solver;
    uint32_t substeps, passes;
} hw_batch;

struct hw_gathering;

/* One lane's cells, and where to put the gust at each of its links. */
typedef struct hw_gusting {
    void *cells, *gusts;
    uint32_t lanes, cells_per_gust;
    uint32_t links; /* the batch's most */
    uint32_t substeps;
} hw_gusting;

/* What a batch needs of the world for a tick. */
typedef struct hw_tick_input {
    bool windy;
    uint32_t sleepers; /* a bit for each lane */
    uint32_t driven;   /* likewise, for those whose pins move */
    uint32_t towing;   /* and for those that tow a body, which is stepped in `tows` */
    struct hw_tow *tows;
    /* Finds the pieces near a lane's rope; see solver/pieces.h. NULL in a world without colliders.
     */
    void (*gather)(void *user, uint32_t lane, struct hw_gathering *gathering);
    /* Finds the gusts along a lane's rope, if it has one. NULL in a world without gusts. */
    void (*blow)(void *user, uint32_t lane, const hw_gusting *gusting);
    void *user;
    const void *next_cells; /* of the batch that will be stepped next, to prefetch */
    size_t next_bytes;
} hw_tick_input;

typedef struct hw_kernel {
    uint32_t lanes;
    uint32_t real_size;

    size_t (*scratch_size)(uint32_t links, bool colliders);

    /* Advances every rope that is awake by a tick. Returns a bit for each lane that it put back
     * instead, for a substep that failed. */
    uint32_t (*step)(const hw_batch *batch, const hw_tick_input *input, void *scratch);

    /* Hashes the rows of each lane whose count in `links` is not zero. */
    void (*digest)(const hw_batch *batch, const uint32_t *links, uint64_t *hashes);
} hw_kernel;

#endif
