/* Reading ropes. */
#include "state.h"

#include <string.h>

uint32_t hwc_rope_count(const hwc_client *client) {
    return hwc_prop_count(client, HWC_ROPE);
}

bool hwc_rope_next(const hwc_client *client, hwc_rope_id *rope) {
    hwc_id id = {HWC_ROPE, rope->index, rope->generation};
    if (!hwc_prop_next(client, &id)) return false;
    *rope = (hwc_rope_id){id.index, id.generation};
    return true;
}

bool hwc_rope_find(const hwc_client *client, const char *name, hwc_rope_id *rope) {
    hwc_id id;
    if (!hwc_prop_find(client, HWC_ROPE, name, &id)) return false;
    *rope = (hwc_rope_id){id.index, id.generation};
    return true;
}

static const hwc_drawing *draw(const hwc_client *client, hwc_rope_id rope) {
    const hwc_thing *found = hwc_rope_of(client, rope);
    return found ? hwc_draw(client, found) : NULL;
}

static hwc_weave weave_in(const hawser_ShownWeave *shown) {
    return (hwc_weave){.net_index = shown->net_index,
                       .net_generation = shown->net_generation,
                       .rows = shown->rows,
                       .columns = shown->columns,
                       .line = shown->line,
                       .is_column = shown->is_column,
                       .is_cloth = shown->is_cloth,
                       .spacing = shown->spacing};
}

bool hwc_rope_describe_sized(const hwc_client *client, hwc_rope_id rope, hwc_rope_info *info,
                             size_t size) {
    const hwc_thing *found = hwc_rope_of(client, rope);
    if (!found) return false;
    const hwc_frame *newest = hwc_newest_frame(found);
    const hwc_thing *parent = hwc_parent_of(client, found);
    hwc_rope_info current = {.links = found->rope.links,
                             .rest_length = found->rope.rest_length,
                             .radius = found->rope.radius,
                             .start_pinned = found->rope.start != hawser_End_Kind_FREE,
                             .end_pinned = found->rope.end != hawser_End_Kind_FREE,
                             .has_points = newest != NULL,
                             .tick = newest ? newest->tick : 0,
                             .asleep = newest && newest->rests,
                             .weave = weave_in(&found->rope.weave)};
    const hwc_drawing *drawing = hwc_draw(client, found);
    if (drawing) {
        current.is_catenary = drawing->is_curve;
        current.links = drawing->count - 1;
        current.material_start = drawing->materials[0];
        current.rest_length = drawing->materials[current.links] - current.material_start;
    }
    if (parent)
        current.parent = (hwc_rope_id){parent->object.id.index, parent->object.id.generation};
    memcpy(current.name, found->object.name, sizeof current.name);
    hwc_copy_out(info, size, &current, sizeof current);
    return true;
}

static uint32_t give(void *out, uint32_t capacity, const void *items, uint32_t count, size_t size) {
    if (count > 0 && capacity > 0) memcpy(out, items, (count < capacity ? count : capacity) * size);
    return count;
}

uint32_t hwc_rope_points(const hwc_client *client, hwc_rope_id rope, hwc_vec3 *out,
                         uint32_t capacity) {
    const hwc_drawing *drawing = draw(client, rope);
    return drawing ? give(out, capacity, drawing->points, drawing->count, sizeof *out) : 0;
}

uint32_t hwc_rope_materials(const hwc_client *client, hwc_rope_id rope, double *out,
                            uint32_t capacity) {
    const hwc_drawing *drawing = draw(client, rope);
    return drawing ? give(out, capacity, drawing->materials, drawing->count, sizeof *out) : 0;
}

uint32_t hwc_rope_newest(const hwc_client *client, hwc_rope_id rope, hwc_vec3 *out,
                         uint32_t capacity) {
    const hwc_thing *found = hwc_rope_of(client, rope);
    const hwc_drawing *drawing =
        found ? hwc_draw_frame(client, found, hwc_newest_frame(found)) : NULL;
    return drawing ? give(out, capacity, drawing->points, drawing->count, sizeof *out) : 0;
}

uint32_t hwc_rope_tensions(const hwc_client *client, hwc_rope_id rope, double *out,
                           uint32_t capacity) {
    const hwc_thing *found = hwc_rope_of(client, rope);
    if (!found || !client->info.granted.tension) return 0;
    return give(out, capacity, found->tensions, found->tension_count, sizeof *out);
}

bool hwc_rope_nearest(const hwc_client *client, hwc_rope_id rope, hwc_vec3 to, hwc_vec3 *point,
                      double *distance) {
    const hwc_drawing *drawing = draw(client, rope);
    if (!drawing) return false;
    double material = hwc_nearest_material(drawing, to);
    *point = hwc_point_at(drawing->points, drawing->materials, drawing->count, material);
    *distance = material - drawing->materials[0];
    return true;
}
