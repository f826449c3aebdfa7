/* Removes bodies and pulleys, and frees the ropes that they held. */
#include "base/error.h"
#include "world/bodies/bodies.h"
#include "world/bodies/body_check.h"
#include "world/pins.h"
#include "world/readout.h"
#include "world/riders.h"
#include "world/validate.h"
#include "world/wake.h"

/* Its event must have been reserved. */
static void free_hold(hw_world *world, hw_hold *hold, hw_object cause) {
    hw_state *state = &world->state;
    hw_rope *rope = &state->ropes[hold->rope];
    hw_reading reading = hw_read_rope(state, rope);
    hw_vec3 place = vec3_add(reading.origin, hw_reading_offset(&reading, hold->particle));
    hw_events_push(world, (hw_event){.type = HW_EVENT_FREED,
                                     .subject = hw_rope_object(state, rope),
                                     .other = cause,
                                     .distance = q32_to_double(hold->distance),
                                     .point = place});
    hw_hold_come_free(state, hold);
}

static void discard_pulley(hw_world *world, hw_pulley *pulley) {
    hw_events_push(world, (hw_event){.type = HW_EVENT_REMOVED,
                                     .subject = hw_pulley_object(&world->state, pulley)});
    hw_pulley_set_vacate(&world->state.pulleys, pulley);
}

hw_status hw_world_remove_body(hw_world *world, hw_body_id id) {
    hw_state *state = &world->state;
    HW_TRY(hw_check_body_id(state, id, "body", &world->error));
    hw_body *body = &state->bodies.slots[id.index];
    hw_pulley *pulleys = state->pulleys.slots;
    size_t events = 1;
    HW_EACH_RIDER(hold, state, body) events++;
    for (uint32_t i = 0; i < state->pulleys.slot_count; i++)
        events += pulleys[i].body == id.index + 1;
    if (!hw_events_reserve_many(world, events)) return hw_fail_memory(&world->error);

    hw_object object = hw_body_object(state, body);
    hw_events_push(world, (hw_event){.type = HW_EVENT_REMOVED, .subject = object});
    hw_riders_sort(state, body);
    while (body->first_rider != 0) free_hold(world, &state->holds[body->first_rider - 1], object);
    for (uint32_t i = 0; i < state->pulleys.slot_count; i++) {
        if (pulleys[i].body == id.index + 1) discard_pulley(world, &pulleys[i]);
    }
    if (body->part_count != 0) hw_wake_near(state, body->motion.centre, body->build.reach);
    hw_body_set_vacate(&state->bodies, body);
    world->revision++;
    return HW_OK;
}

static hw_hold *hold_on_pulley(const hw_state *state, const hw_rope *rope, hw_link pulley) {
    HW_EACH_HOLD(hold, state, rope) {
        if (hold->pulley == pulley) return hold;
    }
    return NULL;
}

hw_status hw_world_remove_pulley(hw_world *world, hw_pulley_id id) {
    hw_state *state = &world->state;
    HW_TRY(hw_check_pulley_id(state, id, "pulley", &world->error));
    size_t events = 1;
    for (uint32_t i = 0; i < state->slot_count; i++) {
        HW_EACH_HOLD(hold, state, &state->ropes[i]) events += hold->pulley == id.index + 1;
    }
    if (!hw_events_reserve_many(world, events)) return hw_fail_memory(&world->error);

    hw_object object = hw_pulley_object(state, &state->pulleys.slots[id.index]);
    discard_pulley(world, &state->pulleys.slots[id.index]);
    for (uint32_t i = 0; i < state->slot_count; i++) {
        for (hw_hold *hold; (hold = hold_on_pulley(state, &state->ropes[i], id.index + 1)) != NULL;)
            free_hold(world, hold, object);
    }
    world->revision++;
    return HW_OK;
}

void hw_pulleys_leave_collider(hw_state *state, hw_link collider) {
    for (uint32_t i = 0; i < state->pulleys.slot_count; i++) {
        hw_pulley *pulley = &state->pulleys.slots[i];
        if (pulley->collider != collider) continue;
        hw_end mount = hw_pulley_mount(state, pulley);
        hw_vec3 place = hw_end_place(state, &mount);
        const double edge = HW_MAX_COORDINATE;
        pulley->offset = (hw_vec3){within(place.x, -edge, edge), within(place.y, -edge, edge),
                                   within(place.z, -edge, edge)};
        pulley->collider = 0;
    }
}
