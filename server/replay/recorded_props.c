#include "replay/recorded_props.h"

#include "base/memory.h"

#include <string.h>

void hw_recorded_props_init(hw_recorded_props *recorded, const hw_allocator *allocator) {
    hw_byte_buffer empty = {.allocator = allocator};
    *recorded =
        (hw_recorded_props){.list = empty, .meshes = empty, .triangles = empty, .scratch = empty};
}

void hw_recorded_props_free(hw_recorded_props *recorded) {
    hw_release(recorded->list.allocator, recorded->poses);
    hw_byte_buffer_free(&recorded->list);
    hw_byte_buffer_free(&recorded->meshes);
    hw_byte_buffer_free(&recorded->triangles);
    hw_byte_buffer_free(&recorded->scratch);
}

void hw_recorded_props_forget(hw_recorded_props *recorded) {
    recorded->list.size = recorded->meshes.size = recorded->triangles.size = 0;
}

static bool append(hw_byte_buffer *buffer, const void *bytes, size_t size) {
    if (!hw_byte_buffer_make_room(buffer, size)) return false;
    memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += (uint32_t)size;
    return true;
}

static bool list_props(const hw_view *view, hw_byte_buffer *list, hw_byte_buffer *meshes) {
    list->size = meshes->size = 0;
    hawser_Listing listing = {0};
    for (hw_ref ref = {0}; hw_view_next_prop(view, &ref);) {
        if (!hw_show_prop(view, ref, &listing) ||
            !hw_list_add_message(list, hawser_Listing_fields, &listing))
            return false;
        if (listing.prop.triangles > 0 && !append(meshes, &ref, sizeof ref)) return false;
    }
    return true;
}

static bool encode_triangles(const hw_view *view, hw_byte_buffer *triangles) {
    triangles->size = 0;
    for (hw_ref ref = {.kind = HW_OBJECT_COLLIDER}; view->next_prop(view->source, &ref);) {
        uint8_t piece[HW_PIECE_MAX_BYTES];
        uint32_t next = 0;
        for (size_t size; (size = hw_show_triangles(view, ref, &next, piece)) > 0;)
            if (!append(triangles, piece, size)) return false;
    }
    return true;
}

static bool capture_list(hw_capture *capture, const hw_view *view, hw_recorded_props *recorded) {
    bool is_key = capture->frame.header.bytes != NULL;
    if (!list_props(view, &capture->props, &recorded->scratch)) return false;
    hw_slice list = hw_slice_of(&capture->props), meshes = hw_slice_of(&recorded->scratch);
    if (is_key ? list.size > 0 : !hw_slice_equal(list, hw_slice_of(&recorded->list)))
        capture->frame.props = list;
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

static bool capture_poses(hw_capture *capture, const hw_view *view, hw_recorded_props *recorded) {
    capture->poses.size = 0;
    uint32_t place = 0;
    for (hw_ref ref = {0}; hw_view_next_prop(view, &ref); place++) {
        hw_prop prop;
        if (!view->describe_prop(view->source, ref, &prop) ||
            !hw_reserve(recorded->list.allocator, &recorded->poses, &recorded->pose_capacity,
                        place + 1, sizeof *recorded->poses))
            return false;
        hw_coded_pose pose = hw_show_pose(&prop, place), *last = &recorded->poses[place];
        if (capture->frame.props.bytes == NULL && memcmp(&pose, last, sizeof pose) == 0) continue;
        if (!append(&capture->poses, pose.bytes, pose.size)) return false;
        *last = pose;
    }
    if (capture->poses.size > 0) capture->frame.poses = hw_slice_of(&capture->poses);
    return true;
}

bool hw_capture_props(hw_capture *capture, const hw_world *world, hw_recorded_props *recorded) {
    hw_view view = hw_view_of_world(world);
    if (capture->frame.ropes.bytes != NULL && !capture_list(capture, &view, recorded)) return false;
    return capture_poses(capture, &view, recorded);
}
