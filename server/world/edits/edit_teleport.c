/* Teleports an anchor. Every rope is drafted and judged before anything moves. */
#include "base/error.h"
#include "base/memory.h"
#include "world/bodies/bodies.h"
#include "world/curves/curves.h"
#include "world/edits/edits.h"
#include "world/edits/jump.h"
#include "world/rigging/grabs.h"
#include "world/validate.h"
#include "world/wake.h"

static hw_vec3 turned(const hw_jump *jump, hw_vec3 vector) {
    return jump->turns ? quat_rotate(jump->turn, vector) : vector;
}

static hw_vec3 moved(const hw_jump *jump, hw_vec3 place) {
    return vec3_add(jump->to, turned(jump, vec3_sub(place, jump->from)));
}

static q32_vec3 moved_place(const hw_jump *jump, q32_vec3 place) {
    return vec3_to_q32(moved(jump, vec3_from_q32(place)));
}

static hw_vec3 moved_within_world(const hw_jump *jump, hw_vec3 place) {
    const double edge = HW_MAX_COORDINATE;
    place = moved(jump, place);
    return (hw_vec3){within(place.x, -edge, edge), within(place.y, -edge, edge),
                     within(place.z, -edge, edge)};
}

static hw_status check_within_world(const hw_jump *jump, hw_vec3 place) {
    if (hw_check_vector(moved(jump, place), HW_MAX_COORDINATE, "to", "m", NULL) == HW_OK)
        return HW_OK;
    return hw_fail(&jump->world->error, HW_INVALID, "to",
                   "to would take the anchor, or what goes with it, beyond %g m on an axis",
                   HW_MAX_COORDINATE);
}

static hw_vec3 moved_row(const hw_jump *jump, const hw_draft *draft, uint32_t row, bool goes) {
    if (!goes) return draft->rows[row].position;
    return hw_draft_local(draft, moved(jump, hw_draft_place(draft, row)));
}

/* Moves the rows from `first` up to, but not with, `end`. */
static void carry_rows(const hw_jump *jump, hw_draft *draft, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        hw_draft_row *row = &draft->rows[i];
        row->position = moved_row(jump, draft, i, true);
        row->step = turned(jump, row->step);
        row->direction = turned(jump, row->direction);
        row->particle_contact = turned(jump, row->particle_contact);
        row->link_contact = turned(jump, row->link_contact);
    }
}

/* It leaves the last row as it was, for the span that follows. */
static hw_status move_span(const hw_jump *jump, hw_draft *draft, uint32_t first, bool first_goes,
                           uint32_t last, bool last_goes) {
    if (first_goes == last_goes) {
        if (first_goes) carry_rows(jump, draft, first, last);
        return HW_OK;
    }
    hw_vec3 was = draft->rows[last].position;
    HW_TRY(hw_draft_lay_span(draft, first, last, moved_row(jump, draft, first, first_goes),
                             moved_row(jump, draft, last, last_goes), "to"));
    if (first_goes) draft->rows[first].step = turned(jump, draft->rows[first].step);
    draft->rows[last].position = was;
    return HW_OK;
}

static hw_status draft_rope(const hw_jump *jump, uint32_t index, hw_draft *draft) {
    const hw_state *state = &jump->world->state;
    const hw_rope *rope = &state->ropes[index];
    bool has_rows = !hw_is_curve(rope);
    if (has_rows) HW_TRY(hw_draft_read(jump->world, rope, draft));
    uint32_t first = 0;
    bool goes = true, went = true, is_first = true, origin_goes = false;
    HW_EACH_HOLD(hold, state, rope) {
        goes = hw_convoy_takes_hold(&jump->convoy, hold, goes);
        if (hold->kind == HW_HOLD_LOAD) continue;
        if (goes && hold->kind == HW_HOLD_PIN) {
            HW_TRY(check_within_world(jump, vec3_from_q32(hold->from)));
            HW_TRY(check_within_world(jump, vec3_from_q32(hold->to)));
        }
        if (is_first) went = origin_goes = goes;
        if (has_rows) HW_TRY(move_span(jump, draft, first, went, hold->particle, goes));
        first = hold->particle;
        went = goes;
        is_first = false;
    }
    if (!has_rows) return HW_OK;
    if (went) carry_rows(jump, draft, first, rope->links + 1);
    if (origin_goes) hw_draft_set_origin(draft, moved_place(jump, rope->origin));
    return hw_draft_prepare(draft);
}

static void move_hand(const hw_jump *jump, hw_grab *grab) {
    grab->from = moved_within_world(jump, grab->from);
    grab->to = moved_within_world(jump, grab->to);
    if (grab->kind == HW_GRAB_HAND_ON_BODY)
        grab->drag.hand = moved_within_world(jump, grab->drag.hand);
}

