/* What each link asks of a substep, whether a sweep or an island then solves for it.
 *
 * docs/solver.md gives the method. Link i joins particles i and i + 1.
 *
 *   w    inverse mass                    d0, d   a particle's free move, and its solved move
 *   L    rest length                     n       the link's direction
 *   f    the link's pull on particle i   T       its tension, f.n
 *   D    the link's change in this substep, as far as it is known; q is its part across n
 *   k    stiffness across the link       e       compliance along it
 *   o    stretch to take back            c       the change of length that costs no force */
#ifndef HAWSER_SOLVER_LINKS_H
#define HAWSER_SOLVER_LINKS_H

#include "solver/contacts.h"

/* In units of the link's mass: what keeps a link without tension from turning freely. */
#define LEAST_SIDEWAYS W(1.0 / 16)

/* Also finds the free move of the link's second particle. */
INLINE void begin_link(const rope_terms *terms, rope_row *row, work_row *work) {
    wide L = row->rest_length;
    wide stretch = w_sub(measure_link(row), L);
    /* Taking error back at once would fling the load. So it goes at a steady rate, or in
     * proportion if it is above 1 %. */
    wide explained = w_mul(w_mul(row->compliance, W(HW_STRETCH_MARGIN)), w_max(row->tension, W(0)));
    wide allowed = w_mul(terms->take_up, w_max(L, w_mul(stretch, W(100))));
    wide o = w_min(stretch, w_add(explained, allowed));
    work->offset = w_min(o, w_mul(o, terms->response));
    work->sideways_last = row->sideways;
    work[1].free_move = free_move(terms, row + 1);
}

INLINE void begin_substep(const rope_batch *batch) {
    const rope_terms terms = *batch->terms;
    rope_row *row = batch->rows;
    work_row *work = batch->work;
    work->free_move = free_move(&terms, row);
    for (const rope_row *last = row + batch->longest; row < last; row++, work++)
        begin_link(&terms, row, work);
}

/* A push on the middle of a link stiffens it as tension does. And a link that lies on something
 * keeps more of its turn, or it would drag round a bar. */
INLINE void weigh_contacts(const link_contacts *touches, wide *load, wide *keep) {
    EACH_CONTACT(touch, touches) {
        if (touch->site == ON_LINK) *load = w_add(*load, touch->push);
        *keep = w_select(touch->active, W(0.98), *keep);
    }
}

/* A link's sideways terms, which wait in G and y for the forward sweep. `touches` may be NULL. */
INLINE void weigh_link(rope_row *row, work_row *work, const link_contacts *touches, bool refining,
                       mask chosen) {
    wide3 n = row->direction, D = v_sub(row[1].step, row->step);
    wide along = v_dot(D, n);
    wide3 q = v_sub(D, v_scale(n, along));
    wide q_squared = v_dot(q, q), turn_squared = q_squared;
    if (refining) {
        D = v_sub(work[1].move, work->move);
        along = v_dot(D, n);
        wide3 across = v_sub(D, v_scale(n, along));
        turn_squared = v_dot(across, across);
    }

    wide load = w_abs(row->tension), keep = W(0.8);
    if (touches != NULL) weigh_contacts(touches, &load, &keep);

    /* The peak hold, and letting only the held part keep its motion, stop energy gain. */
    wide L = row->rest_length, per_length = w_div(W(1), L), before = work->sideways_last;
    wide kappa = w_max(w_max(w_mul(W(0.95), before), LEAST_SIDEWAYS), w_mul(load, per_length));
    wide held = w_min(w_max(before, LEAST_SIDEWAYS), kappa);
    wide spin = w_mul(q_squared, w_mul(w_mul(W(5.5), per_length), per_length));
    wide L_squared = w_mul(L, L);
    /* A tension that has more than doubled will cut the turn short. To shorten the link for
     * all of it would then pull the load in, and a snap would explode. */
    wide trusted = w_min(w_div(w_add(held, held), kappa), W(1));
    wide remaining = w_sub(L_squared, w_mul(trusted, turn_squared));

    row->sideways = refining ? w_select(chosen, kappa, row->sideways) : kappa;
    work->y = q;
    work->G.xx = w_add(kappa, w_mul(spin, w_add(kappa, W(1))));
    work->G.yy = w_max(remaining, w_mul(L_squared, W(0.25)));
    work->G.zz = along;
    work->G.xy = w_mul(keep, held);
}

INLINE void weigh_links(const rope_batch *batch, bool touching, bool refining, mask chosen) {
    touching = touching && batch->touches != NULL;
    for (int i = 0; i < batch->longest; i++)
        weigh_link(&batch->rows[i], &batch->work[i], touching ? &batch->touches[i] : NULL, refining,
                   chosen);
}

typedef struct link_law {
    wide per_k, e;
    wide3 unforced; /* the D that costs no force */
    mask slack;
} link_law;

/* Finishes what weigh_link() left, and decides whether the link is slack, if it may be. */
INLINE link_law law_of_link(rope_row *row, work_row *work, const rope_terms *terms, bool refining,
                            mask chosen, bool may_slacken) {
    wide3 n = row->direction, q = work->y;
    wide per_k = w_div(W(1), work->G.xx), along = work->G.zz, kept = work->G.xy;
    wide c = w_sub(w_sub(w_sqrt(work->G.yy), row->rest_length), work->offset);
    work->target = c;

    /* A rope cannot push: a link that did is slack until it is about to reach its length. */
    mask was_slack = w_less(W(0), row->slack);
    mask slack = m_select(was_slack, w_less(along, c), w_less(row->tension, W(0)));
    if (!may_slacken) slack = m_none();
    row->slack = w_select(refining ? m_select(chosen, slack, was_slack) : slack, W(1), W(0));

    /* A slack link pushes back with a few times its own weight, so that it buckles and does not
     * shrink. */
    wide shortfall = w_sub(w_mul(w_sub(c, along), W(0.25)), w_mul(along, W(0.25)));
    wide push = w_min(w_max(shortfall, W(0)), terms->buckling);
    wide3 unforced =
        v_add(v_scale(q, w_mul(kept, per_k)), v_scale(n, w_select(slack, w_add(along, push), c)));
    return (link_law){per_k, w_mul(terms->response, row->compliance), unforced, slack};
}

/* Whether a link's tension came out well above the one that was assumed. */
INLINE mask is_surprised(const rope_row *row, wide T) {
    return w_less(w_mul(W(1.5), w_mul(row->sideways, row->rest_length)), w_abs(T));
}

/* Whether a slack link that grows by `along` would end up longer than it may. */
INLINE mask overshoots(const rope_row *row, const work_row *work, wide along) {
    return m_and(w_less(W(0), row->slack), w_less(w_add(work->target, W(1e-4)), along));
}

#endif
