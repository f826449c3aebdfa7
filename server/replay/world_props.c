#include "replay/world_props.h"

#include <string.h>

#define ID(type, ref) ((type){(ref).index, (ref).generation})

#define STEP(type, next)                                                                           \
    do {                                                                                           \
        type id = ID(type, *ref);                                                                  \
        if (!next(world, &id)) return false;                                                       \
        *ref = (hw_ref){ref->kind, id.index, id.generation};                                       \
        return true;                                                                               \
    } while (0)

bool hw_world_next_prop(const void *world, hw_ref *ref) {
    switch (ref->kind) {
    case HW_OBJECT_COLLIDER: STEP(hw_collider_id, hw_collider_next);
    case HW_OBJECT_BODY: STEP(hw_body_id, hw_body_next);
    case HW_OBJECT_PULLEY: STEP(hw_pulley_id, hw_pulley_next);
    case HW_OBJECT_GRAB: STEP(hw_grab_id, hw_grab_next);
    case HW_OBJECT_FOLLOWER: STEP(hw_follower_id, hw_follower_next);
    default: return false;
    }
}

static hw_ref ref_or_none(hw_object_kind kind, uint32_t index, uint32_t generation) {
    return generation != 0 ? (hw_ref){kind, index, generation} : (hw_ref){0};
}

static bool describe_collider(const hw_world *world, hw_collider_id id, hw_prop *prop) {
    hw_collider_info info;
    if (hw_collider_describe(world, id, &info) != HW_OK) return false;
    *prop = (hw_prop){.part_count = 1,
                      .triangles = info.triangles,
                      .position = info.position,
                      .rotation = info.rotation,
                      .moving = info.moving};
    memcpy(prop->name, info.name, sizeof prop->name);
    return true;
}

static bool describe_body(const hw_world *world, hw_body_id id, hw_prop *prop) {
    hw_body_info info;
    if (hw_body_describe(world, id, &info) != HW_OK) return false;
    *prop = (hw_prop){.variety = info.kind,
                      .part_count = info.part_count,
                      .position = info.position,
                      .velocity = info.velocity,
                      .rotation = info.rotation,
                      .moving = !info.asleep,
                      .asleep = info.asleep};
    memcpy(prop->name, info.name, sizeof prop->name);
    return true;
}

static bool describe_pulley(const hw_world *world, hw_pulley_id id, hw_prop *prop) {
    hw_pulley_info info;
    if (hw_pulley_describe(world, id, &info) != HW_OK) return false;
    const hw_end *mount = &info.mount;
    *prop = (hw_prop){.radius = info.radius, .position = info.position, .rotation.w = 1};
    if (mount->kind == HW_END_BODY)
        prop->base = ref_or_none(HW_OBJECT_BODY, mount->body.index, mount->body.generation);
    if (mount->kind == HW_END_COLLIDER)
        prop->base =
            ref_or_none(HW_OBJECT_COLLIDER, mount->collider.index, mount->collider.generation);
    hw_prop base;
    if (hw_world_describe_prop(world, prop->base, &base)) {
        prop->rotation = base.rotation;
        prop->moving = base.moving;
    }
    memcpy(prop->name, info.name, sizeof prop->name);
    return true;
}

static bool describe_grab(const hw_world *world, hw_grab_id id, hw_prop *prop) {
    hw_grab_info info;
    if (hw_grab_describe(world, id, &info) != HW_OK) return false;
    *prop = (hw_prop){.variety = info.kind,
                      .holder = info.holder,
                      .rope = ref_or_none(HW_OBJECT_ROPE, info.rope.index, info.rope.generation),
                      .base = ref_or_none(HW_OBJECT_BODY, info.body.index, info.body.generation),
                      .position = info.point,
                      .rotation.w = 1,
                      .moving = true};
    memcpy(prop->name, info.name, sizeof prop->name);
    return true;
}

static bool describe_follower(const hw_world *world, hw_follower_id id, hw_prop *prop) {
    hw_follower_info info;
    if (hw_follower_describe(world, id, &info) != HW_OK) return false;
    *prop = (hw_prop){
        .part_count = info.sensor.shape.kind != 0,
        .rope = ref_or_none(HW_OBJECT_ROPE, info.rope.index, info.rope.generation),
        .base = ref_or_none(HW_OBJECT_COLLIDER, info.collider.index, info.collider.generation),
        .position = info.position,
        .velocity = info.velocity,
        .rotation = info.rotation,
        .moving = true};
    memcpy(prop->name, info.name, sizeof prop->name);
    return true;
}

bool hw_world_describe_prop(const void *world, hw_ref ref, hw_prop *prop) {
    switch (ref.kind) {
    case HW_OBJECT_COLLIDER: return describe_collider(world, ID(hw_collider_id, ref), prop);
    case HW_OBJECT_BODY: return describe_body(world, ID(hw_body_id, ref), prop);
    case HW_OBJECT_PULLEY: return describe_pulley(world, ID(hw_pulley_id, ref), prop);
    case HW_OBJECT_GRAB: return describe_grab(world, ID(hw_grab_id, ref), prop);
    case HW_OBJECT_FOLLOWER: return describe_follower(world, ID(hw_follower_id, ref), prop);
    default: return false;
    }
}

void hw_world_prop_parts(const void *world, hw_ref ref, hw_part out[HW_MAX_PARTS]) {
    hw_collider_info collider;
    hw_follower_info follower;
    if (ref.kind == HW_OBJECT_FOLLOWER &&
        hw_follower_describe(world, ID(hw_follower_id, ref), &follower) == HW_OK)
        out[0] = follower.sensor;
    if (ref.kind == HW_OBJECT_BODY) hw_body_parts(world, ID(hw_body_id, ref), out, HW_MAX_PARTS);
    if (ref.kind == HW_OBJECT_COLLIDER &&
        hw_collider_describe(world, ID(hw_collider_id, ref), &collider) == HW_OK)
        out[0] = (hw_part){.shape = collider.shape};
}
