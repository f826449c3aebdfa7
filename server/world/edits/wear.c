/* What ropes do by themselves after a tick: burn, part under too much load, and run out of pulleys.
 *
 * Only marked ropes are looked at. An edit that fails, for want of memory or of room in the world,
 * is tried again in the next tick. */
#include "world/edits/edits.h"
#include "world/holds.h"
#include "world/readout.h"

/* s that an overload must last. It is two ticks at least, so that no one substep decides. */
static const double break_delay = 0.05;
/* In unit lengths: a little more than is left of a rope when a flow stops at its end. */
static const double longest_stub = 0.25;

static void burn(hw_draft *draft) {
    double tick = 1 / draft->world->state.settings.tick_rate;
    double at_start = draft->record.start_burn * tick, at_end = draft->record.end_burn * tick;
    /* Each front may skip the last of a link before a hold. */
    double least_left = (at_start > 0 && at_end > 0 ? 2 : 1) * hw_draft_shortest(draft);
    if (draft->record.length - at_start - at_end <= least_left) {
        (void)hw_edit_consume(draft, HW_EVENT_BURNT_OUT);
        return;
    }
    if (at_start > 0) hw_draft_trim(draft, HW_PLACE_START, at_start);
    if (at_end > 0) hw_draft_trim(draft, HW_PLACE_END, at_end);
    uint64_t revision = draft->world->revision;
    bool keeps_links = draft->record.links == hw_draft_rope(draft)->links;
    (void)hw_draft_commit(draft, NULL);
    /* A new revision sends every reader through all the world's ropes. */
    if (keeps_links) draft->world->revision = revision;
}

/* In the middle of the most loaded link that is long enough to part. */
static void part(hw_draft *draft) {
    const hw_draft_row *worst = NULL;
    for (const hw_draft_row *row = draft->rows; row < hw_draft_last(draft); row++) {
        bool is_long = row[1].distance - row->distance >= 2 * hw_draft_shortest(draft);
        if (is_long && (worst == NULL || row->tension > worst->tension)) worst = row;
    }
    if (worst == NULL) return;
    (void)hw_edit_part(
        draft, (worst->distance + worst[1].distance) / 2,
        (hw_event){.type = HW_EVENT_BROKE, .force = worst->tension * draft->unit.force});
}

static bool burns(const hw_state *state, hw_rope *rope) {
    (void)state;
    return rope->start_burn > 0 || rope->end_burn > 0;
}

bool hw_rope_bears(const hw_settings *settings, hw_rope *rope, double tension) {
    uint32_t needed = (uint32_t)most(break_delay * settings->tick_rate + 0.5, 2);
    if (tension <= rope->break_force) {
        rope->overloaded_ticks = 0;
    } else if (rope->overloaded_ticks < needed) {
        rope->overloaded_ticks++;
    }
    return rope->overloaded_ticks < needed;
}

static bool breaks(const hw_state *state, hw_rope *rope) {
    if (rope->break_force == 0 || (hw_rope_is_asleep(rope) && rope->overloaded_ticks == 0))
        return false;
    hw_reading reading = hw_read_rope(state, rope);
    double tension = 0;
    for (uint32_t row = 0; row < rope->links; row++)
        tension = most(tension, reading.type->get(reading.lane, hw_cell(row, HW_COLUMN_TENSION)));
    return !hw_rope_bears(&state->settings, rope, tension * reading.unit.force);
}

/* A load or a hold on the end jams in the pulley instead. */
static bool has_run_out(const hw_state *state, const hw_hold *hold) {
    const hw_tackle *tackle = hold != NULL ? hw_hold_tackle(state, hold) : NULL;
    if (tackle == NULL || hold->pulley == 0 || !tackle->flow.is_blocked) return false;
    const hw_rope *rope = &state->ropes[hold->rope];
    double distance = q32_to_double(hold->distance), stub = longest_stub * rope->unit_length;
    bool is_first = hw_hold_link(state, hold) == rope->first_hold;
    return (is_first && hold->particle > 0 && rope->start_mass == 0 && distance < stub) ||
           (hold->next == 0 && hold->particle < rope->links && rope->end_mass == 0 &&
            rope->length - distance < stub);
}

static bool runs_out(const hw_state *state, hw_rope *rope) {
    return has_run_out(state, hw_state_hold(state, rope->first_hold)) ||
           has_run_out(state, hw_state_hold(state, rope->last_hold));
}

static void leave_pulley(hw_draft *draft) {
    const hw_state *state = &draft->world->state;
    const hw_hold *first = hw_state_hold(state, draft->record.first_hold);
    const hw_hold *hold =
        has_run_out(state, first) ? first : hw_state_hold(state, draft->record.last_hold);
    hw_untie untie = {.place = HW_PLACE_ALONG, .distance = q32_to_double(hold->distance)};
    (void)hw_edit_untie(draft, &untie);
}

/* The commit takes the mark off again. */
static void mark_ropes_that_run_out(hw_state *state) {
    bool is_any_blocked = false;
    for (uint32_t i = 0; i < state->gear_count; i++)
        is_any_blocked |= state->gears[i].tackle.flow.is_blocked && !state->gears[i].is_winch;
    for (uint32_t i = 0; is_any_blocked && i < state->hold_count; i++) {
        if (has_run_out(state, &state->holds[i]))
            hw_marks_set(&state->wearing, state->holds[i].rope, true);
    }
}

static void edit_each(hw_world *world, bool (*is_due)(const hw_state *, hw_rope *),
                      void (*edit)(hw_draft *)) {
    hw_state *state = &world->state;
    for (uint32_t i = 0; (i = hw_marks_next(&state->wearing, i)) != HW_NO_MARK; i++) {
        hw_rope *rope = &state->ropes[i];
        if (rope->paused || !is_due(state, rope)) continue;
        hw_draft draft;
        if (hw_draft_read(world, rope, &draft) == HW_OK) edit(&draft);
        hw_draft_release(&draft);
    }
}

void hw_ropes_wear(hw_world *world) {
    mark_ropes_that_run_out(&world->state);
    if (world->state.wearing.count == 0) return;
    hw_error last_refusal = world->error;
    edit_each(world, runs_out, leave_pulley);
    edit_each(world, burns, burn);
    edit_each(world, breaks, part);
    world->error = last_refusal;
}
