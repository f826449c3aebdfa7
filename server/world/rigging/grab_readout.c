/* Finds grabs and reads them back. Nothing here changes the state. */
#include "base/memory.h"
#include "num/vec3.h"
#include "world/readout.h"
#include "world/rigging/grabs.h"

#include <string.h>

bool hw_grab_holds(const hw_state *state, const hw_grab *grab) {
    if (!grab->exists) return false;
    if (grab->kind == HW_GRAB_HAND_ON_BODY)
        return hw_body_at(&state->bodies, grab->drag.body) != NULL;
    const hw_hold *hold = hw_state_hold(state, grab->hold);
    if (hold == NULL) return false;
    if (grab->kind == HW_GRAB_BODY_ON_ROPE) return hold->kind == HW_HOLD_BODY;
    return hold->kind == HW_HOLD_HAND || (hold->kind == HW_HOLD_PIN && hold->collider == 0);
}

hw_grab *hw_grab_at(const hw_state *state, hw_grab_id id) {
    if (id.index >= state->grabs.slot_count) return NULL;
    hw_grab *grab = &state->grabs.slots[id.index];
    return grab->generation == id.generation && hw_grab_holds(state, grab) ? grab : NULL;
}

hw_vec3 hw_grab_target(const hw_grab *grab) {
    if (grab->elapsed >= grab->duration) return grab->to;
    return vec3_between(grab->from, grab->to, (double)grab->elapsed / grab->duration);
}

hw_vec3 hw_grab_point(const hw_state *state, const hw_grab *grab) {
    if (grab->kind == HW_GRAB_HAND_ON_BODY)
        return hw_body_point(hw_body_at(&state->bodies, grab->drag.body), grab->drag.offset);
    const hw_hold *hold = hw_state_hold(state, grab->hold);
    hw_reading reading = hw_read_rope(state, &state->ropes[hold->rope]);
    return vec3_add(reading.origin, hw_reading_offset(&reading, hold->particle));
}

hw_event hw_grab_event(const hw_state *state, const hw_grab *grab, hw_event_type type) {
    if (!hw_grab_holds(state, grab))
        return (hw_event){.type = type, .subject = hw_grab_object(state, grab)};
    hw_event event = {
        .type = type, .other = hw_grab_object(state, grab), .point = hw_grab_point(state, grab)};
    if (grab->kind == HW_GRAB_HAND_ON_BODY) {
        event.subject = hw_body_object(state, hw_body_at(&state->bodies, grab->drag.body));
    } else {
        const hw_hold *hold = hw_state_hold(state, grab->hold);
        event.subject = hw_rope_object(state, &state->ropes[hold->rope]);
        event.distance = q32_to_double(hold->distance);
    }
    return event;
}

const char *hw_grab_kind_name(hw_grab_kind kind) {
    static const char *const names[] = {"hand_on_rope", "hand_on_body", "body_on_rope"};
    return (size_t)kind < HW_COUNT_OF(names) ? names[kind] : NULL;
}

bool hw_grab_next(const hw_world *world, hw_grab_id *id) {
    const hw_grab_set *set = &world->state.grabs;
    for (uint64_t index = id->generation == 0 ? 0 : (uint64_t)id->index + 1;
         index < set->slot_count; index++) {
        if (!hw_grab_holds(&world->state, &set->slots[index])) continue;
        *id = (hw_grab_id){(uint32_t)index, set->slots[index].generation};
        return true;
    }
    return false;
}

uint32_t hw_grab_count(const hw_world *world) {
    uint32_t count = 0;
    for (hw_grab_id id = {0}; hw_grab_next(world, &id);) count++;
    return count;
}

bool hw_grab_find(const hw_world *world, const char *name, hw_grab_id *found) {
    for (hw_grab_id id = {0}; name != NULL && name[0] != '\0' && hw_grab_next(world, &id);) {
        if (strcmp(world->state.grabs.slots[id.index].name, name) != 0) continue;
        *found = id;
        return true;
    }
    return false;
}

static void describe_spring(const hw_spring *spring, hw_grab_info *info) {
    info->max_force = spring->max_force;
    info->stiffness = spring->stiffness;
    info->damping = spring->damping;
}

static void describe_hold(const hw_state *state, const hw_hold *hold, hw_grab_info *info) {
    const hw_tackle *tackle = hw_hold_tackle(state, hold);
    info->rope = hw_id_of(state, &state->ropes[hold->rope]);
    info->distance = q32_to_double(hold->distance);
    info->force = tackle->force;
    info->rate = 0 - tackle->flow.rate;
    info->blocked = tackle->flow.is_blocked;
    if (hold->kind != HW_HOLD_PIN) describe_spring(&tackle->spring, info);
    if (hold->kind != HW_HOLD_BODY) return;
    const hw_body *body = &state->bodies.slots[hold->body - 1];
    info->body = hw_body_id_of(&state->bodies, body);
    info->offset = vec3_from_q32(hold->offset);
    info->target = hw_body_point(body, info->offset);
}

hw_status hw_grab_describe_sized(const hw_world *world, hw_grab_id id, hw_grab_info *info,
                                 size_t size) {
    const hw_state *state = &world->state;
    const hw_grab *grab = hw_grab_at(state, id);
    if (grab == NULL) return HW_NOT_FOUND;
    hw_grab_info whole = {
        .kind = grab->kind,
        .holder = grab->holder,
        .body = grab->drag.body,
        .offset = grab->drag.offset,
        .point = hw_grab_point(state, grab),
        .target = hw_grab_target(grab),
        .force = grab->drag.force,
        .max_speed = grab->max_speed,
    };
    memcpy(whole.name, grab->name, sizeof whole.name);
    if (grab->kind == HW_GRAB_HAND_ON_BODY) {
        describe_spring(&grab->drag.spring, &whole);
    } else {
        describe_hold(state, hw_state_hold(state, grab->hold), &whole);
    }
    hw_copy_sized(info, size, &whole, sizeof whole);
    return HW_OK;
}
