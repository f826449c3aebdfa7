#include "world/bodies/body_set.h"

#include "base/memory.h"

static hw_named named(const hw_body_set *set) {
    return HW_NAMED(hw_body, set->slots, set->slot_count);
}

hw_body *hw_body_named(const hw_body_set *set, const char *name) {
    hw_link link = hw_names_find(&set->names, named(set), name);
    return link != 0 ? &set->slots[link - 1] : NULL;
}

uint32_t hw_body_set_lowest_free(hw_body_set *set) {
    while (set->first_free < set->slot_count && set->slots[set->first_free].exists)
        set->first_free++;
    return set->first_free;
}

static size_t stored_size(const hw_body *body) {
    return body->part_count * (sizeof(hw_convex) + sizeof(hw_part)) +
           body->pull_count * sizeof(hw_pull);
}

static void point_into_store(const hw_body_set *set, hw_body *body) {
    if (stored_size(body) == 0) return;
    body->parts = (void *)(set->store + body->stored_at);
    body->shapes = (void *)(body->parts + body->part_count);
    body->pulls = (void *)(body->shapes + body->part_count);
}

static bool replace_store(hw_body_set *set, size_t capacity, const hw_allocator *allocator) {
    uint8_t *old = set->store, *store = hw_allocate(allocator, capacity, 1);
    if (store == NULL) return false;
    set->store = store;
    set->store_capacity = capacity;
    set->store_used = 0;
    for (hw_body *body = set->slots; body != NULL && body < set->slots + set->slot_count; body++) {
        hw_copy_items(store + set->store_used, body->parts, stored_size(body), 1);
        body->stored_at = set->store_used;
        set->store_used += stored_size(body);
        point_into_store(set, body);
    }
    hw_release(allocator, old);
    return true;
}

static bool make_room(hw_body_set *set, size_t size, const hw_allocator *allocator) {
    if (set->store_used + size > set->store_capacity) {
        /* Room for each slot pays for the walk through them all. */
        uint64_t wanted = 2 * ((uint64_t)set->store_live + size) + sizeof(double) * set->slot_count;
        if (wanted > SIZE_MAX / 2 || !replace_store(set, (size_t)wanted, allocator)) return false;
    }
    return hw_names_reserve(&set->names, named(set), allocator);
}

hw_body *hw_body_set_fill(hw_body_set *set, uint32_t index, const hw_body *record,
                          const hw_allocator *allocator) {
    if (!hw_reserve(allocator, &set->slots, &set->slot_capacity, index + 1, sizeof *record) ||
        (record->exists && !make_room(set, stored_size(record), allocator))) {
        return NULL;
    }
    if (index == set->slot_count) set->slot_count++;
    hw_body *body = &set->slots[index];
    *body = record->exists ? *record : (hw_body){.generation = record->generation};
    if (!body->exists) return body;

    body->stored_at = set->store_used;
    set->store_used += stored_size(body);
    set->store_live += stored_size(body);
    body->shapes = NULL;
    body->pulls = NULL;
    point_into_store(set, body);
    hw_copy_items(body->shapes, record->shapes, body->part_count, sizeof(hw_part));
    hw_copy_items(body->pulls, record->pulls, body->pull_count, sizeof(hw_pull));
    hw_names_add(&set->names, named(set), index);
    set->count++;
    return body;
}

void hw_body_set_vacate(hw_body_set *set, hw_body *body) {
    uint32_t index = (uint32_t)(body - set->slots);
    hw_names_remove(&set->names, named(set), index);
    set->store_live -= stored_size(body);
    set->count--;
    if (index < set->first_free) set->first_free = index;
    *body = (hw_body){.generation = body->generation};
}

bool hw_body_set_reserve_copy(hw_body_set *target, const hw_body_set *source,
                              const hw_allocator *allocator) {
    return hw_reserve(allocator, &target->slots, &target->slot_capacity, source->slot_count,
                      sizeof(hw_body)) &&
           hw_names_reserve_copy(&target->names, &source->names, allocator) &&
           (source->store_used <= target->store_capacity ||
            replace_store(target, source->store_capacity, allocator));
}

void hw_body_set_copy(hw_body_set *target, const hw_body_set *source) {
    hw_copy_items(target->slots, source->slots, source->slot_count, sizeof(hw_body));
    hw_copy_items(target->store, source->store, source->store_used, 1);
    hw_names_copy(&target->names, &source->names);
    target->slot_count = source->slot_count;
    target->count = source->count;
    target->first_free = source->first_free;
    target->store_live = source->store_live;
    target->store_used = source->store_used;
    for (uint32_t i = 0; i < target->slot_count; i++) point_into_store(target, &target->slots[i]);
}

void hw_body_set_release(hw_body_set *set, const hw_allocator *allocator) {
    hw_release(allocator, set->slots);
    hw_release(allocator, set->store);
    hw_release(allocator, set->names.buckets);
    *set = (hw_body_set){0};
}
