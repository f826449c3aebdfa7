/* A towed body joins the sweeps as one more link, from the tie to its centre. That link is rigid
 * along its arm, and gives across it as the body turns. island/movers.c has the same laws.
 *
 *   r    the arm                   w    the body's inverse mass
 *   J    the inverse of its inertia, times its mass, once tension has stiffened the arm */
#include "solver/tows.h"

#include "solver/links.h"

/* Radians in a substep. The series for a turn are exact to float's precision below it. */
#define MOST_TURN W(0.1)

enum { NUMBERS = sizeof(hw_tow) / sizeof(double) };
enum { MOTION_NUMBERS = offsetof(hw_tow, own_arm) / sizeof(double) };

_Static_assert(sizeof(wide_tow) == NUMBERS * sizeof(wide), "a lane of a tow is its numbers");

INLINE wide3 to_world(const towing *tows, wide3 own) {
    return v_add(v_add(v_scale(tows->axes[0], own.x), v_scale(tows->axes[1], own.y)),
                 v_scale(tows->axes[2], own.z));
}

INLINE wide3 to_own(const towing *tows, wide3 v) {
    return (wide3){v_dot(tows->axes[0], v), v_dot(tows->axes[1], v), v_dot(tows->axes[2], v)};
}

INLINE symmetric3 inertia_of(const wide_tow *body) {
    wide3 diagonal = body->inertia_diagonal, products = body->inertia_products;
    return (symmetric3){diagonal.x, diagonal.y, diagonal.z, products.x, products.y, products.z};
}

static void invert(const symmetric3 *matrix, wide more_on_diagonal, symmetric3 *inverse) {
    symmetric3 unused;
    s_factor(matrix, more_on_diagonal, inverse, &unused);
}

static void find_axes(towing *tows) {
    const wide3 units[3] = {{W(1), W(0), W(0)}, {W(0), W(1), W(0)}, {W(0), W(0), W(1)}};
    wide3 q = tows->body.rotation;
    for (int k = 0; k < 3; k++) {
        wide3 twice = v_cross(v_add(q, q), units[k]);
        tows->axes[k] =
            v_add(v_add(units[k], v_scale(twice, tows->body.rotation_w)), v_cross(q, twice));
    }
}

static void set_compliance(const rope_batch *batch, wide compliance) {
    for (int i = 0; i < batch->longest; i++) {
        rope_row *row = &batch->rows[i];
        row->compliance = w_select(m_and(batch->tows->lanes, has_link(batch, i)),
                                   w_mul(compliance, row->rest_length), row->compliance);
    }
}

void VARIANT(tows_open)(rope_batch *batch, towing *tows, mask lanes) {
    *tows = (towing){
        .body = {.rotation_w = W(1), .inertia_diagonal = {W(1), W(1), W(1)}, .inverse_mass = W(1)},
        .lanes = lanes,
        .failed = m_none()};
    for (int lane = 0; lane < LANES; lane++) {
        if ((batch->input->towing >> lane & 1) == 0) continue;
        const double *numbers = (const double *)&batch->input->tows[lane];
        for (int i = 0; i < NUMBERS; i++)
            w_set_lane((wide *)&tows->body + i, lane, real_from_double(numbers[i]));
    }
    batch->tows = tows;
    find_axes(tows);
    set_compliance(batch, tows->body.compliance);
}

/* The midpoint rule keeps its angular momentum and its energy as its axes turn. */
void VARIANT(tows_begin)(towing *tows) {
    const wide_tow *body = &tows->body;
    symmetric3 inertia = inertia_of(body), inverse;
    invert(&inertia, W(0), &inverse);
    wide3 turn = body->own_turn;
    for (int i = 0; i < 4; i++) {
        wide3 middle = v_scale(v_add(body->own_turn, turn), W(0.5));
        turn = v_add(body->own_turn, s_apply(&inverse, v_cross(s_apply(&inertia, middle), middle)));
    }
    tows->free_turn = v_scale(turn, body->turn_damping);
    tows->free_move = v_add(v_scale(body->move, body->damping), body->gravity);
}

void VARIANT(tows_reach)(const rope_batch *batch, int link, const sweep_carry *carry) {
    towing *tows = batch->tows;
    mask here = is_towing_at(batch, link);
    if (!m_any(here)) return;
    const rope_row *row = &batch->rows[link];
    const work_row *work = &batch->work[link];
    const wide *from = (const wide *)&carry->P;
    for (wide *to = (wide *)&tows->end.P, *last = to + 6; to < last; to++, from++)
        *to = w_select(here, *from, *to);
    tows->end.carried = v_select(here, v_sub(carry->carried, work[1].free_move), tows->end.carried);
    tows->load = w_select(here, w_mul(row->sideways, row->rest_length), tows->load);
    wide held = w_max(work->sideways_last, LEAST_SIDEWAYS);
    tows->trust = w_select(here, w_min(w_div(held, row->sideways), W(1)), tows->trust);
}

/* Returns the turn that it would take if the rope did not pull. */
static wide3 stiffen_arm(const towing *tows, symmetric3 *J) {
    const wide_tow *body = &tows->body;
    wide3 r = body->own_arm;
    wide length = v_length(r), stiffness = w_mul(w_mul(tows->load, body->inverse_mass), length);
    wide3 unit = v_scale(r, w_div(W(1), w_max(length, W(1e-4))));
    symmetric3 inertia = s_less_outer(inertia_of(body), v_scale(unit, stiffness), unit);
    invert(&inertia, stiffness, J);
    wide3 doubted =
        v_scale(v_across(tows->free_turn, unit), w_mul(stiffness, w_sub(W(1), tows->trust)));
    return v_sub(tows->free_turn, s_apply(J, doubted));
}

