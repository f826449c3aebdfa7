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

static hwc_id prop_id_of(hw_ref ref) {
    return (hwc_id){ref.kind, ref.index, ref.generation};
}

static hw_ref ref_of(hwc_id id) {
    return (hw_ref){(hw_object_kind)id.kind, id.index, id.generation};
}

static hw_vec3 vector_of(hwc_vec3 vector) {
    return (hw_vec3){vector.x, vector.y, vector.z};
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

static uint32_t tensions(const void *source, hw_rope_id rope, double *out, uint32_t capacity) {
    double values[HW_MAX_LINKS + 2];
    uint32_t count = hwc_rope_tensions(client_of(source), id_of(rope), values, HW_MAX_LINKS + 2);
    if (count == 0 || count > HW_MAX_LINKS + 2) return 0;
    for (uint32_t link = 0; link < count - 2 && link < capacity; link++)
        out[link] = values[link + 1];
    return count - 2;
}

/* Only the sizes of the forces are known. */
static void describe_forces(const void *source, hw_rope_id rope, hw_rope_info *info) {
    double values[HW_MAX_LINKS + 2];
    uint32_t count = hwc_rope_tensions(client_of(source), id_of(rope), values, HW_MAX_LINKS + 2);
    if (count == 0 || count > HW_MAX_LINKS + 2) return;
    info->start_force.x = values[0];
    info->end_force.x = values[count - 1];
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
                           .asleep = known.asleep,
                           .mode = known.is_catenary ? HW_MODE_CATENARY : HW_MODE_SIMULATED,
                           .material_start = known.material_start};
    memcpy(info->name, known.name, sizeof info->name);
    describe_forces(source, rope, info);
    return HW_OK;
}

static uint32_t points(const void *source, hw_rope_id rope, hw_vec3 *out, uint32_t capacity) {
    return hwc_rope_newest(client_of(source), id_of(rope), (hwc_vec3 *)out, capacity);
}

static bool next_prop(const void *source, hw_ref *ref) {
    for (hwc_id id = prop_id_of(*ref); hwc_prop_next(client_of(source), &id);) {
        hwc_prop_info info;
        hwc_prop_describe(client_of(source), id, &info);
        if (!info.has_pose || (info.tick != tick(source) && !info.at_rest)) continue;
        *ref = ref_of(id);
        return true;
    }
    return false;
}

static bool describe_prop(const void *source, hw_ref ref, hw_prop *prop) {
    hwc_prop_info known;
    hwc_pose pose;
    if (!hwc_prop_describe(client_of(source), prop_id_of(ref), &known) ||
        !hwc_prop_newest(client_of(source), prop_id_of(ref), &pose))
        return false;
    *prop =
        (hw_prop){.variety = known.variety,
                  .part_count = known.parts,
                  .triangles = known.triangles,
                  .radius = known.radius,
                  .holder = known.holder,
                  .rope = {known.rope.generation ? HW_OBJECT_ROPE : HW_OBJECT_NONE,
                           known.rope.index, known.rope.generation},
                  .base = ref_of(known.base),
                  .position = vector_of(pose.position),
                  .velocity = vector_of(known.velocity),
                  .rotation = {pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w},
                  .moving = !known.at_rest,
                  .asleep = known.at_rest};
    memcpy(prop->name, known.name, sizeof prop->name);
    return true;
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
                     .tensions = tensions,
                     .next_prop = next_prop,
                     .describe_prop = describe_prop,
                     .event_count = event_count,
                     .event = event};
}

static hw_object object_of(const hwc_object *known) {
    hw_object object = {(hw_object_kind)known->id.kind, known->id.index, known->id.generation, ""};
    memcpy(object.name, known->name, sizeof object.name);
    return hw_object_name(object.kind) != NULL ? object : (hw_object){0};
}

bool cmd_client_view_take_event(cmd_client_view *source) {
    hwc_event taken;
    source->has_event = hwc_next_event(source->client, &taken);
    if (!source->has_event) return false;
    source->event = (hw_event){.tick = taken.tick,
                               .type = (hw_event_type)taken.type,
                               .subject = object_of(&taken.subject),
                               .other = object_of(&taken.other),
                               .distance = taken.distance,
                               .point = vector_of(taken.point),
                               .normal = vector_of(taken.normal),
                               .force = taken.force};
    return true;
}
