/* What each command does to a curve: it changes it as it is, or has it simulated first. */
#include "base/error.h"
#include "world/curves/curves.h"
#include "world/edits/edits.h"
#include "world/edits/let_go.h"
#include "world/ends.h"
#include "world/holds.h"
#include "world/nets/nets.h"
#include "world/rigging/grabs.h"
#include "world/slots.h"
#include "world/wake.h"

static void wake_bodies(const hw_state *state, const hw_rope *rope) {
    HW_EACH_HOLD(hold, state, rope) {
        if (hold->body != 0) state->bodies.slots[hold->body - 1].still_ticks = 0;
    }
}

void hw_curve_note_change(hw_world *world, const hw_rope *rope) {
    hw_curve_disturb(&world->state, rope);
    hw_curve_reshape(&world->state, rope);
    wake_bodies(&world->state, rope);
    hw_wake_near_rope(world, rope);
    world->revision++;
}

hw_status hw_curve_add(hw_world *world, hw_rope record, const hw_layout *layout) {
    hw_state *state = &world->state;
    uint32_t index = hw_slots_lowest_free(state);
    record.generation =
        hw_next_generation(index < state->slot_count ? state->ropes[index].generation : 0);
    if (!hw_events_reserve(world)) return hw_fail_memory(&world->error);
    hw_rope *rope = hw_slots_fill(state, index, hw_record_curved(record), layout->path_count,
                                  &world->allocator);
    if (rope == NULL) return hw_fail_memory(&world->error);
    for (const hw_waypoint *at = layout->path; at < layout->path + layout->path_count; at++) {
        hw_hold hold = hw_end_hold(state, at->given);
        hold.particle = at->particle;
        hold.distance = hw_q32_from_double(at->distance);
        if (hold.kind == HW_HOLD_PIN) hold.from = hold.to = vec3_to_q32(at->point.position);
        hw_holds_insert(state, rope, hold);
    }
    hw_curve_note_change(world, rope);
    if (state->settings.has_stepped) hw_events_add(world, HW_EVENT_CREATED, rope);
    world->created.rope = hw_id_of(state, rope);
    return HW_OK;
}

static hw_status set_properties(hw_world *world, hw_rope *rope, const hw_set_rope *set) {
    hw_rope record = hw_record_simulated(*rope);
    HW_TRY(hw_edit_change_record(world, &record, set));
    HW_TRY(hw_check_curve(&record, &world->error));
    if (!hw_curve_holds_fit(&world->state, rope, record.links)) {
        return hw_fail(&world->error, HW_INVALID, "links",
                       "links is too few to give each pin and pulley of rope \"%s\" a point",
                       rope->name);
    }
    if (!hw_events_reserve(world)) return hw_fail_memory(&world->error);
    *rope = hw_record_curved(record);
    rope->link_length = hw_q32_from_double(rope->unit_length);
    hw_curve_note_change(world, rope);
    hw_events_add(world, HW_EVENT_CHANGED, rope);
    return HW_OK;
}

/* An end cannot be free even for a moment, so a tie takes the place of what held it. */
static hw_status tie_end(hw_world *world, hw_rope *rope, const hw_tie *tie) {
    hw_state *state = &world->state;
    hw_link old = tie->place == HW_PLACE_START ? rope->first_hold : rope->last_hold;
    hw_vec3 here = hw_curve_hold_place(state, &state->holds[old - 1]);
    hw_end to;
    HW_TRY(hw_edit_tie_anchor(world, tie, here, &to));
    HW_TRY(hw_check_curve_point(state, &to, "to", false, &world->error));
    hw_draft measure = {.world = world, .unit.length = rope->unit_length};
    hw_vec3 there = hw_end_place(state, &to);
    HW_TRY(hw_edit_check_way(&measure, here, &there, tie->reach));
    if (!hw_events_reserve_many(world, 2)) return hw_fail_memory(&world->error);

    hw_hold hold = hw_end_hold(state, &to);
    hold.particle = state->holds[old - 1].particle;
    hold.distance = state->holds[old - 1].distance;
    hw_hold_let_go(world, &state->holds[old - 1]);
    const hw_hold *stored = hw_holds_insert(state, rope, hold);
    HW_EACH_HOLD(each, state, rope) each->pull = 0;
    hw_curve_note_change(world, rope);
    hw_events_push(world, (hw_event){.type = HW_EVENT_TIED,
                                     .subject = hw_rope_object(state, rope),
                                     .other = hw_hold_anchor(state, stored),
                                     .distance = q32_to_double(stored->distance),
                                     .point = there});
    return HW_OK;
}

