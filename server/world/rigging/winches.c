#include "world/rigging/winches.h"

#include "base/error.h"
#include "base/memory.h"
#include "num/vec3.h"
#include "world/bounds.h"
#include "world/holds.h"
#include "world/rigging/flows.h"
#include "world/validate.h"

#include <stdio.h>

/* Between paying out and a flow, either way. */
static double outwards(hw_place end, double speed) {
    return end == HW_PLACE_START ? speed : 0 - speed;
}

static const char *end_name(hw_place end) {
    return end == HW_PLACE_START ? "start" : "end";
}

static bool can_be_winch(const hw_state *state, const hw_hold *hold) {
    return hold != NULL && (hold->kind == HW_HOLD_PIN || hold->kind == HW_HOLD_BODY) &&
           (hold->gear == 0 || state->gears[hold->gear - 1].grab == 0);
}

/* It also reserves a gear. */
static hw_status check_end(hw_world *world, hw_rope_id id, hw_place end) {
    hw_error *error = &world->error;
    HW_TRY(hw_check_rope_id(&world->state, id, "rope", error));
    const hw_rope *rope = hw_state_rope(&world->state, id);
    if (end != HW_PLACE_START && end != HW_PLACE_END)
        return hw_fail(error, HW_INVALID, "end", "a winch's place must be start or end");
    HW_TRY(hw_check_direct(rope, "a winch", error));
    if (!can_be_winch(&world->state, hw_end_hold_of(&world->state, rope, end))) {
        return hw_fail(error, HW_INVALID, "end",
                       "a winch needs the %s of rope \"%s\" on a pin, a collider or a body",
                       end_name(end), rope->name);
    }
    return hw_gears_reserve(&world->state, 1, &world->allocator) ? HW_OK : hw_fail_memory(error);
}

static hw_hold *make_winch(hw_state *state, hw_rope_id id, hw_place end) {
    hw_hold *hold = hw_end_hold_of(state, &state->ropes[id.index], end);
    hw_hold_give_gear(state, hold);
    hw_gear *gear = &state->gears[hold->gear - 1];
    if (!gear->is_winch) gear->tackle.flow = (hw_flow){.drum = HW_UNLIMITED};
    gear->is_winch = true;
    return hold;
}

static void fill_drum(hw_state *state, const hw_hold *hold, bool endless, double length) {
    state->gears[hold->gear - 1].tackle.flow.drum = endless ? HW_UNLIMITED : length;
    state->ropes[hold->rope].still_ticks = 0;
}

hw_status hw_world_reel(hw_world *world, const hw_reel *reel) {
    hw_state *state = &world->state;
    HW_TRY(check_end(world, reel->rope, reel->end));
    hw_drive drive = {reel->speed, reel->max_force, reel->acceleration};
    HW_TRY(
        hw_check_drive(state, &state->ropes[reel->rope.index], drive, "max_force", &world->error));
    drive.speed = outwards(reel->end, drive.speed);
    hw_flow_drive(state, make_winch(state, reel->rope, reel->end), drive);
    return HW_OK;
}

hw_status hw_world_brake(hw_world *world, const hw_brake *brake) {
    hw_state *state = &world->state;
    HW_TRY(check_end(world, brake->rope, brake->end));
    HW_TRY(hw_check_hold_force(brake->force, "force", &world->error));
    hw_flow_brake(state, make_winch(state, brake->rope, brake->end), brake->force, 0);
    return HW_OK;
}

hw_status hw_world_lock_winch(hw_world *world, const hw_lock_winch *lock) {
    HW_TRY(check_end(world, lock->rope, lock->end));
    hw_flow_lock(&world->state, make_winch(&world->state, lock->rope, lock->end));
    return HW_OK;
}

hw_status hw_world_set_drum(hw_world *world, const hw_set_drum *drum) {
    hw_state *state = &world->state;
    HW_TRY(check_end(world, drum->rope, drum->end));
    HW_TRY(hw_check_range(drum->length, 0, HW_MAX_ROPE_LENGTH, "length", "m", &world->error));
    fill_drum(state, make_winch(state, drum->rope, drum->end), drum->endless, drum->length);
    return HW_OK;
}

static hw_status check_winch_numbers(const hw_state *state, const hw_winch *winch,
                                     const hw_rope *record, hw_error *error) {
    hw_drive drive = {winch->speed, winch->max_force, winch->acceleration};
    HW_TRY(hw_check_drive(state, record, drive, "max_force", error));
    HW_TRY(hw_check_range(winch->drum, 0, HW_MAX_ROPE_LENGTH, "drum", "m", error));
    if (winch->drum != 0 && !winch->runs_out)
        return hw_fail(error, HW_INVALID, "drum", "a drum's length belongs with runs_out");
    return HW_OK;
}

