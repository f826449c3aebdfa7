/* Reading what a replay shows: from its world where it has one, and otherwise from its picture. */
#include "replay/replay.h"

#include "base/memory.h"

#include <string.h>

bool hw_replay_rope_next(const hw_replay *replay, hw_rope_id *rope) {
    if (replay->is_in_sync) return hw_rope_next(replay->world, rope);
    return hw_picture_next(&replay->picture, rope);
}

hw_status hw_replay_rope_describe_sized(const hw_replay *replay, hw_rope_id rope,
                                        hw_rope_info *info, size_t size) {
    if (replay->is_in_sync) return hw_rope_describe_sized(replay->world, rope, info, size);
    const hw_pictured_rope *found = hw_picture_find(&replay->picture, rope);
    if (found == NULL) return HW_NOT_FOUND;
    memset(info, 0, size);
    hw_copy_sized(info, size, &found->info, sizeof found->info);
    return HW_OK;
}

uint32_t hw_replay_rope_points(const hw_replay *replay, hw_rope_id rope, hw_vec3 *out,
                               uint32_t capacity) {
    if (replay->is_in_sync) return hw_rope_points(replay->world, rope, out, capacity);
    const hw_pictured_rope *found = hw_picture_find(&replay->picture, rope);
    if (found == NULL || !replay->picture.has_points) return 0;
    uint32_t count = found->info.links + 1;
    for (uint32_t i = 0; i < count && i < capacity; i++)
        out[i] = replay->picture.points[found->first_point + i];
    return count;
}

bool hw_replay_collider_next(const hw_replay *replay, hw_collider_id *collider) {
    if (replay->is_in_sync) return hw_collider_next(replay->world, collider);
    return hw_pictured_colliders_next(&replay->picture.colliders, collider);
}

hw_status hw_replay_collider_describe_sized(const hw_replay *replay, hw_collider_id collider,
                                            hw_collider_info *info, size_t size) {
    if (replay->is_in_sync) return hw_collider_describe_sized(replay->world, collider, info, size);
    const hw_pictured_collider *found =
        hw_pictured_colliders_find(&replay->picture.colliders, collider);
    if (found == NULL) return HW_NOT_FOUND;
    memset(info, 0, size);
    hw_copy_sized(info, size, &found->info, sizeof found->info);
    return HW_OK;
}

uint32_t hw_replay_collider_triangles(const hw_replay *replay, hw_collider_id collider,
                                      uint32_t first, hw_vec3 *corners, uint32_t capacity) {
    if (replay->is_in_sync)
        return hw_collider_triangles(replay->world, collider, first, corners, capacity);
    const hw_pictured_colliders *colliders = &replay->picture.colliders;
    const hw_pictured_collider *found = hw_pictured_colliders_find(colliders, collider);
    if (found == NULL || !colliders->has_corners || first >= found->info.triangles) return 0;
    uint32_t left = found->info.triangles - first, count = left < capacity ? left : capacity;
    for (uint32_t i = 0; i < 3 * count; i++)
        corners[i] = colliders->corners[3 * (found->first_triangle + first) + i];
    return count;
}

/* Always the recorded ones, because a world that is restored forgets its own. */
uint32_t hw_replay_event_count(const hw_replay *replay) {
    return replay->picture.event_count;
}

const hw_event *hw_replay_event(const hw_replay *replay, uint32_t index) {
    return index < replay->picture.event_count ? &replay->picture.events[index] : NULL;
}

static uint64_t replay_tick(const void *replay) {
    return ((const hw_replay *)replay)->frames.info.tick;
}

static uint64_t replay_revision(const void *replay) {
    const hw_picture *picture = &((const hw_replay *)replay)->picture;
    return picture->revision + picture->colliders.revision;
}

static bool replay_next(const void *replay, hw_rope_id *rope) {
    return hw_replay_rope_next(replay, rope);
}

static hw_status replay_describe(const void *replay, hw_rope_id rope, hw_rope_info *info) {
    return hw_replay_rope_describe(replay, rope, info);
}

static uint32_t replay_points(const void *replay, hw_rope_id rope, hw_vec3 *out,
                              uint32_t capacity) {
    return hw_replay_rope_points(replay, rope, out, capacity);
}

static bool replay_next_collider(const void *replay, hw_collider_id *collider) {
    return hw_replay_collider_next(replay, collider);
}

static hw_status replay_describe_collider(const void *replay, hw_collider_id collider,
                                          hw_collider_info *info) {
    return hw_replay_collider_describe(replay, collider, info);
}

static uint32_t replay_triangles(const void *replay, hw_collider_id collider, uint32_t first,
                                 hw_vec3 *corners, uint32_t capacity) {
    return hw_replay_collider_triangles(replay, collider, first, corners, capacity);
}

static uint32_t replay_event_count(const void *replay) {
    return hw_replay_event_count(replay);
}

static const hw_event *replay_event(const void *replay, uint32_t index) {
    return hw_replay_event(replay, index);
}

hw_view hw_view_of_replay(const hw_replay *replay) {
    return (hw_view){
        .source = replay,
        .tick_rate = replay->frames.info.tick_rate,
        .tick = replay_tick,
        .revision = replay_revision,
        .next = replay_next,
        .describe = replay_describe,
        .points = replay_points,
        .next_collider = replay_next_collider,
        .describe_collider = replay_describe_collider,
        .triangles = replay_triangles,
        .event_count = replay_event_count,
        .event = replay_event,
    };
}
