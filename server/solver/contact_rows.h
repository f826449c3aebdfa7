/* The backward sweep's part of contact_rows.c: finds the contacts' forces. */
#ifndef HAWSER_SOLVER_CONTACT_ROWS_H
#define HAWSER_SOLVER_CONTACT_ROWS_H

#include "solver/contacts.h"

/* Given the forces on the link's particles from contacts and links further on. */
INLINE wide3 solve_contact(const rope_terms *terms, contact *touch, const wide3 *on_first,
                           wide3 on_second) {
    const contact_rows *rows = &touch->rows;
    wide lambda[3];
#pragma GCC unroll 3
    for (int r = 0; r < 3; r++) {
        lambda[r] = w_sub(rows->lambda[r], v_dot(rows->uj[r], on_second));
        if (on_first != NULL) lambda[r] = w_sub(lambda[r], v_dot(rows->ui[r], *on_first));
    }
    lambda[1] = w_sub(lambda[1], w_mul(rows->l21, lambda[2]));
    wide push = w_sub(w_sub(lambda[0], w_mul(rows->l20, lambda[2])), w_mul(rows->l10, lambda[1]));
    wide3 grip = v_add(v_scale(touch->laws[2].t, lambda[2]), v_scale(touch->laws[1].t, lambda[1]));
    take_forces(terms, touch, push, grip, touch->acts);
    return v_add(grip, v_scale(touch->laws[0].t, push));
}

INLINE void particle_backward(const rope_batch *batch, int link, contact_site site, wide3 *sum) {
    const link_contacts *touches = &batch->touches[link];
    for (int k = touches->acting_count[site] - 1; k >= 0; k--)
        *sum = v_add(*sum, solve_contact(batch->terms, touches->acting[site][k], NULL, *sum));
}

/* `on_first` starts at zero. */
INLINE void link_backward(const rope_batch *batch, int link, wide3 *on_first, wide3 *on_second) {
    const link_contacts *touches = &batch->touches[link];
    for (int last = touches->acting_count[ON_LINK] - 1, k = last; k >= 0; k--) {
        contact *touch = touches->acting[ON_LINK][k];
        wide3 force = solve_contact(batch->terms, touch, k < last ? on_first : NULL, *on_second);
        *on_first = v_add(*on_first, v_scale(force, w_sub(W(1), touch->plane.place)));
        *on_second = v_add(*on_second, v_scale(force, touch->plane.place));
    }
}

#endif
