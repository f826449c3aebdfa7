/* Carries contact forces from one substep to the next. Contacts are not part of the state, which
 * keeps only a sum for each particle and for each link, and where on the link that acts. */
#include "solver/contacts.h"

INLINE wide3 *sum_of(contact_sums *sums, contact_site site) {
    return site == ON_LINK ? &sums->on_link : &sums[site].on_particle;
}

/* Contacts that face the same way share a push: evenly, or on a link as the supports of a beam do.
 */
static wide share_of_push(const link_contacts *touches, const contact *touch, wide kept_place) {
    wide rivals = W(1), places = touch->plane.place, squares = w_mul(places, places);
    EACH_CONTACT(other, touches) {
        if (other == touch || other->site != touch->site) continue;
        wide alike = w_max(v_dot(other->plane.normal, touch->plane.normal), W(0));
        alike = w_select(other->active, alike, W(0));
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
    EACH_CONTACT(other, touches) {
        if (other == touch || other->site != touch->site) continue;
        force = v_sub(force, v_scale(other->plane.normal, other->push));
        pushes = w_add(pushes, other->push);
    }
    wide share =
        w_select(w_less(touch->push, pushes), w_div(touch->push, w_max(pushes, W(1e-9))), W(1));
    return v_scale(v_across(force, touch->plane.normal), share);
}

void VARIANT(contacts_recall)(const rope_batch *batch, int link, mask chosen) {
    link_contacts *touches = &batch->touches[link];
    contact_sums *sums = &batch->sums[link];
    wide near = w_mul(batch->terms->margin, W(-0.25));
    int rivals[ON_LINK + 1] = {0};
    EACH_CONTACT(touch, touches) {
        touch->active =
            m_and(m_and(touch->exists, chosen), w_less(near, violation(touch, &batch->work[link])));
        rivals[touch->site] += m_any(touch->active);
    }
    EACH_CONTACT(touch, touches) {
        if (!m_any(touch->active)) continue;
        wide push = w_max(v_dot(*sum_of(sums, touch->site), touch->plane.normal), W(0));
        if (rivals[touch->site] > 1) push = w_mul(push, share_of_push(touches, touch, sums->place));
        touch->push = w_select(touch->active, push, touch->push);
    }
    EACH_CONTACT(touch, touches) {
        mask pushes = m_and(chosen, w_less(W(0), touch->push));
        if (!m_any(pushes)) continue;
        wide3 force = *sum_of(sums, touch->site);
        wide3 grip = rivals[touch->site] > 1 ? shared_grip(touches, touch, force)
                                             : v_across(force, touch->plane.normal);
        touch->grip = v_select(pushes, grip, touch->grip);
    }
}

void VARIANT(contacts_end)(const rope_batch *batch) {
    batch->sums->on_particle = v_zero();
    for (int i = 0; i < batch->longest; i++) {
        contact_sums *sums = &batch->sums[i];
        wide pushes = W(0), moment = W(0);
        sums->on_link = sums[1].on_particle = v_zero();
        EACH_CONTACT(touch, &batch->touches[i]) {
            wide3 *sum = sum_of(sums, touch->site);
            *sum = v_add(*sum, v_add(v_scale(touch->plane.normal, touch->push), touch->grip));
            if (touch->site != ON_LINK) continue;
            pushes = w_add(pushes, touch->push);
            moment = w_add(moment, w_mul(touch->push, touch->plane.place));
        }
        mask is_pushed = w_less(W(0), pushes);
        sums->place = m_any(is_pushed)
                          ? w_select(is_pushed, w_div(moment, w_max(pushes, W(1e-9))), W(0))
                          : W(0);
    }
}
