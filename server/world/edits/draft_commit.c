/* Writes drafts back: first all that can fail, and then the rest. */
#include "base/error.h"
#include "world/batches.h"
#include "world/bounds.h"
#include "world/cells.h"
#include "world/edits/draft.h"
#include "world/edits/let_go.h"
#include "world/holds.h"
#include "world/slots.h"
#include "world/state_table.h"
#include "world/validate.h"
#include "world/wake.h"

/* No hold's particle: it marks those that no row names. */
#define UNCLAIMED UINT32_MAX

static bool needs_load_hold(const hw_draft *draft, const hw_draft_row *row) {
    return row->hold == 0 && row->load > 0 && row > draft->rows && row < hw_draft_last(draft);
}

/* Completes the record, and counts the holds that its loads will need. */
static hw_status settle_record(hw_draft *draft, uint32_t *load_count) {
    hw_rope *record = &draft->record;
    const hw_draft_row *first = draft->rows, *last = hw_draft_last(draft);
    record->length = last->distance - first->distance;
    record->start_mass = first->load;
    record->end_mass = last->load;
    record->inner_mass = 0;
    for (const hw_draft_row *row = first + 1; row < last; row++) {
        record->inner_mass += row->load;
        *load_count += needs_load_hold(draft, row);
    }
    HW_TRY(hw_check_rope(record, &draft->world->error));
    return hw_check_rope_fits(&draft->world->state.settings, record, "mass", &draft->world->error);
}

static hw_status check_room(const hw_draft *draft, const hw_draft *piece) {
    const hw_state *state = &draft->world->state;
    uint32_t count = state->particle_count + draft->record.links - hw_draft_rope(draft)->links;
    if (draft->absorbed != 0) count -= state->ropes[draft->absorbed - 1].links + 1;
    hw_state counts = {.particle_count = count - draft->record.links - 1};
    if (piece == NULL) return hw_check_room(&counts, &draft->record, &draft->world->error);
    counts = *state;
    counts.particle_count = count;
    return hw_check_room(&counts, &piece->record, &draft->world->error);
}

static bool reserve(const hw_draft *draft, const hw_draft *piece, uint32_t load_count) {
    hw_world *world = draft->world;
    hw_state *state = &world->state;
    uint32_t links = draft->record.links;
    if (piece != NULL && piece->record.links > links) links = piece->record.links;
    /* Each hold, and the load at each end, may give an event. */
    size_t holds = hw_holds_count(state, hw_draft_rope(draft));
    if (draft->absorbed != 0) holds += hw_holds_count(state, &state->ropes[draft->absorbed - 1]);
    return hw_events_reserve_many(world, holds + 2 + HW_DRAFT_EVENTS) &&
           hw_holds_reserve(state, load_count + 1, &world->allocator) &&
           hw_world_reserve_scratch(world, state->kernel, links, state->colliders.count != 0);
}

static bool needs_new_seat(const hw_rope *rope, const hw_rope *record) {
    return rope->links != record->links || rope->solver != record->solver ||
           rope->passes != record->passes;
}

static bool add_piece(hw_draft *piece) {
    hw_state *state = &piece->world->state;
    hw_rope *record = &piece->record;
    piece->index = hw_slots_lowest_free(state);
    record->generation = hw_next_generation(
        piece->index < state->slot_count ? state->ropes[piece->index].generation : 0);
    record->first_hold = record->last_hold = record->next_named = record->first_follower = 0;
    return hw_slots_fill(state, piece->index, *record, 0, &piece->world->allocator) != NULL;
}

static void mark_holds(const hw_state *state, const hw_rope *rope) {
    HW_EACH_HOLD(hold, state, rope) hold->particle = UNCLAIMED;
}

static void claim_holds(const hw_state *state, const hw_draft *draft) {
    for (uint32_t row = 0; row <= draft->record.links; row++) {
        if (draft->rows[row].hold != 0) state->holds[draft->rows[row].hold - 1].particle = row;
    }
}

