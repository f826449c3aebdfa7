#include "replay/shown.h"

#include <string.h>

bool hw_show_object(hawser_ShownObject *shown, hw_ref ref, const char name[HW_MAX_NAME + 1]) {
    *shown = (hawser_ShownObject){(hawser_ShownObject_Kind)ref.kind, ref.index, ref.generation, ""};
    if (name) memcpy(shown->name, name, HW_MAX_NAME);
    return ref.kind != HW_OBJECT_NONE;
}

hw_object hw_shown_object(const hawser_ShownObject *shown) {
    hw_object object = {(hw_object_kind)shown->kind, shown->index, shown->generation, ""};
    memcpy(object.name, shown->name, strnlen(shown->name, HW_MAX_NAME));
    return hw_object_name(object.kind) != NULL ? object : (hw_object){0};
}

static bool show_unless_zero(hawser_Vec3 *shown, hw_vec3 vector) {
    *shown = hw_show_vector(vector);
    return vector.x != 0 || vector.y != 0 || vector.z != 0;
}

static hawser_ShownPart show_part(const hw_part *part) {
    hw_quat turn = part->rotation;
    hawser_ShownPart shown = {.shape = part->shape.kind,
                              .radius = part->shape.radius,
                              .length = part->shape.length,
                              .has_rotation = turn.x != 0 || turn.y != 0 || turn.z != 0,
                              .rotation = {turn.x, turn.y, turn.z, turn.w}};
    shown.has_size = show_unless_zero(&shown.size, part->shape.size);
    shown.has_position = show_unless_zero(&shown.position, part->position);
    return shown;
}

hw_part hw_shown_part(const hawser_ShownPart *shown) {
    hawser_Quat turn = shown->has_rotation ? shown->rotation : (hawser_Quat){.w = 1};
    return (hw_part){.shape = {.kind = (hw_shape_kind)shown->shape,
                               .radius = shown->radius,
                               .length = shown->length,
                               .size = hw_shown_vector(shown->size)},
                     .position = hw_shown_vector(shown->position),
                     .rotation = {turn.x, turn.y, turn.z, turn.w}};
}

bool hw_show_prop(const hw_view *view, hw_ref ref, hawser_Listing *listing) {
    hw_prop prop;
    if (!view->describe_prop(view->source, ref, &prop)) return false;
    listing->has_object = listing->has_prop = hw_show_object(&listing->object, ref, prop.name);
    hawser_ShownProp *shown = &listing->prop;
    shown->triangles = prop.triangles;
    shown->variety = prop.variety;
    shown->radius = prop.radius;
    shown->holder = prop.holder;
    shown->has_rope = hw_show_object(&shown->rope, prop.rope, NULL);
    shown->has_base = hw_show_object(&shown->base, prop.base, NULL);

    _Static_assert(pb_arraysize(hawser_ShownProp, parts) == HW_MAX_PARTS, "every part fits");
    hw_part parts[HW_MAX_PARTS];
    view->parts(view->source, ref, parts);
    shown->parts_count = (pb_size_t)prop.part_count;
    for (uint32_t part = 0; part < prop.part_count; part++)
        shown->parts[part] = show_part(&parts[part]);
    return true;
}

hw_prop hw_shown_prop(const hawser_Listing *listing) {
    const hawser_ShownProp *shown = &listing->prop;
    hw_object rope = hw_shown_object(&shown->rope), base = hw_shown_object(&shown->base);
    hw_prop prop = {.variety = shown->variety,
                    .part_count = shown->parts_count,
                    .triangles = shown->triangles,
                    .radius = shown->radius,
                    .holder = shown->holder,
                    .rope = hw_ref_of(&rope),
                    .base = hw_ref_of(&base),
                    .rotation.w = 1};
    memcpy(prop.name, listing->object.name, strnlen(listing->object.name, HW_MAX_NAME));
    return prop;
}

hw_coded_pose hw_show_pose(const hw_prop *prop, uint32_t handle) {
    hw_coded_pose coded = {0};
    hw_pose pose = {handle,
                    prop->moving,
                    {prop->position.x, prop->position.y, prop->position.z},
                    {prop->rotation.x, prop->rotation.y, prop->rotation.z, prop->rotation.w}};
    coded.size = (uint8_t)hw_pose_encode(&pose, coded.bytes);
    return coded;
}

size_t hw_show_triangles(const hw_view *view, hw_ref collider, uint32_t *next,
                         uint8_t bytes[HW_PIECE_MAX_BYTES]) {
    hw_vec3 corners[3 * HW_PIECE_MAX_TRIANGLES];
    hw_collider_id id = {collider.index, collider.generation};
    uint32_t count = view->triangles(view->source, id, *next, corners, HW_PIECE_MAX_TRIANGLES);
    *next += count;
    return count > 0 ? hw_piece_encode((const double *)corners, count, bytes) : 0;
}

hawser_ShownEvent hw_show_event(const hw_event *event) {
    hawser_ShownEvent shown = {.tick = event->tick,
                               .type = event->type,
                               .distance = event->distance,
                               .force = event->force};
    shown.has_subject =
        hw_show_object(&shown.subject, hw_ref_of(&event->subject), event->subject.name);
    shown.has_other = hw_show_object(&shown.other, hw_ref_of(&event->other), event->other.name);
    shown.has_point = show_unless_zero(&shown.point, event->point);
    shown.has_normal = show_unless_zero(&shown.normal, event->normal);
    return shown;
}

hw_event hw_shown_event(const hawser_ShownEvent *shown) {
    return (hw_event){.tick = shown->tick,
                      .type = (hw_event_type)shown->type,
                      .subject = hw_shown_object(&shown->subject),
                      .other = hw_shown_object(&shown->other),
                      .distance = shown->distance,
                      .point = hw_shown_vector(shown->point),
                      .normal = hw_shown_vector(shown->normal),
                      .force = shown->force};
}