static hw_status check_winch(const hw_state *state, const hw_rope_def *def, hw_place end,
                             const hw_rope *record, hw_error *error) {
    const hw_winch *winch = end == HW_PLACE_START ? &def->winch : &def->end_winch;
    const char *name = end == HW_PLACE_START ? "winch" : "end_winch";
    if (winch->mode == HW_WINCH_NONE) {
        if (winch->speed == 0 && winch->max_force == 0 && winch->acceleration == 0 &&
            winch->drum == 0 && !winch->runs_out)
            return HW_OK;
        return hw_fail(error, HW_INVALID, name, "%s has values but no mode", name);
    }
    if (hw_winch_mode_name(winch->mode) == NULL)
        return hw_fail(error, HW_INVALID, name, "%s must be locked, reeling or braking", name);
    if (record->solver != HW_SOLVER_DIRECT) {
        return hw_fail(error, HW_UNSUPPORTED, name,
                       "solver %s does not support %s; use solver direct",
                       hw_solver_name(record->solver), name);
    }
    if ((end == HW_PLACE_START ? def->start : def->end).kind == HW_END_FREE) {
        return hw_fail(error, HW_INVALID, name,
                       "%s needs the rope's %s on a pin, a collider or a body", name,
                       end_name(end));
    }
    hw_error inner;
    if (check_winch_numbers(state, winch, record, &inner) == HW_OK) return HW_OK;
    char field[sizeof inner.field];
    (void)snprintf(field, sizeof field, "%s.%.40s", name, inner.field);
    return hw_fail(error, inner.status, field, "in %s, %s", name, inner.message);
}

hw_status hw_check_winches(const hw_state *state, const hw_rope_def *def, const hw_rope *record,
                           hw_error *error) {
    HW_TRY(check_winch(state, def, HW_PLACE_START, record, error));
    return check_winch(state, def, HW_PLACE_END, record, error);
}

static void start_winch(hw_state *state, hw_rope_id id, hw_place end, const hw_winch *winch) {
    if (winch->mode == HW_WINCH_NONE) return;
    hw_hold *hold = make_winch(state, id, end);
    fill_drum(state, hold, !winch->runs_out, winch->drum);
    if (winch->mode == HW_WINCH_BRAKING) hw_flow_brake(state, hold, winch->max_force, 0);
    if (winch->mode != HW_WINCH_REELING) return;
    hw_flow_drive(state, hold,
                  (hw_drive){outwards(end, winch->speed), winch->max_force, winch->acceleration});
}

hw_status hw_winches_reserve(hw_world *world, const hw_rope_def *def) {
    if (def->winch.mode == HW_WINCH_NONE && def->end_winch.mode == HW_WINCH_NONE) return HW_OK;
    /* The rope's pulleys take theirs first. */
    if (hw_gears_reserve(&world->state, def->via_count + 2, &world->allocator)) return HW_OK;
    return hw_fail_memory(&world->error);
}

void hw_winches_start(hw_state *state, hw_rope_id id, const hw_rope_def *def) {
    start_winch(state, id, HW_PLACE_START, &def->winch);
    start_winch(state, id, HW_PLACE_END, &def->end_winch);
}

const char *hw_winch_mode_name(hw_winch_mode mode) {
    static const char *const names[] = {NULL, "locked", "reeling", "braking"};
    return (size_t)mode < HW_COUNT_OF(names) ? names[mode] : NULL;
}

hw_status hw_winch_describe_sized(const hw_world *world, hw_rope_id id, hw_place end,
                                  hw_winch_info *info, size_t size) {
    const hw_state *state = &world->state;
    const hw_rope *rope = hw_state_rope(state, id);
    if (rope == NULL || (end != HW_PLACE_START && end != HW_PLACE_END)) return HW_NOT_FOUND;
    const hw_hold *hold = hw_end_hold_of(state, rope, end);
    if (hold == NULL || hold->gear == 0 || !state->gears[hold->gear - 1].is_winch)
        return HW_NOT_FOUND;

    const hw_flow *flow = &hw_hold_tackle(state, hold)->flow;
    hw_rope_info ends;
    HW_TRY(hw_rope_describe(world, id, &ends));
    bool endless = flow->drum == HW_UNLIMITED;
    hw_winch_info whole = {
        .mode = hw_flow_is_braking(flow) ? HW_WINCH_BRAKING
                : flow->runs             ? HW_WINCH_REELING
                                         : HW_WINCH_LOCKED,
        .speed = outwards(end, flow->speed),
        .max_force = flow->max_force != HW_UNLIMITED ? flow->max_force : 0,
        .rate = outwards(end, flow->rate),
        .force = vec3_length(end == HW_PLACE_START ? ends.start_force : ends.end_force),
        .drum = endless ? 0 : most(flow->drum, 0),
        .endless = endless,
        .blocked = flow->is_blocked,
    };
    hw_copy_sized(info, size, &whole, sizeof whole);
    return HW_OK;
}
