/* The direct solver: a substep of a chain, solved exactly by one sweep along it and one back.
 *
 * docs/solver.md gives the method. Link i joins particles i and i + 1.
 *
 *   w    inverse mass                    d0, d   a particle's free move, and its solved move
 *   L    rest length                     n       the link's direction
 *   f    the link's pull on particle i   T       its tension, f.n
 *   D    the link's change in this substep, as far as it is known; q is its part across n
 *   k    stiffness across the link       e       compliance along it
 *   o    stretch to take back            c       the change of length that costs no force
 *   C, b the link's compliance matrix and right-hand side
 *   P    the compliance of the rope up to this link; G and y are the sweep's factor and result */
#include "solver/contacts.h"

/* In units of the link's mass: what keeps a link without tension from turning freely. */
#define LEAST_SIDEWAYS W(1.0 / 16)

/* Smooth motion needs none. With fewer, ten tonnes that snap a light rope taut gain energy. */
enum { MAX_REFINEMENTS = 7 };

static void begin_substep(const rope_batch *batch) {
    const rope_terms terms = *batch->terms;
    rope_row *row = batch->rows;
    work_row *work = batch->work;
    for (const rope_row *last = row + batch->longest; row < last; row++, work++) {
        wide L = row->rest_length;
        wide stretch = w_sub(measure_link(row), L);
        /* Taking error back at once would fling the load. So it goes at a steady rate, or in
         * proportion if it is above 1 %. */
        wide explained =
            w_mul(w_mul(row->compliance, W(HW_STRETCH_MARGIN)), w_max(row->tension, W(0)));
        wide allowed = w_mul(terms.take_up, w_max(L, w_mul(stretch, W(100))));
        wide o = w_min(stretch, w_add(explained, allowed));
        work->offset = w_min(o, w_mul(o, terms.response));
        work->sideways_last = row->sideways;
        work->free_move = free_move(&terms, row);
    }
    work->free_move = free_move(&terms, row);
}

INLINE bool has_contacts(const rope_batch *batch, const rope_row *row) {
    return batch->touches != NULL && batch->touches[row - batch->rows].count > 0;
}

/* A push on the middle of a link stiffens it as tension does. And a link that lies on something
 * keeps more of its turn, or it would drag round a bar. */
INLINE void weigh_contacts(const link_contacts *touches, wide *load, wide *keep) {
    for (const contact *touch = touches->contacts; touch < touches->contacts + touches->count;
         touch++) {
        mask inner = m_and(w_less(W(0), touch->plane.place), w_less(touch->plane.place, W(1)));
        *load = w_add(*load, w_select(inner, touch->push, W(0)));
        *keep = w_select(touch->active, W(0.98), *keep);
    }
}

/* Each link's sideways terms. They wait in G and y for the forward sweep, because short loops let
 * the processor overlap one link's divisions with the next's. */
