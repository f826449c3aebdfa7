/* A tick of one batch: its substeps, and what keeps their results finite. */
#include "solver/tows.h"

#include <string.h>

/* A failure anywhere in a rope reaches its end forces through the sweeps. Such a rope is stopped
 * where it was and forgets its forces, so that no NaN or saturated value enters the state. */
static void discard_failures(rope_batch *batch) {
    wide3 start = batch->start_force, end = batch->end_force;
    wide size = w_add(v_size(start), v_size(end));
    mask failed = w_less(W(1e8), w_min(size, W(2e8)));
    if (!m_any(failed)) return;

    for (int i = 0; i <= batch->longest; i++) {
        rope_row *row = &batch->rows[i];
        wide3 stopped = v_select(w_less(W(0), row->inverse_mass), v_zero(), row->step);
        batch->work[i].move = v_select(failed, stopped, batch->work[i].move);
        row->tension = w_select(failed, W(0), row->tension);
        row->sideways = w_select(failed, W(0), row->sideways);
        row->slack = w_select(failed, W(1), row->slack);
        if (batch->sums == NULL) continue;
        contact_sums *sums = &batch->sums[i];
        *sums = (contact_sums){v_select(failed, v_zero(), sums->on_particle),
                               v_select(failed, v_zero(), sums->on_link),
                               w_select(failed, W(0), sums->place)};
    }
    batch->unsettled = m_or(batch->unsettled, failed);
    batch->start_force = v_select(failed, v_zero(), start);
    batch->end_force = v_select(failed, v_zero(), end);
    wide counted = w_min(w_add(batch->terms->recoveries, W(1)), W(1e7));
    batch->terms->recoveries = w_select(failed, counted, batch->terms->recoveries);
}

void VARIANT(advance)(const rope_batch *batch) {
    wide max_step = batch->terms->max_step;
    const work_row *work = batch->work;
    for (rope_row *row = batch->rows, *last = row + batch->longest; row <= last; row++, work++) {
        wide3 step = v_clamp(work->move, max_step);
        row->step = step;
        row->position = v_add(row->position, step);
    }
    rope_terms *terms = batch->terms;
    wide share = w_div(W(1), w_whole((int)batch->substeps));
    terms->start_force = v_add(terms->start_force, v_scale(batch->start_force, share));
    terms->end_force = v_add(terms->end_force, v_scale(batch->end_force, share));
}

static void kick(rope_row *row, mask lanes, wide3 direction, wide size) {
    row->step = v_select(m_and(lanes, w_less(W(0), row->inverse_mass)),
                         v_add(row->step, v_scale(direction, size)), row->step);
}

/* A rope that lands end on has no side to buckle to, and would shrink to a point. So an upright
 * link that a contact has shortened is set turning. */
static void tilt_crushed_links(const rope_batch *batch) {
    const rope_terms *terms = batch->terms;
    wide most_lean = w_mul(W(0.01), v_size(terms->gravity));
    for (int i = 0; i < batch->longest; i++) {
        rope_row *row = &batch->rows[i];
        wide3 n = row->direction;
        mask crushed = w_less(v_size(v_across(terms->gravity, n)), most_lean);
        crushed = m_and(m_and(crushed, w_less(W(0), row->slack)), has_link(batch, i));
        if (!m_any(crushed)) continue;

        const contact_sums *sums = &batch->sums[i];
        wide push = w_add(v_size(sums->on_particle), v_size(sums[1].on_particle));
        wide length = v_length(v_sub(row[1].position, row->position));
        crushed = m_and(crushed, w_less(W(0), w_add(push, v_size(sums->on_link))));
        crushed = m_and(crushed, w_less(length, w_mul(W(0.98), row->rest_length)));

        /* Its ends go different ways if they can, or its folds would jam in one plane. Where
         * they cannot, a hard kick spreads the folds, and friction keeps them short. */
        wide3 aside = v_select(w_less(w_abs(n.z), W(0.7)), (wide3){n.y, w_sub(W(0), n.x), W(0)},
                               (wide3){W(1), W(0), W(0)});
        mask flat = w_less(W(0), terms->flat);
        wide3 other = v_select(flat, v_sub(v_zero(), aside), v_cross(n, aside));
        wide size = w_div(w_mul(w_select(flat, W(0.002), W(0.04)), row->rest_length),
                          w_whole((int)batch->substeps));
        kick(row, crushed, aside, size);
        kick(row + 1, crushed, other, size);
    }
}

INLINE wide flush(wide value) {
    return w_select(w_less(w_abs(value), W(1e-12)), W(0), value);
}

void VARIANT(tidy_up)(const rope_batch *batch) {
    if (batch->touches != NULL) tilt_crushed_links(batch);

    /* Motion that dies away would sink into the subnormal range, where arithmetic is slow. And a
     * zero loses its sign, which can depend on whether another lane had a contact. */
    wide top_step = W(0);
    for (rope_row *row = batch->rows, *last = row + batch->longest; row <= last; row++) {
        wide3 step = {flush(row->step.x), flush(row->step.y), flush(row->step.z)};
        top_step = w_max(v_largest(step), top_step);
        row->step = step;
        row->tension = flush(row->tension);
    }
    batch->terms->top_step = top_step;
    batch->terms->lost_contacts = w_min(batch->terms->lost_contacts, W(1e7));
}

