/* Copies a world's colliders for a savepoint, sharing their meshes. */
#include "base/memory.h"
#include "world/colliders/collider_set.h"

static hw_mesh *mesh_in(const hw_collider_set *set, uint32_t index) {
    return index < set->slot_count ? set->slots[index].mesh : NULL;
}

/* A slot's digest covers its mesh, so one that has not changed costs no new share or copy. */
static bool keeps_mesh(const hw_collider_set *target, const hw_collider_set *source,
                       uint32_t index) {
    return mesh_in(target, index) != NULL && mesh_in(source, index) != NULL &&
           target->slots[index].digest == source->slots[index].digest;
}

static bool reserve_meshes(hw_collider_set *target, const hw_collider_set *source,
                           const hw_allocator *allocator) {
    for (uint32_t i = 0; source->triangle_count != 0 && i < source->slot_count; i++) {
        if (source->slots[i].mesh == NULL || keeps_mesh(target, source, i)) continue;
        target->slots[i].spare_mesh = hw_mesh_share(source->slots[i].mesh, allocator);
        if (target->slots[i].spare_mesh != NULL) continue;
        while (i-- > 0) {
            hw_mesh_release(target->slots[i].spare_mesh);
            target->slots[i].spare_mesh = NULL;
        }
        return false;
    }
    return true;
}

bool hw_collider_set_reserve_copy(hw_collider_set *target, const hw_collider_set *source,
                                  const hw_allocator *allocator) {
    for (int roll = 0; roll < HW_ROLL_COUNT; roll++) {
        if (!hw_reserve(allocator, &target->rolls[roll].indices, &target->rolls[roll].capacity,
                        source->count, sizeof(uint32_t)))
            return false;
    }
    return hw_reserve(allocator, &target->slots, &target->slot_capacity, source->slot_count,
                      sizeof(hw_collider)) &&
           hw_names_reserve_copy(&target->names, &source->names, allocator) &&
           hw_tree_reserve_copy(&target->tree, &source->tree, allocator) &&
           reserve_meshes(target, source, allocator);
}

static void copy_slots(hw_collider_set *target, const hw_collider_set *source) {
    for (uint32_t i = 0; i < source->slot_count || i < target->slot_count; i++) {
        hw_mesh *mesh = mesh_in(target, i);
        if (!keeps_mesh(target, source, i)) {
            hw_mesh_release(mesh);
            mesh = target->slots[i].spare_mesh;
        }
        if (i < source->slot_count) target->slots[i] = source->slots[i];
        target->slots[i].mesh = mesh;
    }
}

void hw_collider_set_copy(hw_collider_set *target, const hw_collider_set *source) {
    copy_slots(target, source);
    hw_names_copy(&target->names, &source->names);
    hw_tree_copy(&target->tree, &source->tree);
    for (int roll = 0; roll < HW_ROLL_COUNT; roll++) {
        target->rolls[roll].count = source->rolls[roll].count;
        hw_copy_items(target->rolls[roll].indices, source->rolls[roll].indices,
                      source->rolls[roll].count, sizeof(uint32_t));
    }
    target->slot_count = source->slot_count;
    target->count = source->count;
    target->triangle_count = source->triangle_count;
    target->first_free = source->first_free;
    target->digest = source->digest;
}

void hw_collider_set_release(hw_collider_set *set, const hw_allocator *allocator) {
    for (uint32_t i = 0; i < set->slot_count; i++) hw_mesh_release(set->slots[i].mesh);
    for (int roll = 0; roll < HW_ROLL_COUNT; roll++) {
        hw_release(allocator, set->rolls[roll].indices);
    }
    hw_tree_release(&set->tree, allocator);
    hw_release(allocator, set->names.buckets);
    hw_release(allocator, set->slots);
    *set = (hw_collider_set){0};
}
