#include "world/state.h"

#include "base/memory.h"

hw_rope *hw_state_any_rope(const hw_state *state, hw_rope_id id) {
    if (id.index >= state->slot_count) return NULL;
    hw_rope *rope = &state->ropes[id.index];
    return hw_link_count(rope) != 0 && rope->generation == id.generation ? rope : NULL;
}

hw_rope *hw_state_rope(const hw_state *state, hw_rope_id id) {
    hw_rope *rope = hw_state_any_rope(state, id);
    return rope != NULL && !hw_is_curve(rope) ? rope : NULL;
}

hw_rope *hw_state_rope_named(const hw_state *state, const char *name) {
    hw_link link = hw_names_find(&state->names, hw_named_ropes(state), name);
    return link != 0 ? &state->ropes[link - 1] : NULL;
}

void hw_state_wake_all(hw_state *state) {
    if (state->settings.tick < state->all_awake_until) return;
    state->all_awake_until = state->settings.tick + 1;
    for (uint32_t i = 0; i < state->slot_count; i++) state->ropes[i].still_ticks = 0;
    for (uint32_t i = 0; i < state->bodies.slot_count; i++) state->bodies.slots[i].still_ticks = 0;
}

static bool reserve_arrays(hw_state *target, const hw_state *source,
                           const hw_allocator *allocator) {
    return hw_reserve(allocator, &target->ropes, &target->slot_capacity, source->slot_count,
                      sizeof(hw_rope)) &&
           hw_reserve(allocator, &target->holds, &target->hold_capacity, source->hold_count,
                      sizeof(hw_hold)) &&
           hw_reserve(allocator, &target->gears, &target->gear_capacity, source->gear_count,
                      sizeof(hw_gear)) &&
           hw_reserve(allocator, &target->grabs.slots, &target->grabs.slot_capacity,
                      source->grabs.slot_count, sizeof(hw_grab)) &&
           hw_body_set_reserve_copy(&target->bodies, &source->bodies, allocator) &&
           hw_pulley_set_reserve_copy(&target->pulleys, &source->pulleys, allocator) &&
           hw_follower_set_reserve_copy(&target->followers, &source->followers, allocator) &&
           hw_marks_reserve(&target->empty_slots, source->slot_count, allocator) &&
           hw_marks_reserve(&target->wearing, source->slot_count, allocator) &&
           hw_marks_reserve(&target->curves.all, source->slot_count, allocator) &&
           hw_marks_reserve(&target->curves.restless, source->slot_count, allocator) &&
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
    hw_body_set_copy(&target->bodies, &source->bodies);
    hw_pulley_set_copy(&target->pulleys, &source->pulleys);
    hw_follower_set_copy(&target->followers, &source->followers);
    copy_batches(target, source, allocator);
    hw_copy_items(target->ropes, source->ropes, source->slot_count, sizeof(hw_rope));
    hw_copy_items(target->holds, source->holds, source->hold_count, sizeof(hw_hold));
    hw_copy_items(target->gears, source->gears, source->gear_count, sizeof(hw_gear));
    hw_copy_items(target->grabs.slots, source->grabs.slots, source->grabs.slot_count,
                  sizeof(hw_grab));
    hw_names_copy(&target->names, &source->names);
    hw_marks_copy(&target->empty_slots, &source->empty_slots, source->slot_count);
    hw_marks_copy(&target->wearing, &source->wearing, source->slot_count);
    hw_marks_copy(&target->curves.all, &source->curves.all, source->slot_count);
    hw_marks_copy(&target->curves.restless, &source->curves.restless, source->slot_count);

    hw_state memory = *target;
    *target = *source;
    target->ropes = memory.ropes;
    target->holds = memory.holds;
    target->gears = memory.gears;
    target->grabs.slots = memory.grabs.slots;
    target->grabs.slot_capacity = memory.grabs.slot_capacity;
    target->batches = memory.batches;
    target->names = memory.names;
    target->empty_slots = memory.empty_slots;
    target->wearing = memory.wearing;
    target->curves.all = memory.curves.all;
    target->curves.restless = memory.curves.restless;
    target->colliders = memory.colliders;
    target->bodies = memory.bodies;
    target->pulleys = memory.pulleys;
    target->followers = memory.followers;
    target->slot_capacity = memory.slot_capacity;
    target->hold_capacity = memory.hold_capacity;
    target->gear_capacity = memory.gear_capacity;
    target->batch_capacity = memory.batch_capacity;
    return true;
}

void hw_state_release(hw_state *state, const hw_allocator *allocator) {
    for (uint32_t i = 0; i < state->batch_count; i++) {
        hw_release(allocator, state->batches[i].batch.cells);
    }
    hw_release(allocator, state->ropes);
    hw_release(allocator, state->holds);
    hw_release(allocator, state->gears);
    hw_release(allocator, state->grabs.slots);
    hw_release(allocator, state->batches);
    hw_release(allocator, state->names.buckets);
    hw_body_set_release(&state->bodies, allocator);
    hw_pulley_set_release(&state->pulleys, allocator);
    hw_follower_set_release(&state->followers, allocator);
    hw_release(allocator, state->empty_slots.words);
    hw_release(allocator, state->wearing.words);
    hw_release(allocator, state->curves.all.words);
    hw_release(allocator, state->curves.restless.words);
    hw_collider_set_release(&state->colliders, allocator);
    *state = (hw_state){0};
}