INLINE void weigh_links(const rope_batch *batch, bool touching, bool refining, mask chosen) {
    rope_row *row = batch->rows;
    work_row *work = batch->work;
    for (const rope_row *last = row + batch->longest; row < last; row++, work++) {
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
        if (touching && has_contacts(batch, row))
            weigh_contacts(&batch->touches[row - batch->rows], &load, &keep);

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
}

/* Finishes a link's C and b from what weigh_links() left, and decides whether it is slack. */
INLINE void link_equation(rope_row *row, work_row *work, const rope_terms *terms, bool refining,
                          mask chosen, symmetric3 *C, wide3 *b, mask *any_slack) {
    wide3 n = row->direction, q = work->y;
    wide per_k = w_div(W(1), work->G.xx), along = work->G.zz, kept = work->G.xy;
    wide c = w_sub(w_sub(w_sqrt(work->G.yy), row->rest_length), work->offset);
    work->target = c;

    /* A rope cannot push: a link that did is slack until it is about to reach its length. */
    mask was_slack = w_less(W(0), row->slack);
    mask slack = m_select(was_slack, w_less(along, c), w_less(row->tension, W(0)));
    row->slack = w_select(refining ? m_select(chosen, slack, was_slack) : slack, W(1), W(0));
    *any_slack = m_or(*any_slack, slack);

    /* Without the share of 1/k, rounding across a straight rope swamps its compliance along. */
    wide e = w_add(w_mul(terms->response, row->compliance), w_mul(W(4e-6), per_k));
    wide3 t = v_scale(n, w_sub(w_select(slack, W(1), e), per_k));
    *C = (symmetric3){w_add(w_mul(t.x, n.x), per_k),
                      w_add(w_mul(t.y, n.y), per_k),
                      w_add(w_mul(t.z, n.z), per_k),
                      w_mul(t.x, n.y),
                      w_mul(t.x, n.z),
                      w_mul(t.y, n.z)};
    /* A slack link pushes back with a few times its own weight, so that it buckles and does not
     * shrink. */
    wide shortfall = w_sub(w_mul(w_sub(c, along), W(0.25)), w_mul(along, W(0.25)));
    wide push = w_min(w_max(shortfall, W(0)), terms->buckling);
    wide3 unforced =
        v_add(v_scale(q, w_mul(kept, per_k)), v_scale(n, w_select(slack, w_add(along, push), c)));
    *b = v_sub(v_sub(work[1].free_move, work->free_move), unforced);
}

/* Returns the lanes that have a slack link. */
INLINE mask sweep_forward(const rope_batch *batch, bool touching, bool refining, mask chosen) {
    rope_row *row = batch->rows;
    work_row *work = batch->work;
    wide w = row->inverse_mass;
    symmetric3 P = {w, w, w, W(0), W(0), W(0)};
    wide3 carried = v_zero();
    mask any_slack = m_none();
    for (const rope_row *last = row + batch->longest; row < last; row++, work++) {
        symmetric3 C, G;
        wide3 b;
        link_equation(row, work, batch->terms, refining, chosen, &C, &b, &any_slack);
        symmetric3 S = {w_add(P.xx, C.xx), w_add(P.yy, C.yy), w_add(P.zz, C.zz),
                        w_add(P.xy, C.xy), w_add(P.xz, C.xz), w_add(P.yz, C.yz)};
        sweep_carry before = {P, carried};
        w = row[1].inverse_mass;
        s_factor(&S, w, &G, &P);
        wide3 y = s_apply(&G, v_add(b, carried));
        carried = v_scale(y, w);
        work->G = G;
        work->y = y;
        if (touching && has_contacts(batch, row)) {
            sweep_carry after = {P, carried};
            VARIANT(contacts_forward)(batch, (int)(row - batch->rows), &before, &after);
            P = after.P;
            carried = after.carried;
        }
    }
    return any_slack;
}

/* Returns the lanes in which a tension came out well above the one that was assumed. */
INLINE mask sweep_backward(rope_batch *batch, bool touching, bool refining, mask chosen) {
    wide3 f_next = v_zero(), start_force = v_zero(), end_force = v_zero();
    mask surprised = m_none();
    for (int i = batch->longest - 1, shortest = batch->shortest; i >= 0; i--) {
        rope_row *row = &batch->rows[i];
        work_row *work = &batch->work[i];
        wide w = row[1].inverse_mass;
        bool has_rows = touching && has_contacts(batch, row);
        wide3 on_first = v_zero(), answered = v_scale(f_next, w);
        if (has_rows) {
            wide3 first = on_first, second = f_next;
            VARIANT(contacts_backward)(batch, i, chosen, &first, &second);
            on_first = first;
            f_next = second;
            answered = v_sub(v_scale(f_next, w), s_apply(&batch->touches[i].P, on_first));
        }
        wide3 f = v_add(work->y, s_apply(&work->G, answered));
        if (i + 1 >= shortest) {
            f = v_select(has_link(batch, i), f, v_zero());
            end_force = v_select(has_link(batch, i + 1), end_force, f);
        }
        wide3 d = v_add(work[1].free_move, v_scale(v_sub(f_next, f), w));
        wide T = v_dot(f, row->direction);
        work[1].move = refining ? v_select(chosen, d, work[1].move) : d;
        row->tension = refining ? w_select(chosen, T, row->tension) : T;
        wide assumed = w_mul(row->sideways, row->rest_length);
        surprised = m_or(surprised, w_less(w_mul(W(1.5), assumed), w_abs(T)));
        f_next = has_rows ? v_add(f, on_first) : f;
        start_force = f;
    }
    wide3 d = v_add(batch->work->free_move, v_scale(f_next, batch->rows->inverse_mass));
    batch->work->move = refining ? v_select(chosen, d, batch->work->move) : d;
    batch->start_force = refining ? v_select(chosen, start_force, batch->start_force) : start_force;
    batch->end_force = refining ? v_select(chosen, end_force, batch->end_force) : end_force;
    return surprised;
}

/* The lanes in which a slack link would end up longer than it may. */
static mask find_overshoots(const rope_batch *batch) {
    mask overshot = m_none();
    for (int i = 0; i < batch->longest; i++) {
        const rope_row *row = &batch->rows[i];
        const work_row *work = &batch->work[i];
        wide along = v_dot(v_sub(work[1].move, work->move), row->direction);
        mask too_long = w_less(w_add(work->target, W(1e-4)), along);
        overshot = m_or(overshot, m_and(w_less(W(0), row->slack), too_long));
    }
    return overshot;
}

/* Returns the lanes whose answer contradicts what the iteration assumed. When refining, only the
 * chosen lanes change, so that a rope's bits do not depend on which ropes share its batch. */
INLINE mask iterate(rope_batch *batch, bool touching, bool refining, mask chosen) {
    weigh_links(batch, touching, refining, chosen);
    mask any_slack = sweep_forward(batch, touching, refining, chosen);
    mask unsure = sweep_backward(batch, touching, refining, chosen);
    if (m_any(any_slack)) unsure = m_or(unsure, find_overshoots(batch));
    if (touching && batch->touches != NULL)
        unsure = m_or(unsure, VARIANT(contacts_review)(batch, chosen));
    return m_and(unsure, chosen);
}

/* The common case has a copy of the sweeps to itself, without masks or contacts. */
static mask iterate_plainly(rope_batch *batch) {
    return iterate(batch, false, false, m_all());
}

static mask iterate_fully(rope_batch *batch, bool refining, mask chosen) {
    return iterate(batch, true, refining, chosen);
}

void VARIANT(solve_direct)(rope_batch *batch) {
    begin_substep(batch);
    if (batch->input->windy) VARIANT(apply_wind)(batch);
    if (batch->touches != NULL) VARIANT(contacts_begin)(batch);
    mask unsure =
        batch->touches != NULL ? iterate_fully(batch, false, m_all()) : iterate_plainly(batch);
    for (int i = 0; i < MAX_REFINEMENTS && m_any(unsure); i++)
        unsure = iterate_fully(batch, true, unsure);
    if (batch->touches != NULL) VARIANT(contacts_enforce)(batch, unsure);
    if (batch->touches != NULL) VARIANT(contacts_end)(batch);
}
