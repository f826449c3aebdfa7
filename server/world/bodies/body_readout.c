/* Reads bodies and pulleys back. Nothing here changes the state. */
#include "base/memory.h"
#include "world/bodies/bodies.h"
#include "world/curves/curves.h"
#include "world/readout.h"
#include "world/riders.h"

#include <string.h>

uint32_t hw_body_count(const hw_world *world) {
    return world->state.bodies.count;
}

bool hw_body_next(const hw_world *world, hw_body_id *body) {
    const hw_body_set *set = &world->state.bodies;
    uint64_t index = body->generation == 0 ? 0 : (uint64_t)body->index + 1;
    while (index < set->slot_count && !set->slots[index].exists) index++;
    if (index < set->slot_count) *body = hw_body_id_of(set, &set->slots[index]);
    return index < set->slot_count;
}

bool hw_body_find(const hw_world *world, const char *name, hw_body_id *body) {
    const hw_body *found = name != NULL ? hw_body_named(&world->state.bodies, name) : NULL;
    if (found != NULL) *body = hw_body_id_of(&world->state.bodies, found);
    return found != NULL;
}

hw_status hw_body_describe_sized(const hw_world *world, hw_body_id body, hw_body_info *info,
                                 size_t size) {
    const hw_body *found = hw_body_at(&world->state.bodies, body);
    if (found == NULL) return HW_NOT_FOUND;
    const hw_motion *motion = &found->motion;
    hw_body_info whole = {
        .kind = found->kind,
        .part_count = found->part_count,
        .locks = found->locks,
        .mass = found->mass,
        .position = hw_body_point(found, (hw_vec3){0}),
        .rotation = motion->rotation,
        .centre = motion->centre,
        .velocity = motion->velocity,
        .angular_velocity = vec3_scale(motion->spin, 1 / HW_RADIANS_PER_DEGREE),
        .reach = found->build.reach,
        .drag = found->build.drag,
        .angular_drag = found->build.angular_drag,
        .friction = found->friction,
        .gravity_scale = found->build.gravity_scale,
        .layers = found->build.layers,
        .mask = found->build.mask,
        .rope_force = motion->rope_force,
        .rope_torque = motion->rope_torque,
        .contact_force = motion->contact_force,
        .recoveries = motion->recoveries,
        .lost_contacts = motion->lost_contacts,
        .asleep = hw_body_is_asleep(&world->state.settings, found),
        .contact_events = found->contact_events,
    };
    memcpy(whole.name, found->name, sizeof whole.name);
    hw_copy_sized(info, size, &whole, sizeof whole);
    return HW_OK;
}

uint32_t hw_body_parts(const hw_world *world, hw_body_id body, hw_part *out, uint32_t capacity) {
    const hw_body *found = hw_body_at(&world->state.bodies, body);
    if (found == NULL) return 0;
    hw_copy_items(out, found->shapes, found->part_count < capacity ? found->part_count : capacity,
                  sizeof *out);
    return found->part_count;
}

typedef struct leash_list {
    hw_leash *items;
    uint32_t count, capacity;
} leash_list;

static bool is_before(const hw_leash *a, const hw_leash *b) {
    const double first[] = {a->rope.index, a->length,   a->offset.x, a->offset.y,
                            a->offset.z,   a->anchor.x, a->anchor.y, a->anchor.z};
    const double second[] = {b->rope.index, b->length,   b->offset.x, b->offset.y,
                             b->offset.z,   b->anchor.x, b->anchor.y, b->anchor.z};
    size_t key = 0;
    while (key + 1 < HW_COUNT_OF(first) && first[key] == second[key]) key++;
    return first[key] < second[key];
}

static hw_vec3 place_of(const hw_state *state, const hw_hold *hold) {
    if (hw_hold_is_on_curve(state, hold)) return hw_curve_hold_place(state, hold);
    hw_reading reading = hw_read_rope(state, &state->ropes[hold->rope]);
    return vec3_add(reading.origin, hw_reading_offset(&reading, hold->particle));
}

static void add_leash(leash_list *list, const hw_state *state, const hw_hold *tie,
                      const hw_hold *anchor) {
    if (anchor == NULL || anchor->body == tie->body) return;
    const hw_rope *rope = &state->ropes[tie->rope];
    hw_leash leash = {
        .rope = hw_id_of(state, rope),
        .offset = vec3_from_q32(tie->offset),
        .anchor = place_of(state, anchor),
        .length = q32_to_double(place_abs(anchor->distance - tie->distance)),
    };
    uint32_t at = list->count < list->capacity ? list->count : list->capacity;
    for (; at > 0 && is_before(&leash, &list->items[at - 1]); at--) {
        if (at < list->capacity) list->items[at] = list->items[at - 1];
    }
    if (at < list->capacity) list->items[at] = leash;
    list->count++;
}

uint32_t hw_body_leashes(const hw_world *world, hw_body_id body, hw_leash *out, uint32_t capacity) {
    const hw_state *state = &world->state;
    const hw_body *found = hw_body_at(&state->bodies, body);
    if (found == NULL) return 0;
    leash_list list = {.items = out, .capacity = capacity};
    HW_EACH_RIDER(tie, state, found) {
        const hw_hold *before = NULL, *after = NULL;
        HW_EACH_HOLD(hold, state, &state->ropes[tie->rope]) {
            if (hold->kind != HW_HOLD_PIN && hold->kind != HW_HOLD_BODY) continue;
            if (hold->particle < tie->particle) before = hold;
            if (hold->particle > tie->particle && after == NULL) after = hold;
        }
        add_leash(&list, state, tie, before);
        add_leash(&list, state, tie, after);
    }
    return list.count;
}

uint32_t hw_pulley_count(const hw_world *world) {
    return world->state.pulleys.count;
}

bool hw_pulley_next(const hw_world *world, hw_pulley_id *pulley) {
    const hw_pulley_set *set = &world->state.pulleys;
    uint64_t index = pulley->generation == 0 ? 0 : (uint64_t)pulley->index + 1;
    while (index < set->slot_count && !set->slots[index].exists) index++;
    if (index >= set->slot_count) return false;
    *pulley = (hw_pulley_id){(uint32_t)index, set->slots[index].generation};
    return true;
}

bool hw_pulley_find(const hw_world *world, const char *name, hw_pulley_id *pulley) {
    const hw_pulley_set *set = &world->state.pulleys;
    const hw_pulley *found = name != NULL ? hw_pulley_named(set, name) : NULL;
    if (found != NULL) *pulley = (hw_pulley_id){(uint32_t)(found - set->slots), found->generation};
    return found != NULL;
}

hw_status hw_pulley_describe_sized(const hw_world *world, hw_pulley_id pulley, hw_pulley_info *info,
                                   size_t size) {
    const hw_pulley *found = hw_pulley_at(&world->state.pulleys, pulley);
    if (found == NULL) return HW_NOT_FOUND;
    hw_pulley_info whole = {.mount = hw_pulley_mount(&world->state, found),
                            .radius = found->radius,
                            .friction = found->friction};
    whole.position = hw_end_place(&world->state, &whole.mount);
    memcpy(whole.name, found->name, sizeof whole.name);
    hw_copy_sized(info, size, &whole, sizeof whole);
    return HW_OK;
}
