/* Groups the ropes and bodies that could act on each other in a tick, and steps each group.
 *
 * Nothing here is state: the groups are found afresh each tick, from the state alone. The memory
 * for them grows when a tick needs more than any before. If it cannot, they stand still for that
 * tick. */
#ifndef HAWSER_WORLD_ISLANDS_H
#define HAWSER_WORLD_ISLANDS_H

#include "base/arena.h"
#include "collide/extents.h"
#include "solver/island/island.h"
#include "world/state.h"

/* One for each slot: first the ropes', and then the bodies'. */
typedef struct hw_member {
    uint32_t parent;          /* nearer the first member of its group */
    hw_link next;             /* in its group, by rising index */
    hw_link first_curve;      /* of a group's first: the curves that pull in it, listed by `next` */
    hw_link towed_group;      /* of a rope: see tows.h */
    uint32_t place;           /* of a body, in its island */
    uint32_t links, capacity; /* of a rope: before the tick, and at most in it */
    bool is_grouped, is_awake, may_touch;
    uint64_t asleep_until; /* the tick after the last in which it slept within `box` */
    hw_extents box;
} hw_member;

typedef struct hw_group {
    uint32_t first; /* member */
    bool is_due;
} hw_group;

typedef struct hw_islands {
    hw_member *members;
    hw_group *groups;  /* those that are awake */
    uint32_t *magnets; /* the members that ropes can touch: the items of the tree */
    uint32_t member_capacity, group_capacity, magnet_capacity;
    uint32_t member_count, group_count, magnet_count;
    bool has_failed;
    bool stays_empty; /* until the world's revision changes */
    uint64_t revision;
    hw_tree tree;
    uint8_t *memory;
    size_t share; /* bytes of it for each worker */
} hw_islands;

void hw_islands_step(hw_world *world);
/* After the batches: steps the groups that they could not tow. */
void hw_islands_step_untowed(hw_world *world);
/* Takes a rope whose tick failed in its batch through that tick alone, in smaller substeps. */
void hw_island_retry_rope(hw_world *world, uint32_t index);
void hw_islands_release(hw_islands *islands, const hw_allocator *allocator);

/* Whether a rope has something that only an island can solve. */
bool hw_rope_needs_island(const hw_state *state, const hw_rope *rope);
/* The same, whatever holds it, once this tick's slides are known. */
bool hw_rope_needs_island_itself(const hw_rope *rope);

/* Whether a rope's batch must leave it alone in this tick. */
static inline bool hw_islands_take(const hw_islands *islands, const hw_state *state,
                                   const hw_rope *rope) {
    if (islands->has_failed) return hw_rope_needs_island(state, rope);
    return islands->member_count != 0 && islands->members[rope - state->ropes].is_grouped;
}

#define HW_EACH_MEMBER(index, islands, group)                                                      \
    for (uint32_t(index) = (group)->first; (index) != UINT32_MAX;                                  \
         (index) = (islands)->members[index].next - 1)

/* NULL for a member of the other kind. */
static inline hw_rope *hw_member_rope(const hw_state *state, uint32_t member) {
    return member < state->slot_count ? &state->ropes[member] : NULL;
}

static inline hw_body *hw_member_body(const hw_state *state, uint32_t member) {
    return member >= state->slot_count ? &state->bodies.slots[member - state->slot_count] : NULL;
}

/* The stages. */
struct hw_air;
struct hw_number_type;

/* False if memory runs out. */
bool hw_islands_find(hw_world *world, const struct hw_air *air);

/* Copies a group, with each of the world's substeps cut into `parts`. False if it does not fit. */
bool hw_island_load(const hw_world *world, const hw_group *group, uint32_t parts, hw_arena *arena,
                    hw_island *island);
void hw_island_store(hw_world *world, const hw_group *group, const hw_island *island);
/* Parts of those two that a towed body needs too. */
double hw_tie_clearance(const hw_body *body, hw_vec3 arm, double radius);
void hw_body_store_motion(hw_body *body, const hw_motion *stepped);
void hw_group_count_stillness(hw_world *world, const hw_group *group);
/* The part of those two for curves. The bodies must have been loaded. */
bool hw_island_load_cables(const hw_world *world, const hw_group *group, hw_arena *arena,
                           hw_island *island);
void hw_island_store_cables(hw_world *world, const hw_group *group, const hw_island *island);
double hw_island_curve_mass(const hw_world *world, const hw_group *group);
/* For one that failed however finely it was stepped. */
void hw_island_halt_rope(const hw_state *state, const hw_rope *rope);
void hw_island_halt(hw_world *world, const hw_group *group);

/* Turns a rope's speeds and forces into those of a substep that is `factor` times as long. */
void hw_rescale_cells(const hw_state *state, const hw_strand *strand, double factor);

/* Its user is the state. */
void hw_island_find_ground(const void *user, hw_ground_search *search);

#endif
