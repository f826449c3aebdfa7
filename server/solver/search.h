/* What the searches for particles' and links' contacts share. */
#ifndef HAWSER_SOLVER_SEARCH_H
#define HAWSER_SOLVER_SEARCH_H

#include "solver/contacts.h"
#include "solver/probes.h"

/* A point of a link, and its move. */
typedef struct rope_point {
    int link, particle; /* `particle` is the one that it is, or is after */
    wide place;
    wide3 position, move;
} rope_point;

typedef probe (*prober)(const void *piece, wide3 point, const wide3 *along_rope);

INLINE wide3 surface_move(const wide_surface *surface, wide3 point) {
    return v_add(surface->move, v_cross(surface->spin, v_sub(point, surface->origin)));
}

/* How much of an overlap may remain after this substep. It eases out, or the rope would be flung.
 * A gap or an overlap too small to matter is kept, or its rounding would shake the rope. */
INLINE wide overlap_kept(const rope_terms *terms, wide gap) {
    wide overlap = w_sub(W(0), gap), ignored = w_mul(terms->tolerance, W(0.2));
    wide eased = w_mul(W(0.3), w_max(w_sub(overlap, ignored), W(0)));
    return w_max(w_sub(overlap, w_min(eased, terms->ease_out)), w_sub(W(0), ignored));
}

INLINE mask may_meet(const rope_terms *terms, wide gap, wide approach) {
    return w_less(gap, w_add(w_max(approach, W(0)), terms->margin));
}

/* A cheap test that spares most pieces their probe. `travel` is the rope's own part. */
INLINE mask is_within(const wide_surface *surface, wide3 point, wide3 offset, wide travel) {
    wide3 carried = surface_move(surface, point);
    wide reach = w_add(w_add(travel, surface->radius), v_size(carried));
    return w_less(w_max(w_max(w_abs(offset.x), w_abs(offset.y)), w_abs(offset.z)), reach);
}

/* Every piece that this takes begins with its surface. Returns the lanes whose point is inside. */
mask VARIANT(touch_point)(rope_batch *batch, const rope_point *point, const void *piece,
                          prober probe_at, mask candidates);

void VARIANT(search_particle)(rope_batch *batch, const nearby *near, int particle, mask chosen);

/* After both its particles, since a link with a buried particle gets no contacts. */
void VARIANT(search_link)(rope_batch *batch, const nearby *near, int link, mask chosen);

#endif
