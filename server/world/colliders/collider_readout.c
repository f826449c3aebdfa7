/* Reads colliders back in SI units. Nothing here changes the state. */
#include "base/memory.h"
#include "num/vec3.h"
#include "world/colliders/collider_motion.h"
#include "world/shapes.h"
#include "world/world.h"

#include <string.h>

uint32_t hw_collider_count(const hw_world *world) {
    return world->state.colliders.count;
}

bool hw_collider_next(const hw_world *world, hw_collider_id *collider) {
    const hw_collider_set *set = &world->state.colliders;
    for (uint64_t index = collider->generation == 0 ? 0 : (uint64_t)collider->index + 1;
         index < set->slot_count; index++) {
        if (set->slots[index].shape.kind == 0) continue;
        *collider = hw_collider_id_of(set, &set->slots[index]);
        return true;
    }
    return false;
}

bool hw_collider_find(const hw_world *world, const char *name, hw_collider_id *collider) {
    const hw_collider_set *set = &world->state.colliders;
    const hw_collider *found = name != NULL ? hw_collider_named(set, name) : NULL;
    if (found != NULL) *collider = hw_collider_id_of(set, found);
    return found != NULL;
}

hw_status hw_collider_describe_sized(const hw_world *world, hw_collider_id collider,
                                     hw_collider_info *info, size_t size) {
    const hw_collider *found = hw_collider_at(&world->state.colliders, collider);
    if (found == NULL) return HW_NOT_FOUND;
    hw_collider_info whole = {
        .shape = found->shape,
        .position = vec3_from_q32(found->frame.centre),
        .rotation = hw_quat_of(hw_collider_rotation(found)),
        .friction = found->friction,
        .layers = found->layers,
        .mask = found->mask,
        .moving = hw_collider_is_moving(found),
        .triangles = found->mesh != NULL ? found->mesh->face_count : 0,
        .skipped_triangles = found->mesh != NULL ? found->mesh->skipped : 0,
    };
    memcpy(whole.name, found->name, sizeof whole.name);
    hw_copy_sized(info, size, &whole, sizeof whole);
    return HW_OK;
}

uint32_t hw_collider_triangles(const hw_world *world, hw_collider_id collider, uint32_t first,
                               hw_vec3 *corners, uint32_t capacity) {
    const hw_collider *found = hw_collider_at(&world->state.colliders, collider);
    if (found == NULL || found->mesh == NULL || first >= found->mesh->face_count) return 0;
    uint32_t left = found->mesh->face_count - first, count = left < capacity ? left : capacity;
    for (uint32_t i = 0; i < count; i++) {
        hw_triangle triangle = hw_mesh_triangle(found->mesh, first + i);
        for (int k = 0; k < 3; k++) *corners++ = vec3_from_q32(triangle.corners[k]);
    }
    return count;
}
