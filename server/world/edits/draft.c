/* Reads a rope into a draft, and the edits that take its rows as they are. */
#include "world/edits/draft.h"

#include "base/error.h"
#include "base/memory.h"
#include "world/bounds.h"
#include "world/cells.h"
#include "world/state_table.h"

#include <string.h>

_Static_assert(offsetof(hw_draft_row, slack) == HW_COLUMN_SLACK * sizeof(double),
               "a draft's row matches hw_column");

/* Rest lengths are rounded, so they only share out what lies between two known distances. */
static void share_distance(hw_draft_row *first, hw_draft_row *last, double distance) {
    double whole = 0, part = 0;
    for (const hw_draft_row *row = first; row < last; row++) whole += row->rest_length;
    for (hw_draft_row *row = first; row + 1 < last; row++) {
        part += row->rest_length;
        row[1].distance = first->distance + (distance - first->distance) * part / whole;
    }
    last->distance = distance;
}

static void read_holds(hw_draft *draft, const hw_state *state, const hw_rope *rope) {
    hw_draft_row *known = draft->rows;
    HW_EACH_HOLD(hold, state, rope) {
        hw_draft_row *row = &draft->rows[hold->particle];
        row->hold = hold->kind != HW_HOLD_LOAD ? (hw_link)(hold - state->holds) + 1 : 0;
        row->pinned = hold->kind == HW_HOLD_PIN;
        row->load = hold->load;
        if (hold->particle == 0 || hold->particle == rope->links) continue;
        share_distance(known, row, q32_to_double(hold->distance));
        known = row;
    }
    share_distance(known, hw_draft_last(draft), rope->length);
    draft->rows->load = rope->start_mass;
    hw_draft_last(draft)->load = rope->end_mass;
}

hw_status hw_draft_read(hw_world *world, const hw_rope *rope, hw_draft *draft) {
    const hw_state *state = &world->state;
    *draft = (hw_draft){.world = world,
                        .index = (uint32_t)(rope - state->ropes),
                        .record = *rope,
                        .unit = hw_rope_units(&state->settings, rope)};
    /* Most edits add a particle or two at most. */
    HW_TRY(hw_draft_reserve(draft, rope->links + 2));
    for (uint32_t term = 0; term < HW_TERM_LINKS; term++)
        draft->terms[term] = state->type->get(hw_lane_of(state, rope), term);
    for (int i = 0; i < HW_ROW_SERIES; i++) {
        hw_lane lane = hw_series_of(&hw_rope_series[i], state, rope);
        for (uint32_t row = hw_series_length(&hw_rope_series[i], rope->links); row-- > 0;)
            draft->rows[row].cells[i] = state->type->get(lane, row);
    }
    read_holds(draft, state, rope);
    return HW_OK;
}

void hw_draft_release(hw_draft *draft) {
    if (draft->rows != NULL) hw_release(&draft->world->allocator, draft->rows);
    draft->rows = NULL;
}

hw_status hw_draft_reserve(hw_draft *draft, uint32_t links) {
    if (hw_reserve(&draft->world->allocator, &draft->rows, &draft->capacity, (size_t)links + 1,
                   sizeof *draft->rows))
        return HW_OK;
    return hw_fail_memory(&draft->world->error);
}

void hw_draft_convert(hw_draft *draft, hw_units unit) {
    hw_units old = draft->unit;
    const double factors[] = {[HW_PLAIN] = 1,
                              [HW_PLACE] = old.length / unit.length,
                              [HW_LENGTH] = old.length / unit.length,
                              [HW_SPEED] = old.speed / unit.speed,
                              [HW_FORCE] = old.force / unit.force};
    for (int i = HW_ROW_SERIES; i < HW_SERIES_COUNT; i++)
        draft->terms[hw_rope_series[i].index] *= factors[hw_rope_series[i].quantity];
    for (hw_draft_row *row = draft->rows; row <= hw_draft_last(draft); row++) {
        for (int i = 0; i < HW_ROW_SERIES; i++)
            row->cells[i] *= factors[hw_rope_series[i].quantity];
        row->sideways *= factors[HW_FORCE] / factors[HW_LENGTH];
        row->reweigh = true;
    }
    draft->unit = unit;
}

