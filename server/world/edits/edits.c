#include "world/edits/edits.h"

#include "base/error.h"
#include "world/curves/curves.h"
#include "world/validate.h"
#include "world/wake.h"

static const double usual_reach = 0.5; /* m */
static const double rounding = 1e-6;   /* of a rope's length */

hw_status hw_edit_read(hw_world *world, hw_rope_id id, const char *field, hw_draft *draft) {
    *draft = (hw_draft){.world = world};
    HW_TRY(hw_check_rope_id(&world->state, id, field, &world->error));
    return hw_draft_read(world, &world->state.ropes[id.index], draft);
}

hw_status hw_edit_distance(const hw_draft *draft, hw_place place, const char *field,
                           double *distance) {
    hw_error *error = &draft->world->error;
    double length = draft->record.length;
    if (place == HW_PLACE_START || place == HW_PLACE_END) {
        *distance = place == HW_PLACE_END ? length : 0;
        return HW_OK;
    }
    if (place != HW_PLACE_ALONG)
        return hw_fail(error, HW_INVALID, "place", "place must be start, end or along");
    if (!(*distance >= 0 && *distance <= length * (1 + rounding))) {
        return hw_fail(error, HW_INVALID, field,
                       "%s must be from 0 to %.10g m, the length of rope \"%s\", not %.10g", field,
                       length, draft->record.name, *distance);
    }
    *distance = least(*distance, length);
    return HW_OK;
}

hw_status hw_edit_fastened_row(const hw_draft *draft, hw_place place, double distance,
                               uint32_t *row) {
    HW_TRY(hw_edit_distance(draft, place, "distance", &distance));
    double nearest = place == HW_PLACE_ALONG ? draft->unit.length : 0;
    bool found = false;
    for (uint32_t i = 0; i <= draft->record.links; i++) {
        double gap = __builtin_fabs(draft->rows[i].distance - distance);
        if (hw_row_is_bare(&draft->rows[i]) || gap > nearest) continue;
        nearest = gap;
        found = true;
        *row = i;
    }
    if (found) return HW_OK;
    return hw_fail(&draft->world->error, HW_INVALID, place == HW_PLACE_ALONG ? "distance" : "end",
                   "nothing is fastened to rope \"%s\" at %g m", draft->record.name, distance);
}

hw_status hw_edit_check_gap(const hw_draft *draft, double gap, double reach, const char *what) {
    hw_error *error = &draft->world->error;
    HW_TRY(hw_check_range(reach, 0, HW_MAX_COORDINATE, "reach", "m", error));
    if (reach == 0) reach = most(usual_reach, draft->unit.length);
    if (gap <= reach) return HW_OK;
    return hw_fail(error, HW_LIMIT, "reach", "%s are %g m apart, which is beyond a reach of %g m",
                   what, gap, reach);
}

hw_event hw_edit_event(const hw_draft *draft, hw_event_type type, uint32_t row) {
    return (hw_event){.type = type,
                      .subject = hw_rope_object(&draft->world->state, hw_draft_rope(draft)),
                      .distance = draft->rows[row].distance - draft->rows->distance,
                      .point = hw_draft_place(draft, row)};
}

static hw_status pause_rope(hw_world *world, const hw_pause *pause) {
    hw_rope *rope = hw_state_any_rope(&world->state, pause->rope);
    if (rope == NULL) return hw_check_rope_id(&world->state, pause->rope, "rope", &world->error);
    if (rope->paused == pause->paused) return HW_OK;
    if (!hw_events_reserve(world)) return hw_fail_memory(&world->error);
    hw_wake_near_rope(world, rope);
    rope->paused = pause->paused;
    hw_curve_disturb(&world->state, rope);
    rope->still_ticks = 0;
    HW_EACH_HOLD(hold, &world->state, rope) {
        if (hold->body != 0) world->state.bodies.slots[hold->body - 1].still_ticks = 0;
    }
    hw_events_add(world, pause->paused ? HW_EVENT_PAUSED : HW_EVENT_RESUMED, rope);
    return HW_OK;
}

static hw_status edit_rope(hw_draft *draft, const hw_command *command) {
    switch (command->type) {
    case HW_COMMAND_CUT: return hw_edit_cut(draft, &command->as.cut);
    case HW_COMMAND_REMOVE_STRETCH:
        return hw_edit_remove_stretch(draft, &command->as.remove_stretch);
    case HW_COMMAND_JOIN: return hw_edit_join(draft, &command->as.join);
    case HW_COMMAND_TIE: return hw_edit_tie(draft, &command->as.tie);
    case HW_COMMAND_UNTIE: return hw_edit_untie(draft, &command->as.untie);
    case HW_COMMAND_BURN: return hw_edit_burn(draft, &command->as.burn);
    case HW_COMMAND_SET_ROPE: return hw_edit_set(draft, &command->as.set_rope);
    default: return hw_edit_strike(draft, &command->as.impulse);
    }
}

hw_status hw_edit_apply(hw_world *world, const hw_command *command) {
    if (command->type < HW_COMMAND_CUT || command->type > HW_COMMAND_EXPLODE) {
        return hw_fail(&world->error, HW_UNSUPPORTED, "type", "there is no command of type %d",
                       (int)command->type);
    }
    if (command->type == HW_COMMAND_PAUSE) return pause_rope(world, &command->as.pause);
    if (command->type == HW_COMMAND_TELEPORT) return hw_edit_teleport(world, &command->as.teleport);
    if (command->type == HW_COMMAND_EXPLODE) return hw_edit_explode(world, &command->as.explode);
    if (command->type == HW_COMMAND_IMPULSE && command->as.impulse.body.generation != 0)
        return hw_edit_strike_body(world, &command->as.impulse);

    /* Each of the others starts with its rope. */
    hw_draft draft;
    hw_status status = hw_edit_read(world, command->as.cut.rope, "rope", &draft);
    if (status == HW_OK) status = edit_rope(&draft, command);
    hw_draft_release(&draft);
    return status;
}
