/* A world's followers, and the pairs of things that its events have announced. */
#ifndef HAWSER_WORLD_FOLLOWER_SET_H
#define HAWSER_WORLD_FOLLOWER_SET_H

#include "world/names.h"

#include <hawser/follower.h>

typedef struct hw_follower {
    uint32_t generation;
    bool exists, reversed;
    char name[HW_MAX_NAME + 1];
    hw_rope_id rope; /* zero once its bit of rope is gone */
    double material; /* its material coordinate */
    hw_snap snap;
    hw_vec3 position, velocity;
    hw_quat rotation;
    hw_part sensor;
    uint32_t sensor_mask;
    hw_collider_id collider;
    hw_vec3 collider_offset;
    hw_quat collider_rotation;

    /* These follow from the state. A restore may change the order along a rope's list. */
    hw_link previous_on_rope, next_on_rope, next_named;
} hw_follower;

/* Two things that touch; or a follower, and a thing in its sensor. */
typedef struct hw_pair {
    hw_object first, second;
} hw_pair;

typedef struct hw_follower_set {
    hw_follower *slots;
    uint32_t slot_count, slot_capacity;
    uint32_t count;
    uint32_t first_free; /* no slot below it is empty */
    hw_names names;

    hw_pair *pairs; /* in the order of hw_pair_compare() */
    uint32_t pair_count, pair_capacity;
    bool may_be_watched; /* if not, nothing has a sensor or asks for contact events */
} hw_follower_set;

/* NULL for a stale id. */
hw_follower *hw_follower_at(const hw_follower_set *set, hw_follower_id id);
hw_follower *hw_follower_named(const hw_follower_set *set, const char *name);

/* Makes room for one more, in the lowest empty slot or after the last. */
bool hw_follower_set_reserve(hw_follower_set *set, const hw_allocator *allocator);
uint32_t hw_follower_set_lowest_free(hw_follower_set *set);

/* An empty record only keeps its generation. */
hw_follower *hw_follower_set_fill(hw_follower_set *set, uint32_t index, const hw_follower *record);
void hw_follower_set_vacate(hw_follower_set *set, hw_follower *follower);

/* A copy cannot fail once its room is reserved. */
bool hw_follower_set_reserve_copy(hw_follower_set *target, const hw_follower_set *source,
                                  const hw_allocator *allocator);
void hw_follower_set_copy(hw_follower_set *target, const hw_follower_set *source);
void hw_follower_set_release(hw_follower_set *set, const hw_allocator *allocator);

/* By kind, index and generation: below zero, zero or above, as strcmp() does. */
int hw_object_compare(const hw_object *a, const hw_object *b);
int hw_pair_compare(const hw_pair *a, const hw_pair *b);

#endif
