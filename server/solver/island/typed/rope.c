/* Takes a strand's cells through the stages of a substep, between the island's solves. */
#include "solver/island/typed/rope.h"

#include "solver/links.h"

/* A rigid link that a substep stretches by more than this share has got away from the solve. */
static const double runaway_stretch = 0.5;
/* What a light strand's link may be off by, in its own units. */
static const double light_tension = 0.25, light_overshoot = 0.02;

static size_t work_size(uint32_t capacity, bool touching) {
    size_t size = sizeof(island_rope) + (capacity + 1) * sizeof(work_row);
    if (!touching) return size;
    return size + VARIANT(contacts_size)((int)capacity);
}

static void open_rope(hw_island *island, hw_strand *strand, bool touching) {
    island_rope *rope = strand->work;
    rope_terms *terms = strand->cells;
    double force = strand->unit_mass * strand->unit_length;
    *rope = (island_rope){
        .batch = {.terms = terms,
                  .rows = (rope_row *)(terms + 1),
                  .sums = strand->sums,
                  .work = (work_row *)(rope + 1),
                  .shortest = (int)strand->links,
                  .longest = (int)strand->links,
                  .substeps = island->substeps,
                  .input = &strand->input},
        .island = island,
        .strand = strand,
        .length = strand->unit_length,
        .per_length = 1 / strand->unit_length,
        .force = force,
        .per_force = 1 / force,
    };
    terms->start_force = terms->end_force = v_zero();
    if (!touching) return;
    rope_batch *batch = &rope->batch;
    VARIANT(contacts_open)(batch, batch->work + strand->capacity + 1, (int)strand->capacity);
    batch->search_island = VARIANT(search_island);
}

/* A link that is pulled too far is made just soft enough to pull with its yield tension. It stores
 * no energy by that, or a snap would come back as a bounce. */
static void let_yield(const island_rope *rope, uint32_t link) {
    const hw_strand *strand = rope->strand;
    rope_row *row = &rope->batch.rows[link];
    double excess = real_to_double(rope->batch.work[link].offset);
    if (real_to_double(row->tension) > strand->yield_tension / 4)
        excess += most(real_to_double(v_dot(v_sub(row[1].step, row->step), row->direction)), 0);
    double needed = excess / (strand->yield_tension * real_to_double(rope->batch.terms->response));
    row->compliance = w_max(row->compliance, real_from_double(least(needed, 1e4)));
}

static void begin(const hw_island *island, hw_strand *strand) {
    island_rope *rope = strand->work;
    rope_batch *batch = &rope->batch;
    batch->substep = island->substep;
    double distance = 0;
    for (uint32_t i = 0; i <= strand->links; i++) {
        rope_row *row = &batch->rows[i];
        hw_bead *bead = &strand->beads[i];
        if (hw_is_tied(bead->fastening)) {
            row->position = place_to_cells(rope, bead->position);
            row->step = to_cells(bead->last_move, rope->per_length);
        } else {
            bead->position = vec3_add(strand->origin, from_cells(row->position, rope->length));
            bead->last_move = from_cells(row->step, rope->length);
        }
        bead->mass =
            row->inverse_mass > 0 ? strand->unit_mass / real_to_double(row->inverse_mass) : 0;
        bead->contact = (hw_vec3){0, 0, 0};
        bead->distance = distance;
        bead->rest_length = real_to_double(row->rest_length) * rope->length;
        distance += bead->rest_length;
        if (i == 0) continue;
        bead[-1].length = vec3_distance(bead[-1].position, bead->position);
        row[-1].compliance =
            real_from_double(strand->compliance * real_to_double(row[-1].rest_length));
    }
    begin_substep(batch);
    if (strand->input.windy) VARIANT(apply_wind)(batch);
    for (uint32_t i = 0; i < strand->links; i++) {
        hw_bead *link = &strand->beads[i];
        if (strand->yield_tension > 0) let_yield(rope, i);
        link->direction = from_cells(batch->rows[i].direction, 1);
        /* One step of Newton's method makes it a unit vector to a double's precision. */
        link->direction =
            vec3_scale(link->direction, 1.5 - vec3_dot(link->direction, link->direction) / 2);
        link->pull =
            vec3_scale(link->direction, real_to_double(batch->rows[i].tension) * rope->force);
    }
}

static void find_contacts(hw_strand *strand) {
    island_rope *rope = strand->work;
    if (rope->batch.touches != NULL) VARIANT(contacts_begin)(&rope->batch);
    for (uint32_t i = 0; i <= strand->links; i++)
        strand->beads[i].free_move = from_cells(rope->batch.work[i].free_move, rope->length);
}

