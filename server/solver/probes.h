/* The nearest part of a piece to a point or to a link. */
#ifndef HAWSER_SOLVER_PROBES_H
#define HAWSER_SOLVER_PROBES_H

#include "solver/nearby.h"

/* Nearer than this to a piece's core, an offset gives no direction. */
#define LEAST_OFFSET W(1e-4)

typedef struct probe {
    wide3 normal;       /* out of the piece */
    wide core_distance; /* to the piece without its rounding; negative inside */
} probe;

INLINE wide w_between(wide value, wide low, wide high) {
    return w_min(w_max(value, low), high);
}

INLINE probe probe_from_offset(wide3 offset) {
    wide distance = v_length(offset);
    wide3 normal = v_scale(offset, w_div(W(1), w_max(distance, LEAST_OFFSET)));
    return (probe){v_select(w_less(LEAST_OFFSET, distance), normal, (wide3){W(0), W(1), W(0)}),
                   distance};
}

typedef struct way_to_face {
    probe face;
    wide cost;
} way_to_face;

INLINE void prefer_face(way_to_face *best, wide distance, wide3 normal, wide weight) {
    wide cost = w_mul(w_sub(W(0), distance), weight);
    mask better = w_less(cost, best->cost);
    best->face.normal = v_select(better, normal, best->face.normal);
    best->face.core_distance = w_select(better, distance, best->face.core_distance);
    best->cost = w_select(better, cost, best->cost);
}

/* The way out of a box from inside, along its axes. It is seldom along the rope, which would have
 * to be drawn all the way through. */
static inline probe leave_block(const wide_block *block, wide3 local, wide3 along_rope) {
    wide weights[3];
    for (int axis = 0; axis < 3; axis++)
        weights[axis] = w_add(W(1), w_mul(W(3), w_abs(v_dot(along_rope, block->axes[axis]))));
    wide3 above = v_sub(local, block->high), below = v_sub(block->low, local);
    way_to_face best = {{{W(0), W(1), W(0)}, above.y}, w_mul(w_sub(W(0), above.y), weights[1])};
    prefer_face(&best, above.x, (wide3){W(1), W(0), W(0)}, weights[0]);
    prefer_face(&best, below.x, (wide3){W(-1), W(0), W(0)}, weights[0]);
    prefer_face(&best, above.z, (wide3){W(0), W(0), W(1)}, weights[2]);
    prefer_face(&best, below.z, (wide3){W(0), W(0), W(-1)}, weights[2]);
    prefer_face(&best, below.y, (wide3){W(0), W(-1), W(0)}, weights[1]);
    return best.face;
}

INLINE wide3 in_block(const wide_block *block, wide3 point) {
    wide3 offset = v_sub(point, block->surface.origin);
    return (wide3){v_dot(offset, block->axes[0]), v_dot(offset, block->axes[1]),
                   v_dot(offset, block->axes[2])};
}

INLINE wide3 offset_from_block(const wide_block *block, wide3 local) {
    return v_sub(local, v_min(v_max(local, block->low), block->high));
}

static inline probe probe_block(const void *piece, wide3 point, const wide3 *along_rope) {
    const wide_block *block = piece;
    wide3 local = in_block(block, point);
    probe found = probe_from_offset(offset_from_block(block, local));
    mask outside = w_less(LEAST_OFFSET, found.core_distance);
    if (m_any(m_without(m_all(), outside))) {
        probe face = leave_block(block, local, *along_rope);
        found = (probe){v_select(outside, found.normal, face.normal),
                        w_select(outside, found.core_distance, face.core_distance)};
    }
    wide3 n = found.normal;
    found.normal = v_add(v_add(v_scale(block->axes[0], n.x), v_scale(block->axes[1], n.y)),
                         v_scale(block->axes[2], n.z));
    return found;
}

INLINE wide3 offset_from_edge(const wide_edge *edge, wide3 point) {
    wide3 offset = v_sub(point, edge->surface.origin);
    return v_sub(offset, v_scale(edge->direction,
                                 w_between(v_dot(offset, edge->direction), W(0), edge->length)));
}

static inline probe probe_edge(const void *piece, wide3 point, const wide3 *along_rope) {
    (void)along_rope;
    return probe_from_offset(offset_from_edge(piece, point));
}

typedef struct link_probe {
    wide place;    /* 0 to 1 along the link */
    wide3 offset;  /* to there from the edge */
    mask is_inner; /* nearer than either particle */
} link_probe;

/* Nearest points of two lines, then each clamped to its segment in turn. */
INLINE link_probe probe_link(const wide_edge *edge, wide3 from, wide3 to) {
    wide3 span = v_sub(to, from), offset = v_sub(from, edge->surface.origin);
    wide3 crossing = v_sub(span, v_scale(edge->direction, v_dot(span, edge->direction)));
    wide guess =
        w_div(w_sub(W(0), v_dot(offset, crossing)), w_max(v_dot(crossing, crossing), W(1e-5)));
    wide3 guessed = v_add(from, v_scale(span, w_between(guess, W(0), W(1))));
    wide3 to_edge = v_sub(v_sub(guessed, offset_from_edge(edge, guessed)), from);
    wide place = w_div(v_dot(to_edge, span), w_max(v_dot(span, span), W(1e-5)));
    mask is_inner = m_and(w_less(W(1e-3), place), w_less(place, W(0.999)));
    place = w_between(place, W(0), W(1));
    return (link_probe){place, v_sub(v_scale(span, place), to_edge), is_inner};
}

#endif
