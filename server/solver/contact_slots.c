/* Keeps the slots that hold a rope's contacts: fills them, and empties them for a new search. */
#include "solver/contacts.h"
#include "solver/nearby.h"

static size_t slot_count(int links) {
    return (2 * (size_t)links + 1) * SITE_CONTACTS;
}

size_t VARIANT(contacts_size)(int links) {
    return _Alignof(link_contacts) + (links + 1) * sizeof(link_contacts) +
           slot_count(links) * sizeof(contact) + VARIANT(nearby_size)(links);
}

void VARIANT(contacts_open)(rope_batch *batch, void *memory, int links) {
    /* Rows of one float lane end on a multiple of four bytes, and these hold pointers. */
    batch->touches = (void *)((char *)memory + -(uintptr_t)memory % _Alignof(link_contacts));
    contact *slots = (contact *)(batch->touches + links + 1);
    for (int i = 0; i <= links; i++) {
        link_contacts *touches = &batch->touches[i];
        touches->contacts = slots + (i > 0 ? slot_count(i) : 0);
        touches->count = 0;
        touches->drift = W(0);
        touches->buried = m_none();
    }
    batch->runs = VARIANT(nearby_open)(slots + slot_count(links), links);
    batch->unsettled = m_all();
}

/* In a 2D world only the line where the plane cuts the rope's own plane counts. */
static mask flatten(contact_plane *plane, mask flat, mask found) {
    wide3 z = {plane->normal.x, plane->normal.y, W(0)};
    wide size = v_length(z), scale = w_div(W(1), w_max(size, W(0.05)));
    plane->normal = v_select(flat, v_scale(z, scale), plane->normal);
    plane->gap = w_select(flat, w_mul(plane->gap, scale), plane->gap);
    plane->goal = w_select(flat, w_mul(plane->goal, scale), plane->goal);
    plane->surface_move.z = w_select(flat, W(0), plane->surface_move.z);
    return m_and(found, m_select(flat, w_less(W(0.05), size), found));
}

INLINE void put_contact(contact *touch, const contact_plane *plane, mask where) {
    select_plane(&touch->plane, plane, where);
    touch->push = w_select(where, W(0), touch->push);
    touch->grip = v_select(where, v_zero(), touch->grip);
    touch->exists = m_or(touch->exists, where);
    touch->active = m_without(touch->active, where);
}

INLINE contact *new_slot(link_contacts *touches, contact_site site) {
    contact *touch = &touches->contacts[touches->count++];
    touch->plane = (contact_plane){.give = W(1)};
    touch->push = touch->push_before = W(0);
    touch->grip = v_zero();
    touch->exists = touch->active = m_none();
    touch->site = site;
    return touch;
}

/* With no slot free, the contact that is furthest from being crossed gives way. */
static void displace_contact(rope_batch *batch, int link, contact_site site,
                             const contact_plane *plane, mask found) {
    const link_contacts *touches = &batch->touches[link];
    const work_row *work = &batch->work[link];
    wide least = w_sub(plane->goal, v_dot(plane->normal, move_at(work, plane->place))),
         slot = W(-1);
    for (int k = 0; k < touches->count; k++) {
        if (touches->contacts[k].site != site) continue;
        wide urgency = violation(&touches->contacts[k], work);
        mask is_least = m_without(w_less(urgency, least), touches->contacts[k].active);
        least = w_select(is_least, urgency, least);
        slot = w_select(is_least, w_whole(k), slot);
    }
    for (int k = 0; k < touches->count; k++) {
        put_contact(&touches->contacts[k], plane,
                    m_and(found, w_less(w_abs(w_sub(slot, w_whole(k))), W(0.5))));
    }
    mask lost = m_and(found, w_less(batch->terms->margin, least));
    batch->terms->lost_contacts = w_add(batch->terms->lost_contacts, w_select(lost, W(1), W(0)));
}

/* Under a load a contact is harder in proportion, or the load would sink in when it lands. */
INLINE wide give_at(const rope_batch *batch, int link, const contact_plane *plane) {
    wide mobility = w_add(w_mul(w_sub(W(1), plane->place), batch->rows[link].inverse_mass),
                          w_mul(plane->place, batch->rows[link + 1].inverse_mass));
    wide give = w_select(w_less(W(0), plane->buried), BURIED_GIVE, batch->terms->give);
    return w_max(w_mul(give, w_min(mobility, W(1))), W(1e-8));
}

