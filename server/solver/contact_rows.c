/* Contacts as rows inside their link's block of the direct solve. Pushing particles out afterwards
 * could not carry a load round a bar.
 *
 * A contact at `be` along link i, with al = 1 - be, has a row for its normal and two for friction.
 * They are eliminated together, as L D Lt. A particle's rows come after its link's, when they need
 * only that particle's compliance P.
 *
 *   t        a row's direction            soft     its compliance
 *   vi, vj   how particles i and i + 1 answer its unit force, given the rope and the rows before
 *   A        how the rows answer each other's; l10, l20 and l21 are L's entries
 *   rho      how far the moves so far leave the row from its goal
 *   D        its pivot                    lambda   its force; ui and uj are vi and vj over D */
#include "solver/contacts.h"

#define EACH_ROW(r) _Pragma("GCC unroll 3") for (int(r) = 0; (r) < 3; (r)++)

typedef struct block {
    symmetric3 A;
    wide3 vj[3];
    wide rho[3], D[3], per_D[3];
} block;

INLINE wide3 blend(wide3 first, wide al, wide3 second, wide be) {
    return v_add(v_scale(first, al), v_scale(second, be));
}

INLINE wide3 take_away(wide3 from, wide3 v, wide factor) {
    return v_sub(from, v_scale(v, factor));
}

/* A row that does not act in a lane changes nothing there. */
INLINE wide pivot(block *b, const contact *touch, int r, wide left) {
    b->D[r] = w_add(w_max(left, W(0)), touch->laws[r].soft);
    b->per_D[r] = w_select(r == 0 ? touch->acts : touch->grips, w_div(W(1), b->D[r]), W(0));
    return b->per_D[r];
}

INLINE void reduce(wide3 v[3], const contact_rows *rows) {
    v[1] = take_away(v[1], v[0], rows->l10);
    v[2] = take_away(take_away(v[2], v[0], rows->l20), v[1], rows->l21);
}

/* Takes the rows' answer out of what the sweep carries on. */
INLINE void eliminate(block *b, contact *touch, sweep_carry *carry) {
    contact_rows *rows = &touch->rows;
    const symmetric3 *A = &b->A;
    wide per_D = pivot(b, touch, 0, A->xx), l10 = w_mul(A->xy, per_D), l20 = w_mul(A->xz, per_D);
    wide coupling = w_sub(A->yz, w_mul(l10, A->xz));
    wide l21 = w_mul(coupling, pivot(b, touch, 1, w_sub(A->yy, w_mul(l10, A->xy))));
    pivot(b, touch, 2, w_sub(w_sub(A->zz, w_mul(l20, A->xz)), w_mul(l21, coupling)));
    rows->l10 = l10;
    rows->l20 = l20;
    rows->l21 = l21;

    reduce(b->vj, rows);
    b->rho[1] = w_sub(b->rho[1], w_mul(l10, b->rho[0]));
    b->rho[2] = w_sub(w_sub(b->rho[2], w_mul(l20, b->rho[0])), w_mul(l21, b->rho[1]));
    sweep_carry now = *carry;
    EACH_ROW(r) {
        wide3 uj = v_scale(b->vj[r], b->per_D[r]);
        wide lambda = w_mul(b->rho[r], b->per_D[r]);
        rows->uj[r] = uj;
        rows->lambda[r] = lambda;
        now.carried = take_away(now.carried, b->vj[r], lambda);
        now.P = s_less_outer(now.P, uj, b->vj[r]);
    }
    *carry = now;
}

void VARIANT(particle_forward)(const rope_batch *batch, int link, contact_site site,
                               sweep_carry *carry) {
    const link_contacts *touches = &batch->touches[link];
    for (int k = 0; k < touches->acting_count[site]; k++) {
        contact *touch = touches->acting[site][k];
        const contact_law *laws = touch->laws;
        wide3 move = v_sub(batch->work[link + (int)site].free_move, carry->carried);
        block b;
        EACH_ROW(r) {
            b.vj[r] = s_apply(&carry->P, laws[r].t);
            b.rho[r] = w_sub(laws[r].goal, v_dot(laws[r].t, move));
        }
        b.A = (symmetric3){v_dot(laws[0].t, b.vj[0]), v_dot(laws[1].t, b.vj[1]),
                           v_dot(laws[2].t, b.vj[2]), v_dot(laws[1].t, b.vj[0]),
                           v_dot(laws[2].t, b.vj[0]), v_dot(laws[2].t, b.vj[1])};
        eliminate(&b, touch, carry);
    }
}

