#include "world/state.h"

#include "base/memory.h"

hw_rope *hw_state_rope(const hw_state *state, hw_rope_id id) {
    if (id.index >= state->slot_count) return NULL;
    hw_rope *rope = &state->ropes[id.index];
    return rope->links != 0 && rope->generation == id.generation ? rope : NULL;
}

hw_rope *hw_state_rope_named(const hw_state *state, const char *name) {
    hw_link link = hw_names_find(&state->names, hw_named_ropes(state), name);
    return link != 0 ? &state->ropes[link - 1] : NULL;
}

void hw_state_wake_all(hw_state *state) {
    if (state->settings.tick < state->all_awake_until) return;
    state->all_awake_until = state->settings.tick + 1;
    for (uint32_t i = 0; i < state->slot_count; i++) state->ropes[i].still_ticks = 0;
}

static bool reserve_arrays(hw_state *target, const hw_state *source,
                           const hw_allocator *allocator) {
    return hw_reserve(allocator, &target->ropes, &target->slot_capacity, source->slot_count,
                      sizeof(hw_rope)) &&
           hw_reserve(allocator, &target->pins, &target->pin_capacity, source->pin_count,
                      sizeof(hw_pin)) &&
           hw_names_reserve_copy(&target->names, &source->names, allocator) &&
           hw_reserve(allocator, &target->batches, &target->batch_capacity, source->batch_count,
                      sizeof(hw_batch_slot));
}

static void drop_spare_cells(hw_state *target, uint32_t count, const hw_allocator *allocator) {
    for (uint32_t i = 0; i < count; i++) {
        hw_release(allocator, target->batches[i].spare_cells);
        target->batches[i].spare_cells = NULL;
    }
}

static bool reserve_cells(hw_state *target, const hw_state *source, const hw_allocator *allocator) {
    for (uint32_t i = 0; i < source->batch_count; i++) {
        size_t bytes = source->batches[i].cell_bytes;
        if (bytes == target->batches[i].cell_bytes || bytes == 0) continue;
        target->batches[i].spare_cells = hw_allocate(allocator, bytes, 1);
        if (target->batches[i].spare_cells != NULL) continue;
        drop_spare_cells(target, i, allocator);
        return false;
    }
    return true;
}

static void copy_batches(hw_state *target, const hw_state *source, const hw_allocator *allocator) {
    static const hw_batch_slot none;
    for (uint32_t i = 0; i < source->batch_count || i < target->batch_count; i++) {
        const hw_batch_slot *from = i < source->batch_count ? &source->batches[i] : &none;
        hw_batch_slot *to = &target->batches[i];
        void *cells = to->batch.cells;
        if (to->cell_bytes != from->cell_bytes) {
            hw_release(allocator, cells);
            cells = to->spare_cells;
        }
        *to = *from;
        to->batch.cells = cells;
        hw_copy_items(cells, from->batch.cells, from->cell_bytes, 1);
    }
}

bool hw_state_copy(hw_state *target, const hw_state *source, const hw_allocator *allocator) {
    if (!reserve_arrays(target, source, allocator) || !reserve_cells(target, source, allocator)) {
        return false;
    }
    if (!hw_collider_set_reserve_copy(&target->colliders, &source->colliders, allocator)) {
        drop_spare_cells(target, source->batch_count, allocator);
        return false;
    }
    hw_collider_set_copy(&target->colliders, &source->colliders);
    copy_batches(target, source, allocator);
    hw_copy_items(target->ropes, source->ropes, source->slot_count, sizeof(hw_rope));
    hw_copy_items(target->pins, source->pins, source->pin_count, sizeof(hw_pin));
    hw_names_copy(&target->names, &source->names);

    hw_state memory = *target;
    *target = *source;
    target->ropes = memory.ropes;
    target->pins = memory.pins;
    target->batches = memory.batches;
    target->names = memory.names;
    target->colliders = memory.colliders;
    target->slot_capacity = memory.slot_capacity;
    target->pin_capacity = memory.pin_capacity;
    target->batch_capacity = memory.batch_capacity;
    return true;
}

void hw_state_release(hw_state *state, const hw_allocator *allocator) {
    for (uint32_t i = 0; i < state->batch_count; i++) {
        hw_release(allocator, state->batches[i].batch.cells);
    }
    hw_release(allocator, state->ropes);
    hw_release(allocator, state->pins);
    hw_release(allocator, state->batches);
    hw_release(allocator, state->names.buckets);
    hw_collider_set_release(&state->colliders, allocator);
    *state = (hw_state){0};
}
