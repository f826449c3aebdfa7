#include "world/edits/let_go.h"

#include "world/holds.h"

hw_object hw_hold_anchor(const hw_state *state, const hw_hold *hold) {
    if (hold->pulley != 0) return hw_pulley_object(state, &state->pulleys.slots[hold->pulley - 1]);
    if (hold->body != 0) return hw_body_object(state, &state->bodies.slots[hold->body - 1]);
    if (hold->collider == 0) return (hw_object){0};
    return hw_collider_object(state, &state->colliders.slots[hold->collider - 1]);
}

void hw_hold_let_go(hw_world *world, hw_hold *hold) {
    hw_state *state = &world->state;
    hw_events_push(world, (hw_event){.type = HW_EVENT_UNTIED,
                                     .subject = hw_rope_object(state, &state->ropes[hold->rope]),
                                     .other = hw_hold_anchor(state, hold),
                                     .distance = q32_to_double(hold->distance)});
    if (hold->body != 0) state->bodies.slots[hold->body - 1].still_ticks = 0;
    hw_holds_remove(state, hold);
}
