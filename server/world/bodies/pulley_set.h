/* A world's pulleys. A rope runs through one by a hold that names it. */
#ifndef HAWSER_WORLD_PULLEY_SET_H
#define HAWSER_WORLD_PULLEY_SET_H

#include "world/names.h"

typedef struct hw_pulley {
    uint32_t generation;
    bool exists;
    char name[HW_MAX_NAME + 1];
    hw_link collider, body; /* that it rides, if any */
    hw_vec3 offset;         /* along that one's axes, and else its place in the world */
    double radius, friction;

    hw_link next_named; /* follows from the state */
} hw_pulley;

typedef struct hw_pulley_set {
    hw_pulley *slots;
    uint32_t slot_count, slot_capacity;
    uint32_t count;
    uint32_t first_free; /* no slot below it is empty */
    hw_names names;
} hw_pulley_set;

hw_pulley *hw_pulley_named(const hw_pulley_set *set, const char *name);

/* These do as their namesakes for bodies. */
uint32_t hw_pulley_set_lowest_free(hw_pulley_set *set);
hw_pulley *hw_pulley_set_fill(hw_pulley_set *set, uint32_t index, const hw_pulley *record,
                              const hw_allocator *allocator);
void hw_pulley_set_vacate(hw_pulley_set *set, hw_pulley *pulley);
bool hw_pulley_set_reserve_copy(hw_pulley_set *target, const hw_pulley_set *source,
                                const hw_allocator *allocator);
void hw_pulley_set_copy(hw_pulley_set *target, const hw_pulley_set *source);
void hw_pulley_set_release(hw_pulley_set *set, const hw_allocator *allocator);

/* NULL for a stale id. */
static inline hw_pulley *hw_pulley_at(const hw_pulley_set *set, hw_pulley_id id) {
    if (id.index >= set->slot_count) return NULL;
    hw_pulley *pulley = &set->slots[id.index];
    return pulley->exists && pulley->generation == id.generation ? pulley : NULL;
}

#endif
