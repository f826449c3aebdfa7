/* Makes one rope of two. The one that is absorbed takes on the other's properties and units. */
#include "base/error.h"
#include "world/edits/edits.h"
#include "world/holds.h"

#include <string.h>

static bool differ(double a, double b) {
    return __builtin_fabs(a - b) > 1e-6 * most(a, b);
}

static hw_status check_alike(const hw_draft *draft, const hw_draft *other) {
    const hw_rope *a = &draft->record, *b = &other->record;
    const char *property = differ(a->linear_density, b->linear_density) ? "linear_density"
                           : differ(a->radius, b->radius)               ? "radius"
                           : differ(a->stiffness, b->stiffness)         ? "stiffness"
                           : a->solver != b->solver                     ? "solver"
                                                                        : NULL;
    if (property == NULL) return HW_OK;
    return hw_fail(&draft->world->error, HW_INVALID, "other",
                   "ropes \"%s\" and \"%s\" differ in %s; make them alike, or tie both to a knot",
                   a->name, b->name, property);
}

static hw_status find_end(const hw_draft *draft, hw_place end, const char *field, uint32_t *row) {
    hw_error *error = &draft->world->error;
    if (end != HW_PLACE_START && end != HW_PLACE_END)
        return hw_fail(error, HW_INVALID, field, "%s must be start or end", field);
    *row = end == HW_PLACE_START ? 0 : draft->record.links;
    if (draft->rows[*row].hold == 0) return HW_OK;
    return hw_fail(error, HW_INVALID, field, "the %s of rope \"%s\" is held; untie it first",
                   end == HW_PLACE_START ? "start" : "end", draft->record.name);
}

/* Its links keep their bounds in the units of the rope that takes it over. */
static hw_status adopt_units(const hw_draft *draft, hw_draft *other) {
    double ratio = other->unit.length / draft->unit.length;
    if (ratio < 0.5 || ratio > 2) {
        double links = within(other->record.length / draft->unit.length + 0.5, 1, HW_MAX_LINKS);
        HW_TRY(hw_draft_resample(other, (uint32_t)links));
    }
    hw_draft_convert(other, draft->unit);
    hw_draft_set_origin(other, draft->record.origin);
    return HW_OK;
}

/* Where each end can give its share of the way, the heavier moves less. Else one goes all of it. */
static hw_status bring_together(hw_draft *draft, uint32_t row, hw_draft *other,
                                uint32_t other_row) {
    hw_vec3 here = draft->rows[row].position, there = other->rows[other_row].position;
    double mass = hw_draft_mass(draft, row), other_mass = hw_draft_mass(other, other_row);
    const double shares[] = {other_mass / (mass + other_mass), 0, 1};
    hw_status status = HW_LIMIT;
    for (int i = 0; i < 3 && status == HW_LIMIT; i++) {
        hw_vec3 meeting = vec3_between(here, there, shares[i]);
        status = hw_draft_draw(draft, row, meeting, "reach");
        if (status == HW_OK) status = hw_draft_draw(other, other_row, meeting, "reach");
    }
    return status;
}

/* Puts the rows of `tail` after those of `head`, in `draft`, which is one of the two. */
static void splice(hw_draft *draft, const hw_draft *head, const hw_draft *tail) {
    uint32_t at = head->record.links, links = at + tail->record.links;
    double mass = hw_draft_mass(head, at), tail_mass = hw_draft_mass(tail, 0);
    double shift = head->rows[at].distance;
    hw_draft_row met = head->rows[at];
    memmove(draft->rows + at, tail->rows, (tail->record.links + 1) * sizeof met);
    memmove(draft->rows, head->rows, at * sizeof met);
    memmove(draft->terms + HW_TERM_START_FORCE, head->terms + HW_TERM_START_FORCE, sizeof(hw_vec3));
    memmove(draft->terms + HW_TERM_END_FORCE, tail->terms + HW_TERM_END_FORCE, sizeof(hw_vec3));
    draft->record.start_burn = head->record.start_burn;
    draft->record.end_burn = tail->record.end_burn;
    draft->record.links = links;

    hw_draft_row *knot = &draft->rows[at];
    knot->step = vec3_between(met.step, knot->step, tail_mass / (mass + tail_mass));
    knot->load += met.load;
    knot->reweigh = true;
    for (uint32_t row = at; row <= links; row++) draft->rows[row].distance += shift;
    /* Distances count from the old start, so that material coordinates stay as they are. */
    for (uint32_t row = 0; draft == tail && row <= links; row++) draft->rows[row].distance -= shift;
}

