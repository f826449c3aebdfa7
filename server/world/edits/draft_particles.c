/* Adds, moves and takes away a draft's particles, so that the rope feels nothing of it.
 *
 * A particle has half the mass of each of its links, so one that is inserted at the interpolated
 * velocity leaves the momentum as it was. */
#include "base/error.h"
#include "world/edits/draft.h"

#include <string.h>

/* In unit lengths. */
static const double same_place = 1e-6, longest_slide = 0.25, shortest_end = 0.4;
/* Cosine of the sharpest bend that a particle slides round without need. */
static const double gentle_bend = 0.95;

static const hw_vec3 zero = {0, 0, 0};

/* Tension and the stiffness that it gives across the link stay as they are. */
static void fit_link(const hw_draft *draft, hw_draft_row *row) {
    double rest_length = (row[1].distance - row->distance) / draft->unit.length;
    row->sideways *= row->rest_length / rest_length;
    row->rest_length = rest_length;
    row->direction = vec3_unit(vec3_sub(row[1].position, row->position), row->direction);
    row->reweigh = row[1].reweigh = true;
}

static double share_at(const hw_draft_row *row, double distance) {
    return (distance - row->distance) / (row[1].distance - row->distance);
}

static void strip(hw_draft_row *row) {
    row->load = 0;
    row->hold = 0;
    row->pinned = false;
}

static void insert(hw_draft *draft, uint32_t link, double distance) {
    hw_draft_row *row = &draft->rows[link], *added = row + 1;
    double share = share_at(row, distance), place = row->contact_place;
    memmove(added, row, (draft->record.links++ - link + 1) * sizeof *row);
    added->position = vec3_between(row->position, added[1].position, share);
    added->step = vec3_between(row->step, added[1].step, share);
    added->distance = distance;
    added->particle_contact = zero;
    strip(added);
    (place < share ? added : row)->link_contact = zero;
    row->contact_place = place < share ? place / share : 0;
    added->contact_place = place < share ? 0 : (place - share) / (1 - share);
    fit_link(draft, row);
    fit_link(draft, added);
}

/* Along the link it would cut the corner, and leave slack. So it goes where both links keep their
 * strain, unless the rope is folded too sharply to have such a place. */
static hw_vec3 slid_position(const hw_draft_row *row, double distance) {
    const hw_draft_row *link = distance < row->distance ? row - 1 : row;
    hw_vec3 a = row[-1].position, c = row[1].position;
    hw_vec3 on_link = vec3_between(link->position, link[1].position, share_at(link, distance));
    double moved = vec3_distance(row->position, on_link) * (link == row ? 1 : -1);
    double before = vec3_distance(a, row->position) + moved;
    double after = vec3_distance(row->position, c) - moved, chord = vec3_distance(a, c);
    if (chord <= __builtin_fabs(before - after) + same_place) return on_link;

    hw_vec3 along = vec3_scale(vec3_sub(c, a), 1 / chord);
    hw_vec3 out = vec3_unit(vec3_across(vec3_sub(row->position, a), along), zero);
    double x = (before * before - after * after + chord * chord) / (2 * chord);
    double height = __builtin_sqrt(most(before * before - x * x, 0));
    return vec3_advance(vec3_advance(a, along, x), out, height);
}

static void slide(const hw_draft *draft, hw_draft_row *row, double distance) {
    /* Its own mass stays, and this makes up for what passes between its neighbours. */
    double share = (distance - row->distance) / (row[1].distance - row[-1].distance);
    row->step = vec3_advance(row->step, vec3_sub(row[1].step, row[-1].step), share);
    row->position = slid_position(row, distance);
    row->distance = distance;
    fit_link(draft, row - 1);
    fit_link(draft, row);
}

static bool bends_gently(const hw_draft_row *row) {
    hw_vec3 in = vec3_unit(vec3_sub(row->position, row[-1].position), zero);
    hw_vec3 out = vec3_unit(vec3_sub(row[1].position, row->position), zero);
    return vec3_dot(in, out) >= gentle_bend;
}