static void weigh(hw_strand *strand, bool refining) {
    island_rope *rope = strand->work;
    rope_batch *batch = &rope->batch;
    weigh_links(batch, true, refining, true);
    for (uint32_t i = 0; i < strand->links; i++) {
        rope_row *row = &batch->rows[i];
        work_row *work = &batch->work[i];
        hw_bead *link = &strand->beads[i];
        if (link->feed != 0) work->G.zz = w_sub(work->G.zz, to_cell(link->feed * rope->per_length));
        link_law law =
            law_of_link(row, work, batch->terms, refining, true, !hw_strand_bends(strand));
        link->unforced = from_cells(law.unforced, rope->length);
        link->across = strand->unit_mass * real_to_double(work->G.xx);
        link->along = strand->unit_mass / (law.slack ? 1 : most(real_to_double(law.e), 1e-10));
        double kappa = real_to_double(row->sideways);
        link->load = kappa * strand->unit_mass * link->rest_length;
        link->trust = least(most(real_to_double(work->sideways_last), 1.0 / 16) / kappa, 1);
    }
    if (batch->touches != NULL) VARIANT(touches_assemble)(rope);
}

/* Among the thousands of links in a cloth, some link is always a little off. */
static bool contradicts(const hw_strand *strand, const rope_row *row, const work_row *work,
                        double growth) {
    if (!strand->is_light)
        return is_surprised(row, row->tension) || overshoots(row, work, to_cell(growth));
    return is_surprised(row, to_cell(most(real_to_double(row->tension) / 2 - light_tension, 0))) ||
           overshoots(row, work, to_cell(growth - light_overshoot));
}

static bool review(hw_strand *strand, bool search_again, bool is_late) {
    island_rope *rope = strand->work;
    rope_batch *batch = &rope->batch;
    bool unsure = false;
    for (uint32_t i = 0; i <= strand->links; i++)
        batch->work[i].move = to_cells(strand->beads[i].move, rope->per_length);
    for (uint32_t i = 0; i < strand->links; i++) {
        rope_row *row = &batch->rows[i];
        const hw_bead *link = &strand->beads[i];
        double along = vec3_dot(vec3_sub(link[1].move, link->move), link->direction) - link->feed;
        row->tension = to_cell(vec3_dot(link->pull, link->direction) * rope->per_force);
        unsure |= contradicts(strand, row, &batch->work[i], along * rope->per_length);
    }
    if (batch->touches == NULL) return unsure;
    VARIANT(touches_take_forces)(rope);
    if (search_again) VARIANT(search_island)(batch);
    return VARIANT(touches_review)(rope, is_late) || unsure;
}

static bool enforce(hw_strand *strand) {
    island_rope *rope = strand->work;
    if (!rope->contacts_unsure) return true;
    VARIANT(contacts_enforce)(&rope->batch, true);
    for (uint32_t i = 0; i <= strand->links; i++) {
        hw_bead *bead = &strand->beads[i];
        hw_vec3 move = from_cells(rope->batch.work[i].move, rope->length);
        if (hw_is_net_knot(strand, bead->fastening) &&
            vec3_distance(move, bead->move) > 1e-5 * rope->length)
            rope->island->system.moves[bead->spot.node] = move;
        bead->move = move;
    }
    return !rope->contacts_pull;
}

static bool has_run_away(const hw_strand *strand, const hw_bead *link) {
    hw_vec3 span =
        vec3_sub(vec3_add(link[1].position, link[1].move), vec3_add(link->position, link->move));
    double before = most(link->length, link->rest_length) + link->feed;
    double elastic = __builtin_fabs(vec3_dot(link->pull, link->direction)) / link->along;
    double limit =
        before + 4 * elastic + runaway_stretch * most(link->rest_length, strand->unit_length);
    return !(vec3_dot(span, span) < limit * limit);
}

static bool end(hw_strand *strand) {
    island_rope *rope = strand->work;
    rope_batch *batch = &rope->batch;
    for (uint32_t i = 0; i < strand->links; i++) {
        if (has_run_away(strand, &strand->beads[i])) return false;
    }
    if (batch->touches != NULL) VARIANT(contacts_end)(batch);
    batch->start_force = to_cells(strand->beads->pull, rope->per_force);
    batch->end_force = to_cells(strand->beads[strand->links - 1].pull, rope->per_force);
    VARIANT(advance)(batch);
    VARIANT(strand_feed)(rope);
    return true;
}

static void close_rope(hw_strand *strand) {
    island_rope *rope = strand->work;
    VARIANT(tidy_up)(&rope->batch);
    HW_EACH_FASTENING(fastening, strand) {
        if (!hw_is_tied(fastening)) continue;
        const hw_motion *motion = &fastening->body->motion;
        rope->batch.rows[fastening->particle].position = place_to_cells(
            rope, vec3_add(motion->centre, quat_rotate(motion->rotation, fastening->arm)));
    }
}

const hw_strand_kernel TYPED(strand_kernel) = {
    .work_size = work_size,
    .open = open_rope,
    .relink = VARIANT(strand_relink),
    .begin = begin,
    .find_contacts = find_contacts,
    .weigh = weigh,
    .review = review,
    .enforce = enforce,
    .end = end,
    .close = close_rope,
};
