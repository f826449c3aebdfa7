/* Lengths and 3x3 factoring in fixed point. Part of wide.h. */
#ifndef HAWSER_NUM_ALGEBRA_H
#define HAWSER_NUM_ALGEBRA_H

/* Squares saturate when large and vanish when small, so such vectors are scaled first. */
static __attribute__((unused)) wide v_length(wide3 v) {
    wide squared = v_dot(v, v);
    mask large = w_less(W(1e8), squared), small = w_less(squared, W(0.01));
    if (!m_any(m_or(large, small))) return w_sqrt(squared);
    wide up = W(16384), down = W(1.0 / 16384);
    v = v_scale(v, w_select(large, down, w_select(small, up, W(1))));
    return w_mul(w_sqrt(v_dot(v, v)), w_select(large, up, w_select(small, down, W(1))));
}

INLINE mask v_is_shorter(wide3 v, wide length) {
    return w_less(v_length(v), length);
}

INLINE mask w_rounds_coarsely(wide size) {
    (void)size;
    return m_none();
}

/* Rounding can take a tiny pivot to zero or below. */
INLINE wide invert_pivot(wide pivot) {
    return w_div(W(1), w_max(pivot, W(1e-8)));
}

/* By L D Lt, since cofactors and determinants leave the range. With r the inverse pivots,
 * G = r0 e0 e0t + r1 u ut + r2 v vt, where u = (ux, 1, 0) and v = (vx, vy, 1). Rounding is
 * absolute here, so P = w - w G w loses nothing. */
INLINE void s_factor(const symmetric3 *S, wide w, symmetric3 *G, symmetric3 *P) {
    wide r0 = invert_pivot(w_add(S->xx, w));
    wide ux = w_sub(W(0), w_mul(S->xy, r0)), zx = w_mul(S->xz, r0);
    wide r1 = invert_pivot(w_add(w_add(S->yy, w), w_mul(ux, S->xy)));
    wide coupling = w_add(S->yz, w_mul(ux, S->xz));
    wide vy = w_sub(W(0), w_mul(coupling, r1)), vx = w_sub(w_mul(ux, vy), zx);
    wide r2 = invert_pivot(w_add(w_sub(w_add(S->zz, w), w_mul(zx, S->xz)), w_mul(vy, coupling)));

    wide r1_ux = w_mul(r1, ux);
    G->zz = r2;
    G->xz = w_mul(r2, vx);
    G->yz = w_mul(r2, vy);
    G->yy = w_add(r1, w_mul(G->yz, vy));
    G->xy = w_add(r1_ux, w_mul(G->xz, vy));
    G->xx = w_add(w_add(r0, w_mul(r1_ux, ux)), w_mul(G->xz, vx));

    wide minus_w = w_sub(W(0), w);
    *P = (symmetric3){
        .xx = w_add(w, w_mul(minus_w, w_mul(w, G->xx))),
        .yy = w_add(w, w_mul(minus_w, w_mul(w, G->yy))),
        .zz = w_add(w, w_mul(minus_w, w_mul(w, G->zz))),
        .xy = w_mul(minus_w, w_mul(w, G->xy)),
        .xz = w_mul(minus_w, w_mul(w, G->xz)),
        .yz = w_mul(minus_w, w_mul(w, G->yz)),
    };
}

#endif
