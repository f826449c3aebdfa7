#include "scene/points.h"

#include "scene/entries.h"
#include "scene/nets.h"
#include "scene/pose.h"

#include <inttypes.h>

/* What a point is on. */
typedef struct carrier {
    const hw_scene_entry *entry; /* NULL for a free point or a pin */
    uint32_t copy;
    hw_vec3 position;
    hw_quat rotation;
    bool takes_offset;
} carrier;

static carrier carrier_of(const hw_scene *scene, const hw_end *point) {
    carrier found = {.rotation.w = 1, .takes_offset = point->kind != HW_END_PULLEY};
    if (hw_is_on_net_knot(scene, point)) return (carrier){0};
    if (point->kind == HW_END_COLLIDER) {
        const hw_scene_collider *collider = &scene->colliders[point->collider.index];
        found = (carrier){&collider->entry, point->collider.generation, collider->def.position,
                          collider->def.rotation, true};
    } else if (point->kind == HW_END_BODY) {
        const hw_scene_body *body = hw_scene_body_at(scene, point->body.index);
        found = (carrier){&body->entry, point->body.generation, body->def.position,
                          body->def.rotation, body->def.kind != HW_BODY_KNOT};
    } else if (point->kind == HW_END_PULLEY) {
        found.entry = &scene->pulleys[point->pulley.index].entry;
        found.copy = point->pulley.generation;
    }
    return found;
}

static uint32_t first_copy(const carrier *on) {
    return on->copy == HW_MATCHING_COPY ? 0 : on->copy;
}

/* A pulley's mount is never a pulley, so this recurses once at most. */
hw_vec3 hw_scene_place(const hw_scene *scene, const hw_end *point) {
    if (hw_is_on_net_knot(scene, point)) return hw_net_knot_place(scene, point->body);
    carrier on = carrier_of(scene, point);
    if (on.entry == NULL) return point->position;
    if (point->kind == HW_END_PULLEY)
        on.position = hw_scene_place(scene, &scene->pulleys[point->pulley.index].def.mount);
    hw_vec3 centre = hw_stepped(on.position, on.entry->repeat.step, first_copy(&on));
    return hw_stepped(centre, hw_turned(on.rotation, point->position), 1);
}

/* Whether each next copy of the owner goes on to the next copy of the carrier. */
static bool goes_along(const hw_end *point, const carrier *on, hw_vec3 step) {
    if (on->entry == NULL || point->kind == HW_END_COLLIDER) return false;
    return on->copy == HW_MATCHING_COPY ||
           (on->entry->repeat.count > 0 && hw_separation(on->entry->repeat.step, step) == 0 &&
            hw_separation(step, (hw_vec3){0}) > 0);
}

hw_status hw_scene_check_copies(const hw_scene *scene, const hw_end *point, hw_scene_repeat repeat,
                                const hw_value *value, hw_error *error) {
    carrier on = carrier_of(scene, point);
    if (!goes_along(point, &on, repeat.step)) return HW_OK;
    char name[HW_MAX_NAME + 1];
    hw_entry_name(on.entry, first_copy(&on), name);
    if (repeat.count == 0) {
        return hw_value_fail(value, error, HW_INVALID,
                             "expected one copy of that %s, such as \"%s\"", on.entry->noun, name);
    }
    uint32_t left = on.entry->repeat.count - first_copy(&on);
    if (repeat.count <= left) return HW_OK;
    return hw_value_fail(value, error, HW_INVALID,
                         "each of %" PRIu32 " copies needs its own %s, but from \"%s\" on there "
                         "are only %" PRIu32,
                         repeat.count, on.entry->noun, name, left);
}

void hw_scene_resolve(const hw_scene *scene, const hw_world *world, hw_end *point, hw_vec3 step,
                      uint32_t copy) {
    carrier on = carrier_of(scene, point);
    uint32_t number = first_copy(&on);
    if (goes_along(point, &on, step)) {
        number += copy;
    } else if (on.takes_offset) {
        if (on.entry != NULL) step = hw_turned(hw_reversed(on.rotation), step);
        point->position = hw_stepped(point->position, step, copy);
    }
    char name[HW_MAX_NAME + 1];
    if (on.entry != NULL) {
        hw_entry_name(on.entry, number, name);
    } else if (hw_is_on_net_knot(scene, point)) {
        hw_net_knot_name(scene, point->body, name);
    } else {
        return;
    }
    point->collider = (hw_collider_id){0};
    point->body = (hw_body_id){0};
    point->pulley = (hw_pulley_id){0};
    if (point->kind == HW_END_COLLIDER) (void)hw_collider_find(world, name, &point->collider);
    if (point->kind == HW_END_BODY) (void)hw_body_find(world, name, &point->body);
    if (point->kind == HW_END_PULLEY) (void)hw_pulley_find(world, name, &point->pulley);
}
