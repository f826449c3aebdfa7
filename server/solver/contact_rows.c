/* Contacts as scalar rows inside their link's block of the direct solve. Pushing particles out
 * afterwards could not carry a load round a bar.
 *
 * Contacts give a little, which makes redundant ones solvable. They give only for the change of a
 * force, so a resting rope does not sink in.
 *
 * A contact at `be` along link i, with al = 1 - be, has a row for its normal and two for friction.
 *
 *   t        the row's direction          soft     its compliance
 *   ui, uj   the moves of particles i and i + 1 so far
 *   vi, vj   how they answer the row's unit force, given the rope and the rows before
 *   D        the row's pivot              lambda   its force */
#include "solver/contacts.h"

/* So soft that the force is what the goal asks for, whatever the move. */
#define FORCED_COMPLIANCE W(1000)

typedef struct elimination {
    link_contacts *link;
    const symmetric3 *G;
    wide w;
    wide3 ui, uj;
    sweep_carry *after;
} elimination;

INLINE wide3 blend(wide3 first, wide al, wide3 second, wide be) {
    return v_add(v_scale(first, al), v_scale(second, be));
}

static void add_row(elimination *sweep, contact *touch, wide3 t, wide goal, wide soft, mask acts) {
    const symmetric3 *P = &sweep->link->P;
    wide be = touch->plane.place, al = w_sub(W(1), be);
    wide3 first_share = v_scale(s_apply(P, t), al), second_share = v_scale(t, be);
    wide3 f = s_apply(sweep->G, v_sub(v_scale(second_share, sweep->w), first_share));
    wide3 vi = v_add(first_share, s_apply(P, f)), vj = v_scale(v_sub(second_share, f), sweep->w);
    for (const contact *earlier = sweep->link->contacts; earlier <= touch; earlier++) {
        for (const contact_row *row = earlier->rows; row < earlier->rows + earlier->row_count;
             row++) {
            wide overlap = w_mul(v_dot(t, blend(row->vi, al, row->vj, be)), row->per_D);
            vi = v_sub(vi, v_scale(row->vi, overlap));
            vj = v_sub(vj, v_scale(row->vj, overlap));
        }
    }
    wide D = w_add(w_max(v_dot(t, blend(vi, al, vj, be)), W(0)), soft);
    wide per_D = w_select(acts, w_div(W(1), D), W(0));
    wide lambda = w_mul(w_sub(goal, v_dot(t, blend(sweep->ui, al, sweep->uj, be))), per_D);
    touch->rows[touch->row_count++] = (contact_row){t, vi, vj, per_D, lambda};

    wide3 shift = v_scale(vj, lambda), scaled = v_scale(vj, per_D);
    sweep->ui = v_add(sweep->ui, v_scale(vi, lambda));
    sweep->uj = v_add(sweep->uj, shift);
    sweep->after->carried = v_sub(sweep->after->carried, shift);
    symmetric3 *next = &sweep->after->P;
    *next = (symmetric3){
        w_sub(next->xx, w_mul(scaled.x, vj.x)), w_sub(next->yy, w_mul(scaled.y, vj.y)),
        w_sub(next->zz, w_mul(scaled.z, vj.z)), w_sub(next->xy, w_mul(scaled.x, vj.y)),
        w_sub(next->xz, w_mul(scaled.x, vj.z)), w_sub(next->yz, w_mul(scaled.y, vj.z))};
}

/* Friction is a damper that gives the Coulomb force at the expected slip, and is rigid when none is
 * expected. It can only take energy, but lags when the slip changes. So a slip that is too fast for
 * friction to turn round in a substep gets the force itself. */
static void add_friction(elimination *sweep, contact *touch) {
    const contact_plane *plane = &touch->plane;
    wide limit = w_mul(plane->friction, touch->push);
    mask grips = m_and(touch->active, w_less(W(1e-8), limit));
    if (!m_any(grips)) return;

    wide3 z = plane->normal;
    mask is_fast = w_less(w_max(limit, W(1e-5)), touch->speed);
    wide3 any = v_select(w_less(w_abs(z.z), W(0.7)), (wide3){z.y, w_sub(W(0), z.x), W(0)},
                         (wide3){W(0), z.z, w_sub(W(0), z.y)});
    wide3 along = v_select(is_fast, touch->slip, any);
    along = v_scale(
        along,
        w_div(W(1), w_max(w_select(is_fast, touch->speed, w_sqrt(v_dot(any, any))), W(1e-8))));
    wide3 aside = v_cross(z, along),
          held = v_add(plane->surface_move, v_scale(touch->grip, plane->give));

    wide soft =
        w_add(plane->give, w_min(w_div(touch->expected_slip, w_max(limit, W(1e-8))), W(1e5)));
    wide dragged = w_sub(w_add(v_dot(along, plane->surface_move), touch->speed),
                         w_mul(FORCED_COMPLIANCE, limit));
    add_row(sweep, touch, along, w_select(is_fast, dragged, v_dot(along, held)),
            w_select(is_fast, FORCED_COMPLIANCE, soft), grips);
    add_row(sweep, touch, aside, v_dot(aside, held), soft, grips);
}

void VARIANT(contacts_forward)(const rope_batch *batch, int link, const sweep_carry *before,
                               sweep_carry *after) {
    const work_row *work = &batch->work[link];
    elimination sweep = {
        .link = &batch->touches[link],
        .G = &work->G,
        .w = batch->rows[link + 1].inverse_mass,
        .ui = v_add(v_sub(work->free_move, before->carried), s_apply(&before->P, work->y)),
        .uj = v_sub(work[1].free_move, after->carried),
        .after = after,
    };
    sweep.link->P = before->P;
    for (contact *touch = sweep.link->contacts; touch < sweep.link->contacts + sweep.link->count;
         touch++) {
        touch->row_count = 0;
        if (!m_any(touch->active)) continue;
        const contact_plane *plane = &touch->plane;
        wide sunk = w_select(w_less(W(0), plane->buried), W(0), w_mul(plane->give, touch->push));
        add_row(&sweep, touch, plane->normal, w_add(plane->goal, sunk), plane->give, touch->active);
        add_friction(&sweep, touch);
    }
}

void VARIANT(contacts_backward)(const rope_batch *batch, int link, mask chosen, wide3 *on_first,
                                wide3 *on_second) {
    link_contacts *touches = &batch->touches[link];
    wide3 Fi = *on_first, Fj = *on_second;
    for (int k = touches->count - 1; k >= 0; k--) {
        contact *touch = &touches->contacts[k];
        wide be = touch->plane.place, al = w_sub(W(1), be), push = W(0);
        wide3 grip = v_zero();
        for (int r = touch->row_count - 1; r >= 0; r--) {
            const contact_row *row = &touch->rows[r];
            wide lambda = w_sub(row->lambda,
                                w_mul(w_add(v_dot(row->vi, Fi), v_dot(row->vj, Fj)), row->per_D));
            wide3 force = v_scale(row->t, lambda);
            Fi = v_add(Fi, v_scale(force, al));
            Fj = v_add(Fj, v_scale(force, be));
            if (r == 0) {
                push = lambda;
            } else {
                grip = v_add(grip, force);
            }
        }
        /* Pinched between two colliders, a force would otherwise grow for ever. */
        wide most = batch->terms->max_push;
        touch->push_before = touch->push;
        touch->push = w_select(chosen, w_clamp(push, most), touch->push);
        touch->grip = v_select(chosen, v_clamp(grip, most), touch->grip);
    }
    *on_first = Fi;
    *on_second = Fj;
}
