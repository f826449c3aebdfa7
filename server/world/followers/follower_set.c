#include "world/followers/follower_set.h"

#include "base/memory.h"

static hw_named named(const hw_follower_set *set) {
    return HW_NAMED(hw_follower, set->slots, set->slot_count);
}

hw_follower *hw_follower_at(const hw_follower_set *set, hw_follower_id id) {
    hw_follower *follower = id.index < set->slot_count ? &set->slots[id.index] : NULL;
    return follower != NULL && follower->exists && follower->generation == id.generation ? follower
                                                                                         : NULL;
}

hw_follower *hw_follower_named(const hw_follower_set *set, const char *name) {
    hw_link link = hw_names_find(&set->names, named(set), name);
    return link != 0 ? &set->slots[link - 1] : NULL;
}

bool hw_follower_set_reserve(hw_follower_set *set, const hw_allocator *allocator) {
    return hw_reserve(allocator, &set->slots, &set->slot_capacity, set->slot_count + 1,
                      sizeof *set->slots) &&
           hw_names_reserve(&set->names, named(set), allocator);
}

uint32_t hw_follower_set_lowest_free(hw_follower_set *set) {
    while (set->first_free < set->slot_count && set->slots[set->first_free].exists)
        set->first_free++;
    return set->first_free;
}

hw_follower *hw_follower_set_fill(hw_follower_set *set, uint32_t index, const hw_follower *record) {
    if (index == set->slot_count) set->slot_count++;
    hw_follower *follower = &set->slots[index];
    *follower = record->exists ? *record : (hw_follower){.generation = record->generation};
    hw_names_add(&set->names, named(set), index);
    set->count += follower->exists;
    set->may_be_watched |= follower->sensor.shape.kind != 0;
    return follower;
}

void hw_follower_set_vacate(hw_follower_set *set, hw_follower *follower) {
    uint32_t index = (uint32_t)(follower - set->slots);
    hw_names_remove(&set->names, named(set), index);
    *follower = (hw_follower){.generation = follower->generation};
    set->count--;
    if (index < set->first_free) set->first_free = index;
}

bool hw_follower_set_reserve_copy(hw_follower_set *target, const hw_follower_set *source,
                                  const hw_allocator *allocator) {
    return hw_reserve(allocator, &target->slots, &target->slot_capacity, source->slot_count,
                      sizeof(hw_follower)) &&
           hw_reserve(allocator, &target->pairs, &target->pair_capacity, source->pair_count,
                      sizeof(hw_pair)) &&
           hw_names_reserve_copy(&target->names, &source->names, allocator);
}

void hw_follower_set_copy(hw_follower_set *target, const hw_follower_set *source) {
    hw_copy_items(target->slots, source->slots, source->slot_count, sizeof(hw_follower));
    hw_copy_items(target->pairs, source->pairs, source->pair_count, sizeof(hw_pair));
    hw_names_copy(&target->names, &source->names);
    target->slot_count = source->slot_count;
    target->count = source->count;
    target->first_free = source->first_free;
    target->pair_count = source->pair_count;
    target->may_be_watched = source->may_be_watched;
}

void hw_follower_set_release(hw_follower_set *set, const hw_allocator *allocator) {
    hw_release(allocator, set->slots);
    hw_release(allocator, set->pairs);
    hw_release(allocator, set->names.buckets);
}

int hw_object_compare(const hw_object *a, const hw_object *b) {
    if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
    if (a->index != b->index) return a->index < b->index ? -1 : 1;
    return (a->generation > b->generation) - (a->generation < b->generation);
}

int hw_pair_compare(const hw_pair *a, const hw_pair *b) {
    int order = hw_object_compare(&a->first, &b->first);
    return order != 0 ? order : hw_object_compare(&a->second, &b->second);
}