/* Empties a rope's list. The holds that are claimed stay in the store. */
static void unlist_holds(hw_world *world, hw_rope *rope) {
    hw_state *state = &world->state;
    while (rope->first_hold != 0) {
        hw_hold *hold = &state->holds[rope->first_hold - 1];
        hold->load = 0;
        if (hold->particle != UNCLAIMED) {
            rope->first_hold = hold->next;
        } else if (hold->kind == HW_HOLD_LOAD) {
            hw_holds_remove(state, hold);
        } else {
            hw_hold_let_go(world, hold);
        }
    }
    rope->last_hold = 0;
}

static void list_holds(hw_state *state, hw_rope *rope, const hw_draft *draft) {
    rope->inner_mass = 0;
    rope->pins_move = false;
    for (uint32_t i = 0; i <= rope->links; i++) {
        const hw_draft_row *row = &draft->rows[i];
        q32 distance = hw_q32_from_double(row->distance - draft->rows->distance);
        double load = i > 0 && i < rope->links ? row->load : 0;
        if (needs_load_hold(draft, row)) {
            hw_holds_insert(
                state, rope,
                (hw_hold){.kind = HW_HOLD_LOAD, .particle = i, .distance = distance, .load = load});
        }
        if (row->hold == 0) continue;
        hw_hold *hold = &state->holds[row->hold - 1];
        hold->distance = distance;
        hold->load = load;
        hw_holds_enlist(state, rope, hold);
    }
}

static void finish_row(const hw_draft *draft, uint32_t index, double unit_compliance) {
    hw_draft_row *row = &draft->rows[index];
    if (row->reweigh)
        row->inverse_mass = row->pinned ? 0 : draft->unit.mass / hw_draft_mass(draft, index);
    row->tension = within(row->tension, -10 * HW_MAX_TENSION, 10 * HW_MAX_TENSION);
    row->sideways = least(row->sideways, 10 * HW_MAX_TENSION);
    /* What differs only by rounding keeps its bits. */
    double compliance = unit_compliance * row->rest_length;
    if (__builtin_fabs(row->compliance - compliance) > 1e-6 * compliance + 3e-10)
        row->compliance = compliance;
}

/* A sum's zero loses its sign, since a world that keeps no sums could not have one. */
static void write_series(const hw_state *state, const hw_rope *rope, const hw_series *series,
                         const hw_draft_row *rows) {
    hw_lane lane = hw_series_of(series, state, rope);
    double zero = hw_series_is_sum(series) ? 0.0 : -0.0;
    for (uint32_t row = hw_series_length(series, rope->links); row-- > 0;)
        state->type->set(lane, row, rows[row].cells[series->index] + zero);
}

static void write_back(const hw_draft *draft) {
    hw_state *state = &draft->world->state;
    hw_rope *rope = hw_draft_rope(draft);
    rope->material_start = draft->record.material_start + draft->rows->distance;
    rope->still_ticks = 0;
    hw_marks_set(&state->wearing, draft->index, hw_rope_wears(rope));
    list_holds(state, rope, draft);
    hw_rope_derive(state, rope);

    hw_lane lane = hw_lane_of(state, rope);
    for (uint32_t term = 0; term < HW_TERM_LINKS; term++)
        state->type->set(lane, term, draft->terms[term]);
    for (uint32_t row = 0; row <= rope->links; row++)
        finish_row(draft, row, q32_to_double(rope->compliance));
    for (int i = 0; i < (state->has_sums ? HW_ROW_SERIES : HW_COLUMN_COUNT); i++)
        write_series(state, rope, &hw_rope_series[i], draft->rows);
    state->type->fit_to_pins(state, rope);
}

static void replace_record(const hw_draft *draft) {
    hw_state *state = &draft->world->state;
    hw_rope *rope = hw_draft_rope(draft), old = *rope;
    *rope = draft->record;
    rope->first_hold = rope->last_hold = rope->first_follower = 0;
    rope->next_named = old.next_named;
    state->particle_count += rope->links - old.links;
    if (rope->links > state->most_links) state->most_links = rope->links;
    if (needs_new_seat(&old, rope)) hw_batches_unseat(state, &old, &draft->world->allocator);
}

static bool has_load_at(const hw_draft *draft, double distance) {
    if (draft == NULL) return false;
    const hw_draft_row *row = &draft->rows[hw_draft_link_at(draft, distance)];
    row += row[1].distance - distance < distance - row->distance;
    return row->load > 0 && __builtin_fabs(row->distance - distance) < hw_draft_shortest(draft) / 4;
}

