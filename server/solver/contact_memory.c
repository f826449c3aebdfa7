/* Carries contact forces from one substep to the next. Contacts are found afresh each time, so the
 * state keeps only a sum for each particle and for each link, and where on the link that acts. */
#include "solver/contacts.h"

INLINE mask is_inner(const contact *touch) {
    contact_owner owner = owner_of(touch);
    return m_without(touch->exists, m_or(owner.first, owner.second));
}

INLINE mask share_a_sum(const contact *a, const contact *b) {
    contact_owner one = owner_of(a), other = owner_of(b);
    return m_or(m_or(m_and(one.first, other.first), m_and(one.second, other.second)),
                m_and(is_inner(a), is_inner(b)));
}

INLINE wide3 kept_force(const rope_row *row, const contact *touch) {
    contact_owner owner = owner_of(touch);
    return v_select(owner.second, row[1].particle_contact,
                    v_select(owner.first, row->particle_contact, row->link_contact));
}

/* Contacts that face the same way share a push: evenly, or on a link as the supports of a beam do.
 */
static wide share_of_push(const link_contacts *touches, const contact *touch, wide kept_place) {
    wide rivals = W(1), places = touch->plane.place, squares = w_mul(places, places);
    for (const contact *other = touches->contacts; other < touches->contacts + touches->count;
         other++) {
        if (other == touch) continue;
        wide alike = w_max(v_dot(other->plane.normal, touch->plane.normal), W(0));
        alike = w_select(m_and(other->active, share_a_sum(touch, other)), alike, W(0));
        rivals = w_add(rivals, alike);
        places = w_add(places, w_mul(alike, other->plane.place));
        squares = w_add(squares, w_mul(alike, w_mul(other->plane.place, other->plane.place)));
    }
    wide even = w_div(W(1), rivals), middle = w_mul(places, even);
    wide spread = w_sub(squares, w_mul(places, middle));
    wide lever = w_div(w_mul(w_sub(kept_place, middle), w_sub(touch->plane.place, middle)),
                       w_max(spread, W(1e-4)));
    return w_min(w_max(w_add(even, w_select(w_less(W(1e-4), spread), lever, W(0))), W(0)), W(1));
}

/* What the pushes leave of a sum is friction, which is shared as they are. */
static wide3 shared_grip(const link_contacts *touches, const contact *touch, wide3 force) {
    wide pushes = touch->push;
    for (const contact *other = touches->contacts; other < touches->contacts + touches->count;
         other++) {
        if (other == touch) continue;
        wide push = w_select(share_a_sum(touch, other), other->push, W(0));
        force = v_sub(force, v_scale(other->plane.normal, push));
        pushes = w_add(pushes, push);
    }
    wide share =
        w_select(w_less(touch->push, pushes), w_div(touch->push, w_max(pushes, W(1e-9))), W(1));
    return v_scale(v_across(force, touch->plane.normal), share);
}

void VARIANT(contacts_recall)(const rope_batch *batch, int link) {
    link_contacts *touches = &batch->touches[link];
    const rope_row *row = &batch->rows[link];
    contact *first = touches->contacts, *end = first + touches->count;
    bool is_alone = touches->count == 1;
    for (contact *touch = first; touch < end; touch++) {
        wide clearance = w_sub(W(0), violation(&touch->plane, &batch->work[link]));
        touch->active =
            m_and(touch->exists, w_less(clearance, w_mul(batch->terms->margin, W(0.25))));
    }
    for (contact *touch = first; touch < end; touch++) {
        if (!m_any(touch->active)) continue;
        wide push = w_max(v_dot(kept_force(row, touch), touch->plane.normal), W(0));
        if (!is_alone) push = w_mul(push, share_of_push(touches, touch, row->contact_place));
        touch->push = w_select(touch->active, push, W(0));
    }
    for (contact *touch = first; touch < end; touch++) {
        mask pushes = w_less(W(0), touch->push);
        if (!m_any(pushes)) continue;
        wide3 force = kept_force(row, touch);
        touch->grip = v_select(pushes,
                               is_alone ? v_across(force, touch->plane.normal)
                                        : shared_grip(touches, touch, force),
                               v_zero());
    }
}

void VARIANT(contacts_end)(const rope_batch *batch) {
    batch->rows->particle_contact = v_zero();
    for (int i = 0; i < batch->longest; i++) {
        rope_row *row = &batch->rows[i];
        const link_contacts *touches = &batch->touches[i];
        wide pushes = W(0), moment = W(0);
        row->link_contact = row[1].particle_contact = v_zero();
        for (const contact *touch = touches->contacts; touch < touches->contacts + touches->count;
             touch++) {
            contact_owner owner = owner_of(touch);
            wide3 force = v_add(v_scale(touch->plane.normal, touch->push), touch->grip);
            mask inner = is_inner(touch);
            row->particle_contact =
                v_add(row->particle_contact, v_select(owner.first, force, v_zero()));
            row->link_contact = v_add(row->link_contact, v_select(inner, force, v_zero()));
            row[1].particle_contact =
                v_add(row[1].particle_contact, v_select(owner.second, force, v_zero()));
            pushes = w_add(pushes, w_select(inner, touch->push, W(0)));
            moment = w_add(moment, w_select(inner, w_mul(touch->push, touch->plane.place), W(0)));
        }
        row->contact_place =
            m_any(w_less(W(0), pushes))
                ? w_select(w_less(W(0), pushes), w_div(moment, w_max(pushes, W(1e-9))), W(0))
                : W(0);
    }
}
