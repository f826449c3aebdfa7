#include "replay/capture.h"

#include "base/memory.h"
#include "recording.pb.h"
#include "replay/shown.h"

#include <string.h>

hw_capture *hw_capture_allocate(const hw_allocator *allocator) {
    hw_capture *capture = hw_allocate(allocator, 1, sizeof *capture);
    if (capture == NULL) return NULL;
    capture->allocator = *allocator;
    capture->origin = capture->early_commands = capture->late_commands = capture->state =
        capture->ropes = capture->events = capture->props = capture->triangles = capture->poses =
            (hw_byte_buffer){.allocator = &capture->allocator};
    capture->points.cords.allocator = &capture->allocator;
    return capture;
}

void hw_capture_destroy(hw_capture *capture) {
    if (capture == NULL) return;
    hw_byte_buffer_free(&capture->origin);
    hw_byte_buffer_free(&capture->early_commands);
    hw_byte_buffer_free(&capture->late_commands);
    hw_byte_buffer_free(&capture->state);
    hw_byte_buffer_free(&capture->ropes);
    hw_byte_buffer_free(&capture->events);
    hw_byte_buffer_free(&capture->props);
    hw_byte_buffer_free(&capture->triangles);
    hw_byte_buffer_free(&capture->poses);
    hw_point_set_free(&capture->points);
    hw_allocator allocator = capture->allocator;
    hw_release(&allocator, capture);
}

size_t hw_capture_memory(const hw_capture *capture) {
    return sizeof *capture + capture->origin.capacity + capture->early_commands.capacity +
           capture->late_commands.capacity + capture->state.capacity + capture->ropes.capacity +
           capture->events.capacity + capture->props.capacity + capture->triangles.capacity +
           capture->poses.capacity + hw_point_set_memory(&capture->points);
}

bool hw_capture_ends_chunk(const hw_capture *capture) {
    return capture->ends_chunk || capture->ends_recording;
}

void hw_capture_begin(hw_capture *capture, const hw_world *world) {
    capture->frame = (hw_frame){.tick = hw_world_tick(world), .hash = hw_world_hash(world)};
    capture->has_frame = capture->has_points = false;
    capture->ends_chunk = capture->ends_recording = false;
}

bool hw_capture_state(hw_capture *capture, const hw_world *world, size_t likely_size) {
    capture->state.size = 0;
    if (!hw_byte_buffer_make_room(&capture->state, likely_size) ||
        !hw_byte_buffer_set_state(&capture->state, world))
        return false;
    capture->frame.state = hw_slice_of(&capture->state);
    return true;
}

bool hw_capture_ropes(hw_capture *capture, const hw_world *world) {
    capture->ropes.size = 0;
    for (hw_rope_id id = {0}; hw_rope_next(world, &id);) {
        hw_rope_info info;
        if (hw_rope_describe(world, id, &info) != HW_OK) return false;
        hawser_RecordedRope rope = {
            .index = id.index,
            .generation = id.generation,
            .links = info.links,
            .rest_length = info.rest_length,
            .linear_density = info.linear_density,
            .radius = info.radius,
            .solver = (hawser_Solver)info.solver,
            .passes = info.passes,
            .start_kind = (hawser_End_Kind)info.start_kind,
            .end_kind = (hawser_End_Kind)info.end_kind,
            .rises = info.gravity_scale < 0,
        };
        memcpy(rope.name, info.name, sizeof rope.name);
        if (!hw_list_add_message(&capture->ropes, hawser_RecordedRope_fields, &rope)) return false;
    }
    capture->frame.ropes = hw_slice_of(&capture->ropes);
    return true;
}

bool hw_capture_points(hw_capture *capture, const hw_world *world) {
    capture->has_points = hw_point_set_gather(&capture->points, world);
    return capture->has_points;
}

bool hw_capture_events(hw_capture *capture, const hw_world *world) {
    capture->events.size = 0;
    uint32_t count = hw_world_event_count(world);
    for (uint32_t i = 0; i < count; i++) {
        hawser_ShownEvent shown = hw_show_event(hw_world_event(world, i));
        if (!hw_list_add_message(&capture->events, hawser_ShownEvent_fields, &shown)) return false;
    }
    if (count > 0) capture->frame.events = hw_slice_of(&capture->events);
    return true;
}
