/* Fastens a point of a rope, and lets it go. */
#include "base/error.h"
#include "world/bodies/heft.h"
#include "world/bounds.h"
#include "world/edits/edits.h"
#include "world/edits/let_go.h"
#include "world/ends.h"
#include "world/holds.h"
#include "world/nets/nets.h"
#include "world/validate.h"

static bool runs_through_hold(const hw_draft *draft, uint32_t row) {
    const hw_state *state = &draft->world->state;
    const hw_hold *hold = hw_state_hold(state, draft->rows[row].hold);
    return row > 0 && row < draft->record.links && hold != NULL && hold->gear != 0 &&
           hw_hold_tackle(state, hold)->flow.runs;
}

static hw_status hang_load(hw_draft *draft, uint32_t row, double mass) {
    hw_error *error = &draft->world->error;
    if (mass == 0)
        return hw_fail(error, HW_INVALID, "to",
                       "to must be an anchor, or have a mass to hang there");
    if (runs_through_hold(draft, row))
        return hw_fail(error, HW_INVALID, "distance",
                       "a load cannot run through a pulley or a sliding grab");
    HW_TRY(hw_check_range(mass, 1e-9, HW_MAX_LOAD - draft->rows[row].load, "to.mass", "kg", error));
    draft->rows[row].load += mass;
    draft->rows[row].reweigh = true;
    HW_TRY(hw_draft_commit(draft, NULL));
    hw_events_push(draft->world, hw_edit_event(draft, HW_EVENT_TIED, row));
    return HW_OK;
}

hw_status hw_edit_check_way(const hw_draft *draft, hw_vec3 here, hw_vec3 *there, double reach) {
    if (draft->world->state.settings.plane == HW_PLANE_XY) {
        if (__builtin_fabs(here.z - there->z) > 1e-6) {
            return hw_fail(&draft->world->error, HW_INVALID, "to",
                           "to must have the rope's z of %g under plane: xy", here.z);
        }
        there->z = here.z;
    }
    return hw_edit_check_gap(draft, vec3_distance(here, *there), reach,
                             "the point and what it is to be tied to");
}

static hw_status draw_to_anchor(hw_draft *draft, uint32_t row, const hw_end *to, double reach) {
    hw_vec3 there = hw_end_place(&draft->world->state, to);
    HW_TRY(hw_edit_check_way(draft, hw_draft_place(draft, row), &there, reach));
    return hw_draft_draw(draft, row, hw_draft_local(draft, there), "reach");
}

/* What a body gains when it and a particle of this mass take on one velocity at their tie. */
static hw_kick sticking_kick(hw_state *state, hw_body *body, hw_vec3 offset, double mass,
                             hw_vec3 velocity) {
    const hw_vec3 none = {0, 0, 0}, arm = hw_body_arm(body, offset);
    hw_heft heft = hw_heft_of(state, body);
    hw_mat3 mobility = mat3_diagonal(1);
    hw_vec3 *rows[] = {&mobility.x, &mobility.y, &mobility.z};
    for (int i = 0; i < 3; i++) {
        hw_kick kick = hw_heft_kick(&heft, arm, *rows[i], none);
        *rows[i] =
            vec3_advance(vec3_add(kick.velocity, vec3_cross(kick.spin, arm)), *rows[i], 1 / mass);
    }
    hw_mat3 inverse = mat3_inverse(mobility);
    hw_vec3 approach = vec3_sub(velocity, hw_body_point_velocity(body, offset));
    return hw_heft_kick(&heft, arm, mat3_apply(&inverse, approach), none);
}

/* A game's body gains nothing, and the particle takes on its velocity. */
static hw_kick stick_to_body(const hw_draft *draft, uint32_t row, const hw_hold *hold) {
    hw_state *state = &draft->world->state;
    hw_body *body = &state->bodies.slots[hold->body - 1];
    hw_vec3 offset = vec3_from_q32(hold->offset), *step = &draft->rows[row].step;
    if (body->kind != HW_BODY_GAME)
        return sticking_kick(state, body, offset, hw_draft_mass(draft, row),
                             vec3_scale(*step, draft->unit.speed));
    hw_vec3 velocity = hw_in_plane(&state->settings, hw_body_point_velocity(body, offset));
    *step = vec3_scale(velocity, 1 / draft->unit.speed);
    return (hw_kick){0};
}

