/* A tick of one batch: its substeps, and what keeps their results finite. */
#include "solver/rows.h"

/* A failure anywhere in a rope reaches its end forces through the sweeps. Such a rope is stopped
 * where it was and forgets its forces, so that no NaN or saturated value enters the state. */
static void discard_failures(rope_batch *batch) {
    wide3 start = batch->start_force, end = batch->end_force;
    wide size = w_add(w_add(w_add(w_abs(start.x), w_abs(start.y)), w_abs(start.z)),
                      w_add(w_add(w_abs(end.x), w_abs(end.y)), w_abs(end.z)));
    mask failed = w_less(W(1e8), w_min(size, W(2e8)));
    if (!m_any(failed)) return;

    for (int i = 0; i <= batch->longest; i++) {
        rope_row *row = &batch->rows[i];
        wide3 stopped = v_select(w_less(W(0), row->inverse_mass), v_zero(), row->step);
        batch->work[i].move = v_select(failed, stopped, batch->work[i].move);
        row->tension = w_select(failed, W(0), row->tension);
        row->sideways = w_select(failed, W(0), row->sideways);
        row->slack = w_select(failed, W(1), row->slack);
    }
    batch->start_force = v_select(failed, v_zero(), start);
    batch->end_force = v_select(failed, v_zero(), end);
    wide counted = w_min(w_add(batch->terms->recoveries, W(1)), W(1e7));
    batch->terms->recoveries = w_select(failed, counted, batch->terms->recoveries);
}

static void advance(const rope_batch *batch) {
    wide max_step = batch->terms->max_step;
    const work_row *work = batch->work;
    for (rope_row *row = batch->rows, *last = row + batch->longest; row <= last; row++, work++) {
        wide3 step = v_clamp(work->move, max_step);
        row->step = step;
        row->position = v_add(row->position, step);
    }
}

INLINE wide flush(wide value) {
    return w_select(w_less(w_abs(value), W(1e-12)), W(0), value);
}

/* Motion that dies away would sink into the subnormal range, where arithmetic is slow. */
static void flush_dying_motion(const rope_batch *batch) {
    for (rope_row *row = batch->rows, *last = row + batch->longest; row <= last; row++) {
        row->step = (wide3){flush(row->step.x), flush(row->step.y), flush(row->step.z)};
    }
}

static void step(const hw_batch *stored, bool windy, void *scratch) {
    rope_terms *terms = stored->cells;
    rope_batch batch = {
        .terms = terms,
        .rows = (rope_row *)(terms + 1),
        .work = scratch,
        .shortest = (int)stored->shortest,
        .longest = (int)stored->longest,
    };
    wide share = w_div(W(1), w_splat(real_from_q32(stored->substeps * Q32_ONE)));
    terms->start_force = terms->end_force = v_zero();

    for (uint32_t substep = 0; substep < stored->substeps; substep++) {
        if (stored->solver == HW_SOLVER_DIRECT) {
            VARIANT(solve_direct)(&batch, windy);
        } else {
            VARIANT(solve_by_passes)(&batch, windy, stored->passes);
        }
        discard_failures(&batch);
        advance(&batch);
        terms->start_force = v_add(terms->start_force, v_scale(batch.start_force, share));
        terms->end_force = v_add(terms->end_force, v_scale(batch.end_force, share));
    }
    flush_dying_motion(&batch);
}

const hw_kernel VARIANT(kernel) = {
    .lanes = LANES,
    .real_size = sizeof(real),
    .scratch_row_size = sizeof(work_row),
    .step = step,
    .digest = VARIANT(digest),
};
