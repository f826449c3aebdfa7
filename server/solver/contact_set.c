/* Keeps the set of a rope's contacts: which there are, which act, and their forces over time. */
#include "solver/contacts.h"

#include <string.h>

/* Soft, since the planes that a buried rope meets may oppose each other. */
#define BURIED_GIVE W(4)

enum { MAX_ENFORCING_ROUNDS = 8 };

/* In a 2D world only the line where the plane cuts the rope's own plane counts. */
static mask flatten(contact_plane *plane, mask flat, mask found) {
    wide3 z = {plane->normal.x, plane->normal.y, W(0)};
    wide size = v_length(z), scale = w_div(W(1), w_max(size, W(0.05)));
    plane->normal = v_select(flat, v_scale(z, scale), plane->normal);
    plane->goal = w_select(flat, w_mul(plane->goal, scale), plane->goal);
    plane->surface_move.z = w_select(flat, W(0), plane->surface_move.z);
    return m_and(found, m_select(flat, w_less(W(0.05), size), found));
}

static void put_contact(contact *touch, const contact_plane *plane, mask where) {
    select_plane(&touch->plane, plane, where);
    touch->push = w_select(where, W(0), touch->push);
    touch->grip = v_select(where, v_zero(), touch->grip);
    touch->exists = m_or(touch->exists, where);
    touch->active = m_without(touch->active, where);
}

/* With no slot free, the contact that is furthest from being crossed gives way. */
static void displace_contact(rope_batch *batch, int link, const contact_plane *plane, mask found) {
    contact *contacts = batch->touches[link].contacts;
    wide least = violation(plane, &batch->work[link]), slot = W(-1);
    for (int k = 0; k < MAX_CONTACTS; k++) {
        wide urgency = violation(&contacts[k].plane, &batch->work[link]);
        mask is_least = m_without(w_less(urgency, least), contacts[k].active);
        least = w_select(is_least, urgency, least);
        slot = w_select(is_least, w_whole(k), slot);
    }
    for (int k = 0; k < MAX_CONTACTS; k++) {
        put_contact(&contacts[k], plane,
                    m_and(found, w_less(w_abs(w_sub(slot, w_whole(k))), W(0.5))));
    }
    mask lost = m_and(found, w_less(batch->terms->margin, least));
    batch->terms->lost_contacts = w_add(batch->terms->lost_contacts, w_select(lost, W(1), W(0)));
}

/* Under a load a contact is harder in proportion, or the load would sink in when it lands. */
static wide give_at(const rope_batch *batch, int link, const contact_plane *plane) {
    wide mobility = w_add(w_mul(w_sub(W(1), plane->place), batch->rows[link].inverse_mass),
                          w_mul(plane->place, batch->rows[link + 1].inverse_mass));
    wide give = w_select(w_less(W(0), plane->buried), BURIED_GIVE, batch->terms->give);
    return w_max(w_mul(give, w_min(mobility, W(1))), W(1e-8));
}

void VARIANT(contacts_add)(rope_batch *batch, int link, contact_plane plane, mask found) {
    link_contacts *touches = &batch->touches[link];
    mask flat = w_less(W(0), batch->terms->flat);
    if (m_any(flat)) found = flatten(&plane, flat, found);
    plane.give = give_at(batch, link, &plane);

    for (int k = 0; k < touches->count; k++) {
        contact *touch = &touches->contacts[k];
        mask same_place = w_less(w_abs(w_sub(touch->plane.place, plane.place)), W(0.01));
        mask same =
            m_and(m_and(same_place, w_less(W(0.9995), v_dot(touch->plane.normal, plane.normal))),
                  m_and(found, touch->exists));
        if (!m_any(same)) continue;
        /* Of two such planes, only the nearer can be met. */
        mask nearer =
            m_and(same, w_less(w_add(touch->plane.goal, batch->terms->tolerance), plane.goal));
        if (m_any(nearer)) put_contact(touch, &plane, nearer);
        found = m_without(found, same);
    }
    for (int k = 0; k < MAX_CONTACTS && m_any(found); k++) {
        contact *touch = &touches->contacts[k];
        if (k == touches->count) {
            memset(touch, 0, offsetof(contact, rows));
            touches->count++;
        }
        mask is_free = m_without(found, touch->exists);
        if (m_any(is_free)) put_contact(touch, &plane, is_free);
        found = m_without(found, is_free);
    }
    if (m_any(found)) displace_contact(batch, link, &plane, found);
}

