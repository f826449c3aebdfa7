/* Reading what a replay shows: from its world where it has one, and otherwise from its picture. */
#include "replay/replay.h"

#include "base/memory.h"
#include "replay/world_props.h"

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

static bool find_cord(const hw_picture *picture, hw_rope_id rope, hw_cord *cord) {
    const hw_pictured_rope *found = hw_picture_find(picture, rope);
    if (found == NULL || !picture->has_points) return false;
    *cord = hw_cord_buffer_at(&picture->cords, found->first_point, found->layout);
    return true;
}

uint32_t hw_replay_rope_points(const hw_replay *replay, hw_rope_id rope, hw_vec3 *out,
                               uint32_t capacity) {
    if (replay->is_in_sync) return hw_rope_points(replay->world, rope, out, capacity);
    hw_cord cord;
    if (!find_cord(&replay->picture, rope, &cord)) return 0;
    const hw_vec3 *points = (const hw_vec3 *)cord.points;
    if (cord.layout.is_curve) points += cord.layout.links + 1;
    uint32_t count = hw_picture_find(&replay->picture, rope)->info.links + 1;
    hw_copy_items(out, points, count < capacity ? count : capacity, sizeof *out);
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
    return picture->revision + picture->props.revision;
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

static uint32_t replay_tensions(const void *source, hw_rope_id rope, double *out,
                                uint32_t capacity) {
    const hw_world *world = hw_replay_world(source);
    return world ? hw_rope_tensions(world, rope, out, capacity) : 0;
}

static bool replay_cord(const void *source, hw_rope_id rope, hw_cord_buffer *buffer, hw_cord *out) {
    const hw_replay *replay = source;
    if (replay->is_in_sync)
        return hw_view_of_world(replay->world).cord(replay->world, rope, buffer, out);
    hw_cord cord;
    return find_cord(&replay->picture, rope, &cord) && hw_cord_buffer_copy(buffer, &cord, out);
}

static void replay_ties(const void *source, hw_rope_id rope, hw_visit_tie visit, void *user) {
    const hw_world *world = hw_replay_world(source);
    if (world) hw_view_of_world(world).ties(world, rope, visit, user);
}

static bool replay_next_prop(const void *source, hw_ref *ref) {
    const hw_replay *replay = source;
    if (replay->is_in_sync) return hw_world_next_prop(replay->world, ref);
    return hw_pictured_props_next(&replay->picture.props, ref);
}

static bool replay_describe_prop(const void *source, hw_ref ref, hw_prop *prop) {
    const hw_replay *replay = source;
    if (replay->is_in_sync) return hw_world_describe_prop(replay->world, ref, prop);
    const hw_pictured_prop *found = hw_pictured_props_find(&replay->picture.props, ref);
    if (found) *prop = found->prop;
    return found != NULL;
}

static void replay_parts(const void *source, hw_ref ref, hw_part out[HW_MAX_PARTS]) {
    const hw_replay *replay = source;
    const hw_pictured_props *props = &replay->picture.props;
    const hw_pictured_prop *found = hw_pictured_props_find(props, ref);
    if (replay->is_in_sync)
        hw_world_prop_parts(replay->world, ref, out);
    else if (found && found->prop.part_count > 0)
        memcpy(out, props->parts + found->first_part, found->prop.part_count * sizeof *out);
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

static uint64_t replay_hash(const void *replay) {
    return ((const hw_replay *)replay)->frames.info.hash;
}

static const hw_world *replay_world(const void *replay) {
    return hw_replay_world(replay);
}

hw_view hw_view_of_replay(const hw_replay *replay) {
    return (hw_view){
        .source = replay,
        .tick_rate = replay->frames.info.tick_rate,
        .gravity = replay->frames.gravity,
        .tick = replay_tick,
        .revision = replay_revision,
        .next = replay_next,
        .describe = replay_describe,
        .points = replay_points,
        .tensions = replay_tensions,
        .next_prop = replay_next_prop,
        .describe_prop = replay_describe_prop,
        .triangles = replay_triangles,
        .event_count = replay_event_count,
        .event = replay_event,
        .cord = replay_cord,
        .parts = replay_parts,
        .ties = replay_ties,
        .hash = replay_hash,
        .world = replay_world,
    };
}