/* For the rare link with several contacts: allows for one that has been eliminated. */
static void allow_for(const contact_rows *earlier, const contact *touch, block *b, wide3 vi[3]) {
    wide be = touch->plane.place, al = w_sub(W(1), be);
    for (int e = 0; e < 3; e++) {
        wide3 u = blend(earlier->ui[e], al, earlier->uj[e], be);
        wide x[3], c[3];
        EACH_ROW(r) {
            x[r] = v_dot(touch->laws[r].t, u);
            c[r] = w_mul(x[r], earlier->D[e]);
            b->rho[r] = w_sub(b->rho[r], w_mul(x[r], earlier->rho[e]));
            b->vj[r] = take_away(b->vj[r], earlier->uj[e], c[r]);
            vi[r] = take_away(vi[r], earlier->ui[e], c[r]);
        }
        b->A = s_less_outer(b->A, (wide3){x[0], x[1], x[2]}, (wide3){c[0], c[1], c[2]});
    }
}

/* With g the link's answer to a row and f = G g the pull that opposes it, vi is P h. */
INLINE void open_link_block(block *b, wide3 h[3], const contact *touch, const symmetric3 *P,
                            const symmetric3 *G, wide w, wide3 move) {
    wide be = touch->plane.place, al = w_sub(W(1), be), own = w_mul(be, w), minus = w_sub(be, W(1));
    const symmetric3 H = {w_add(own, w_mul(minus, P->xx)),
                          w_add(own, w_mul(minus, P->yy)),
                          w_add(own, w_mul(minus, P->zz)),
                          w_mul(minus, P->xy),
                          w_mul(minus, P->xz),
                          w_mul(minus, P->yz)};
    wide3 g[3];
    EACH_ROW(r) {
        wide3 t = touch->laws[r].t;
        g[r] = s_apply(&H, t);
        wide3 f = s_apply(G, g[r]);
        h[r] = v_add(v_scale(t, al), f);
        b->vj[r] = v_scale(v_sub(t, h[r]), w);
        b->rho[r] = w_sub(touch->laws[r].goal, v_dot(t, move));
    }
    wide zero = W(0);
    b->A = (symmetric3){w_sub(own, v_dot(g[0], h[0])),  w_sub(own, v_dot(g[1], h[1])),
                        w_sub(own, v_dot(g[2], h[2])),  w_sub(zero, v_dot(g[1], h[0])),
                        w_sub(zero, v_dot(g[2], h[0])), w_sub(zero, v_dot(g[2], h[1]))};
}

void VARIANT(link_forward)(const rope_batch *batch, int link, const sweep_carry *before,
                           sweep_carry *after) {
    const work_row *work = &batch->work[link];
    link_contacts *touches = &batch->touches[link];
    contact *const *acting = touches->acting[ON_LINK];
    int count = touches->acting_count[ON_LINK];
    wide3 first = v_add(v_sub(work->free_move, before->carried), s_apply(&before->P, work->y));
    wide3 second = v_sub(work[1].free_move, after->carried);
    touches->P = before->P;
    for (int k = 0; k < count; k++) {
        contact *touch = acting[k];
        wide be = touch->plane.place;
        block b;
        wide3 h[3], vi[3];
        open_link_block(&b, h, touch, &before->P, &work->G, batch->rows[link + 1].inverse_mass,
                        blend(first, w_sub(W(1), be), second, be));
        if (count == 1) {
            eliminate(&b, touch, after);
            return;
        }
        block shared = b;
        EACH_ROW(r) vi[r] = s_apply(&before->P, h[r]);
        for (int e = 0; e < k; e++) allow_for(&acting[e]->rows, touch, &shared, vi);
        eliminate(&shared, touch, after);
        reduce(vi, &touch->rows);
        EACH_ROW(r) {
            touch->rows.ui[r] = v_scale(vi[r], shared.per_D[r]);
            touch->rows.D[r] = shared.D[r];
            touch->rows.rho[r] = shared.rho[r];
        }
    }
}
