/* The direct solver: a substep of a chain, solved exactly by one sweep along it and one back.
 *
 * links.h defines the letters, but for these:
 *
 *   C, b the link's compliance matrix and right-hand side
 *   P    the compliance of the rope up to this link; G and y are the sweep's factor and result */
#include "solver/contact_rows.h"
#include "solver/links.h"
#include "solver/tows.h"

/* Smooth motion needs none. With fewer, ten tonnes that snap a light rope taut gain energy. */
enum { MAX_REFINEMENTS = 20 };

INLINE void link_equation(rope_row *row, work_row *work, const rope_terms *terms, bool refining,
                          mask chosen, symmetric3 *C, wide3 *b, mask *any_slack) {
    link_law law = law_of_link(row, work, terms, refining, chosen, true);
    *any_slack = m_or(*any_slack, law.slack);

    /* Without the share of 1/k, rounding across a straight rope swamps its compliance along. */
    wide per_k = law.per_k, e = w_add(law.e, w_mul(W(4e-6), per_k));
    wide3 n = row->direction, t = v_scale(n, w_sub(w_select(law.slack, W(1), e), per_k));
    *C = (symmetric3){w_add(w_mul(t.x, n.x), per_k),
                      w_add(w_mul(t.y, n.y), per_k),
                      w_add(w_mul(t.z, n.z), per_k),
                      w_mul(t.x, n.y),
                      w_mul(t.x, n.z),
                      w_mul(t.y, n.z)};
    *b = v_sub(v_sub(work[1].free_move, work->free_move), law.unforced);
}

/* Starts the next batch's cells on their way from memory, a few for each link. */
INLINE void fetch_ahead(rope_batch *batch) {
    enum { BYTES = (HW_COLUMN_COUNT + 3) / 4 * sizeof(wide), CACHE_LINE = 64 };
    if (batch->bytes_ahead < BYTES) return;
#pragma GCC unroll 5
    for (int offset = 0; offset < BYTES; offset += CACHE_LINE)
        __builtin_prefetch(batch->ahead + offset, 0, 2);
    batch->ahead += BYTES;
    batch->bytes_ahead -= BYTES;
}

/* Returns the lanes that have a slack link. The links ahead are made ready on the way, while the
 * processor waits for this one's divisions; with `begins`, from the very start of the substep. */
INLINE mask sweep_forward(rope_batch *batch, bool begins, bool touching, bool refining,
                          mask chosen) {
    const rope_terms *terms = batch->terms;
    rope_row *row = batch->rows;
    work_row *work = batch->work;
    wide w = row->inverse_mass;
    symmetric3 P = {w, w, w, W(0), W(0), W(0)};
    wide3 carried = v_zero();
    mask any_slack = m_none();
    const link_contacts *touches = batch->touches;
    if (touching && touches->acting_count[ON_FIRST] > 0) {
        sweep_carry first = {P, carried};
        VARIANT(particle_forward)(batch, 0, ON_FIRST, &first);
        P = first.P;
        carried = first.carried;
    }
    sweep_carry *carries = m_any(batch->strained) ? batch->carries : NULL;
    const rope_row *last = row + batch->longest;
    const rope_row *first_towing = batch->tows != NULL ? row + batch->shortest - 1 : last;
    if (begins) {
        work->free_move = free_move(terms, row);
        begin_link(terms, row, work);
        if (row + 1 < last) begin_link(terms, row + 1, work + 1);
    }
    weigh_link(row, work, touching ? touches : NULL, refining, chosen);
    for (; row < last; row++, work++) {
        fetch_ahead(batch);
        if (begins && last - row > 2) begin_link(terms, row + 2, work + 2);
        if (last - row > 1)
            weigh_link(row + 1, work + 1, touching ? touches + 1 : NULL, refining, chosen);
        symmetric3 C, G;
        wide3 b;
        link_equation(row, work, terms, refining, chosen, &C, &b, &any_slack);
        symmetric3 S = {w_add(P.xx, C.xx), w_add(P.yy, C.yy), w_add(P.zz, C.zz),
                        w_add(P.xy, C.xy), w_add(P.xz, C.xz), w_add(P.yz, C.yz)};
        sweep_carry before = {P, carried};
        w = row[1].inverse_mass;
        s_factor(&S, w, &G, &P);
        wide3 y = s_apply(&G, v_add(b, carried));
        carried = v_scale(y, w);
        work->G = G;
        work->y = y;
        if (touching && touches->acting_count[ON_LINK] + touches->acting_count[ON_SECOND] > 0) {
            sweep_carry after = {P, carried};
            int link = (int)(row - batch->rows);
            if (touches->acting_count[ON_LINK] > 0)
                VARIANT(link_forward)(batch, link, &before, &after);
            if (touches->acting_count[ON_SECOND] > 0)
                VARIANT(particle_forward)(batch, link, ON_SECOND, &after);
            P = after.P;
            carried = after.carried;
        }
        if (touching) touches++;
        if (carries != NULL) *carries++ = (sweep_carry){P, carried};
        if (row >= first_towing)
            VARIANT(tows_reach)(batch, (int)(row - batch->rows), &(sweep_carry){P, carried});
    }
    return any_slack;
}

/* A particle's move from how the rope before it gives to the pull `f_next`, which takes no
 * difference of two large forces. */
INLINE wide3 move_by_compliance(const sweep_carry *carry, wide3 free_move, wide3 f_next) {
    return v_add(v_sub(free_move, carry->carried), s_apply(&carry->P, f_next));
}