static void run_substeps(rope_batch *batch, const hw_batch *stored) {
    rope_terms *terms = batch->terms;
    terms->start_force = terms->end_force = v_zero();
    for (batch->substep = 0; batch->substep < batch->substeps; batch->substep++) {
        if (stored->solver == HW_SOLVER_DIRECT) {
            VARIANT(solve_direct)(batch);
        } else {
            VARIANT(solve_by_passes)(batch, stored->passes);
        }
        discard_failures(batch);
        VARIANT(advance)(batch);
    }
    VARIANT(tidy_up)(batch);
}

static size_t cells_size(uint32_t links) {
    return sizeof(rope_terms) + (links + 1) * sizeof(rope_row);
}

static size_t sums_size(uint32_t links) {
    return (links + 1) * sizeof(contact_sums);
}

/* The scratch holds the work rows, the carries, a copy of the cells, the contacts, and the nearby
 * pieces. */
static size_t scratch_size(uint32_t links, bool colliders) {
    size_t size = (links + 1) * sizeof(work_row) + links * sizeof(sweep_carry) + cells_size(links) +
                  sums_size(links);
    if (!colliders) return size;
    return size + VARIANT(contacts_size)((int)links);
}

static mask lanes_of(uint32_t bits) {
    wide flags = W(0);
    for (int lane = 0; bits >> lane != 0; lane++)
        w_set_lane(&flags, lane, bits >> lane & 1 ? REAL(1) : REAL(0));
    return w_less(W(0), flags);
}

static uint32_t bits_of(mask lanes) {
    wide flags = w_select(lanes, W(1), W(0));
    uint32_t bits = 0;
    for (int lane = 0; lane < LANES; lane++) bits |= (uint32_t)(w_lane(&flags, lane) != 0) << lane;
    return bits;
}

/* To put a rope back takes a copy. Only one that is fast or driven is worth that. */
static mask lanes_at_risk(const hw_batch *stored, const hw_tick_input *input) {
    if (stored->solver != HW_SOLVER_DIRECT) return m_none();
    const rope_row *rows = (const rope_row *)((const rope_terms *)stored->cells + 1);
    wide top_step = W(0);
    for (uint32_t i = 0; i <= stored->longest; i++)
        top_step = w_max(v_largest(rows[i].step), top_step);
    return m_or(w_less(W(0.5), top_step), lanes_of(input->driven | input->towing));
}

static mask strained_lanes(const rope_batch *batch) {
    wide top_tension = W(0);
    for (int i = 0; i < batch->longest; i++)
        top_tension = w_max(batch->rows[i].tension, top_tension);
    return w_rounds_coarsely(top_tension);
}

static void put_back(wide *cells, const wide *before, size_t count, mask lanes) {
    for (size_t i = 0; i < count; i++) cells[i] = w_select(lanes, before[i], cells[i]);
}

static uint32_t step(const hw_batch *stored, const hw_tick_input *input, void *scratch) {
    rope_terms *terms = stored->cells;
    wide *cells = stored->cells, *sums = stored->first_sum != 0 ? cells + stored->first_sum : NULL;
    rope_batch batch = {
        .terms = terms,
        .rows = (rope_row *)(terms + 1),
        .sums = (contact_sums *)sums,
        .work = scratch,
        .shortest = (int)stored->shortest,
        .longest = (int)stored->longest,
        .substeps = stored->substeps,
        .input = input,
        .ahead = input->next_cells,
        .bytes_ahead = input->next_bytes,
    };
    batch.carries = (sweep_carry *)(batch.work + batch.longest + 1);
    batch.strained = strained_lanes(&batch);
    wide *before = (wide *)(batch.carries + batch.longest);
    size_t cell_count = cells_size(stored->longest) / sizeof(wide);
    size_t sum_count = sums != NULL ? sums_size(stored->longest) / sizeof(wide) : 0;
    if (input->gather != NULL)
        VARIANT(contacts_open)(&batch, before + cell_count + sum_count, batch.longest);

    /* Sleepers are stepped with their batch and then put back, which keeps masks out of the loops.
     */
    mask asleep = batch.asleep = lanes_of(input->sleepers);
    mask at_risk = m_without(lanes_at_risk(stored, input), asleep);
    if (m_any(m_or(asleep, at_risk))) {
        memcpy(before, cells, cell_count * sizeof(wide));
        if (sums != NULL) memcpy(before + cell_count, sums, sum_count * sizeof(wide));
    }
    wide recoveries = terms->recoveries;
    towing tows;
    if (input->towing != 0) VARIANT(tows_open)(&batch, &tows, lanes_of(input->towing));
    run_substeps(&batch, stored);
    mask failed = m_and(at_risk, w_less(recoveries, terms->recoveries));
    if (input->towing != 0) failed = m_or(failed, VARIANT(tows_close)(&batch));
    mask undone = m_or(asleep, failed);
    if (m_any(undone)) {
        put_back(cells, before, cell_count, undone);
        put_back(sums, before + cell_count, sum_count, undone);
    }
    return m_any(failed) ? bits_of(failed) : 0;
}

const hw_kernel VARIANT(kernel) = {
    .lanes = LANES,
    .real_size = sizeof(real),
    .scratch_size = scratch_size,
    .step = step,
    .digest = VARIANT(digest),
};
