/* Keeps the links beside a flow near their nominal length, by adding and deleting particles. */
#include "solver/island/typed/rope.h"

#include <string.h>

/* In nominal links. */
static const double shortest_link = 0.5, longest_link = 1.5, least_rest_length = 0.05;

static hw_fastening *fastening_at(const hw_strand *strand, uint32_t particle) {
    HW_EACH_FASTENING(fastening, strand) {
        if (fastening->particle == particle) return fastening;
    }
    return NULL;
}

static double rest_length_of(const island_rope *rope, uint32_t link) {
    return real_to_double(rope->batch.rows[link].rest_length);
}

static void weigh_particle(const island_rope *rope, uint32_t particle) {
    const hw_strand *strand = rope->strand;
    const hw_fastening *fastening = fastening_at(strand, particle);
    if (fastening != NULL && fastening->kind == HW_FASTENED_TO_PIN) return;
    double load = particle == 0               ? strand->start_load
                  : particle == strand->links ? strand->end_load
                  : fastening != NULL         ? fastening->load
                                              : 0;
    double before = particle > 0 ? rest_length_of(rope, particle - 1) : 0;
    double after = particle < strand->links ? rest_length_of(rope, particle) : 0;
    rope->batch.rows[particle].inverse_mass =
        real_from_double(1 / ((before + after) / 2 + load / strand->unit_mass));
}

/* Its sideways stiffness is a tension over its length. */
static void set_rest_length(rope_row *row, double length) {
    row->sideways =
        to_cell(real_to_double(row->sideways) * real_to_double(row->rest_length) / length);
    row->rest_length = real_from_double(length);
}

void VARIANT(strand_feed)(const island_rope *rope) {
    const hw_strand *strand = rope->strand;
    for (uint32_t i = 0; i < strand->links; i++) {
        if (strand->beads[i].feed == 0) continue;
        double length = rest_length_of(rope, i) + strand->beads[i].feed * rope->per_length;
        set_rest_length(&rope->batch.rows[i], most(length, least_rest_length));
        weigh_particle(rope, i);
        weigh_particle(rope, i + 1);
    }
}

/* The rows from `first` on move by one place, up or down. */
static void shift_rows(island_rope *rope, uint32_t first, int change) {
    hw_strand *strand = rope->strand;
    rope_row *row = &rope->batch.rows[first];
    contact_sums *sums = &rope->batch.sums[first];
    memmove(row + change, row, (strand->links + 1 - first) * sizeof *row);
    memmove(sums + change, sums, (strand->links + 1 - first) * sizeof *sums);
    HW_EACH_FASTENING(fastening, strand) {
        if (fastening->particle >= first) fastening->particle += change;
    }
    strand->links += change;
    rope->batch.shortest = rope->batch.longest = (int)strand->links;
    rope->batch.terms->links = w_whole((int)strand->links);
}

static void delete_particle(island_rope *rope, uint32_t particle) {
    rope_row *before = &rope->batch.rows[particle - 1], *gone = before + 1;
    wide3 span = v_sub(gone[1].position, before->position);
    double length = rest_length_of(rope, particle - 1) + rest_length_of(rope, particle);
    bool was_slack = before->slack > 0 || gone->slack > 0;
    contact_sums *sums = &rope->batch.sums[particle - 1];
    sums->on_link = v_add(v_add(sums->on_link, sums[1].on_link), sums[1].on_particle);
    set_rest_length(before, length);
    before->slack = was_slack || real_to_double(v_length(span)) < 0.999 * length ? W(1) : W(0);
    shift_rows(rope, particle + 1, -1);
    weigh_particle(rope, particle - 1);
    weigh_particle(rope, particle);
}

/* Whether a winch drives out rope that hangs plumb with no load. */
static bool is_heaped(const island_rope *rope, uint32_t link, bool is_after) {
    const hw_strand *strand = rope->strand;
    const hw_fastening *drum = fastening_at(strand, is_after ? 0 : strand->links);
    if (!hw_has_flow(drum) || drum->tackle->flow.speed == 0 ||
        link != (is_after ? 0 : strand->links - 2))
        return false;
    const rope_row *row = &rope->batch.rows[link];
    double fall = __builtin_fabs(vec3_dot(from_cells(row->direction, 1), strand->gravity));
    return fall > 0.999 * vec3_length(strand->gravity) &&
           real_to_double(row->tension) <
               real_to_double(rope->batch.terms->link_weight) * strand->links;
}