/* Of two planes that are alike, only the nearer can be met. Returns the lanes where they are. */
INLINE mask merge_contact(const rope_terms *terms, contact *touch, const contact_plane *plane,
                          mask found) {
    mask same_place = w_less(w_abs(w_sub(touch->plane.place, plane->place)), W(0.01));
    mask same_way = w_less(W(0.9995), v_dot(touch->plane.normal, plane->normal));
    mask same = m_and(m_and(same_place, same_way), m_and(found, touch->exists));
    mask nearer = m_and(same, w_less(w_add(touch->plane.goal, terms->tolerance), plane->goal));
    if (m_any(nearer)) put_contact(touch, plane, nearer);
    return same;
}

void VARIANT(contacts_add)(rope_batch *batch, int link, contact_site site, contact_plane *plane,
                           mask found) {
    link_contacts *touches = &batch->touches[link];
    mask flat = w_less(W(0), batch->terms->flat);
    if (m_any(flat)) found = flatten(plane, flat, found);
    plane->give = give_at(batch, link, plane);

    int slots = 0;
    EACH_CONTACT(touch, touches) {
        if (touch->site != site) continue;
        found = m_without(found, merge_contact(batch->terms, touch, plane, found));
        slots++;
    }
    EACH_CONTACT(touch, touches) {
        mask is_free = m_without(found, touch->exists);
        if (touch->site != site || !m_any(is_free)) continue;
        put_contact(touch, plane, is_free);
        found = m_without(found, is_free);
    }
    if (!m_any(found)) return;
    if (slots < SITE_CONTACTS) {
        put_contact(new_slot(touches, site), plane, found);
    } else {
        displace_contact(batch, link, site, plane, found);
    }
}

INLINE void carry_contact(const rope_terms *terms, contact *touch, const work_row *work,
                          mask stale) {
    contact_plane *plane = &touch->plane;
    plane->gap = w_add(plane->gap, v_dot(plane->normal, move_of_contact(touch, work)));
    plane->goal = goal_for_gap(terms, plane->gap);
    touch->push = w_select(stale, W(0), touch->push);
    touch->grip = v_select(stale, v_zero(), touch->grip);
    touch->exists = m_without(touch->exists, stale);
}

/* A plane stays true while its link has moved by little of the rope's radius and of its length.
 * Under a load even that much would let a wrap creep. */
mask VARIANT(contacts_carry_over)(rope_batch *batch) {
    const rope_terms *terms = batch->terms;
    mask unsettled = batch->search_island != NULL ? m_all() : batch->unsettled;
    mask any_stale = m_none(), any_kept = m_none();
    wide limit = w_min(w_mul(terms->radius, W(0.1)), W(0.01)), moved = v_size(batch->rows->step);
    wide heavy = w_mul(terms->link_weight, W(100));
    for (int i = 0; i < batch->longest; i++) {
        link_contacts *touches = &batch->touches[i];
        mask is_real = m_without(has_link(batch, i), batch->asleep);
        wide next_moved = v_size(batch->rows[i + 1].step);
        wide drift = w_add(touches->drift, w_max(moved, next_moved));
        mask is_loaded = w_less(heavy, batch->rows[i].tension);
        mask stale = m_or(unsettled, m_and(is_real, m_or(w_less(limit, drift), is_loaded)));
        mask kept = m_without(is_real, stale);
        moved = next_moved;
        any_stale = m_or(any_stale, stale);
        any_kept = m_or(any_kept, kept);
        touches->drift = w_select(stale, W(0), drift);
        touches->wanted = stale;
        if (i == 0) touches->buried = m_without(touches->buried, stale);
        touches[1].buried = m_without(touches[1].buried, stale);
        if (!m_any(kept)) touches->count = 0;
        EACH_CONTACT(touch, touches) carry_contact(terms, touch, &batch->work[i], stale);
    }
    batch->unsettled = m_none();
    batch->leeway = w_select(any_kept, w_sub(terms->margin, w_add(limit, limit)), terms->margin);
    return any_stale;
}
