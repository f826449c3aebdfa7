#include "world/colliders/collider_set.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "num/vec3.h"
#include "world/bounds.h"
#include "world/colliders/collider_motion.h"
#include "world/state_table.h"

/* A moving collider's box in the tree has room for this many ticks, so that it seldom changes. */
enum { TICKS_AHEAD = 8 };

static hw_named named(const hw_collider_set *set) {
    return HW_NAMED(hw_collider, set->slots, set->slot_count);
}

hw_collider *hw_collider_at(const hw_collider_set *set, hw_collider_id id) {
    if (id.index >= set->slot_count) return NULL;
    hw_collider *collider = &set->slots[id.index];
    return collider->shape.kind != 0 && collider->generation == id.generation ? collider : NULL;
}

hw_collider *hw_collider_named(const hw_collider_set *set, const char *name) {
    hw_link link = hw_names_find(&set->names, named(set), name);
    return link != 0 ? &set->slots[link - 1] : NULL;
}

uint32_t hw_collider_set_lowest_free(hw_collider_set *set) {
    while (set->first_free < set->slot_count && set->slots[set->first_free].shape.kind != 0)
        set->first_free++;
    return set->first_free;
}

static void set_on_roll(hw_collider_set *set, hw_collider *collider, hw_roll roll, bool listed) {
    hw_link place = collider->roll_places[roll];
    uint32_t *indices = set->rolls[roll].indices, *count = &set->rolls[roll].count;
    if (listed == (place != 0)) return;
    if (listed) {
        indices[*count] = (uint32_t)(collider - set->slots);
        collider->roll_places[roll] = ++*count;
    } else {
        indices[place - 1] = indices[--*count];
        set->slots[indices[place - 1]].roll_places[roll] = place;
        collider->roll_places[roll] = 0;
    }
}

static void renew_digest(hw_collider_set *set, hw_collider *collider) {
    uint64_t hash = hw_hash_word(collider->mesh != NULL ? collider->mesh->digest : 0,
                                 (uint64_t)(collider - set->slots));
    set->digest -= collider->digest;
    collider->digest = hw_hash_finish(hw_fields_hash(hash, hw_collider_fields, collider));
    set->digest += collider->digest;
}

static void derive_shape(hw_collider *collider) {
    const hw_shape *shape = &collider->shape;
    hw_vec3 size = shape->kind == HW_SHAPE_CAPSULE ? (hw_vec3){0, shape->length, 0} : shape->size;
    collider->half_sizes = vec3_to_q32(vec3_scale(size, 0.5));
    collider->radius = hw_q32_from_double(shape->radius);
    collider->root_friction = hw_q32_from_double(__builtin_sqrt(collider->friction));
}

static hw_status build_mesh(hw_collider *record, const hw_mesh_source *source,
                            const hw_allocator *allocator, hw_error *error) {
    hw_mesh *mesh = hw_mesh_create(source, &record->frame, record->half_sizes, allocator);
    if (mesh == NULL) return hw_fail_memory(error);
    bool is_field = record->shape.kind == HW_SHAPE_HEIGHT_FIELD;
    if (is_field ? mesh->skipped != 0 : mesh->face_count == 0) {
        hw_mesh_release(mesh);
        if (!is_field) return hw_fail(error, HW_INVALID, "indices", "no triangle has any area");
        return hw_fail(error, HW_INVALID, "heights", "heights are too steep for cells this small");
    }
    mesh->digest = hw_fields_hash(0, hw_mesh_fields, source);
    record->mesh = mesh;
    record->bounds = mesh->bounds;
    if (is_field) record->bounds.low.axis[1] = -Q32(HW_WORLD_EDGE);
    return HW_OK;
}

static bool reserve_indices(hw_collider_set *set, const hw_allocator *allocator) {
    for (int roll = 0; roll < HW_ROLL_COUNT; roll++) {
        if (!hw_reserve(allocator, &set->rolls[roll].indices, &set->rolls[roll].capacity,
                        set->count + 1, sizeof(uint32_t)))
            return false;
    }
    return hw_names_reserve(&set->names, named(set), allocator) &&
           hw_tree_reserve(&set->tree, set->slot_count + 1, allocator);
}

hw_status hw_collider_set_fill(hw_collider_set *set, uint32_t index, hw_collider record,
                               const hw_mesh_source *source, const hw_allocator *allocator,
                               hw_error *error) {
    hw_shape_kind kind = record.shape.kind;
    if (!hw_reserve(allocator, &set->slots, &set->slot_capacity, index + 1, sizeof record))
        return hw_fail_memory(error);
    if (kind != 0) {
        if (!reserve_indices(set, allocator)) return hw_fail_memory(error);
        derive_shape(&record);
        hw_collider_plan_tick(&record);
        if (hw_shape_has_triangles(kind)) HW_TRY(build_mesh(&record, source, allocator, error));
    }
    hw_collider *collider = &set->slots[index];
    record.digest = index < set->slot_count ? collider->digest : 0;
    if (index == set->slot_count) set->slot_count++;
    *collider = record;
    renew_digest(set, collider);
    if (kind == 0) return HW_OK;

    set->count++;
    if (collider->mesh != NULL) set->triangle_count += hw_mesh_source_triangles(source);
    hw_names_add(&set->names, named(set), index);
    set_on_roll(set, collider, HW_ROLL_PLANES, kind == HW_SHAPE_PLANE);
    set_on_roll(set, collider, HW_ROLL_MOVERS, hw_collider_has_plans(collider));
    if (kind != HW_SHAPE_PLANE) hw_tree_insert(&set->tree, index, &collider->bounds);
    return HW_OK;
}

void hw_collider_set_vacate(hw_collider_set *set, hw_collider *collider) {
    uint32_t index = (uint32_t)(collider - set->slots);
    hw_names_remove(&set->names, named(set), index);
    for (int roll = 0; roll < HW_ROLL_COUNT; roll++) set_on_roll(set, collider, roll, false);
    if (collider->shape.kind != HW_SHAPE_PLANE) hw_tree_remove(&set->tree, index);
    if (collider->mesh != NULL) {
        set->triangle_count -= hw_mesh_source_triangles(&collider->mesh->source);
        hw_mesh_release(collider->mesh);
    }
    set->count--;
    if (index < set->first_free) set->first_free = index;
    *collider = (hw_collider){.generation = collider->generation, .digest = collider->digest};
    renew_digest(set, collider);
}

void hw_collider_set_update(hw_collider_set *set, hw_collider *collider) {
    uint32_t index = (uint32_t)(collider - set->slots);
    hw_collider_plan_tick(collider);
    renew_digest(set, collider);
    set_on_roll(set, collider, HW_ROLL_MOVERS, hw_collider_has_plans(collider));
    if (collider->shape.kind == HW_SHAPE_PLANE ||
        hw_tree_covers(&set->tree, index, &collider->bounds))
        return;
    hw_bounds roomy = collider->bounds;
    q32_vec3 ahead = place_scale(collider->frame.move, TICKS_AHEAD * Q32_ONE);
    hw_bounds_include(&roomy, place_add(collider->bounds.low, ahead));
    hw_bounds_include(&roomy, place_add(collider->bounds.high, ahead));
    hw_tree_move(&set->tree, index, &roomy);
}