/* Rope that is dead straight cannot buckle, and would shrink into a point where it lands. */
static hw_vec3 kink(const island_rope *rope, hw_vec3 along) {
    static const hw_vec3 ways[] = {{1, 0.3, 0}, {0.3, 0, 1}, {-1, -0.3, 0}, {-0.3, 0, -1}};
    hw_vec3 way = vec3_across(ways[rope->strand->links / 2 % 4], along);
    if (rope->island->is_flat) way.z = 0;
    return vec3_scale(way, 0.02);
}

/* The link `is_after` its flow, or before it. The new particle is one nominal link from the end
 * that is away from the flow, whose speed along the link is `outflow`. */
static void split_link(island_rope *rope, uint32_t link, bool is_after, double outflow) {
    shift_rows(rope, link + 1, 1);
    rope_row *first = &rope->batch.rows[link], *added = first + 1, *last = first + 2;
    double length = rest_length_of(rope, link), share = is_after ? 1 - 1 / length : 1 / length;
    hw_vec3 along = from_cells(first->direction, 1),
            own = from_cells(is_after ? first->step : last->step, 1);
    hw_vec3 step = vec3_between(from_cells(first->step, 1), from_cells(last->step, 1), share);
    /* A slack link lets the new rope leave at the flow's own speed, so that it does not bunch. */
    double speed = first->slack > 0
                       ? vec3_dot(own, along) + outflow
                       : vec3_dot(from_cells(is_after ? last->step : first->step, 1), along);
    contact_sums *sums = &rope->batch.sums[link];
    sums[0] = sums[1] = (contact_sums){sums->on_particle, v_zero(), W(0)};
    sums[1].on_particle = v_zero();
    *added = *first;
    hw_vec3 from = from_cells(first->position, 1), to = from_cells(last->position, 1);
    hw_vec3 position = vec3_between(from, to, share);
    if (is_heaped(rope, link, is_after)) position = vec3_add(position, kink(rope, along));
    added->position = to_cells(position, 1);
    added->step = to_cells(vec3_advance(vec3_across(step, along), along, speed), 1);
    set_rest_length(first, length * share);
    set_rest_length(added, length * (1 - share));
    for (uint32_t particle = link; particle <= link + 2; particle++) weigh_particle(rope, particle);
}

/* Whether the link that replaced a particle could have its centre inside what that lay on. */
static bool is_corner(const island_rope *rope, uint32_t particle) {
    const rope_row *row = &rope->batch.rows[particle];
    hw_vec3 chord = from_cells(v_sub(row[1].position, row[-1].position), 1);
    hw_vec3 offset = from_cells(v_sub(row->position, row[-1].position), 1);
    return vec3_length(vec3_cross(offset, chord)) >
           rope->strand->radius * rope->per_length * vec3_length(chord);
}

/* `flow` is in nominal links for each substep. A link that shrinks is kept long enough to last. */
static bool mend_link(island_rope *rope, const hw_fastening *fastening, bool is_after,
                      double flow) {
    const hw_strand *strand = rope->strand;
    if (fastening->particle == (is_after ? strand->links : 0)) return false;
    uint32_t link = fastening->particle - !is_after, other = link + is_after;
    double length = rest_length_of(rope, link) - 1.5 * most(is_after ? -flow : flow, 0);
    bool is_loose = other != 0 && other != strand->links && fastening_at(strand, other) == NULL;
    if (is_loose && fastening->slides) is_loose = !is_corner(rope, other);
    if (length < shortest_link && is_loose) {
        delete_particle(rope, other);
    } else if (length > longest_link && strand->links < strand->capacity) {
        split_link(rope, link, is_after, flow);
    } else {
        return false;
    }
    return true;
}

bool VARIANT(strand_relink)(const hw_island *island, hw_strand *strand) {
    island_rope *rope = strand->work;
    bool changed = false;
    HW_EACH_FASTENING(fastening, strand) {
        if (!hw_has_flow(fastening)) continue;
        const hw_flow *flow = &fastening->tackle->flow;
        double rate = flow->acceleration > 0 || flow->speed == 0 ? flow->rate : flow->speed;
        for (int is_after = 0; is_after < 2; is_after++) {
            while (mend_link(rope, fastening, is_after, rate * island->h * rope->per_length))
                changed = true;
        }
    }
    return changed;
}
