#include "world/pins.h"

#include "base/error.h"
#include "num/vec3.h"
#include "world/bounds.h"
#include "world/curves/curves.h"
#include "world/holds.h"
#include "world/nets/nets.h"
#include "world/readout.h"
#include "world/validate.h"

q32_vec3 hw_pin_place(const hw_hold *pin) {
    return hw_place_between(pin->from, pin->to, pin->elapsed, pin->duration);
}

bool hw_pin_advance(hw_hold *pin) {
    if (pin->elapsed < pin->duration) {
        pin->elapsed++;
        return true;
    }
    pin->from = pin->to;
    pin->elapsed = pin->duration = 0;
    return false;
}

const hw_hold *hw_end_pin_of(const hw_state *state, const hw_rope *rope, hw_place end) {
    const hw_hold *hold = hw_end_hold_of(state, rope, end);
    return hold != NULL && hold->kind == HW_HOLD_PIN ? hold : NULL;
}

void hw_pin_give_mass_back(const hw_state *state, const hw_rope *rope, const hw_hold *pin) {
    hw_reading reading = hw_read_rope(state, rope);
    uint32_t row = pin->particle;
    double before = row > 0 ? hw_reading_rest_length(&reading, row - 1) : 0;
    double after = row < rope->links ? hw_reading_rest_length(&reading, row) : 0;
    double load = row == 0 ? rope->start_mass : row == rope->links ? rope->end_mass : pin->load;
    state->type->set(reading.lane, hw_cell(row, HW_COLUMN_INVERSE_MASS),
                     reading.unit.mass / (rope->linear_density * (before + after) / 2 + load));
}

void hw_pins_refit(const hw_state *state, const hw_rope *rope) {
    const hw_number_type *type = state->type;
    hw_lane lane = hw_lane_of(state, rope);
    for (uint32_t row = 0; row < rope->links; row++) {
        type->set(lane, hw_cell(row, HW_COLUMN_COMPLIANCE),
                  q32_to_double(rope->compliance) *
                      type->get(lane, hw_cell(row, HW_COLUMN_REST_LENGTH)));
    }
    type->fit_to_pins(state, rope);
}

void hw_hold_come_free(hw_state *state, hw_hold *hold) {
    hw_rope *rope = &state->ropes[hold->rope];
    bool is_pin = hold->kind == HW_HOLD_PIN;
    if (is_pin) hw_pin_give_mass_back(state, rope, hold);
    hw_holds_unfasten(state, hold);
    if (is_pin) hw_pins_refit(state, rope);
    rope->still_ticks = 0;
}

static hw_hold *nearest_pin(const hw_state *state, const hw_rope *rope, double distance) {
    hw_hold *nearest = NULL;
    double nearest_gap = rope->unit_length;
    HW_EACH_PIN(pin, state, rope) {
        double gap = __builtin_fabs(q32_to_double(pin->distance) - distance);
        if (gap < nearest_gap) {
            nearest = pin;
            nearest_gap = gap;
        }
    }
    return nearest;
}

hw_hold *hw_pins_find(const hw_state *state, const hw_rope *rope, const hw_move_pin *move,
                      hw_error *error) {
    if (move->place == HW_PLACE_ALONG) {
        hw_hold *pin = nearest_pin(state, rope, move->distance);
        if (pin == NULL) {
            hw_fail(error, HW_INVALID, "distance", "rope \"%s\" has no pin at distance %g",
                    rope->name, move->distance);
        }
        return pin;
    }
    if (move->place != HW_PLACE_START && move->place != HW_PLACE_END) {
        hw_fail(error, HW_INVALID, "end", "a pin's place must be start, end or along");
        return NULL;
    }
    bool at_start = move->place == HW_PLACE_START;
    if (hw_end_pin_of(state, rope, move->place) == NULL) {
        hw_fail(error, HW_INVALID, "end", "the %s of rope \"%s\" is not a pin",
                at_start ? "start" : "end", rope->name);
        return NULL;
    }
    return hw_state_hold(state, at_start ? rope->first_hold : rope->last_hold);
}

