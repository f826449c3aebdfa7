#include "world/riders.h"

#include "num/vec3.h"
#include "world/collider_motion.h"
#include "world/pins.h"

hw_vec3 hw_end_place(const hw_state *state, const hw_end *point) {
    if (point->kind != HW_END_COLLIDER) return point->position;
    const hw_collider *collider = &state->colliders.slots[point->collider.index];
    return vec3_from_q32(hw_frame_place(&collider->frame, vec3_to_q32(point->position)));
}

void hw_riders_add(hw_state *state, hw_pin *pin) {
    hw_link *first = &state->colliders.slots[pin->collider - 1].first_rider;
    hw_link link = (hw_link)(pin - state->pins) + 1;
    pin->previous_rider = 0;
    pin->next_rider = *first;
    if (*first != 0) state->pins[*first - 1].previous_rider = link;
    *first = link;
}

void hw_riders_remove(hw_state *state, hw_pin *pin) {
    hw_link previous = pin->previous_rider;
    hw_link *first = &state->colliders.slots[pin->collider - 1].first_rider;
    *(previous != 0 ? &state->pins[previous - 1].next_rider : first) = pin->next_rider;
    if (pin->next_rider != 0) state->pins[pin->next_rider - 1].previous_rider = previous;
    pin->collider = 0;
    pin->offset = (q32_vec3){{0}};
}

void hw_riders_follow(hw_state *state, const hw_collider *collider) {
    if (collider->first_rider == 0) return;
    hw_frame end = hw_collider_frame_at(collider, 1, 1);
    int axes = state->settings.plane == HW_PLANE_XY ? 2 : 3;
    HW_EACH_RIDER(pin, state, collider) {
        q32_vec3 target = hw_frame_place(&end, pin->offset);
        pin->from = pin->to = hw_pin_place(pin);
        for (int axis = 0; axis < axes; axis++) {
            pin->to.axis[axis] = q32_clamp(target.axis[axis], Q32(HW_MAX_COORDINATE));
        }
        pin->elapsed = 0;
        pin->duration = 1;
        state->ropes[pin->rope].pins_move = true;
        state->ropes[pin->rope].still_ticks = 0;
    }
}