INLINE wide3 slip_of(const contact *touch, const work_row *work) {
    wide3 relative = v_sub(move_at(work, touch->plane.place), touch->plane.surface_move);
    return v_across(relative, touch->plane.normal);
}

/* Expects the slip to go on. Grip beyond the limit would have gone to moving the mass that the
 * contact bears, and a new contact's whole limit will go to stopping it. Returns the grip's excess
 * over the limit. */
static wide expect_slip(const rope_terms *terms, contact *touch, const work_row *work) {
    wide limit = w_mul(touch->plane.friction, touch->push);
    wide excess = w_sub(v_length(touch->grip), limit);
    wide mobility = w_div(terms->link_weight, w_max(touch->push, terms->link_weight));
    touch->slip = slip_of(touch, work);
    touch->speed = v_length(touch->slip);
    /* A slip starts gently, so that rounding cannot set off a resting rope. */
    wide onset = w_min(w_div(w_mul(touch->speed, W(40)), w_max(limit, W(1e-8))), W(1));
    wide ease =
        w_select(w_less(W(0), excess), w_max(w_mul(mobility, onset), terms->give), terms->give);
    wide change = w_mul(excess, w_select(w_less(W(0), touch->push_before), ease, mobility));
    touch->expected_slip = w_max(w_add(touch->speed, change), W(0));
    return excess;
}

/* A touching particle loses some of its speed over the surface. */
static void damp_particle(const rope_batch *batch, int particle, const contact *touch,
                          mask touching) {
    wide3 relative = v_sub(batch->rows[particle].step, touch->plane.surface_move);
    wide3 *free_move = &batch->work[particle].free_move;
    *free_move = v_select(
        touching, v_sub(*free_move, v_scale(relative, batch->terms->contact_loss)), *free_move);
}

static void start_link(const rope_batch *batch, int link) {
    link_contacts *touches = &batch->touches[link];
    mask damps = w_less(W(0), batch->terms->contact_loss);
    contact_owner undamped = {damps, damps};
    VARIANT(contacts_recall)(batch, link);
    for (contact *touch = touches->contacts; touch < touches->contacts + touches->count; touch++) {
        mask crossed = w_less(W(0), violation(&touch->plane, &batch->work[link]));
        touch->active = m_and(touch->exists, m_or(w_less(W(0), touch->push), crossed));
        touch->push_before = touch->push;
        if (m_any(touch->active)) expect_slip(batch->terms, touch, &batch->work[link]);
        if (!m_any(damps)) continue;
        contact_owner owner = owner_of(touch);
        damp_particle(batch, link, touch, m_and(m_and(owner.first, touch->active), undamped.first));
        damp_particle(batch, link + 1, touch,
                      m_and(m_and(owner.second, touch->active), undamped.second));
        undamped.first = m_without(undamped.first, m_and(owner.first, touch->active));
        undamped.second = m_without(undamped.second, m_and(owner.second, touch->active));
    }
}

void VARIANT(contacts_begin)(rope_batch *batch) {
    for (int i = 0; i <= batch->longest; i++) {
        batch->work[i].move = batch->rows[i].step;
        batch->touches[i].count = 0;
        batch->touches[i].buried = m_none();
    }
    VARIANT(contacts_search)(batch, m_all());
    for (int i = 0; i < batch->longest; i++) {
        if (batch->touches[i].count > 0) start_link(batch, i);
    }
}

/* Returns the lanes whose friction was far from Coulomb's. */
static mask review_friction(const rope_terms *terms, contact *touch, const work_row *work) {
    wide excess = expect_slip(terms, touch, work);
    wide allowed = w_add(w_mul(w_mul(touch->plane.friction, touch->push), W(0.3)),
                         w_mul(W(0.05), terms->link_weight));
    mask too_weak = m_and(w_less(w_mul(terms->link_weight, W(0.1)), touch->speed),
                          w_less(allowed, w_sub(W(0), excess)));
    /* To stick a substep too long does less harm, and rounding alone can ask for that much. */
    return m_or(too_weak, w_less(w_add(allowed, w_mul(W(10), terms->link_weight)), excess));
}

