#include "world/slots.h"

#include "base/memory.h"
#include "world/batches.h"
#include "world/curves/curves.h"
#include "world/followers/followers.h"
#include "world/holds.h"
#include "world/names.h"
#include "world/units.h"

uint32_t hw_slots_lowest_free(hw_state *state) {
    uint32_t empty = hw_marks_next(&state->empty_slots, state->first_free);
    state->first_free = empty != HW_NO_MARK ? empty : state->slot_count;
    return state->first_free;
}

hw_rope *hw_slots_fill(hw_state *state, uint32_t index, hw_rope record, uint32_t hold_count,
                       const hw_allocator *allocator) {
    if (!hw_reserve(allocator, &state->ropes, &state->slot_capacity, index + 1, sizeof record) ||
        !hw_marks_reserve(&state->empty_slots, index + 1, allocator) ||
        !hw_marks_reserve(&state->wearing, index + 1, allocator) ||
        !hw_marks_reserve(&state->curves.all, index + 1, allocator) ||
        !hw_marks_reserve(&state->curves.restless, index + 1, allocator))
        return NULL;
    bool is_empty = hw_link_count(&record) == 0;
    if (!is_empty &&
        !(hw_holds_reserve(state, hold_count, allocator) &&
          hw_names_reserve(&state->names, hw_named_ropes(state), allocator) &&
          (hw_is_curve(&record) || hw_batches_seat(state, &record, index, allocator)))) {
        return NULL;
    }
    if (index == state->slot_count) state->slot_count++;
    hw_rope *rope = &state->ropes[index];
    *rope = record;
    hw_marks_set(&state->empty_slots, index, is_empty);
    hw_marks_set(&state->wearing, index, hw_rope_wears(rope));
    if (is_empty) return rope;

    state->rope_count++;
    hw_names_add(&state->names, hw_named_ropes(state), index);
    if (hw_is_curve(rope)) {
        hw_curve_enlist(state, rope, true);
        return rope;
    }
    state->followers.may_be_watched |= rope->contact_events;
    state->particle_count += rope->links + 1;
    if (rope->links > state->most_links) state->most_links = rope->links;
    hw_rope_derive(state, rope);
    return rope;
}

void hw_slots_vacate(hw_state *state, hw_rope *rope, const hw_allocator *allocator) {
    uint32_t index = (uint32_t)(rope - state->ropes);
    hw_names_remove(&state->names, hw_named_ropes(state), index);
    hw_followers_strand(state, rope);
    hw_holds_drop(state, rope);
    if (hw_is_curve(rope)) {
        hw_curve_enlist(state, rope, false);
    } else {
        hw_batches_unseat(state, rope, allocator);
        state->particle_count -= rope->links + 1;
    }
    state->rope_count--;
    hw_marks_set(&state->empty_slots, index, true);
    hw_marks_set(&state->wearing, index, false);
    if (index < state->first_free) state->first_free = index;
    *rope = (hw_rope){.generation = rope->generation};
}
