/* Gives a draft another number of links. Holds and loads keep their distances. */
#include "base/error.h"
#include "world/bounds.h"
#include "world/edits/draft.h"

/* The row of `old` at a distance, as the start of a link of this rest length. */
static hw_draft_row sample(const hw_draft *old, double distance, double rest_length) {
    const hw_draft_row *link = &old->rows[hw_draft_link_at(old, distance)];
    const hw_draft_row *middle =
        &old->rows[hw_draft_link_at(old, distance + rest_length * old->unit.length / 2)];
    double share = (distance - link->distance) / (link[1].distance - link->distance);
    return (hw_draft_row){.position = vec3_between(link->position, link[1].position, share),
                          .step = vec3_between(link->step, link[1].step, share),
                          .direction = middle->direction,
                          .rest_length = rest_length,
                          .tension = middle->tension,
                          .sideways = middle->sideways * middle->rest_length / rest_length,
                          .slack = middle->slack,
                          .distance = distance};
}

static void fill_span(const hw_draft *old, const hw_draft_row *from, const hw_draft_row *to,
                      hw_draft_row *rows, uint32_t links) {
    double each = (to->distance - from->distance) / links;
    for (uint32_t i = 0; i < links; i++)
        rows[i] = sample(old, from->distance + each * i, each / old->unit.length);
    rows->load = from->load;
    rows->hold = from->hold;
    rows->pinned = from->pinned;
    rows[links] = *to;
}

static uint32_t count_spans(const hw_draft *draft) {
    uint32_t spans = 1;
    for (uint32_t i = 1; i < draft->record.links; i++) spans += !hw_row_is_bare(&draft->rows[i]);
    return spans;
}

static hw_status divide(const hw_draft *old, hw_draft *draft, uint32_t spans) {
    const hw_draft_row *from = old->rows, *last = hw_draft_last(old);
    uint32_t links = draft->record.links, used = 0;
    double unit_length = draft->record.unit_length;
    for (const hw_draft_row *to = from + 1; to <= last; to++) {
        if (to < last && hw_row_is_bare(to)) continue;
        double ideal = (to->distance - old->rows->distance) / unit_length;
        uint32_t reached = (uint32_t)within(ideal + 0.5, used + 1, links - --spans);
        if (to->distance - from->distance < HW_MIN_REST_LENGTH * unit_length * (reached - used)) {
            return hw_fail(&draft->world->error, HW_LIMIT, "links",
                           "links of %g m are too long for the holds of rope \"%s\" that are %g m "
                           "apart",
                           unit_length, old->record.name, to->distance - from->distance);
        }
        fill_span(old, from, to, draft->rows + used, reached - used);
        from = to;
        used = reached;
    }
    return HW_OK;
}

/* `free_mass` gets the mass of the particles that nothing holds. */
static hw_vec3 momentum_of(const hw_draft *draft, double *free_mass) {
    hw_vec3 momentum = {0, 0, 0};
    *free_mass = 0;
    for (uint32_t i = 0; i <= draft->record.links; i++) {
        double mass = hw_draft_mass(draft, i);
        momentum = vec3_advance(momentum, draft->rows[i].step, mass);
        if (draft->rows[i].hold == 0) *free_mass += mass;
    }
    return momentum;
}

static void restore_momentum(const hw_draft *old, const hw_draft *draft) {
    double free_mass = 0;
    hw_vec3 lost = momentum_of(old, &free_mass);
    lost = vec3_sub(lost, momentum_of(draft, &free_mass));
    for (hw_draft_row *row = draft->rows; row <= hw_draft_last(draft); row++) {
        if (row->hold == 0) row->step = vec3_advance(row->step, lost, 1 / free_mass);
    }
}

hw_status hw_draft_resample(hw_draft *draft, uint32_t links) {
    uint32_t spans = count_spans(draft);
    if (links < spans) {
        return hw_fail(&draft->world->error, HW_LIMIT, "links",
                       "rope \"%s\" needs at least %lu links for its holds and loads",
                       draft->record.name, (unsigned long)spans);
    }
    hw_draft old = *draft;
    draft->rows = NULL;
    draft->capacity = 0;
    draft->record.links = links;
    draft->record.unit_length = (hw_draft_last(&old)->distance - old.rows->distance) / links;
    hw_status status = hw_draft_reserve(draft, links);
    if (status == HW_OK) status = divide(&old, draft, spans);
    if (status == HW_OK) {
        restore_momentum(&old, draft);
        hw_draft_convert(draft, hw_rope_units(&draft->world->state.settings, &draft->record));
    }
    hw_draft_release(&old);
    return status;
}
