/* Lengths and 3x3 factoring in float. Part of wide.h. */
#ifndef HAWSER_NUM_ALGEBRA_H
#define HAWSER_NUM_ALGEBRA_H

INLINE wide v_length(wide3 v) {
    return w_sqrt(v_dot(v, v));
}

INLINE mask v_is_shorter(wide3 v, wide length) {
    return w_less(v_dot(v, v), w_abs(length) * length);
}

/* Whether the difference of two numbers of this size is coarser than a position. */
INLINE mask w_rounds_coarsely(wide size) {
    return w_less(W(8), size);
}

/* By cofactors, which need one division. P's diagonal is a product, for in its other form,
 * w - w G w, a taut rope's small compliance would be lost to rounding. */
INLINE void s_factor(const symmetric3 *S, wide w, symmetric3 *G, symmetric3 *P) {
    wide x = S->xx + w, y = S->yy + w, z = S->zz + w;
    symmetric3 cofactor = {
        .xx = y * z - S->yz * S->yz,
        .yy = x * z - S->xz * S->xz,
        .zz = x * y - S->xy * S->xy,
        .xy = S->xz * S->yz - S->xy * z,
        .xz = S->xy * S->yz - S->xz * y,
        .yz = S->xy * S->xz - S->yz * x,
    };
    wide xy = S->xy * cofactor.xy, xz = S->xz * cofactor.xz, yz = S->yz * cofactor.yz;
    wide scale = W(1) / (x * cofactor.xx + (xy + xz));
    *G = (symmetric3){cofactor.xx * scale, cofactor.yy * scale, cofactor.zz * scale,
                      cofactor.xy * scale, cofactor.xz * scale, cofactor.yz * scale};

    wide diagonal = w * scale, off_diagonal = W(0) - w * w;
    *P = (symmetric3){
        .xx = (S->xx * cofactor.xx + (xy + xz)) * diagonal,
        .yy = (S->yy * cofactor.yy + (xy + yz)) * diagonal,
        .zz = (S->zz * cofactor.zz + (xz + yz)) * diagonal,
        .xy = G->xy * off_diagonal,
        .xz = G->xz * off_diagonal,
        .yz = G->yz * off_diagonal,
    };
}

#endif
