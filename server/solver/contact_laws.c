/* The scalar rows that a contact adds to a solve: one for its normal, and two for friction.
 *
 * Contacts give a little, which makes redundant ones solvable. They give only for the change of a
 * force, so a resting rope does not sink in. */
#include "solver/contacts.h"

/* So soft that the force is what the goal asks for, whatever the move. */
#define FORCED_COMPLIANCE W(1000)

INLINE contact_law law_of_push(const contact *touch) {
    const contact_plane *plane = &touch->plane;
    wide sunk = w_select(w_less(W(0), plane->buried), W(0), w_mul(plane->give, touch->push));
    return (contact_law){plane->normal, w_add(plane->goal, sunk), plane->give};
}

/* Expects the slip to go on. Grip beyond the limit would have gone to moving the mass that the
 * contact bears, and a new contact's whole limit will go to stopping it. */
INLINE wide expect_slip(const rope_terms *terms, const contact *touch, wide speed, wide limit) {
    wide excess = w_sub(v_length(touch->grip), limit);
    wide mobility = w_div(terms->link_weight, w_max(touch->push, terms->link_weight));
    /* A slip starts gently, so that rounding cannot set off a resting rope. */
    wide onset = w_min(w_div(w_mul(speed, W(40)), w_max(limit, W(1e-8))), W(1));
    wide ease =
        w_select(w_less(W(0), excess), w_max(w_mul(mobility, onset), terms->give), terms->give);
    wide change = w_mul(excess, w_select(w_less(W(0), touch->push_before), ease, mobility));
    return w_max(w_add(speed, change), W(0));
}

/* Friction is a damper that gives the Coulomb force at the expected slip, and is rigid when none is
 * expected. It can only take energy, but lags when the slip changes. So a slip that is too fast for
 * friction to turn round in a substep gets the force itself. */
INLINE void weigh_grip(const rope_terms *terms, contact *touch, const work_row *work, wide limit) {
    const contact_plane *plane = &touch->plane;
    wide3 z = plane->normal, slip = slip_of(touch, work);
    wide speed = v_length(slip), expected = expect_slip(terms, touch, speed, limit);
    mask is_fast = w_less(w_max(limit, W(1e-5)), speed);
    wide3 any = v_select(w_less(w_abs(z.z), W(0.7)), (wide3){z.y, w_sub(W(0), z.x), W(0)},
                         (wide3){W(0), z.z, w_sub(W(0), z.y)});
    wide length = w_select(is_fast, speed, w_sqrt(v_dot(any, any)));
    wide3 along = v_scale(v_select(is_fast, slip, any), w_div(W(1), w_max(length, W(1e-8))));
    wide3 aside = v_cross(z, along);
    wide3 held = v_add(plane->surface_move, v_scale(touch->grip, plane->give));

    wide soft = w_add(plane->give, w_min(w_div(expected, w_max(limit, W(1e-8))), W(1e5)));
    wide dragged =
        w_sub(w_add(v_dot(along, plane->surface_move), speed), w_mul(FORCED_COMPLIANCE, limit));
    touch->laws[1] = (contact_law){along, w_select(is_fast, dragged, v_dot(along, held)),
                                   w_select(is_fast, FORCED_COMPLIANCE, soft)};
    touch->laws[2] = (contact_law){aside, v_dot(aside, held), soft};
}

void VARIANT(contacts_weigh)(const rope_batch *batch, mask chosen) {
    for (int i = 0; i < batch->longest; i++) {
        link_contacts *touches = &batch->touches[i];
        for (int site = 0; site < SITES; site++) touches->acting_count[site] = 0;
        EACH_CONTACT(touch, touches) {
            touch->acts = m_and(touch->active, chosen);
            if (!m_any(touch->acts)) continue;
            touches->acting[touch->site][touches->acting_count[touch->site]++] = touch;
            wide limit = w_mul(touch->plane.friction, touch->push);
            touch->grips = m_and(touch->acts, w_less(W(1e-8), limit));
            touch->laws[0] = law_of_push(touch);
            weigh_grip(batch->terms, touch, &batch->work[i], limit);
        }
    }
}