static mask review_contact(const rope_terms *terms, contact *touch, const work_row *work,
                           mask chosen) {
    wide depth = violation(&touch->plane, work);
    mask idle = m_and(m_without(touch->exists, touch->active), chosen),
         acts = m_and(touch->active, chosen);
    /* An error that is lost in a fast move would keep a resting rope from ever being still. */
    wide unnoticed = w_add(w_mul(terms->link_weight, W(0.02)), w_mul(v_size(work[1].move), W(0.1)));
    mask unsure = m_and(idle, w_less(w_min(terms->tolerance, unnoticed), depth));

    wide sinking = w_mul(w_abs(w_sub(touch->push, touch->push_before)), touch->plane.give);
    mask wrong =
        m_or(w_less(w_add(touch->push, unnoticed), W(0)), w_less(terms->tolerance, sinking));

    mask pulls = m_and(acts, w_less(touch->push, W(0)));
    touch->active = m_or(m_without(touch->active, pulls), m_and(idle, w_less(W(0), depth)));
    touch->push = w_select(pulls, W(0), touch->push);
    touch->grip = v_select(pulls, v_zero(), touch->grip);
    if (m_any(acts)) wrong = m_or(wrong, review_friction(terms, touch, work));
    return m_or(unsure, m_and(acts, wrong));
}

/* Searches again where the moves have left the margin of the last search. */
static void search_for_strays(rope_batch *batch, mask chosen) {
    wide furthest = W(0);
    for (int i = 0; i <= batch->longest; i++) {
        wide3 change = v_sub(batch->work[i].move, batch->touches[i].searched_move);
        furthest = w_max(v_size(change), furthest);
    }
    mask strayed = m_and(chosen, w_less(batch->terms->margin, furthest));
    if (m_any(strayed)) VARIANT(contacts_search)(batch, strayed);
}

mask VARIANT(contacts_review)(rope_batch *batch, mask chosen) {
    search_for_strays(batch, chosen);
    mask unsure = m_none();
    for (int i = 0; i < batch->longest; i++) {
        link_contacts *touches = &batch->touches[i];
        for (contact *touch = touches->contacts; touch < touches->contacts + touches->count;
             touch++) {
            unsure = m_or(unsure, review_contact(batch->terms, touch, &batch->work[i], chosen));
        }
    }
    return unsure;
}

static mask enforce_plane(const rope_batch *batch, int link, const contact *touch, mask chosen) {
    const contact_plane *plane = &touch->plane;
    work_row *work = &batch->work[link];
    wide depth = violation(plane, work);
    mask crossed = m_and(m_and(chosen, touch->exists), w_less(batch->terms->tolerance, depth));
    crossed = m_without(crossed, w_less(W(0), plane->buried));
    if (!m_any(crossed)) return crossed;

    wide first =
        w_select(w_less(W(0), batch->rows[link].inverse_mass), w_sub(W(1), plane->place), W(0));
    wide second = w_select(w_less(W(0), batch->rows[link + 1].inverse_mass), plane->place, W(0));
    wide3 shift =
        v_scale(plane->normal,
                w_div(depth, w_max(w_add(w_mul(first, first), w_mul(second, second)), W(0.1))));
    work->move = v_select(crossed, v_add(work->move, v_scale(shift, first)), work->move);
    work[1].move = v_select(crossed, v_add(work[1].move, v_scale(shift, second)), work[1].move);
    return crossed;
}

void VARIANT(contacts_enforce)(rope_batch *batch, mask chosen) {
    for (int round = 0; round < MAX_ENFORCING_ROUNDS && m_any(chosen); round++) {
        mask moved = m_none();
        for (int i = 0; i < batch->longest; i++) {
            const link_contacts *touches = &batch->touches[i];
            for (int k = 0; k < touches->count; k++)
                moved = m_or(moved, enforce_plane(batch, i, &touches->contacts[k], chosen));
        }
        chosen = moved;
        search_for_strays(batch, chosen);
    }
}