static hw_status simulate_if_curve(hw_world *world, hw_rope_id id, hw_former_curve **list) {
    return hw_state_curve(&world->state, id) != NULL ? hw_curve_simulate(world, id.index, list)
                                                     : HW_OK;
}

static bool is_removed_by(const hw_state *state, const hw_hold *hold, const hw_command *command) {
    const hw_body *body = hold->body != 0 ? &state->bodies.slots[hold->body - 1] : NULL;
    if (command->type == HW_COMMAND_REMOVE_PULLEY) {
        return hold->pulley != 0 &&
               &state->pulleys.slots[hold->pulley - 1] ==
                   hw_pulley_at(&state->pulleys, command->as.remove_pulley.pulley);
    }
    if (body == NULL) return false;
    return command->type == HW_COMMAND_REMOVE_NET
               ? hw_is_net(body->net, command->as.remove_net.net)
               : body == hw_body_at(&state->bodies, command->as.remove_body.body);
}

/* A curve that loses a hold must be able to fall. */
static hw_status simulate_before_removal(hw_world *world, const hw_command *command,
                                         const hw_marks *among, hw_former_curve **list) {
    const hw_state *state = &world->state;
    for (uint32_t i = 0; (i = hw_marks_next(among, i)) != HW_NO_MARK; i++) {
        bool loses_hold = false;
        HW_EACH_HOLD(hold, state, &state->ropes[i])
        loses_hold |= is_removed_by(state, hold, command);
        if (loses_hold) HW_TRY(hw_curve_simulate(world, i, list));
    }
    return HW_OK;
}

static hw_status simulate_for(hw_world *world, const hw_command *command, hw_former_curve **list) {
    switch (command->type) {
    case HW_COMMAND_SIMULATE: return simulate_if_curve(world, command->as.simulate.rope, list);
    case HW_COMMAND_JOIN:
        HW_TRY(simulate_if_curve(world, command->as.join.rope, list));
        return simulate_if_curve(world, command->as.join.other, list);
    /* Each of these starts with its rope. */
    case HW_COMMAND_CUT:
    case HW_COMMAND_REMOVE_STRETCH:
    case HW_COMMAND_TIE:
    case HW_COMMAND_UNTIE:
    case HW_COMMAND_BURN:
    case HW_COMMAND_IMPULSE: return simulate_if_curve(world, command->as.cut.rope, list);
    case HW_COMMAND_GRAB:
        return simulate_if_curve(world, hw_rope_to_grab(&world->state, &command->as.grab), list);
    case HW_COMMAND_REMOVE_BODY:
    case HW_COMMAND_REMOVE_NET:
        return simulate_before_removal(world, command, &world->state.curves.restless, list);
    case HW_COMMAND_REMOVE_PULLEY:
        return simulate_before_removal(world, command, &world->state.curves.all, list);
    default: return HW_OK;
    }
}

hw_status hw_curves_apply(hw_world *world, const hw_command *command,
                          hw_status (*carry_out)(hw_world *, const hw_command *)) {
    if (world->state.curves.all.count == 0) return carry_out(world, command);
    hw_rope *curve = NULL;
    if (command->type == HW_COMMAND_SET_ROPE &&
        (curve = hw_state_curve(&world->state, command->as.set_rope.rope)) != NULL)
        return set_properties(world, curve, &command->as.set_rope);
    const hw_tie *tie = &command->as.tie;
    if (command->type == HW_COMMAND_TIE && (uint32_t)tie->place <= HW_PLACE_END &&
        tie->to.kind != HW_END_FREE && (curve = hw_state_curve(&world->state, tie->rope)) != NULL)
        return tie_end(world, curve, tie);

    hw_former_curve *list = NULL;
    uint32_t events = world->event_count;
    hw_status status = simulate_for(world, command, &list);
    if (status == HW_OK) status = carry_out(world, command);
    hw_former_curves_release(world, list, status != HW_OK);
    if (status != HW_OK) world->event_count = events;
    return status;
}
