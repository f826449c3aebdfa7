/* A strand as the one-lane kernel of its number type sees it. */
#ifndef HAWSER_SOLVER_ISLAND_TYPED_ROPE_H
#define HAWSER_SOLVER_ISLAND_TYPED_ROPE_H

#include "solver/contacts.h"
#include "solver/island/strand.h"

_Static_assert(LANES == 1, "an island's ropes take one lane");

typedef struct island_rope {
    rope_batch batch; /* first, so that its callback finds the rest */
    hw_island *island;
    hw_strand *strand;
    double length, per_length, force, per_force; /* its units */
    bool contacts_unsure, contacts_pull;         /* at the last review */
} island_rope;

INLINE hw_vec3 from_cells(wide3 value, double unit) {
    return (hw_vec3){real_to_double(value.x) * unit, real_to_double(value.y) * unit,
                     real_to_double(value.z) * unit};
}

/* Within the range that both number types can add and square. NaN gives the lower end of it. */
INLINE real to_cell(double value) {
    return real_from_double(within(value, -5e7, 5e7));
}

INLINE wide3 to_cells(hw_vec3 value, double per_unit) {
    return (wide3){to_cell(value.x * per_unit), to_cell(value.y * per_unit),
                   to_cell(value.z * per_unit)};
}

INLINE wide3 place_to_cells(const island_rope *rope, hw_vec3 place) {
    return to_cells(vec3_sub(place, rope->strand->origin), rope->per_length);
}

/* relink.c */
bool VARIANT(strand_relink)(const hw_island *island, hw_strand *strand);
/* Gives each link its feed, and the particles beside them their share of it. */
void VARIANT(strand_feed)(const island_rope *rope);

/* neighbours.c: adds contacts with the island's bodies and ropes. */
void VARIANT(search_island)(rope_batch *batch);

/* touches.c */
void VARIANT(touches_follow_owners)(island_rope *rope);
void VARIANT(touches_assemble)(island_rope *rope);
void VARIANT(touches_take_forces)(island_rope *rope);
/* Returns whether to solve again. */
bool VARIANT(touches_review)(island_rope *rope, bool is_late);

#endif