void VARIANT(tows_solve)(towing *tows, mask chosen) {
    wide_tow *body = &tows->body;
    wide w = body->inverse_mass;
    symmetric3 J, G;
    wide3 r = body->own_arm, turn = stiffen_arm(tows, &J);
    wide3 swung_in =
        v_scale(v_cross(body->own_turn, v_cross(body->own_turn, r)), w_mul(tows->trust, W(0.5)));
    wide3 goal = v_add(tows->free_move, to_world(tows, v_add(v_cross(turn, r), swung_in)));

    /* The torque of a unit force along each of the world's axes, and the turn that it makes. */
    const wide3 *axes = tows->axes;
    const wide3 levers[3] = {v_cross(r, (wide3){axes[0].x, axes[1].x, axes[2].x}),
                             v_cross(r, (wide3){axes[0].y, axes[1].y, axes[2].y}),
                             v_cross(r, (wide3){axes[0].z, axes[1].z, axes[2].z})};
    wide3 turns[3];
    for (int k = 0; k < 3; k++) turns[k] = s_apply(&J, levers[k]);
    symmetric3 S = tows->end.P;
    static const int pairs[6][2] = {{0, 0}, {1, 1}, {2, 2}, {0, 1}, {0, 2}, {1, 2}};
    for (int k = 0; k < 6; k++) {
        wide *entry = (wide *)&S + k;
        *entry = w_add(*entry, w_mul(v_dot(levers[pairs[k][0]], turns[pairs[k][1]]), w));
    }
    invert(&S, w, &G);
    tows->pull = s_apply(&G, v_add(goal, tows->end.carried));

    wide3 held_back = v_scale(tows->pull, w);
    turn = v_sub(turn, s_apply(&J, v_cross(r, to_own(tows, held_back))));
    body->move = v_select(chosen, v_sub(tows->free_move, held_back), body->move);
    body->own_turn = v_select(chosen, turn, body->own_turn);
}

void VARIANT(tows_advance)(towing *tows, mask unsure) {
    wide_tow *body = &tows->body;
    symmetric3 inertia = inertia_of(body);
    wide3 turn = body->own_turn, change = v_sub(body->move, tows->free_move);
    mask is_gentle = m_and(v_is_shorter(turn, MOST_TURN), v_is_shorter(change, body->most_pull));
    tows->failed = m_or(tows->failed, m_without(tows->lanes, m_without(is_gentle, unsure)));
    body->force = v_add(body->force, change);
    body->torque =
        v_add(body->torque, to_world(tows, s_apply(&inertia, v_sub(turn, tows->free_turn))));
    body->travel = v_add(body->travel, body->move);

    wide squared = v_dot(turn, turn);
    wide3 sine = v_scale(
        turn, w_sub(W(0.5), w_mul(squared, w_sub(W(1.0 / 48), w_mul(squared, W(1.0 / 3840))))));
    wide cosine = w_sub(W(1), w_mul(squared, w_sub(W(1.0 / 8), w_mul(squared, W(1.0 / 384)))));
    wide3 q = body->rotation;
    body->rotation =
        v_add(v_add(v_scale(sine, body->rotation_w), v_scale(q, cosine)), v_cross(q, sine));
    body->rotation_w = w_sub(w_mul(body->rotation_w, cosine), v_dot(q, sine));
    find_axes(tows);
}

/* The lanes in which the rope may have met its body in this tick. */
static mask find_touches(const rope_batch *batch) {
    const towing *tows = batch->tows;
    const wide_tow *body = &tows->body;
    wide3 arm = to_world(tows, body->own_arm), outward = to_world(tows, body->own_outward);
    wide3 tie = v_zero();
    wide way = W(0), substeps = w_whole((int)batch->substeps);
    mask touches = m_none();
    for (int i = batch->longest - 1; i >= 0; i--) {
        const rope_row *row = &batch->rows[i];
        mask is_real = has_link(batch, i);
        if (i + 1 >= batch->shortest) tie = v_select(is_towing_at(batch, i), row[1].position, tie);
        way = w_add(way, w_select(is_real, row->rest_length, W(0)));
        wide3 offset = v_sub(row->position, tie);
        wide passed = w_mul(v_size(v_sub(row->step, body->move)), substeps);
        wide reach = w_add(w_add(body->reach, passed), w_add(row->rest_length, W(1)));
        mask is_behind =
            m_and(w_less(v_dot(offset, outward), body->height), w_less(body->clearance, way));
        touches = m_or(touches,
                       m_and(m_and(is_real, is_behind), v_is_shorter(v_add(offset, arm), reach)));
    }
    return m_and(touches, tows->lanes);
}

mask VARIANT(tows_close)(const rope_batch *batch) {
    towing *tows = batch->tows;
    set_compliance(batch, tows->body.compliance_alone);
    for (int lane = 0; lane < LANES; lane++) {
        if ((batch->input->towing >> lane & 1) == 0) continue;
        /* Adding zero takes the sign from a zero, which can depend on the other lanes. */
        double *numbers = (double *)&batch->input->tows[lane];
        for (int i = 0; i < MOTION_NUMBERS; i++)
            numbers[i] = real_to_double(w_lane((const wide *)&tows->body + i, lane)) + 0.0;
    }
    return m_or(tows->failed, find_touches(batch));
}
