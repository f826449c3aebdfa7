/* Gathers events, and shows each for one tick. */
#include "base/memory.h"
#include "world/world.h"

#include <string.h>

bool hw_events_reserve_many(hw_world *world, size_t count) {
    return hw_reserve(&world->allocator, &world->events, &world->event_capacity,
                      world->event_count + count, sizeof(hw_event));
}

bool hw_events_reserve(hw_world *world) {
    return hw_events_reserve_many(world, 1);
}

hw_object hw_object_of(hw_object_kind kind, size_t index, uint32_t generation,
                       const char name[HW_MAX_NAME + 1]) {
    hw_object object = {.kind = kind, .index = (uint32_t)index, .generation = generation};
    if (name != NULL) memcpy(object.name, name, sizeof object.name);
    return object;
}

void hw_events_push(hw_world *world, hw_event event) {
    event.tick = world->state.settings.tick;
    world->events[world->event_count++] = event;
}

void hw_events_add(hw_world *world, hw_event_type type, const hw_rope *rope) {
    hw_events_push(world, (hw_event){.type = type, .subject = hw_rope_object(&world->state, rope)});
}

void hw_events_add_collider(hw_world *world, hw_event_type type, const hw_collider *collider) {
    hw_events_push(
        world, (hw_event){.type = type, .subject = hw_collider_object(&world->state, collider)});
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
