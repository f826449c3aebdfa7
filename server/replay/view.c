#include "replay/view.h"

static uint64_t world_tick(const void *world) {
    return hw_world_tick(world);
}

static uint64_t world_revision(const void *world) {
    return hw_world_revision(world);
}

static bool world_next(const void *world, hw_rope_id *rope) {
    return hw_rope_next(world, rope);
}

static hw_status world_describe(const void *world, hw_rope_id rope, hw_rope_info *info) {
    return hw_rope_describe(world, rope, info);
}

static uint32_t world_points(const void *world, hw_rope_id rope, hw_vec3 *out, uint32_t capacity) {
    return hw_rope_points(world, rope, out, capacity);
}

static bool world_next_collider(const void *world, hw_collider_id *collider) {
    return hw_collider_next(world, collider);
}

static hw_status world_describe_collider(const void *world, hw_collider_id collider,
                                         hw_collider_info *info) {
    return hw_collider_describe(world, collider, info);
}

static uint32_t world_triangles(const void *world, hw_collider_id collider, uint32_t first,
                                hw_vec3 *corners, uint32_t capacity) {
    return hw_collider_triangles(world, collider, first, corners, capacity);
}

static uint32_t world_event_count(const void *world) {
    return hw_world_event_count(world);
}

static const hw_event *world_event(const void *world, uint32_t index) {
    return hw_world_event(world, index);
}

hw_view hw_view_of_world(const hw_world *world) {
    hw_world_def settings = hw_world_default();
    hw_world_settings(world, &settings);
    return (hw_view){
        .source = world,
        .tick_rate = settings.tick_rate,
        .tick = world_tick,
        .revision = world_revision,
        .next = world_next,
        .describe = world_describe,
        .points = world_points,
        .next_collider = world_next_collider,
        .describe_collider = world_describe_collider,
        .triangles = world_triangles,
        .event_count = world_event_count,
        .event = world_event,
    };
}
