#include "world/slots.h"

#include "base/memory.h"
#include "world/batches.h"
#include "world/names.h"
#include "world/pins.h"
#include "world/units.h"

uint32_t hw_slots_lowest_free(hw_state *state) {
    while (state->first_free < state->slot_count && state->ropes[state->first_free].links != 0)
        state->first_free++;
    return state->first_free;
}

hw_rope *hw_slots_fill(hw_state *state, uint32_t index, hw_rope record, uint32_t pin_count,
                       const hw_allocator *allocator) {
    if (!hw_reserve(allocator, &state->ropes, &state->slot_capacity, index + 1, sizeof record))
        return NULL;
    if (record.links != 0 && !(hw_pins_reserve(state, pin_count, allocator) &&
                               hw_names_reserve(&state->names, hw_named_ropes(state), allocator) &&
                               hw_batches_seat(state, &record, index, allocator))) {
        return NULL;
    }
    if (index == state->slot_count) state->slot_count++;
    hw_rope *rope = &state->ropes[index];
    *rope = record;
    if (rope->links == 0) return rope;

    state->rope_count++;
    state->particle_count += rope->links + 1;
    if (rope->links > state->most_links) state->most_links = rope->links;
    hw_names_add(&state->names, hw_named_ropes(state), index);
    hw_rope_derive(state, rope);
    return rope;
}

void hw_slots_vacate(hw_state *state, hw_rope *rope, const hw_allocator *allocator) {
    uint32_t index = (uint32_t)(rope - state->ropes);
    hw_names_remove(&state->names, hw_named_ropes(state), index);
    hw_pins_drop(state, rope);
    hw_batches_unseat(state, rope, allocator);
    state->rope_count--;
    state->particle_count -= rope->links + 1;
    if (index < state->first_free) state->first_free = index;
    *rope = (hw_rope){.generation = rope->generation};
}
