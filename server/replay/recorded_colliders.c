#include "replay/recorded_colliders.h"

#include "base/memory.h"

#include <string.h>

void hw_recorded_colliders_init(hw_recorded_colliders *recorded, const hw_allocator *allocator) {
    hw_byte_buffer empty = {.allocator = allocator};
    *recorded = (hw_recorded_colliders){
        .list = empty, .meshes = empty, .triangles = empty, .scratch = empty};
}

void hw_recorded_colliders_free(hw_recorded_colliders *recorded) {
    hw_release(recorded->list.allocator, recorded->poses);
    hw_byte_buffer_free(&recorded->list);
    hw_byte_buffer_free(&recorded->meshes);
    hw_byte_buffer_free(&recorded->triangles);
    hw_byte_buffer_free(&recorded->scratch);
}

void hw_recorded_colliders_forget(hw_recorded_colliders *recorded) {
    recorded->list.size = recorded->meshes.size = recorded->triangles.size = 0;
}

static bool append(hw_byte_buffer *buffer, const void *bytes, size_t size) {
    if (!hw_byte_buffer_make_room(buffer, size)) return false;
    memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += (uint32_t)size;
    return true;
}

static bool list_colliders(const hw_view *view, hw_byte_buffer *list, hw_byte_buffer *meshes) {
    list->size = meshes->size = 0;
    for (hw_collider_id id = {0}; view->next_collider(view->source, &id);) {
        hawser_ShownCollider shown = hw_show_collider(view, id);
        if (!hw_list_add_message(list, hawser_ShownCollider_fields, &shown)) return false;
        if (shown.triangles > 0 && !append(meshes, &id, sizeof id)) return false;
    }
    return true;
}

static bool encode_triangles(const hw_view *view, hw_byte_buffer *triangles) {
    triangles->size = 0;
    for (hw_collider_id id = {0}; view->next_collider(view->source, &id);) {
        uint8_t piece[HW_PIECE_MAX_BYTES];
        uint32_t next = 0;
        for (size_t size; (size = hw_show_triangles(view, id, &next, piece)) > 0;)
            if (!append(triangles, piece, size)) return false;
    }
    return true;
}

static bool capture_list(hw_capture *capture, const hw_view *view,
                         hw_recorded_colliders *recorded) {
    bool is_key = capture->frame.header.bytes != NULL;
    if (!list_colliders(view, &capture->colliders, &recorded->scratch)) return false;
    hw_slice list = hw_slice_of(&capture->colliders), meshes = hw_slice_of(&recorded->scratch);
    if (is_key ? list.size > 0 : !hw_slice_equal(list, hw_slice_of(&recorded->list)))
        capture->frame.colliders = list;
    if (!hw_byte_buffer_set(&recorded->list, list)) return false;

    /* A large mesh is encoded once, and only copied into each later checkpoint's frame. */
    bool has_other_meshes = !hw_slice_equal(meshes, hw_slice_of(&recorded->meshes));
    if (has_other_meshes && (!encode_triangles(view, &recorded->triangles) ||
                             !hw_byte_buffer_set(&recorded->meshes, meshes)))
        return false;
    if (is_key ? meshes.size == 0 : !has_other_meshes) return true;
    if (!hw_byte_buffer_set(&capture->triangles, hw_slice_of(&recorded->triangles))) return false;
    capture->frame.triangles = hw_slice_of(&capture->triangles);
    return true;
}

static bool capture_poses(hw_capture *capture, const hw_view *view,
                          hw_recorded_colliders *recorded) {
    capture->poses.size = 0;
    uint32_t place = 0;
    for (hw_collider_id id = {0}; view->next_collider(view->source, &id); place++) {
        if (!hw_reserve(recorded->list.allocator, &recorded->poses, &recorded->pose_capacity,
                        place + 1, sizeof *recorded->poses))
            return false;
        hw_coded_pose pose = hw_show_pose(view, id), *last = &recorded->poses[place];
        if (capture->frame.colliders.bytes == NULL && memcmp(&pose, last, sizeof pose) == 0)
            continue;
        if (!append(&capture->poses, pose.bytes, pose.size)) return false;
        *last = pose;
    }
    if (capture->poses.size > 0) capture->frame.poses = hw_slice_of(&capture->poses);
    return true;
}

bool hw_capture_colliders(hw_capture *capture, const hw_world *world,
                          hw_recorded_colliders *recorded) {
    hw_view view = hw_view_of_world(world);
    if (capture->frame.ropes.bytes != NULL && !capture_list(capture, &view, recorded)) return false;
    return capture_poses(capture, &view, recorded);
}
