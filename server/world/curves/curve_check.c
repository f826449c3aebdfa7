/* Refuses, by name, whatever a curve cannot do. */
#include "base/error.h"
#include "world/bounds.h"
#include "world/curves/curves.h"
#include "world/ends.h"
#include "world/validate.h"

#include <hawser/catenary.h>
static hw_status refuse(const char *field, const char *feature, hw_error *error) {
    return hw_fail(error, HW_UNSUPPORTED, field,
                   "mode catenary does not support %s; use a simulated rope", feature);
}

hw_status hw_check_curve(const hw_rope *record, hw_error *error) {
    const hw_bending *bending = &record->bending;
    if (record->solver != HW_SOLVER_DIRECT) return refuse("solver", "xpbd or verlet", error);
    if (bending->stiffness > 0 || bending->damping > 0 || bending->max_angle > 0)
        return refuse("bending", "bending", error);
    if (record->touches_ropes) return refuse("touches_ropes", "touches_ropes", error);
    if (record->touches_itself) return refuse("touches_itself", "touches_itself", error);
    if (record->contact_events) return refuse("contact_events", "contact_events", error);
    return hw_check_range(record->pull_threshold, 0.01, 100, "pull_threshold", "", error);
}

hw_status hw_check_curve_point(const hw_state *state, const hw_end *point, const char *name,
                               bool is_inner, hw_error *error) {
    if (point->kind == HW_END_FREE)
        return refuse(name, is_inner ? "a via point that nothing holds" : "a free end", error);
    if (hw_end_has_joint(point)) return refuse(name, "limits or clamps", error);
    if (is_inner && point->kind == HW_END_PULLEY &&
        state->pulleys.slots[point->pulley.index].friction > 0)
        return refuse(name, "a pulley with friction", error);
    return HW_OK;
}

hw_status hw_check_curve_def(const hw_state *state, const hw_rope_def *def, hw_error *error) {
    HW_TRY(hw_check_curve_point(state, &def->start, "start", false, error));
    HW_TRY(hw_check_curve_point(state, &def->end, "end", false, error));
    for (uint32_t i = 0, pulleys = 0; i < def->via_count; i++) {
        hw_field_name name = hw_item_name("via", i);
        HW_TRY(hw_check_curve_point(state, &def->via[i].point, name.text, true, error));
        pulleys = def->via[i].point.kind == HW_END_PULLEY ? pulleys + 1 : 0;
        if (pulleys <= HW_MAX_CATENARY_PULLEYS) continue;
        return hw_fail(error, HW_LIMIT, name.text,
                       "a catenary runs through at most %d pulleys in a row",
                       HW_MAX_CATENARY_PULLEYS);
    }
    if (def->load_count != 0) return refuse("loads", "loads", error);
    if (def->winch.mode != HW_WINCH_NONE) return refuse("winch", "a winch", error);
    if (def->end_winch.mode != HW_WINCH_NONE) return refuse("end_winch", "a winch", error);
    return vec3_length(def->velocity) == 0 ? HW_OK : refuse("velocity", "a velocity", error);
}

static bool section_fits(const hw_state *state, const hw_hold *first, double shortest) {
    const hw_hold *last = hw_section_end(state, first);
    uint32_t spans = 0;
    for (const hw_hold *hold = first; hold != last; hold = &state->holds[hold->next - 1]) spans++;
    return last != NULL && spans <= HW_MAX_CATENARY_PULLEYS + 1 &&
           q32_to_double(last->distance - first->distance) >= spans * shortest;
}

bool hw_curve_holds_fit(const hw_state *state, const hw_rope *rope, uint32_t links) {
    uint32_t count = 0;
    HW_EACH_HOLD(hold, state, rope) {
        if (hold->kind > HW_HOLD_BODY || hold->gear != 0 || hold->load != 0) return false;
        count++;
    }
    if (count < 2 || count > links + 1) return false;
    const hw_hold *start = hw_state_hold(state, rope->first_hold);
    const hw_hold *end = hw_state_hold(state, rope->last_hold);
    if (start->particle != 0 || start->distance != 0 || end->particle != rope->curve_links ||
        __builtin_fabs(q32_to_double(end->distance) - rope->length) > 1e-9 + 1e-9 * rope->length)
        return false;
    HW_EACH_SECTION(first, state, rope) {
        if (!section_fits(state, first, 0.999 * HW_MIN_REST_LENGTH * rope->length / links))
            return false;
    }
    return true;
}