hw_status hw_draft_particle_at(hw_draft *draft, double distance, uint32_t *row) {
    uint32_t links = draft->record.links, link = hw_draft_link_at(draft, distance);
    double behind = distance - draft->rows[link].distance;
    double ahead = draft->rows[link + 1].distance - distance;
    double gap = least(behind, ahead), shortest = 0.9999 * hw_draft_shortest(draft);
    *row = link + (ahead < behind);
    if (gap <= same_place * draft->unit.length) return HW_OK;

    hw_draft_row *near = &draft->rows[*row];
    bool can_slide =
        *row > 0 && *row < links && hw_row_is_bare(near) && most(behind, ahead) >= shortest;
    bool must_slide = gap < shortest || links == HW_MAX_LINKS;
    if (can_slide &&
        (must_slide || (gap <= longest_slide * draft->unit.length && bends_gently(near)))) {
        slide(draft, near, distance);
    } else if (!must_slide) {
        HW_TRY(hw_draft_reserve(draft, links + 1));
        insert(draft, link, distance);
        *row = link + 1;
    } else if (gap >= shortest) {
        return hw_fail(&draft->world->error, HW_LIMIT, "distance",
                       "rope \"%s\" needs a particle there, but has the %d links that a rope may",
                       draft->record.name, HW_MAX_LINKS);
    }
    return HW_OK;
}

/* The end takes over the next particle, and the momentum that would go missing with it. */
static void merge_end(hw_draft *draft, bool at_start) {
    uint32_t gone = at_start ? 1 : draft->record.links - 1;
    hw_draft_row *row = &draft->rows[gone], *end = at_start ? row - 1 : row + 1;
    hw_vec3 even =
        vec3_between(row[-1].step, row[1].step,
                     (row->distance - row[-1].distance) / (row[1].distance - row[-1].distance));
    end->step = vec3_add(end->step, vec3_sub(row->step, even));
    memmove(row, row + 1, (draft->record.links-- - gone) * sizeof *row);
    fit_link(draft, row - 1);
}

static void keep_burning(hw_draft *draft, uint32_t first, uint32_t last) {
    double start_burn = draft->record.start_burn, end_burn = draft->record.end_burn;
    hw_draft_keep(draft, first, last);
    draft->record.start_burn = start_burn;
    draft->record.end_burn = end_burn;
}

void hw_draft_trim(hw_draft *draft, hw_place end, double metres) {
    bool at_start = end == HW_PLACE_START;
    double distance =
        at_start ? draft->rows->distance + metres : hw_draft_last(draft)->distance - metres;
    uint32_t link = hw_draft_link_at(draft, distance);
    keep_burning(draft, at_start ? link : 0, at_start ? draft->record.links : link + 1);

    uint32_t links = draft->record.links;
    hw_draft_row *row = at_start ? draft->rows : hw_draft_last(draft) - 1;
    hw_draft_row *tip = at_start ? row : row + 1, *next = at_start ? row + 1 : row;
    /* The link must keep some length even if it is about to be merged away. */
    double left = most(__builtin_fabs(next->distance - distance), same_place * draft->unit.length);
    bool can_merge = links > 1 && hw_row_is_bare(next);
    if (!can_merge && links > 1 && left < hw_draft_shortest(draft)) {
        keep_burning(draft, at_start ? 1 : 0, at_start ? links : links - 1);
        strip(at_start ? draft->rows : hw_draft_last(draft));
        return;
    }
    if (!can_merge) left = most(left, hw_draft_shortest(draft));
    distance = next->distance + (at_start ? -left : left);
    tip->position = vec3_between(row->position, row[1].position, share_at(row, distance));
    tip->step = vec3_between(row->step, row[1].step, share_at(row, distance));
    tip->distance = distance;
    strip(tip);
    fit_link(draft, row);
    if (can_merge && row->rest_length < shortest_end) merge_end(draft, at_start);
}