static hw_status check_links(const hw_draft *draft, const hw_draft *other) {
    hw_error *error = &draft->world->error;
    if (draft->record.links + other->record.links > HW_MAX_LINKS) {
        return hw_fail(error, HW_LIMIT, "other", "a rope has at most %d links, and these have %lu",
                       HW_MAX_LINKS, (unsigned long)draft->record.links + other->record.links);
    }
    for (const hw_draft_row *row = other->rows; row < hw_draft_last(other); row++) {
        if (row[1].distance - row->distance >= 0.49 * hw_draft_shortest(draft)) continue;
        return hw_fail(error, HW_LIMIT, "other", "rope \"%s\" is too short for the links of \"%s\"",
                       other->record.name, draft->record.name);
    }
    return HW_OK;
}

static void reverse_flows(const hw_draft *other) {
    for (const hw_draft_row *row = other->rows; row <= hw_draft_last(other); row++) {
        if (row->hold != 0)
            hw_hold_reverse_flow(&other->world->state, &other->world->state.holds[row->hold - 1]);
    }
}

static hw_status check_gap(const hw_draft *draft, uint32_t row, const hw_draft *other,
                           uint32_t other_row, double reach) {
    hw_vec3 here = hw_draft_place(draft, row), there = hw_draft_place(other, other_row);
    if (draft->world->state.settings.plane == HW_PLANE_XY &&
        __builtin_fabs(here.z - there.z) > 1e-6) {
        return hw_fail(&draft->world->error, HW_INVALID, "other",
                       "ropes at different z cannot be joined under plane: xy");
    }
    return hw_edit_check_gap(draft, vec3_distance(here, there), reach, "the two ends");
}

static hw_status join_drafts(hw_draft *draft, hw_draft *other, const hw_join *join) {
    hw_world *world = draft->world;
    uint32_t row = 0, other_row = 0;
    if (other->index == draft->index) {
        return hw_fail(&world->error, HW_INVALID, "other",
                       "a rope cannot be joined to itself; for a loop, tie both ends to a knot");
    }
    HW_TRY(find_end(draft, join->end, "end", &row));
    HW_TRY(find_end(other, join->other_end, "other_end", &other_row));
    HW_TRY(check_alike(draft, other));
    HW_TRY(check_gap(draft, row, other, other_row, join->reach));
    HW_TRY(adopt_units(draft, other));
    HW_TRY(check_links(draft, other));
    bool appends = join->end == HW_PLACE_END, reverses = join->end == join->other_end;
    if (reverses) hw_draft_reverse(other);
    uint32_t other_links = other->record.links;
    HW_TRY(bring_together(draft, row, other, appends ? 0 : other_links));
    HW_TRY(hw_draft_reserve(draft, draft->record.links + other_links));

    double other_length = hw_draft_last(other)->distance;
    double other_start = appends ? hw_draft_last(draft)->distance : -other_length;
    draft->absorbed_map = (hw_rope_map){other_start + (reverses ? other_length : 0), reverses};
    splice(draft, appends ? draft : other, appends ? other : draft);
    draft->absorbed = other->index + 1;
    hw_object gone = hw_rope_object(&world->state, hw_draft_rope(other));
    HW_TRY(hw_draft_commit(draft, NULL));
    if (reverses) reverse_flows(other);
    hw_event event = hw_edit_event(draft, HW_EVENT_JOINED, appends ? row : other_links);
    event.other = gone;
    hw_events_push(world, event);
    hw_events_push(world, (hw_event){.type = HW_EVENT_REMOVED, .subject = gone});
    return HW_OK;
}

hw_status hw_edit_join(hw_draft *draft, const hw_join *join) {
    hw_draft other;
    hw_status status = hw_edit_read(draft->world, join->other, "other", &other);
    if (status == HW_OK) status = join_drafts(draft, &other, join);
    hw_draft_release(&other);
    return status;
}
