/* Finds what belongs to a net, and removes it. */
#include "world/nets/nets.h"

#include "base/error.h"
#include "world/bodies/bodies.h"
#include "world/riders.h"
#include "world/slots.h"
#include "world/validate.h"
#include "world/wake.h"

#include <string.h>

static size_t events_of_removal(const hw_state *state, hw_net_id id) {
    size_t events = 0;
    for (uint32_t i = 0; i < state->slot_count; i++)
        events += hw_is_net(state->ropes[i].weave.net, id);
    for (uint32_t i = 0; i < state->bodies.slot_count; i++) {
        if (!hw_is_net(state->bodies.slots[i].net, id)) continue;
        events++;
        HW_EACH_RIDER(hold, state, &state->bodies.slots[i]) events++;
    }
    return events;
}

hw_status hw_world_remove_net(hw_world *world, hw_net_id id) {
    hw_state *state = &world->state;
    size_t events = events_of_removal(state, id);
    if (events == 0) {
        return hw_fail_stale("net", id.index, id.generation, "net", &world->error);
    }
    if (!hw_events_reserve_many(world, events + state->pulleys.count))
        return hw_fail_memory(&world->error);
    for (hw_rope *rope = state->ropes; rope < state->ropes + state->slot_count; rope++) {
        if (!hw_is_net(rope->weave.net, id)) continue;
        hw_events_add(world, HW_EVENT_REMOVED, rope);
        hw_wake_near_rope(world, rope);
        hw_slots_vacate(state, rope, &world->allocator);
    }
    for (uint32_t i = 0; i < state->bodies.slot_count; i++) {
        const hw_body *knot = &state->bodies.slots[i];
        if (hw_is_net(knot->net, id))
            (void)hw_world_remove_body(world, hw_body_id_of(&state->bodies, knot));
    }
    world->revision++;
    return HW_OK;
}

bool hw_net_find(const hw_world *world, const char *name, hw_net_id *net) {
    const hw_state *state = &world->state;
    size_t size = name != NULL ? strlen(name) : 0;
    for (uint32_t i = 0; size != 0 && i < state->slot_count; i++) {
        const hw_rope *rope = &state->ropes[i];
        const char *kind = rope->weave.is_column ? ".column." : ".row.";
        if (rope->weave.net.generation == 0 || strncmp(rope->name, name, size) != 0 ||
            strncmp(rope->name + size, kind, strlen(kind)) != 0)
            continue;
        *net = rope->weave.net;
        return true;
    }
    return false;
}
