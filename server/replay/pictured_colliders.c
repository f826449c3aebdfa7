#include "replay/pictured_colliders.h"

#include "base/error.h"
#include "base/memory.h"
#include "collider.pb.h"
#include "proto/codec/solid.h"

#include <math.h>
#include <string.h>

void hw_pictured_colliders_init(hw_pictured_colliders *colliders, const hw_allocator *allocator) {
    *colliders = (hw_pictured_colliders){
        .allocator = allocator, .list.allocator = allocator, .triangles.allocator = allocator};
}

void hw_pictured_colliders_clear(hw_pictured_colliders *colliders) {
    colliders->list.size = colliders->triangles.size = 0;
    colliders->count = colliders->triangle_count = 0;
    colliders->revision++;
}

void hw_pictured_colliders_free(hw_pictured_colliders *colliders) {
    hw_byte_buffer_free(&colliders->list);
    hw_byte_buffer_free(&colliders->triangles);
    hw_release(colliders->allocator, colliders->items);
    hw_release(colliders->allocator, colliders->corners);
}

static uint32_t count_below(const hw_pictured_colliders *colliders, uint64_t index) {
    uint32_t low = 0, high = colliders->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (colliders->items[middle].id.index < index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static hw_pictured_collider *at_index(const hw_pictured_colliders *colliders, uint32_t index) {
    uint32_t place = count_below(colliders, index);
    bool exists = place < colliders->count && colliders->items[place].id.index == index;
    return exists ? &colliders->items[place] : NULL;
}

static bool can_come_next(const hw_pictured_colliders *colliders,
                          const hawser_ShownCollider *shown) {
    return count_below(colliders, shown->index) == colliders->count &&
           shown->index < HW_MAX_COLLIDERS && shown->generation > 0 &&
           shown->triangles <= HW_MAX_TRIANGLES - colliders->triangle_count &&
           isfinite(shown->radius + shown->length + shown->size_x + shown->size_y + shown->size_z);
}

static hw_collider_info info_of(const hawser_ShownCollider *shown) {
    hw_collider_info info = {.size = sizeof info,
                             .shape = {.kind = (hw_shape_kind)shown->shape,
                                       .radius = shown->radius,
                                       .length = shown->length,
                                       .size = {shown->size_x, shown->size_y, shown->size_z}},
                             .rotation.w = 1,
                             .triangles = shown->triangles};
    memcpy(info.name, shown->name, sizeof info.name);
    return info;
}

static hw_status read_list(hw_pictured_colliders *colliders, hw_slice list, hw_error *error) {
    if (hw_slice_equal(list, hw_slice_of(&colliders->list))) return HW_OK;
    if (!hw_byte_buffer_set(&colliders->list, list)) return hw_fail_memory(error);
    uint32_t former_triangles = colliders->triangle_count;
    colliders->revision++;
    colliders->count = colliders->triangle_count = 0;
    while (list.size > 0) {
        hawser_ShownCollider shown = hawser_ShownCollider_init_zero;
        if (!hw_list_take_message(&list, hawser_ShownCollider_fields, &shown) ||
            !can_come_next(colliders, &shown))
            return hw_fail(error, HW_DAMAGED, NULL, "its collider list is malformed");
        if (!hw_reserve(colliders->allocator, &colliders->items, &colliders->capacity,
                        colliders->count + 1, sizeof *colliders->items))
            return hw_fail_memory(error);
        colliders->items[colliders->count++] = (hw_pictured_collider){
            {shown.index, shown.generation}, info_of(&shown), colliders->triangle_count};
        colliders->triangle_count += shown.triangles;
    }
    if (colliders->triangle_count != former_triangles) colliders->has_corners = false;
    return HW_OK;
}

static hw_status read_poses(hw_pictured_colliders *colliders, hw_slice poses, hw_error *error) {
    for (size_t used = 0, size; used < poses.size; used += size) {
        hw_pose pose;
        size = hw_pose_decode(poses.bytes + used, poses.size - used, &pose);
        hw_pictured_collider *collider = size > 0 ? at_index(colliders, pose.index) : NULL;
        if (collider == NULL) return hw_fail(error, HW_DAMAGED, NULL, "a pose is malformed");
        memcpy(&collider->info.position, pose.position, sizeof pose.position);
        memcpy(&collider->info.rotation, pose.rotation, sizeof pose.rotation);
        collider->info.moving = pose.moving;
    }
    return HW_OK;
}

hw_status hw_pictured_colliders_update(hw_pictured_colliders *colliders, const hw_frame *frame,
                                       hw_error *error) {
    bool is_key = frame->header.bytes != NULL;
    if (is_key || frame->colliders.bytes != NULL)
        HW_TRY(read_list(colliders, frame->colliders, error));
    if ((is_key || frame->triangles.bytes != NULL) &&
        !hw_slice_equal(frame->triangles, hw_slice_of(&colliders->triangles))) {
        colliders->has_corners = false;
        if (!hw_byte_buffer_set(&colliders->triangles, frame->triangles))
            return hw_fail_memory(error);
    }
    return read_poses(colliders, frame->poses, error);
}

hw_status hw_pictured_colliders_decode(hw_pictured_colliders *colliders, hw_error *error) {
    if (colliders->has_corners) return HW_OK;
    hw_slice rest = hw_slice_of(&colliders->triangles);
    for (uint32_t done = 0, count = 0; done < colliders->triangle_count; done += count) {
        if (!hw_reserve(colliders->allocator, &colliders->corners, &colliders->corner_capacity,
                        3 * (done + HW_PIECE_MAX_TRIANGLES), sizeof *colliders->corners))
            return hw_fail_memory(error);
        double *corners = (double *)(colliders->corners + 3 * done);
        size_t size = hw_piece_decode(rest.bytes, rest.size, corners, &count);
        if (size == 0) return hw_fail(error, HW_DAMAGED, NULL, "its triangles are malformed");
        rest = (hw_slice){rest.bytes + size, rest.size - size};
    }
    colliders->has_corners = true;
    return HW_OK;
}

bool hw_pictured_colliders_next(const hw_pictured_colliders *colliders, hw_collider_id *collider) {
    uint32_t place =
        collider->generation == 0 ? 0 : count_below(colliders, (uint64_t)collider->index + 1);
    if (place == colliders->count) return false;
    *collider = colliders->items[place].id;
    return true;
}

const hw_pictured_collider *hw_pictured_colliders_find(const hw_pictured_colliders *colliders,
                                                       hw_collider_id collider) {
    const hw_pictured_collider *found = at_index(colliders, collider.index);
    return found != NULL && found->id.generation == collider.generation ? found : NULL;
}
