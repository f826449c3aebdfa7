#include "world/bodies/pulley_set.h"

#include "base/memory.h"

static hw_named named(const hw_pulley_set *set) {
    return HW_NAMED(hw_pulley, set->slots, set->slot_count);
}

hw_pulley *hw_pulley_named(const hw_pulley_set *set, const char *name) {
    hw_link link = hw_names_find(&set->names, named(set), name);
    return link != 0 ? &set->slots[link - 1] : NULL;
}

uint32_t hw_pulley_set_lowest_free(hw_pulley_set *set) {
    while (set->first_free < set->slot_count && set->slots[set->first_free].exists)
        set->first_free++;
    return set->first_free;
}

hw_pulley *hw_pulley_set_fill(hw_pulley_set *set, uint32_t index, const hw_pulley *record,
                              const hw_allocator *allocator) {
    if (!hw_reserve(allocator, &set->slots, &set->slot_capacity, index + 1, sizeof *record) ||
        !hw_names_reserve(&set->names, named(set), allocator)) {
        return NULL;
    }
    if (index == set->slot_count) set->slot_count++;
    set->slots[index] = record->exists ? *record : (hw_pulley){.generation = record->generation};
    hw_names_add(&set->names, named(set), index);
    set->count += record->exists;
    return &set->slots[index];
}

void hw_pulley_set_vacate(hw_pulley_set *set, hw_pulley *pulley) {
    uint32_t index = (uint32_t)(pulley - set->slots);
    hw_names_remove(&set->names, named(set), index);
    set->count--;
    if (index < set->first_free) set->first_free = index;
    *pulley = (hw_pulley){.generation = pulley->generation};
}

bool hw_pulley_set_reserve_copy(hw_pulley_set *target, const hw_pulley_set *source,
                                const hw_allocator *allocator) {
    return hw_reserve(allocator, &target->slots, &target->slot_capacity, source->slot_count,
                      sizeof(hw_pulley)) &&
           hw_names_reserve_copy(&target->names, &source->names, allocator);
}

void hw_pulley_set_copy(hw_pulley_set *target, const hw_pulley_set *source) {
    hw_copy_items(target->slots, source->slots, source->slot_count, sizeof(hw_pulley));
    hw_names_copy(&target->names, &source->names);
    target->slot_count = source->slot_count;
    target->count = source->count;
    target->first_free = source->first_free;
}

void hw_pulley_set_release(hw_pulley_set *set, const hw_allocator *allocator) {
    hw_release(allocator, set->slots);
    hw_release(allocator, set->names.buckets);
    *set = (hw_pulley_set){0};
}
