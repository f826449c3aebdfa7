/* What the searches for particles' and links' contacts share. */
#ifndef HAWSER_SOLVER_SEARCH_H
#define HAWSER_SOLVER_SEARCH_H

#include "solver/contacts.h"
#include "solver/probes.h"

/* A point of a link, and its move. */
typedef struct rope_point {
    int link, particle; /* `particle` is the one that it is, or is after */
    contact_site site;
    wide place;
    wide3 position, move;
} rope_point;

typedef probe (*prober)(const void *piece, wide3 point, const wide3 *along_rope);

INLINE wide3 surface_move(const rope_batch *batch, const wide_surface *surface, wide3 point) {
    if (batch->among_still) return v_zero();
    return v_add(surface->move, v_cross(surface->spin, v_sub(point, surface->origin)));
}

INLINE mask may_meet(const rope_terms *terms, wide gap, wide approach) {
    return w_less(gap, w_add(w_max(approach, W(0)), terms->margin));
}

/* A cheap test that spares most pieces their probe. `travel` is the rope's own part. */
INLINE mask is_within(const rope_batch *batch, const wide_surface *surface, wide3 point,
                      wide3 offset, wide travel) {
    wide reach = w_add(travel, surface->radius);
    if (!batch->among_still) reach = w_add(reach, v_size(surface_move(batch, surface, point)));
    return w_less(v_largest(offset), reach);
}

void VARIANT(touch_edge)(rope_batch *batch, const rope_point *point, const wide_edge *edge,
                         mask candidates);

void VARIANT(search_particle)(rope_batch *batch, const nearby *near, int particle, mask chosen);

/* After both its particles, since a link with a buried particle gets no contacts. */
void VARIANT(search_link)(rope_batch *batch, const nearby *near, int link, mask chosen);

#endif
