/* Verlet and XPBD, which relax each link in turn from the start of the rope.
 *
 * With rigid links the two share their arithmetic. Verlet takes one step a tick and many passes;
 * XPBD takes many substeps and few. Moves are kept apart from positions, to keep their digits. */
#include "solver/rows.h"

static void relax_links(rope_batch *batch) {
    wide3 move = batch->work->move;
    for (int i = 0; i < batch->longest; i++) {
        rope_row *row = &batch->rows[i];
        work_row *work = &batch->work[i];
        wide3 next_move = work[1].move;
        wide3 span = v_add(v_sub(row[1].position, row->position), v_sub(next_move, move));
        wide length = v_length(span);
        wide mobility = w_add(row->inverse_mass, row[1].inverse_mass);

        mask acts = m_and(w_less(W(0), mobility), w_less(W(1e-4), length));
        if (i >= batch->shortest) acts = m_and(acts, has_link(batch, i));
        wide share = w_div(w_sub(length, row->rest_length), w_mul(length, mobility));
        wide3 pull = v_select(acts, v_scale(span, share), v_zero());

        work->move = v_add(move, v_scale(pull, row->inverse_mass));
        move = v_sub(next_move, v_scale(pull, row[1].inverse_mass));
        work->y = v_add(work->y, pull);
    }
    batch->work[batch->longest].move = move;
}

/* y holds the sum of each link's pulls. */
static void report_forces(rope_batch *batch) {
    batch->start_force = batch->work->y;
    batch->end_force = v_zero();
    for (int i = 0; i < batch->longest; i++) {
        wide3 force = batch->work[i].y;
        batch->rows[i].tension = v_dot(force, batch->rows[i].direction);
        if (i + 1 >= batch->shortest) {
            batch->end_force = v_select(has_link(batch, i), force, batch->end_force);
        }
    }
}

void VARIANT(solve_by_passes)(rope_batch *batch, uint32_t passes) {
    for (int i = 0; i <= batch->longest; i++) {
        if (i < batch->longest) measure_link(&batch->rows[i]);
        batch->work[i].free_move = free_move(batch->terms, &batch->rows[i]);
    }
    if (batch->input->windy) VARIANT(apply_wind)(batch);
    for (int i = 0; i <= batch->longest; i++) {
        batch->work[i].move = batch->work[i].free_move;
        batch->work[i].y = v_zero();
    }
    for (uint32_t pass = 0; pass < passes; pass++) relax_links(batch);
    report_forces(batch);
}
