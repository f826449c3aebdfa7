#include "world/pins.h"

#include "base/error.h"
#include "base/memory.h"
#include "num/vec3.h"
#include "world/bounds.h"
#include "world/riders.h"
#include "world/units.h"
#include "world/validate.h"

q32_vec3 hw_pin_place(const hw_pin *pin) {
    return hw_place_between(pin->from, pin->to, pin->elapsed, pin->duration);
}

bool hw_pin_advance(hw_pin *pin) {
    if (pin->elapsed < pin->duration) {
        pin->elapsed++;
        return true;
    }
    pin->from = pin->to;
    pin->elapsed = pin->duration = 0;
    return false;
}

const hw_pin *hw_end_pin_of(const hw_state *state, const hw_rope *rope, hw_place end) {
    bool at_start = end == HW_PLACE_START;
    const hw_pin *pin = hw_state_pin(state, at_start ? rope->first_pin : rope->last_pin);
    return pin != NULL && pin->particle == (at_start ? 0 : rope->links) ? pin : NULL;
}

bool hw_pins_reserve(hw_state *state, uint32_t count, const hw_allocator *allocator) {
    return hw_reserve(allocator, &state->pins, &state->pin_capacity,
                      (size_t)state->pin_count + count, sizeof(hw_pin));
}

void hw_pins_append(hw_state *state, hw_rope *rope, hw_pin pin) {
    hw_link link = state->spare_pins;
    if (link != 0) {
        state->spare_pins = state->pins[link - 1].next;
    } else {
        link = ++state->pin_count;
    }
    pin.next = 0;
    pin.rope = (uint32_t)(rope - state->ropes);
    state->pins[link - 1] = pin;
    *(rope->last_pin != 0 ? &state->pins[rope->last_pin - 1].next : &rope->first_pin) = link;
    rope->last_pin = link;
    rope->pins_move |= pin.duration != 0;
    if (pin.collider != 0) hw_riders_add(state, &state->pins[link - 1]);
}

void hw_pins_drop(hw_state *state, hw_rope *rope) {
    if (rope->last_pin == 0) return;
    HW_EACH_PIN(pin, state, rope) {
        if (pin->collider != 0) hw_riders_remove(state, pin);
    }
    state->pins[rope->last_pin - 1].next = state->spare_pins;
    state->spare_pins = rope->first_pin;
    rope->first_pin = rope->last_pin = 0;
}

static hw_pin *nearest_pin(const hw_state *state, const hw_rope *rope, double distance) {
    hw_pin *nearest = NULL;
    double nearest_gap = rope->length / rope->links;
    HW_EACH_PIN(pin, state, rope) {
        double gap = __builtin_fabs(q32_to_double(pin->distance) - distance);
        if (gap < nearest_gap) {
            nearest = pin;
            nearest_gap = gap;
        }
    }
    return nearest;
}

static hw_pin *find_pin(const hw_state *state, const hw_rope *rope, const hw_move_pin *move,
                        hw_error *error) {
    if (move->place == HW_PLACE_ALONG) {
        hw_pin *pin = nearest_pin(state, rope, move->distance);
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
    return hw_state_pin(state, at_start ? rope->first_pin : rope->last_pin);
}

hw_status hw_pins_check_target(const hw_state *state, const hw_pin *moved, hw_vec3 to,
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

hw_status hw_pins_move(hw_state *state, hw_rope *rope, const hw_move_pin *move, hw_error *error) {
    hw_pin *pin = find_pin(state, rope, move, error);
    if (pin == NULL) return HW_INVALID;
    if (pin->collider != 0) {
        return hw_fail(error, HW_INVALID, move->place == HW_PLACE_ALONG ? "distance" : "end",
                       "that pin of rope \"%s\" rides a collider; move the collider", rope->name);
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
    rope->still_ticks = 0;
    return HW_OK;
}
