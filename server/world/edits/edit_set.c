/* Changes a rope's properties. Its shape, velocities and tensions stay as they are in SI units. */
#include "base/error.h"
#include "base/memory.h"
#include "world/def.h"
#include "world/edits/edits.h"
#include "world/pins.h"
#include "world/validate.h"

#include <string.h>

#define PROPERTY(bit, member)                                                                      \
    {                                                                                              \
        HW_SET_##bit, offsetof(hw_set_rope, member), offsetof(hw_rope, member),                    \
            sizeof(((hw_rope *)0)->member)                                                         \
    }

static const struct {
    uint32_t bit;
    size_t source, target, size;
} properties[] = {
    PROPERTY(LINKS, links),
    PROPERTY(LINEAR_DENSITY, linear_density),
    PROPERTY(RADIUS, radius),
    PROPERTY(DRAG, drag),
    PROPERTY(FRICTION, friction),
    PROPERTY(STIFFNESS, stiffness),
    PROPERTY(MAX_TENSION, max_tension),
    PROPERTY(BREAK_FORCE, break_force),
    PROPERTY(GRAVITY_SCALE, gravity_scale),
    PROPERTY(DRAG_COEFFICIENT, drag_coefficient),
    PROPERTY(SOLVER, solver),
    PROPERTY(PASSES, passes),
    PROPERTY(BENDING, bending),
    PROPERTY(COLLISION, collision),
    PROPERTY(LAYERS, layers),
    PROPERTY(MASK, mask),
    PROPERTY(CONTACT_DAMPING, contact_damping),
    PROPERTY(TOUCHES_ROPES, touches_ropes),
    PROPERTY(TOUCHES_ITSELF, touches_itself),
    PROPERTY(PULL_THRESHOLD, pull_threshold),
};

enum {
    CONTACT_PROPERTIES = HW_SET_LINKS | HW_SET_RADIUS | HW_SET_SOLVER | HW_SET_COLLISION |
                         HW_SET_LAYERS | HW_SET_MASK | HW_SET_TOUCHES_ROPES
};

static hw_rope changed_record(const hw_settings *settings, hw_rope record, const hw_set_rope *set) {
    hw_solver solver = set->solver == HW_SOLVER_DEFAULT ? settings->solver : set->solver;
    if ((set->changes & HW_SET_SOLVER) != 0 && solver != record.solver) {
        record.passes = 0;
        record.collision = HW_COLLISION_DEFAULT;
    }
    for (size_t i = 0; i < HW_COUNT_OF(properties); i++) {
        if ((set->changes & properties[i].bit) == 0) continue;
        memcpy((char *)&record + properties[i].target, (const char *)set + properties[i].source,
               properties[i].size);
    }
    if ((set->changes & HW_SET_LINKS) != 0) record.unit_length = record.length / record.links;
    if ((set->changes & HW_SET_BREAK_FORCE) != 0) record.overloaded_ticks = 0;
    hw_rope_choose_defaults(settings, &record);
    return record;
}

/* As a hand's hold is under verlet and xpbd. */
static bool is_hand_as_pin(const hw_state *state, const hw_hold *hold) {
    return hold->kind == HW_HOLD_PIN && hold->gear != 0 && state->gears[hold->gear - 1].grab != 0;
}

static hw_status check_holds(const hw_draft *draft, hw_solver solver) {
    if (solver == HW_SOLVER_DIRECT) return HW_OK;
    HW_EACH_HOLD(hold, &draft->world->state, hw_draft_rope(draft)) {
        if ((hold->body == 0 && hold->gear == 0) || is_hand_as_pin(&draft->world->state, hold))
            continue;
        return hw_fail(&draft->world->error, HW_UNSUPPORTED, "solver",
                       "solver %s does not support the bodies, pulleys, winches, grabs or joints "
                       "of rope \"%s\"; use solver direct",
                       hw_solver_name(solver), draft->record.name);
    }
    return HW_OK;
}

/* A solver without contact or slack would leave these as they are for good. */
static void forget_contact(const hw_draft *draft) {
    for (hw_draft_row *row = draft->rows; row <= hw_draft_last(draft); row++) {
        row->particle_contact = row->link_contact = (hw_vec3){0, 0, 0};
        row->contact_place = row->slack = 0;
    }
}

static void give_hands_their_springs(const hw_state *state, const hw_rope *rope) {
    HW_EACH_HOLD(hold, state, rope) {
        if (!is_hand_as_pin(state, hold)) continue;
        hold->kind = HW_HOLD_HAND;
        hw_pin_give_mass_back(state, rope, hold);
        hw_pins_refit(state, rope);
    }
}

hw_status hw_edit_change_record(hw_world *world, hw_rope *record, const hw_set_rope *set) {
    if (set->changes == 0)
        return hw_fail(&world->error, HW_INVALID, "changes", "set_rope must change a property");
    if (set->changes >> HW_COUNT_OF(properties) != 0) {
        return hw_fail(&world->error, HW_UNSUPPORTED, "changes",
                       "changes has a property that this release does not know");
    }
    if ((set->changes & HW_SET_PULL_THRESHOLD) != 0 && record->pull_threshold == 0)
        return hw_fail(&world->error, HW_INVALID, "pull_threshold",
                       "pull_threshold belongs with mode catenary");
    *record = changed_record(&world->state.settings, *record, set);
    HW_TRY(hw_check_rope(record, &world->error));
    return hw_check_rope_fits(&world->state.settings, record, "links", &world->error);
}

hw_status hw_edit_set(hw_draft *draft, const hw_set_rope *set) {
    hw_world *world = draft->world;
    hw_rope record = draft->record;
    HW_TRY(hw_edit_change_record(world, &record, set));
    HW_TRY(check_holds(draft, record.solver));

    if ((set->changes & HW_SET_LINKS) != 0) HW_TRY(hw_draft_resample(draft, record.links));
    if (record.solver != draft->record.solver) forget_contact(draft);
    draft->record = record;
    draft->withdraws = (set->changes & CONTACT_PROPERTIES) != 0;
    hw_units unit = hw_rope_units(&world->state.settings, &record);
    if (unit.mass != draft->unit.mass || unit.time != draft->unit.time)
        hw_draft_convert(draft, unit);
    HW_TRY(hw_draft_commit(draft, NULL));
    if (record.solver == HW_SOLVER_DIRECT)
        give_hands_their_springs(&world->state, hw_draft_rope(draft));
    hw_events_add(world, HW_EVENT_CHANGED, hw_draft_rope(draft));
    return HW_OK;
}
