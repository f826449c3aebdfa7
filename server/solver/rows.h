/* A batch as the kernels see it, in wide numbers, and the stages that they share. */
#ifndef HAWSER_SOLVER_ROWS_H
#define HAWSER_SOLVER_ROWS_H

#include "num/wide.h"
#include "solver/batch.h"

/* In the order of hw_term. */
typedef struct rope_terms {
    wide3 start_force, end_force; /* of the end links, on their first and against their second */
    wide recoveries, lost_contacts;
    wide links;
    wide3 gravity;
    wide damping;     /* the share of its speed that a particle keeps */
    wide max_step;    /* on each axis */
    wide response;    /* the share of its stretch that a link answers in a substep */
    wide take_up;     /* the excess stretch that a link may lose in a substep */
    wide buckling;    /* the most that a slack link pushes */
    wide air_drag;    /* force on a unit length at unit speed */
    wide radius;      /* 0 if it touches nothing */
    wide margin;      /* beyond its move, within which contacts are searched for */
    wide tolerance;   /* an overlap that can wait for the next substep */
    wide ease_out;    /* the most overlap that a substep undoes */
    wide link_weight; /* under standard gravity: the scale of contact forces */
    wide max_push;
    wide give;         /* of a contact, for each change of its force */
    wide contact_loss; /* the share of its speed that a touching particle loses */
    wide flat;         /* 1 in a 2D world */
    wide top_step;     /* the largest move, on any axis, in the tick's last substep */
    wide3 wind;        /* without its gusts */
} rope_terms;

/* In the order of hw_column. */
typedef struct rope_row {
    wide3 position;
    wide3 step; /* the move in the last substep, and so the velocity; a pin's is set from outside */
    wide inverse_mass; /* 0 for a pin */
    wide3 direction;
    wide rest_length;
    wide compliance;
    wide tension;
    wide sideways; /* peak-held stiffness across the link */
    wide slack;    /* 0 or 1 */
} rope_row;

/* In the order of hw_sum. */
typedef struct contact_sums {
    wide3 on_particle, on_link;
    wide place;
} contact_sums;

_Static_assert(sizeof(rope_terms) == HW_TERM_COUNT * sizeof(wide), "terms match hw_term");
_Static_assert(sizeof(rope_row) == HW_COLUMN_COUNT * sizeof(wide), "rows match hw_column");
_Static_assert(sizeof(contact_sums) == HW_SUM_COUNT * sizeof(wide), "sums match hw_sum");

/* What a substep works out for a row, and forgets afterwards. direct.c defines the letters. */
typedef struct work_row {
    wide3 free_move; /* d0 */
    wide3 move;      /* d */
    wide offset;     /* o */
    wide target;     /* c */
    wide sideways_last;
    symmetric3 G;
    wide3 y;
    wide3 gust; /* this one lasts for a tick */
} work_row;

/* What the forward sweep hands from one link to the next. */
typedef struct sweep_carry {
    symmetric3 P;
    wide3 carried;
} sweep_carry;

typedef struct rope_batch {
    rope_terms *terms;
    rope_row *rows;
    contact_sums *sums; /* for each row; never NULL if there are `touches` */
    work_row *work;
    sweep_carry *carries; /* for each link; only kept while a lane is `strained` */
    mask strained;        /* lanes in which the rounding of a particle's two pulls would shake it */
    int shortest, longest;
    int gusty_links; /* for how many the gusts have been found */
    mask asleep;
    uint32_t substep, substeps;
    const hw_tick_input *input;
    const uint8_t *ahead; /* what is left to prefetch */
    size_t bytes_ahead;
    struct link_contacts *touches; /* for each row; NULL in a world without colliders */
    struct nearby *runs;
    struct towing *tows; /* NULL if no lane tows a body */
    wide leeway;         /* by which a move may differ from the one that was searched for */
    mask unsettled;      /* lanes whose contacts cannot serve another substep */
    bool among_still;    /* no piece that is being searched moves */
    void (*search_island)(struct rope_batch *batch); /* NULL outside one */
    wide3 start_force, end_force;                    /* in this substep */
} rope_batch;

/* The lanes whose ropes have this link. */
INLINE mask has_link(const rope_batch *batch, int link) {
    return w_less(w_whole(link), batch->terms->links);
}

/* Where a particle would go if no link held it. */
INLINE wide3 free_move(const rope_terms *terms, const rope_row *row) {
    wide3 falling = v_add(v_scale(row->step, terms->damping), terms->gravity);
    return v_select(w_less(W(0), row->inverse_mass), falling, row->step);
}

/* Renews a link's direction, unless it is too short to have one, and returns its length. */
INLINE wide measure_link(rope_row *row) {
    wide3 span = v_sub(row[1].position, row->position);
    wide length = v_length(span);
    wide3 direction = v_scale(span, w_div(W(1), w_max(length, W(1e-4))));
    row->direction = v_select(w_less(W(1e-4), length), direction, row->direction);
    return length;
}

/* Adds the air's drag to each free_move. It needs the links' directions. */
void VARIANT(apply_wind)(rope_batch *batch);

/* Each finds every particle's move, every link's tension and the end forces for one substep. */
void VARIANT(solve_direct)(rope_batch *batch);
void VARIANT(solve_by_passes)(rope_batch *batch, uint32_t passes);

/* Ends a substep, and a tick. */
void VARIANT(advance)(const rope_batch *batch);
void VARIANT(tidy_up)(const rope_batch *batch);

void VARIANT(digest)(const hw_batch *batch, const uint32_t *links, uint64_t *hashes);

#endif