static void move_holds(const hw_jump *jump, const hw_rope *rope) {
    const hw_state *state = &jump->world->state;
    bool goes = true;
    HW_EACH_HOLD(hold, state, rope) {
        goes = hw_convoy_takes_hold(&jump->convoy, hold, goes);
        if (!goes || (hold->kind != HW_HOLD_PIN && hold->kind != HW_HOLD_HAND)) continue;
        hold->from = moved_place(jump, hold->from);
        hold->to = moved_place(jump, hold->to);
        hw_tackle *tackle = hw_hold_tackle(state, hold);
        if (tackle == NULL) continue;
        if (jump->turns && hold->collider == 0)
            tackle->swivel.frame = quat_then(tackle->swivel.frame, jump->turn);
        hw_link grab = state->gears[hold->gear - 1].grab;
        if (grab != 0) move_hand(jump, &state->grabs.slots[grab - 1]);
    }
}

static void move_body(const hw_jump *jump, hw_body *body) {
    hw_motion *motion = &body->motion;
    hw_wake_near(&jump->world->state, motion->centre, body->build.reach);
    motion->centre = moved(jump, motion->centre);
    if (jump->turns && !body->build.is_knot)
        motion->rotation = quat_normal(quat_then(motion->rotation, jump->turn));
    hw_body_set_velocities(&jump->world->state.settings, body, turned(jump, motion->velocity),
                           turned(jump, motion->spin));
    hw_body_plan_tick(&jump->world->state.settings, body);
    body->still_ticks = 0;
}

static void move_collider(const hw_jump *jump, hw_collider *collider) {
    collider->path.from = moved_place(jump, collider->path.from);
    collider->path.to = moved_place(jump, collider->path.to);
    if (jump->turns) {
        collider->rotation = hw_rotation_then(collider->rotation, jump->rotation);
        collider->spin.axis =
            hw_place_direction(vec3_to_q32(turned(jump, vec3_from_q32(collider->spin.axis))));
    }
    hw_collider_set_update(&jump->world->state.colliders, collider);
    hw_state_wake_all(&jump->world->state);
}

static hw_status plan(hw_jump *jump) {
    hw_world *world = jump->world;
    const hw_state *state = &world->state;
    hw_convoy *convoy = &jump->convoy;
    if (!hw_convoy_gather(convoy, &world->allocator) || !hw_events_reserve(world))
        return hw_fail_memory(&world->error);
    jump->drafts = hw_allocate(&world->allocator, convoy->rope_count, sizeof(hw_draft));
    if (jump->drafts == NULL) return hw_fail_memory(&world->error);
    for (uint32_t i = 0; i < state->bodies.slot_count; i++) {
        if (hw_convoy_takes_body(convoy, i))
            HW_TRY(check_within_world(jump, state->bodies.slots[i].motion.centre));
    }
    if (convoy->collider != 0) {
        const hw_collider_path *path = &state->colliders.slots[convoy->collider - 1].path;
        HW_TRY(check_within_world(jump, vec3_from_q32(path->from)));
        HW_TRY(check_within_world(jump, vec3_from_q32(path->to)));
    }
    for (uint32_t i = 0; i < convoy->rope_count; i++)
        HW_TRY(draft_rope(jump, convoy->ropes[i], &jump->drafts[i]));
    return HW_OK;
}

static void carry_out(const hw_jump *jump) {
    hw_state *state = &jump->world->state;
    const hw_convoy *convoy = &jump->convoy;
    for (uint32_t i = 0; i < convoy->rope_count; i++) {
        const hw_rope *rope = &state->ropes[convoy->ropes[i]];
        hw_wake_near_rope(jump->world, rope);
        move_holds(jump, rope);
        if (!hw_is_curve(rope)) (void)hw_draft_commit(&jump->drafts[i], NULL);
    }
    for (uint32_t i = 0; i < state->bodies.slot_count; i++) {
        if (hw_convoy_takes_body(convoy, i)) move_body(jump, &state->bodies.slots[i]);
    }
    for (uint32_t i = 0; i < state->grabs.slot_count; i++) {
        hw_grab *grab = &state->grabs.slots[i];
        if (grab->kind == HW_GRAB_HAND_ON_BODY && hw_grab_holds(state, grab) &&
            hw_convoy_takes_body(convoy, grab->drag.body.index))
            move_hand(jump, grab);
    }
    if (convoy->collider != 0) move_collider(jump, &state->colliders.slots[convoy->collider - 1]);
    for (uint32_t i = 0; i < convoy->rope_count; i++) {
        const hw_rope *rope = &state->ropes[convoy->ropes[i]];
        if (hw_is_curve(rope)) hw_curve_note_change(jump->world, rope);
    }
    hw_events_push(
        jump->world,
        (hw_event){.type = HW_EVENT_TELEPORTED, .subject = jump->anchor, .point = jump->to});
    jump->world->revision++;
}

hw_status hw_edit_teleport(hw_world *world, const hw_teleport *teleport) {
    hw_jump jump = {.world = world, .convoy = {.state = &world->state, .whole = teleport->whole}};
    HW_TRY(hw_jump_aim(&jump, teleport));
    hw_status status = plan(&jump);
    if (status == HW_OK) carry_out(&jump);
    for (uint32_t i = 0; jump.drafts != NULL && i < jump.convoy.rope_count; i++)
        hw_draft_release(&jump.drafts[i]);
    hw_release(&world->allocator, jump.drafts);
    hw_convoy_release(&jump.convoy, &world->allocator);
    return status;
}