static void tell_if_lost(const hw_draft *draft, const hw_draft *piece, double distance) {
    if (has_load_at(draft, distance) || has_load_at(piece, distance)) return;
    hw_events_push(draft->world,
                   (hw_event){.type = HW_EVENT_UNTIED,
                              .subject = hw_rope_object(&draft->world->state, hw_draft_rope(draft)),
                              .distance = distance});
}

static void tell_of_lost_loads(const hw_draft *draft, const hw_draft *piece) {
    const hw_rope *rope = hw_draft_rope(draft);
    if (rope->start_mass > 0) tell_if_lost(draft, piece, 0);
    HW_EACH_HOLD(hold, &draft->world->state, rope) {
        if (hold->kind == HW_HOLD_LOAD) tell_if_lost(draft, piece, q32_to_double(hold->distance));
    }
    if (rope->end_mass > 0) tell_if_lost(draft, piece, rope->length);
}

static void hand_over_holds(const hw_draft *draft, const hw_draft *piece) {
    hw_state *state = &draft->world->state;
    hw_rope *absorbed = draft->absorbed != 0 ? &state->ropes[draft->absorbed - 1] : NULL;
    mark_holds(state, hw_draft_rope(draft));
    if (absorbed != NULL) mark_holds(state, absorbed);
    claim_holds(state, draft);
    if (piece != NULL) claim_holds(state, piece);
    unlist_holds(draft->world, hw_draft_rope(draft));
    if (absorbed != NULL) unlist_holds(draft->world, absorbed);
}

static hw_status prepare(hw_draft *draft, hw_draft *piece) {
    uint32_t load_count = 0;
    HW_TRY(settle_record(draft, &load_count));
    if (piece != NULL) HW_TRY(settle_record(piece, &load_count));
    HW_TRY(check_room(draft, piece));
    return reserve(draft, piece, load_count) ? HW_OK : hw_fail_memory(&draft->world->error);
}

hw_status hw_draft_prepare(hw_draft *draft) {
    return prepare(draft, NULL);
}

static void hand_over_followers(const hw_draft *draft, const hw_draft *piece, const hw_rope *old) {
    hw_state *state = &draft->world->state;
    hw_rope_heir heirs[2];
    uint32_t count = piece != NULL ? 2 : 1;
    for (uint32_t i = 0; i < count; i++) {
        const hw_draft *heir = i == 0 ? draft : piece;
        heirs[i] = (hw_rope_heir){hw_draft_rope(heir), heir->rows->distance,
                                  hw_draft_last(heir)->distance};
    }
    hw_followers_bequeath(state, old, (hw_rope_map){0}, heirs, count);
    if (draft->absorbed == 0) return;
    hw_rope *absorbed = &state->ropes[draft->absorbed - 1];
    hw_followers_bequeath(state, absorbed, draft->absorbed_map, heirs, count);
    absorbed->first_follower = 0;
}

hw_status hw_draft_commit(hw_draft *draft, hw_draft *piece) {
    hw_world *world = draft->world;
    hw_state *state = &world->state;
    HW_TRY(prepare(draft, piece));
    bool reseats = needs_new_seat(hw_draft_rope(draft), &draft->record);
    if (reseats && !hw_batches_seat(state, &draft->record, draft->index, &world->allocator))
        return hw_fail_memory(&world->error);
    if (piece != NULL && !add_piece(piece)) {
        if (reseats) hw_batches_unseat(state, &draft->record, &world->allocator);
        return hw_fail_memory(&world->error);
    }

    if (draft->withdraws) hw_wake_near_rope(world, hw_draft_rope(draft));
    if (draft->absorbed != 0) hw_wake_near_rope(world, &state->ropes[draft->absorbed - 1]);
    world->ropes_may_touch |= draft->record.touches_ropes;
    tell_of_lost_loads(draft, piece);
    const hw_rope old = *hw_draft_rope(draft);
    hand_over_holds(draft, piece);
    replace_record(draft);
    write_back(draft);
    if (piece != NULL) write_back(piece);
    hand_over_followers(draft, piece, &old);
    if (draft->absorbed != 0)
        hw_slots_vacate(state, &state->ropes[draft->absorbed - 1], &world->allocator);
    world->revision++;
    return HW_OK;
}