void hw_draft_set_origin(hw_draft *draft, q32_vec3 origin) {
    hw_vec3 shift = vec3_from_q32(place_sub(draft->record.origin, origin));
    for (hw_draft_row *row = draft->rows; row <= hw_draft_last(draft); row++)
        row->position = vec3_advance(row->position, shift, 1 / draft->unit.length);
    draft->record.origin = origin;
}

hw_vec3 hw_draft_place(const hw_draft *draft, uint32_t row) {
    return vec3_advance(vec3_from_q32(draft->record.origin), draft->rows[row].position,
                        draft->unit.length);
}

hw_vec3 hw_draft_local(const hw_draft *draft, hw_vec3 place) {
    return vec3_scale(vec3_sub(place, vec3_from_q32(draft->record.origin)), 1 / draft->unit.length);
}

double hw_draft_mass(const hw_draft *draft, uint32_t row) {
    const hw_draft_row *at = &draft->rows[row];
    double before = row > 0 ? at[-1].rest_length : 0;
    double after = row < draft->record.links ? at->rest_length : 0;
    return (before + after) / 2 * draft->unit.mass + at->load;
}

uint32_t hw_draft_link_at(const hw_draft *draft, double distance) {
    uint32_t low = 0, high = draft->record.links - 1;
    while (low < high) {
        uint32_t middle = (low + high + 1) / 2;
        if (draft->rows[middle].distance <= distance) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

double hw_draft_shortest(const hw_draft *draft) {
    /* The margin keeps a link of just this length within the bounds after rounding. */
    return 1.001 * most(HW_MIN_REST_LENGTH * draft->unit.length, HW_MIN_LINK_LENGTH);
}

void hw_draft_keep(hw_draft *draft, uint32_t first, uint32_t last) {
    if (last < draft->record.links) {
        draft->rows[last].reweigh = true;
        draft->record.end_burn = 0;
        memset(&draft->terms[HW_TERM_END_FORCE], 0, sizeof(hw_vec3));
    }
    if (first > 0) {
        draft->rows[first].reweigh = true;
        draft->record.start_burn = 0;
        memset(&draft->terms[HW_TERM_START_FORCE], 0, sizeof(hw_vec3));
        memmove(draft->rows, draft->rows + first, (last - first + 1) * sizeof *draft->rows);
    }
    draft->record.links = last - first;
}

hw_status hw_draft_copy_tail(const hw_draft *draft, uint32_t first, hw_draft *piece) {
    *piece = *draft;
    piece->rows = NULL;
    piece->capacity = 0;
    HW_TRY(hw_draft_reserve(piece, draft->record.links));
    hw_copy_items(piece->rows, draft->rows, draft->record.links + 1, sizeof *draft->rows);
    hw_draft_keep(piece, first, draft->record.links);
    memset(piece->record.name, 0, sizeof piece->record.name);
    piece->record.retries = 0;
    piece->terms[HW_TERM_RECOVERIES] = piece->terms[HW_TERM_LOST_CONTACTS] = 0;
    return HW_OK;
}

void hw_draft_reverse(hw_draft *draft) {
    double length = hw_draft_last(draft)->distance, burn = draft->record.start_burn;
    for (hw_draft_row *a = draft->rows, *b = hw_draft_last(draft); a < b; a++, b--) {
        hw_draft_row kept = *a;
        *a = *b;
        *b = kept;
    }
    for (hw_draft_row *row = draft->rows; row <= hw_draft_last(draft); row++) {
        row->distance = length - row->distance;
        if (row == hw_draft_last(draft)) break;
        for (int i = 0; i < HW_ROW_SERIES; i++) {
            if (hw_rope_series[i].extent == HW_PER_LINK) row->cells[i] = row[1].cells[i];
        }
        row->direction = vec3_sub((hw_vec3){0, 0, 0}, row->direction);
        if (row->contact_place != 0) row->contact_place = 1 - row->contact_place;
    }
    for (int axis = 0; axis < 3; axis++) {
        double start = draft->terms[HW_TERM_START_FORCE + axis];
        draft->terms[HW_TERM_START_FORCE + axis] = 0 - draft->terms[HW_TERM_END_FORCE + axis];
        draft->terms[HW_TERM_END_FORCE + axis] = 0 - start;
    }
    draft->record.start_burn = draft->record.end_burn;
    draft->record.end_burn = burn;
}
