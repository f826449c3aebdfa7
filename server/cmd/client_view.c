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
        if (!info.has_points || info.tick != tick(source)) continue;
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
                           .end_kind = known.end_pinned ? HW_END_PIN : HW_END_FREE};
    memcpy(info->name, known.name, sizeof info->name);
    return HW_OK;
}

static uint32_t points(const void *source, hw_rope_id rope, hw_vec3 *out, uint32_t capacity) {
    return hwc_rope_newest(client_of(source), id_of(rope), (hwc_vec3 *)out, capacity);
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
                     .event_count = event_count,
                     .event = event};
}

bool cmd_client_view_take_event(cmd_client_view *source) {
    hwc_event taken;
    source->has_event = hwc_next_event(source->client, &taken);
    if (!source->has_event) return false;
    source->event = (hw_event){.tick = taken.tick,
                               .type = (hw_event_type)taken.type,
                               .rope = {taken.rope.index, taken.rope.generation}};
    memcpy(source->event.rope_name, taken.rope_name, sizeof taken.rope_name);
    return true;
}
