/* The air's drag across each link, which grows with the square of their relative speed. */
#include "solver/rows.h"

/* Once a tick, and again if a flow has changed the rows. Gusts live only in the scratch. */
static void find_gusts(rope_batch *batch) {
    const hw_tick_input *input = batch->input;
    batch->gusty_links = batch->longest;
    for (int i = 0; i < batch->longest; i++) batch->work[i].gust = v_zero();
    for (uint32_t lane = 0; lane < LANES; lane++) {
        if ((input->sleepers >> lane & 1) != 0) continue;
        hw_gusting gusting = {.cells = (real *)batch->terms + lane,
                              .gusts = (real *)&batch->work->gust + lane,
                              .lanes = LANES,
                              .cells_per_gust = sizeof(work_row) / sizeof(wide),
                              .links = (uint32_t)batch->longest,
                              .substeps = batch->substeps};
        input->blow(input->user, lane, &gusting);
    }
}

void VARIANT(apply_wind)(rope_batch *batch) {
    const rope_terms *terms = batch->terms;
    bool gusty = batch->input->blow != NULL;
    if (gusty && batch->gusty_links != batch->longest) find_gusts(batch);
    wide3 previous = v_zero();
    for (int i = 0; i <= batch->longest; i++) {
        const rope_row *row = &batch->rows[i];
        wide3 half_force = v_zero();
        if (i < batch->longest) {
            wide3 air = gusty ? v_add(terms->wind, batch->work[i].gust) : terms->wind;
            wide3 passing = v_sub(air, v_scale(v_add(row->step, row[1].step), W(0.5)));
            wide3 across = v_sub(passing, v_scale(row->direction, v_dot(passing, row->direction)));
            /* A substep of drag can at most bring the link to the air's speed. */
            wide grip = w_min(w_mul(terms->air_drag, v_length(across)), W(1));
            wide3 force = v_scale(across, w_mul(grip, w_mul(row->rest_length, W(0.5))));
            half_force = v_select(has_link(batch, i), force, v_zero());
        }
        wide3 push = v_scale(v_add(previous, half_force), row->inverse_mass);
        batch->work[i].free_move = v_add(batch->work[i].free_move, push);
        previous = half_force;
    }
}
