#include "cmd/client_view.h"

#include <string.h>

_Static_assert(sizeof(hw_vec3) == sizeof(hwc_vec3) && HW_MAX_NAME == HWC_MAX_NAME,
               "the two libraries agree on points and names");

static const hwc_client *client_of(const void *source) {
    return ((const cmd_client_view *)source)->client;
}

static hwc_rope_id id_of(hw_rope_id rope) {
    return (hwc_rope_id){rope.index, rope.generation};
}

static uint64_t tick(const void *source) {
    return hwc_get_info(client_of(source)).tick;
}

static uint64_t revision(const void *source) {
    return hwc_get_info(client_of(source)).snapshots;
}

static bool next(const void *source, hw_rope_id *rope) {
    for (hwc_rope_id id = id_of(*rope); hwc_rope_next(client_of(source), &id);) {
        hwc_rope_info info;
        hwc_rope_describe(client_of(source), id, &info);
        if (!info.has_points || (info.tick != tick(source) && !info.asleep)) continue;
        *rope = (hw_rope_id){id.index, id.generation};
        return true;
    }
    return false;
}

static hw_status describe(const void *source, hw_rope_id rope, hw_rope_info *info) {
    hwc_rope_info known;
    if (!hwc_rope_describe(client_of(source), id_of(rope), &known)) return HW_NOT_FOUND;
    *info = (hw_rope_info){.size = sizeof *info,
                           .links = known.links,
                           .rest_length = known.rest_length,
                           .radius = known.radius,
                           .start_kind = known.start_pinned ? HW_END_PIN : HW_END_FREE,
                           .end_kind = known.end_pinned ? HW_END_PIN : HW_END_FREE,
                           .asleep = known.asleep};
    memcpy(info->name, known.name, sizeof info->name);
    return HW_OK;
}

static uint32_t points(const void *source, hw_rope_id rope, hw_vec3 *out, uint32_t capacity) {
    return hwc_rope_newest(client_of(source), id_of(rope), (hwc_vec3 *)out, capacity);
}

static hwc_collider_id collider_id_of(hw_collider_id collider) {
    return (hwc_collider_id){collider.index, collider.generation};
}

static bool next_collider(const void *source, hw_collider_id *collider) {
    for (hwc_collider_id id = collider_id_of(*collider);
         hwc_collider_next(client_of(source), &id);) {
        hwc_collider_info info;
        hwc_collider_describe(client_of(source), id, &info);
        if (!info.has_pose || (info.tick != tick(source) && !info.at_rest)) continue;
        *collider = (hw_collider_id){id.index, id.generation};
        return true;
    }
    return false;
}

static hw_status describe_collider(const void *source, hw_collider_id collider,
                                   hw_collider_info *info) {
    hwc_collider_info known;
    hwc_pose pose;
    if (!hwc_collider_describe(client_of(source), collider_id_of(collider), &known) ||
        !hwc_collider_newest(client_of(source), collider_id_of(collider), &pose))
        return HW_NOT_FOUND;
    *info = (hw_collider_info){
        .size = sizeof *info,
        .shape = {.kind = (hw_shape_kind)known.shape,
                  .radius = known.radius,
                  .length = known.length,
                  .size = {known.sizes.x, known.sizes.y, known.sizes.z}},
        .position = {pose.position.x, pose.position.y, pose.position.z},
        .rotation = {pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w},
        .moving = !known.at_rest,
        .triangles = known.triangles};
    memcpy(info->name, known.name, sizeof info->name);
    return HW_OK;
}

static uint32_t triangles(const void *source, hw_collider_id collider, uint32_t first,
                          hw_vec3 *corners, uint32_t capacity) {
    return hwc_collider_triangles(client_of(source), collider_id_of(collider), first,
                                  (hwc_vec3 *)corners, capacity);
}

static uint32_t event_count(const void *source) {
    return ((const cmd_client_view *)source)->has_event;
}

static const hw_event *event(const void *source, uint32_t index) {
    return index < event_count(source) ? &((const cmd_client_view *)source)->event : NULL;
}

hw_view cmd_view_of_client(const cmd_client_view *source) {
    return (hw_view){.source = source,
                     .tick_rate = hwc_get_info(source->client).tick_rate,
                     .tick = tick,
                     .revision = revision,
                     .next = next,
                     .describe = describe,
                     .points = points,
                     .next_collider = next_collider,
                     .describe_collider = describe_collider,
                     .triangles = triangles,
                     .event_count = event_count,
                     .event = event};
}

bool cmd_client_view_take_event(cmd_client_view *source) {
    hwc_event taken;
    source->has_event = hwc_next_event(source->client, &taken);
    if (!source->has_event) return false;
    source->event =
        (hw_event){.tick = taken.tick,
                   .type = (hw_event_type)taken.type,
                   .rope = {taken.rope.index, taken.rope.generation},
                   .object = taken.collider.generation != 0 ? HW_OBJECT_COLLIDER : HW_OBJECT_ROPE,
                   .collider = {taken.collider.index, taken.collider.generation}};
    memcpy(source->event.rope_name, taken.rope_name, sizeof taken.rope_name);
    memcpy(source->event.collider_name, taken.collider_name, sizeof taken.collider_name);
    return true;
}
