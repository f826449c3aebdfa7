/* Gathers events, and shows each for one tick. */
#include "base/memory.h"
#include "world/world.h"

#include <string.h>

bool hw_events_reserve(hw_world *world) {
    return hw_reserve(&world->allocator, &world->events, &world->event_capacity,
                      (size_t)world->event_count + 1, sizeof(hw_event));
}

void hw_events_add(hw_world *world, hw_event_type type, const hw_rope *rope) {
    hw_event *event = &world->events[world->event_count++];
    *event = (hw_event){
        .tick = world->state.settings.tick, .type = type, .rope = hw_id_of(&world->state, rope)};
    memcpy(event->rope_name, rope->name, sizeof event->rope_name);
}

void hw_events_add_collider(hw_world *world, hw_event_type type, const hw_collider *collider) {
    hw_event *event = &world->events[world->event_count++];
    *event = (hw_event){.tick = world->state.settings.tick,
                        .type = type,
                        .object = HW_OBJECT_COLLIDER,
                        .collider = hw_collider_id_of(&world->state.colliders, collider)};
    memcpy(event->collider_name, collider->name, sizeof event->collider_name);
}

void hw_events_publish(hw_world *world) {
    world->event_count -= world->published_events;
    if (world->event_count != 0) {
        memmove(world->events, world->events + world->published_events,
                world->event_count * sizeof(hw_event));
    }
    world->published_events = world->event_count;
}

uint32_t hw_world_event_count(const hw_world *world) {
    return world->published_events;
}

const hw_event *hw_world_event(const hw_world *world, uint32_t index) {
    return index < world->published_events ? &world->events[index] : NULL;
}
