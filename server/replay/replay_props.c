/* A replay's colliders, bodies and pulleys, in the public API's own terms. */
#include "replay/replay.h"

#include "base/memory.h"

#include <string.h>

static bool step(const hw_replay *replay, hw_object_kind kind, uint32_t *index,
                 uint32_t *generation) {
    hw_ref ref = {kind, *index, *generation};
    if (!hw_view_of_replay(replay).next_prop(replay, &ref)) return false;
    *index = ref.index;
    *generation = ref.generation;
    return true;
}

static const hw_pictured_prop *find(const hw_replay *replay, hw_object_kind kind, uint32_t index,
                                    uint32_t generation) {
    return hw_pictured_props_find(&replay->picture.props, (hw_ref){kind, index, generation});
}

static hw_status give(void *info, size_t size, const void *whole, size_t whole_size) {
    memset(info, 0, size);
    hw_copy_sized(info, size, whole, whole_size);
    return HW_OK;
}

bool hw_replay_collider_next(const hw_replay *replay, hw_collider_id *collider) {
    return step(replay, HW_OBJECT_COLLIDER, &collider->index, &collider->generation);
}

hw_status hw_replay_collider_describe_sized(const hw_replay *replay, hw_collider_id collider,
                                            hw_collider_info *info, size_t size) {
    if (replay->is_in_sync) return hw_collider_describe_sized(replay->world, collider, info, size);
    const hw_pictured_prop *found =
        find(replay, HW_OBJECT_COLLIDER, collider.index, collider.generation);
    if (found == NULL) return HW_NOT_FOUND;
    const hw_prop *prop = &found->prop;
    hw_collider_info whole = {.size = sizeof whole,
                              .position = prop->position,
                              .rotation = prop->rotation,
                              .moving = prop->moving,
                              .triangles = prop->triangles};
    if (prop->part_count > 0) whole.shape = replay->picture.props.parts[found->first_part].shape;
    memcpy(whole.name, prop->name, sizeof whole.name);
    return give(info, size, &whole, sizeof whole);
}

uint32_t hw_replay_collider_triangles(const hw_replay *replay, hw_collider_id collider,
                                      uint32_t first, hw_vec3 *corners, uint32_t capacity) {
    if (replay->is_in_sync)
        return hw_collider_triangles(replay->world, collider, first, corners, capacity);
    const hw_pictured_props *props = &replay->picture.props;
    const hw_pictured_prop *found =
        find(replay, HW_OBJECT_COLLIDER, collider.index, collider.generation);
    if (found == NULL || !props->has_corners || first >= found->prop.triangles) return 0;
    uint32_t left = found->prop.triangles - first, count = left < capacity ? left : capacity;
    for (uint32_t i = 0; i < 3 * count; i++)
        corners[i] = props->corners[3 * (found->first_triangle + first) + i];
    return count;
}

bool hw_replay_body_next(const hw_replay *replay, hw_body_id *body) {
    return step(replay, HW_OBJECT_BODY, &body->index, &body->generation);
}

hw_status hw_replay_body_describe_sized(const hw_replay *replay, hw_body_id body,
                                        hw_body_info *info, size_t size) {
    if (replay->is_in_sync) return hw_body_describe_sized(replay->world, body, info, size);
    const hw_pictured_prop *found = find(replay, HW_OBJECT_BODY, body.index, body.generation);
    if (found == NULL) return HW_NOT_FOUND;
    const hw_prop *prop = &found->prop;
    hw_body_info whole = {.size = sizeof whole,
                          .kind = (hw_body_kind)prop->variety,
                          .part_count = prop->part_count,
                          .position = prop->position,
                          .rotation = prop->rotation,
                          .asleep = !prop->moving};
    memcpy(whole.name, prop->name, sizeof whole.name);
    return give(info, size, &whole, sizeof whole);
}

uint32_t hw_replay_body_parts(const hw_replay *replay, hw_body_id body, hw_part *out,
                              uint32_t capacity) {
    if (replay->is_in_sync) return hw_body_parts(replay->world, body, out, capacity);
    const hw_pictured_prop *found = find(replay, HW_OBJECT_BODY, body.index, body.generation);
    if (found == NULL) return 0;
    for (uint32_t i = 0; i < found->prop.part_count && i < capacity; i++)
        out[i] = replay->picture.props.parts[found->first_part + i];
    return found->prop.part_count;
}

bool hw_replay_pulley_next(const hw_replay *replay, hw_pulley_id *pulley) {
    return step(replay, HW_OBJECT_PULLEY, &pulley->index, &pulley->generation);
}

hw_status hw_replay_pulley_describe_sized(const hw_replay *replay, hw_pulley_id pulley,
                                          hw_pulley_info *info, size_t size) {
    if (replay->is_in_sync) return hw_pulley_describe_sized(replay->world, pulley, info, size);
    const hw_pictured_prop *found = find(replay, HW_OBJECT_PULLEY, pulley.index, pulley.generation);
    if (found == NULL) return HW_NOT_FOUND;
    hw_pulley_info whole = {
        .size = sizeof whole, .position = found->prop.position, .radius = found->prop.radius};
    memcpy(whole.name, found->prop.name, sizeof whole.name);
    return give(info, size, &whole, sizeof whole);
}
