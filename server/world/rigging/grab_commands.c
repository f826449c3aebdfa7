/* Moves, slides and releases a grab. */
#include "base/error.h"
#include "world/edits/draft.h"
#include "world/pins.h"
#include "world/rigging/flows.h"
#include "world/rigging/grabs.h"
#include "world/validate.h"

static hw_status find_grab(hw_world *world, hw_grab_id id, hw_grab **grab) {
    *grab = hw_grab_at(&world->state, id);
    if (*grab != NULL) return HW_OK;
    hw_fail_stale("grab", id.index, id.generation, "grab", &world->error);
    return HW_NOT_FOUND;
}

hw_status hw_world_move_grab(hw_world *world, const hw_move_grab *move) {
    const hw_settings *settings = &world->state.settings;
    hw_grab *grab = NULL;
    HW_TRY(find_grab(world, move->grab, &grab));
    if (grab->kind == HW_GRAB_BODY_ON_ROPE) {
        return hw_fail(&world->error, HW_INVALID, "grab",
                       "grab \"%s\" is a body's, and has no hand to move; push the body",
                       grab->name);
    }
    HW_TRY(hw_check_vector(move->to, HW_MAX_COORDINATE, "to", "m", &world->error));
    HW_TRY(hw_check_move_time(settings, move->over, &world->error));
    grab->from = hw_grab_target(grab);
    grab->to = move->to;
    if (settings->plane == HW_PLANE_XY) grab->to.z = grab->from.z;
    grab->elapsed = 0;
    grab->duration = hw_move_ticks(settings, move->over, 0);
    return HW_OK;
}

/* Rope runs through a hold only between two links, so a grab of the very end moves in a little. */
static hw_status leave_end(hw_world *world, hw_link link) {
    const hw_hold *hold = hw_state_hold(&world->state, link);
    const hw_rope *rope = &world->state.ropes[hold->rope];
    if (hold->particle != 0 && hold->particle != rope->links) return HW_OK;
    bool at_start = hold->particle == 0;
    hw_draft draft;
    uint32_t row = 0;
    hw_status status = hw_draft_read(world, rope, &draft);
    if (status == HW_OK) {
        double way = 1.5 * hw_draft_shortest(&draft);
        status = hw_draft_particle_at(&draft, at_start ? way : rope->length - way, &row);
    }
    if (status == HW_OK &&
        (row == 0 || row == draft.record.links || !hw_row_is_bare(&draft.rows[row]))) {
        status = hw_fail(&world->error, HW_INVALID, "grab",
                         "rope \"%s\" has no room for the grab to slide", rope->name);
    }
    if (status == HW_OK) {
        (at_start ? draft.rows : hw_draft_last(&draft))->hold = 0;
        draft.rows[row].hold = link;
        status = hw_draft_commit(&draft, NULL);
    }
    hw_draft_release(&draft);
    return status;
}

static hw_status check_slide(const hw_state *state, const hw_grab *grab, const hw_slide_grab *slide,
                             hw_error *error) {
    if (grab->kind == HW_GRAB_HAND_ON_BODY) {
        return hw_fail(error, HW_INVALID, "grab", "grab \"%s\" holds a body, and so cannot slide",
                       grab->name);
    }
    const hw_hold *hold = hw_state_hold(state, grab->hold);
    if (hold->load != 0) {
        return hw_fail(error, HW_INVALID, "grab",
                       "grab \"%s\" holds a load on its rope, and so cannot slide", grab->name);
    }
    HW_TRY(hw_check_direct(&state->ropes[hold->rope], "a sliding grab", error));
    hw_drive drive = {slide->speed, slide->force, slide->acceleration};
    HW_TRY(hw_check_drive(state, &state->ropes[hold->rope], drive, "force", error));
    HW_TRY(hw_check_range(slide->friction, 0, 100, "friction", "", error));
    const char *stray = !slide->freely             ? (slide->friction != 0 ? "friction" : NULL)
                        : slide->speed != 0        ? "speed"
                        : slide->acceleration != 0 ? "acceleration"
                                                   : NULL;
    if (stray == NULL) return HW_OK;
    return hw_fail(error, HW_INVALID, stray, "a %s slide takes no %s",
                   slide->freely ? "free" : "driven", stray);
}

hw_status hw_world_slide_grab(hw_world *world, const hw_slide_grab *slide) {
    hw_state *state = &world->state;
    hw_grab *grab = NULL;
    HW_TRY(find_grab(world, slide->grab, &grab));
    HW_TRY(check_slide(state, grab, slide, &world->error));
    bool only_grips = !slide->freely && slide->speed == 0 && slide->force == 0;
    if (only_grips && !hw_hold_tackle(state, hw_state_hold(state, grab->hold))->flow.runs)
        return HW_OK;
    HW_TRY(leave_end(world, grab->hold));

    hw_hold *hold = hw_state_hold(state, grab->hold);
    if (slide->freely) {
        hw_flow_brake(state, hold, slide->force, slide->friction);
    } else {
        /* The grab goes towards the end as the rope runs through it towards the start. */
        hw_flow_drive(state, hold, (hw_drive){0 - slide->speed, slide->force, slide->acceleration});
    }
    return HW_OK;
}

hw_status hw_world_release_grab(hw_world *world, hw_grab_id id) {
    hw_state *state = &world->state;
    hw_grab *grab = NULL;
    HW_TRY(find_grab(world, id, &grab));
    if (!hw_events_reserve(world)) return hw_fail_memory(&world->error);
    hw_events_push(world, hw_grab_event(state, grab, HW_EVENT_RELEASED));
    if (grab->kind == HW_GRAB_HAND_ON_BODY) {
        hw_body_at(&state->bodies, grab->drag.body)->still_ticks = 0;
    } else {
        hw_hold_come_free(state, hw_state_hold(state, grab->hold));
    }
    *grab = (hw_grab){.generation = grab->generation};
    return HW_OK;
}