/* Returns the lanes in which a tension came out well above the one that was assumed. */
INLINE mask sweep_backward(rope_batch *batch, bool touching, bool refining, mask chosen) {
    wide3 f_next = v_zero(), start_force = v_zero(), end_force = v_zero();
    mask surprised = m_none(), strained = batch->strained;
    wide top_tension = W(0);
    for (int i = batch->longest - 1, shortest = batch->shortest; i >= 0; i--) {
        rope_row *row = &batch->rows[i];
        work_row *work = &batch->work[i];
        wide w = row[1].inverse_mass;
        if (i + 1 >= shortest && batch->tows != NULL)
            f_next = v_select(is_towing_at(batch, i), batch->tows->pull, f_next);
        wide3 f_beyond = f_next;
        if (touching) particle_backward(batch, i, ON_SECOND, &f_next);
        bool is_pushed = touching && batch->touches[i].acting_count[ON_LINK] > 0;
        wide3 on_first = v_zero();
        if (is_pushed) link_backward(batch, i, &on_first, &f_next);
        wide3 answered = v_scale(f_next, w);
        if (is_pushed) answered = v_sub(answered, s_apply(&batch->touches[i].P, on_first));
        wide3 f = v_add(work->y, s_apply(&work->G, answered));
        if (i + 1 >= shortest) {
            f = v_select(has_link(batch, i), f, v_zero());
            end_force = v_select(has_link(batch, i + 1), end_force, f);
        }
        wide3 d = v_add(work[1].free_move, v_scale(v_sub(f_next, f), w));
        if (m_any(strained))
            d = v_select(strained,
                         move_by_compliance(&batch->carries[i], work[1].free_move, f_beyond), d);
        wide T = v_dot(f, row->direction);
        top_tension = w_max(T, top_tension);
        work[1].move = refining ? v_select(chosen, d, work[1].move) : d;
        row->tension = refining ? w_select(chosen, T, row->tension) : T;
        surprised = m_or(surprised, is_surprised(row, T));
        f_next = is_pushed ? v_add(f, on_first) : f;
        start_force = f;
    }
    if (touching) particle_backward(batch, 0, ON_FIRST, &f_next);
    wide3 d = v_add(batch->work->free_move, v_scale(f_next, batch->rows->inverse_mass));
    batch->work->move = refining ? v_select(chosen, d, batch->work->move) : d;
    batch->start_force = refining ? v_select(chosen, start_force, batch->start_force) : start_force;
    batch->end_force = refining ? v_select(chosen, end_force, batch->end_force) : end_force;
    batch->strained = m_select(chosen, w_rounds_coarsely(top_tension), strained);
    return surprised;
}

/* The lanes in which a slack link would end up longer than it may. */
static mask find_overshoots(const rope_batch *batch) {
    mask overshot = m_none();
    for (int i = 0; i < batch->longest; i++) {
        const rope_row *row = &batch->rows[i];
        const work_row *work = &batch->work[i];
        wide along = v_dot(v_sub(work[1].move, work->move), row->direction);
        overshot = m_or(overshot, overshoots(row, work, along));
    }
    return overshot;
}

/* Returns the lanes whose answer contradicts what the iteration assumed. When refining, only the
 * chosen lanes change, so that a rope's bits do not depend on which ropes share its batch. */
INLINE mask iterate(rope_batch *batch, bool begins, bool touching, bool refining, mask chosen) {
    if (touching) VARIANT(contacts_weigh)(batch, chosen);
    mask any_slack = sweep_forward(batch, begins, touching, refining, chosen);
    if (batch->tows != NULL) VARIANT(tows_solve)(batch->tows, chosen);
    mask unsure = sweep_backward(batch, touching, refining, chosen);
    if (m_any(any_slack)) unsure = m_or(unsure, find_overshoots(batch));
    return m_and(unsure, chosen);
}

/* The common cases have copies of the sweeps to themselves, without masks or contacts. */
static mask iterate_plainly(rope_batch *batch, bool begins) {
    return iterate(batch, begins, false, false, m_all());
}

static mask refine_plainly(rope_batch *batch, mask chosen) {
    return iterate(batch, false, false, true, chosen);
}

static mask iterate_in_contact(rope_batch *batch, bool refining, mask chosen) {
    return iterate(batch, false, true, refining, chosen);
}

static bool any_contacts(const rope_batch *batch) {
    for (int i = 0; batch->touches != NULL && i < batch->longest; i++) {
        if (batch->touches[i].count > 0) return true;
    }
    return false;
}

static mask iterate_once(rope_batch *batch, bool refining, mask chosen) {
    mask unsure = any_contacts(batch) ? iterate_in_contact(batch, refining, chosen)
                  : refining          ? refine_plainly(batch, chosen)
                                      : iterate_plainly(batch, false);
    if (batch->touches == NULL) return unsure;
    return m_or(unsure, VARIANT(contacts_review)(batch, chosen));
}

static mask iterate_first(rope_batch *batch) {
    if (!batch->input->windy && batch->touches == NULL) return iterate_plainly(batch, true);
    begin_substep(batch);
    if (batch->input->windy) VARIANT(apply_wind)(batch);
    if (batch->touches != NULL) VARIANT(contacts_begin)(batch);
    return iterate_once(batch, false, m_all());
}

void VARIANT(solve_direct)(rope_batch *batch) {
    if (batch->tows != NULL) VARIANT(tows_begin)(batch->tows);
    mask unsure = iterate_first(batch);
    for (int i = 0; i < MAX_REFINEMENTS && m_any(unsure); i++)
        unsure = iterate_once(batch, true, unsure);
    if (batch->tows != NULL) VARIANT(tows_advance)(batch->tows, unsure);
    if (batch->touches != NULL) VARIANT(contacts_enforce)(batch, unsure);
    if (batch->touches != NULL) VARIANT(contacts_end)(batch);
}
