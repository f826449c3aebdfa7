#include "world/riders.h"

#include "world/colliders/collider_motion.h"
#include "world/curves/curves.h"
#include "world/pins.h"

/* NULL for a hold that rides nothing. */
static hw_link *first_rider_for(hw_state *state, const hw_hold *hold) {
    if (hold->collider != 0) return &state->colliders.slots[hold->collider - 1].first_rider;
    return hold->body != 0 ? &state->bodies.slots[hold->body - 1].first_rider : NULL;
}

void hw_riders_add(hw_state *state, hw_hold *hold) {
    hw_link *first = first_rider_for(state, hold), link = hw_hold_link(state, hold);
    if (first == NULL) return;
    hold->previous_rider = 0;
    hold->next_rider = *first;
    if (*first != 0) state->holds[*first - 1].previous_rider = link;
    *first = link;
}

void hw_riders_remove(hw_state *state, hw_hold *hold) {
    hw_link *first = first_rider_for(state, hold), previous = hold->previous_rider;
    if (first == NULL) return;
    *(previous != 0 ? &state->holds[previous - 1].next_rider : first) = hold->next_rider;
    if (hold->next_rider != 0) state->holds[hold->next_rider - 1].previous_rider = previous;
    if (hold->body != 0) state->bodies.slots[hold->body - 1].still_ticks = 0;
    hw_curve_disturb(state, &state->ropes[hold->rope]);
    hold->collider = hold->body = 0;
    hold->offset = (q32_vec3){{0}};
}

static bool comes_before(const hw_hold *hold, const hw_hold *other) {
    return hold->rope != other->rope ? hold->rope < other->rope : hold->particle < other->particle;
}

hw_hold *hw_first_rider(const hw_state *state, const hw_body *body) {
    hw_hold *first = NULL;
    HW_EACH_RIDER(hold, state, body) {
        if (first == NULL || comes_before(hold, first)) first = hold;
    }
    return first;
}

/* A merge sort of the next `count` riders of a list, which it takes off. */
static hw_link take_sorted(hw_hold *holds, hw_link *list, size_t count) {
    hw_link sorted = *list, *tail = &sorted;
    if (count == 1) {
        *list = holds[sorted - 1].next_rider;
        holds[sorted - 1].next_rider = 0;
        return sorted;
    }
    hw_link left = take_sorted(holds, list, count / 2);
    hw_link right = take_sorted(holds, list, count - count / 2);
    while (left != 0 && right != 0) {
        hw_link *from = comes_before(&holds[right - 1], &holds[left - 1]) ? &right : &left;
        *tail = *from;
        tail = &holds[*from - 1].next_rider;
        *from = *tail;
    }
    *tail = left != 0 ? left : right;
    return sorted;
}

void hw_riders_sort(hw_state *state, hw_body *body) {
    size_t count = 0;
    HW_EACH_RIDER(hold, state, body) count++;
    if (count == 0) return;
    hw_link list = body->first_rider, previous = 0;
    body->first_rider = take_sorted(state->holds, &list, count);
    HW_EACH_RIDER(hold, state, body) {
        hold->previous_rider = previous;
        previous = hw_hold_link(state, hold);
    }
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
        hw_curve_disturb(state, &state->ropes[pin->rope]);
        state->ropes[pin->rope].still_ticks = 0;
    }
}