hw_status hw_pins_check_target(const hw_state *state, const hw_hold *moved, hw_vec3 to,
                               hw_error *error) {
    const hw_rope *rope = &state->ropes[moved->rope];
    HW_TRY(hw_check_vector(to, HW_MAX_COORDINATE, "to", "m", error));
    q32_vec3 target = vec3_to_q32(to);
    if (state->settings.plane == HW_PLANE_XY && target.axis[2] != moved->to.axis[2]) {
        return hw_fail(error, HW_INVALID, "to", "to must keep the rope's z of %g under plane: xy",
                       q32_to_double(moved->to.axis[2]));
    }
    double reach = HW_MAX_REACH * q32_to_double(rope->link_length);
    HW_EACH_PIN(pin, state, rope) {
        bool goes_along = pin == moved || (pin->collider != 0 && pin->collider == moved->collider);
        if (!goes_along && q32_to_double(hw_q32_distance(pin->to, target)) > reach) {
            return hw_fail(error, HW_LIMIT, "to", "to must be within %g m of the rope's other pins",
                           reach);
        }
    }
    return HW_OK;
}

hw_status hw_check_move_time(const hw_settings *settings, double over, hw_error *error) {
    return hw_check_range(over, 0, HW_MAX_MOVE_TICKS / settings->tick_rate, "over", "s", error);
}

uint32_t hw_move_ticks(const hw_settings *settings, double over, double shortest) {
    double rate = settings->tick_rate;
    return (uint32_t)least(most(over * rate + 0.5, shortest * rate + 1), HW_MAX_MOVE_TICKS);
}

/* Or a net would come apart at that crossing. */
static void move_twin(const hw_state *state, const hw_hold *pin) {
    hw_hold *twin = hw_net_twin_pin(state, pin);
    if (twin == NULL) return;
    twin->from = hw_pin_place(twin);
    twin->to = pin->to;
    twin->duration = pin->duration;
    twin->elapsed = 0;
    state->ropes[twin->rope].pins_move = true;
    state->ropes[twin->rope].still_ticks = 0;
}

hw_status hw_pins_move(hw_state *state, hw_rope *rope, const hw_move_pin *move, hw_error *error) {
    hw_hold *pin = hw_pins_find(state, rope, move, error);
    if (pin == NULL) return HW_INVALID;
    if (pin->pulley != 0) {
        return hw_fail(error, HW_INVALID, move->place == HW_PLACE_ALONG ? "distance" : "end",
                       "there rope \"%s\" is held by a pulley, not by a pin", rope->name);
    }
    if (pin->collider != 0) {
        return hw_fail(error, HW_INVALID, move->place == HW_PLACE_ALONG ? "distance" : "end",
                       "that pin of rope \"%s\" rides a collider; move the collider", rope->name);
    }
    if (pin->gear != 0 && state->gears[pin->gear - 1].grab != 0) {
        return hw_fail(error, HW_INVALID, move->place == HW_PLACE_ALONG ? "distance" : "end",
                       "that point of rope \"%s\" is held by a grab; move the grab", rope->name);
    }
    const hw_settings *settings = &state->settings;
    HW_TRY(hw_pins_check_target(state, pin, move->to, error));
    HW_TRY(hw_check_move_time(settings, move->over, error));

    pin->from = hw_pin_place(pin);
    pin->to = vec3_to_q32(move->to);
    double way = vec3_distance(vec3_from_q32(pin->from), move->to);
    pin->duration = hw_move_ticks(settings, move->over, way / hw_rope_max_speed(settings, rope));
    pin->elapsed = 0;
    rope->pins_move = true;
    hw_curve_disturb(state, rope);
    rope->still_ticks = 0;
    move_twin(state, pin);
    return HW_OK;
}
