/* Decides which of a rope's contacts act, and when their forces are near enough to right. */
#include "solver/contacts.h"

enum { MAX_ENFORCING_ROUNDS = 8 };

/* A touching particle loses some of its speed over the surface. */
static void damp_particle(const rope_batch *batch, int particle, const contact *touch,
                          mask touching) {
    wide3 relative = v_sub(batch->rows[particle].step, touch->plane.surface_move);
    wide3 *free_move = &batch->work[particle].free_move;
    *free_move = v_select(
        touching, v_sub(*free_move, v_scale(relative, batch->terms->contact_loss)), *free_move);
}

static void start_link(const rope_batch *batch, int link) {
    mask fresh = batch->touches[link].wanted;
    const work_row *work = &batch->work[link];
    mask damps = w_less(W(0), batch->terms->contact_loss), undamped[2] = {damps, damps};
    if (m_any(fresh)) VARIANT(contacts_recall)(batch, link, fresh);
    EACH_CONTACT(touch, &batch->touches[link]) {
        mask crossed = w_less(W(0), violation(touch, work));
        touch->active = m_and(touch->exists, m_or(w_less(W(0), touch->push), crossed));
        touch->push_before = touch->push;
        if (touch->site == ON_LINK || !m_any(damps)) continue;
        damp_particle(batch, link + (int)touch->site, touch,
                      m_and(touch->active, undamped[touch->site]));
        undamped[touch->site] = m_without(undamped[touch->site], touch->active);
    }
}

void VARIANT(contacts_begin)(rope_batch *batch) {
    for (int i = 0; i <= batch->longest; i++)
        batch->work[i].move = batch->touches[i].searched_move = batch->rows[i].step;
    mask fresh = VARIANT(contacts_carry_over)(batch);
    if (m_any(fresh)) VARIANT(contacts_search)(batch, fresh);
    for (int i = 0; i < batch->longest; i++) {
        if (batch->touches[i].count > 0) start_link(batch, i);
    }
}

/* Returns the lanes whose friction was far from Coulomb's. */
INLINE mask review_friction(const rope_terms *terms, contact *touch, const work_row *work) {
    wide limit = w_mul(touch->plane.friction, touch->push);
    wide allowed = w_add(w_mul(limit, W(0.3)), w_mul(W(0.05), terms->link_weight));
    /* A lack of grip that would take little of the slip's speed can wait for the next substep. */
    wide speed = v_size(slip_of(touch, work));
    wide least = w_sub(w_sub(limit, allowed), w_mul(speed, W(0.2)));
    mask too_weak =
        m_and(w_less(w_mul(terms->link_weight, W(0.12)), speed), v_is_shorter(touch->grip, least));
    /* To stick a substep too long does less harm, and rounding alone can ask for that much. */
    wide most = w_add(w_add(limit, allowed), w_mul(W(10), terms->link_weight));
    return m_or(too_weak, m_without(m_all(), v_is_shorter(touch->grip, most)));
}

static mask review_contact(const rope_terms *terms, contact *touch, const work_row *work,
                           mask chosen) {
    if (!m_any(m_and(touch->exists, chosen))) return m_none();
    wide depth = violation(touch, work);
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
    wrong = m_or(wrong, review_friction(terms, touch, work));
    return m_or(unsure, m_and(acts, wrong));
}

/* Searches again where the moves have left the margin of the last search. */
static void search_for_strays(rope_batch *batch, mask chosen) {
    wide furthest = W(0);
    for (int i = 0; i <= batch->longest; i++) {
        wide3 change = v_sub(batch->work[i].move, batch->touches[i].searched_move);
        furthest = w_max(v_size(change), furthest);
    }
    mask strayed = m_and(chosen, w_less(batch->leeway, furthest));
    if (!m_any(strayed)) return;
    for (int i = 0; i <= batch->longest; i++) {
        link_contacts *touches = &batch->touches[i];
        touches->searched_move = v_select(strayed, batch->work[i].move, touches->searched_move);
        touches->wanted = strayed;
    }
    VARIANT(contacts_search)(batch, strayed);
}

mask VARIANT(contacts_review)(rope_batch *batch, mask chosen) {
    search_for_strays(batch, chosen);
    mask unsure = m_none();
    for (int i = 0; i < batch->longest; i++) {
        EACH_CONTACT(touch, &batch->touches[i])
        unsure = m_or(unsure, review_contact(batch->terms, touch, &batch->work[i], chosen));
    }
    return unsure;
}

static mask enforce_plane(const rope_batch *batch, int link, const contact *touch, mask chosen) {
    const contact_plane *plane = &touch->plane;
    work_row *work = &batch->work[link];
    wide depth = violation(touch, work);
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
            for (contact_site site = ON_FIRST; site <= ON_LINK; site++) {
                EACH_CONTACT(touch, &batch->touches[i]) {
                    if (touch->site == site)
                        moved = m_or(moved, enforce_plane(batch, i, touch, chosen));
                }
            }
        }
        chosen = moved;
        search_for_strays(batch, chosen);
    }
}