static hw_status check_tie(const hw_draft *draft, uint32_t row, const hw_end *to) {
    const hw_state *state = &draft->world->state;
    hw_error *error = &draft->world->error;
    bool is_inner = row > 0 && row < draft->record.links;
    if (draft->rows[row].hold != 0) {
        return hw_fail(error, HW_INVALID, is_inner ? "distance" : "end",
                       "rope \"%s\" is held at %g m already; untie it first", draft->record.name,
                       draft->rows[row].distance);
    }
    if (is_inner && hw_end_has_joint(to))
        return hw_fail(error, HW_INVALID, "to", "only a rope's start or end can have a joint");
    if (to->kind == HW_END_PULLEY && is_inner && draft->rows[row].load > 0)
        return hw_fail(error, HW_INVALID, "distance", "a load cannot run through a pulley");
    if (draft->record.solver == HW_SOLVER_DIRECT ||
        (hw_end_hold(state, to).body == 0 && !hw_end_needs_gear(state, to, is_inner)))
        return HW_OK;
    return hw_fail(error, HW_UNSUPPORTED, "to",
                   "solver %s does not support bodies, pulleys or joints; use solver direct",
                   hw_solver_name(draft->record.solver));
}

static void add_hold(const hw_draft *draft, uint32_t row, hw_hold hold, const hw_end *to) {
    hw_state *state = &draft->world->state;
    hw_rope *rope = hw_draft_rope(draft);
    hw_hold *load = hw_hold_at(state, rope, row);
    hold.particle = row;
    hold.distance = hw_q32_from_double(draft->rows[row].distance);
    if (load != NULL) {
        hold.load = load->load;
        hw_holds_remove(state, load);
    }
    hw_hold *stored = hw_holds_insert(state, rope, hold);
    bool is_inner = row > 0 && row < rope->links;
    if (hw_end_needs_gear(state, to, is_inner)) {
        hw_vec3 into_rope =
            row == 0 ? draft->rows->direction : vec3_scale(draft->rows[row - 1].direction, -1);
        *hw_hold_give_gear(state, stored) = hw_end_tackle(state, to, is_inner ? NULL : &into_rope);
    }
    state->type->fit_to_pins(state, rope);

    hw_event event = hw_edit_event(draft, HW_EVENT_TIED, row);
    event.other = hw_hold_anchor(state, stored);
    hw_events_push(draft->world, event);
}

static hw_status fasten(hw_draft *draft, uint32_t row, const hw_end *to, double reach) {
    hw_world *world = draft->world;
    hw_state *state = &world->state;
    HW_TRY(check_tie(draft, row, to));
    hw_hold hold = hw_end_hold(state, to);
    draft->rows[row].pinned = hold.kind == HW_HOLD_PIN;
    draft->rows[row].reweigh = true;
    HW_TRY(draw_to_anchor(draft, row, to, reach));
    hw_kick kick = {0};
    if (hold.body != 0) {
        kick = stick_to_body(draft, row, &hold);
    } else {
        draft->rows[row].step = (hw_vec3){0, 0, 0};
    }
    if (!hw_gears_reserve(state, 1, &world->allocator)) return hw_fail_memory(&world->error);
    HW_TRY(hw_draft_commit(draft, NULL));
    add_hold(draft, row, hold, to);
    if (hold.body != 0) hw_body_kick(state, &state->bodies.slots[hold.body - 1], kick);
    return HW_OK;
}

hw_status hw_edit_tie_anchor(hw_world *world, const hw_tie *tie, hw_vec3 place, hw_end *to) {
    *to = tie->to;
    if (tie->in_place) to->position = (hw_vec3){0, 0, 0};
    HW_TRY(hw_check_end(&world->state, to, "to", &world->error));
    if (!tie->in_place || to->kind == HW_END_FREE) return HW_OK;
    *to = hw_end_in_place(&world->state, *to, place);
    return hw_check_end(&world->state, to, "to", &world->error);
}

hw_status hw_edit_tie(hw_draft *draft, const hw_tie *tie) {
    double distance = tie->distance;
    uint32_t row = 0;
    hw_end to;
    HW_TRY(hw_edit_distance(draft, tie->place, "distance", &distance));
    HW_TRY(hw_draft_particle_at(draft, distance, &row));
    HW_TRY(hw_edit_tie_anchor(draft->world, tie, hw_draft_place(draft, row), &to));
    if (to.kind == HW_END_FREE) return hang_load(draft, row, to.mass);
    return fasten(draft, row, &to, tie->reach);
}

/* The commit lets go of what no row has any more, and tells of it. */
hw_status hw_edit_untie(hw_draft *draft, const hw_untie *untie) {
    uint32_t index = 0;
    HW_TRY(hw_edit_fastened_row(draft, untie->place, untie->distance, &index));
    hw_draft_row *row = &draft->rows[index];
    const hw_state *state = &draft->world->state;
    hw_hold *pin = hw_state_hold(state, row->hold);
    hw_hold *twin = pin != NULL ? hw_net_twin_pin(state, pin) : NULL;
    if (twin != NULL && draft->record.solver == HW_SOLVER_DIRECT &&
        state->ropes[twin->rope].solver == HW_SOLVER_DIRECT)
        return hw_net_unpin(draft->world, pin, twin);
    if (row->hold == 0) row->load = 0;
    row->hold = 0;
    row->pinned = false;
    row->reweigh = true;
    return hw_draft_commit(draft, NULL);
}
