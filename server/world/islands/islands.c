/* Takes the awake islands through a tick, and gives a failed one smaller substeps. */
#include "base/memory.h"
#include "num/environment.h"
#include "world/air.h"
#include "world/batches.h"
#include "world/colliders/colliders.h"
#include "world/islands/tows.h"
#include "world/pins.h"
#include "world/rigging/slides.h"
#include "world/world.h"

enum { FINER = 4, MOST_PARTS = 16, FIRST_SHARE = 1 << 15 };

typedef struct island_job {
    hw_world *world;
    uint32_t workers;
    uint32_t next_group; /* changed atomically */
} island_job;

static double links_fed_at(const hw_state *state, const hw_rope *rope, double speed) {
    return 4 + 2 * speed / (state->settings.tick_rate * rope->unit_length);
}

/* The most links that its flows could give a rope in this tick. */
static uint32_t capacity_of(const hw_world *world, const hw_rope *rope) {
    const hw_state *state = &world->state;
    double links = rope->links;
    HW_EACH_HOLD(hold, state, rope) {
        const hw_tackle *tackle = hw_hold_tackle(state, hold);
        if (tackle == NULL || !tackle->flow.runs) continue;
        double speed = most(__builtin_fabs(tackle->flow.rate), __builtin_fabs(tackle->flow.speed));
        links += links_fed_at(state, rope, speed);
    }
    hw_slide slides[HW_MAX_SLIDES];
    for (uint32_t i = hw_find_slides(world, rope, slides); i-- > 0;)
        links += links_fed_at(state, rope, __builtin_fabs(slides[i].rate));
    return (uint32_t)least(links, HW_MAX_LINKS);
}

/* `spare` counts down the particles that the world may still gain in this tick. */
static bool make_room(hw_world *world, uint32_t index, uint32_t *spare) {
    hw_state *state = &world->state;
    const hw_rope *rope = &state->ropes[index];
    hw_member *member = &world->islands.members[index];
    member->links = rope->links;
    member->capacity = (uint32_t)least(capacity_of(world, rope), rope->links + *spare);
    *spare -= member->capacity - rope->links;
    if (!hw_batches_add_sums(state, &world->allocator)) return false;
    if (member->capacity == rope->links) return true;
    if (member->capacity > state->most_links) state->most_links = member->capacity;
    return hw_world_reserve_scratch(world, state->kernel, member->capacity,
                                    hw_colliders_exist(state)) &&
           hw_batches_make_room(state, rope, member->capacity, &world->allocator);
}

static void prepare_rope(const hw_state *state, hw_rope *rope, const hw_air *air) {
    bool hands_may_move = rope->pins_move;
    state->type->prepare_tick(state, rope, air);
    HW_EACH_HOLD(hold, state, rope) {
        if (hands_may_move && hold->kind == HW_HOLD_HAND) rope->pins_move |= hw_pin_advance(hold);
    }
}

static void prepare_group(hw_world *world, hw_group *group, const hw_air *air, uint32_t *spare) {
    const hw_state *state = &world->state;
    uint32_t bodies = 0;
    HW_EACH_MEMBER(index, &world->islands, group) {
        world->islands.members[index].asleep_until = 0;
        if (index < state->slot_count) {
            hw_slides_begin_tick(state, &state->ropes[index]);
            group->is_due &= make_room(world, index, spare);
        } else {
            world->islands.members[index].place = bodies++;
        }
    }
    HW_EACH_MEMBER(index, &world->islands, group) {
        if (group->is_due && index < state->slot_count)
            prepare_rope(state, &state->ropes[index], air);
    }
}

/* Returns false if it needs more memory. */
static bool step_group(hw_world *world, const hw_group *group, uint32_t first_parts,
                       uint8_t *memory) {
    for (uint32_t parts = first_parts; parts <= MOST_PARTS; parts *= FINER) {
        hw_arena arena = {.size = world->islands.share};
        arena.memory = memory;
        hw_island island;
        if (!hw_island_load(world, group, parts, &arena, &island)) return false;
        island.can_retry = parts < MOST_PARTS;
        hw_island_result result = hw_island_step(&island, &arena);
        if (result == HW_ISLAND_NO_ROOM) return false;
        if (result == HW_ISLAND_FAILED) continue;
        hw_island_store(world, group, &island);
        return true;
    }
    hw_island_halt(world, group);
    return true;
}

static void step_share(void *context, uint32_t worker) {
    island_job *job = context;
    hw_islands *islands = &job->world->islands;
    hw_float_mode mode = hw_float_mode_enter();
    for (uint32_t i;
         (i = __atomic_fetch_add(&job->next_group, 1, __ATOMIC_RELAXED)) < islands->group_count;) {
        hw_group *group = &islands->groups[i];
        if (group->is_due)
            group->is_due =
                !step_group(job->world, group, 1, islands->memory + worker * islands->share);
    }
    hw_float_mode_leave(mode);
}

/* It holds nothing between steps, so the old memory goes first, and a small device needs no room
 * for both. */
static bool take_memory(hw_world *world, size_t share) {
    hw_islands *islands = &world->islands;
    hw_release(&world->allocator, islands->memory);
    islands->memory = hw_allocate(&world->allocator, world->jobs.workers, share);
    islands->share = islands->memory != NULL ? share : 0;
    return islands->memory != NULL;
}

static bool grow_memory(hw_world *world) {
    size_t share = world->islands.share;
    if (share > SIZE_MAX / 2) return false;
    if (take_memory(world, share == 0 ? FIRST_SHARE : share * 2)) return true;
    if (share != 0) take_memory(world, share);
    return false;
}

static bool any_is_due(const hw_islands *islands) {
    for (uint32_t i = 0; i < islands->group_count; i++) {
        if (islands->groups[i].is_due) return true;
    }
    return false;
}

static void step_groups(hw_world *world) {
    hw_islands *islands = &world->islands;
    island_job job = {
        world,
        world->jobs.workers < islands->group_count ? world->jobs.workers : islands->group_count, 0};
    if (!any_is_due(islands)) return;
    if (islands->share == 0 && !grow_memory(world)) return;
    do {
        job.next_group = 0;
        if (job.workers > 1) {
            world->jobs.run(world->jobs.user, step_share, &job, job.workers);
        } else {
            step_share(&job, 0);
        }
    } while (any_is_due(islands) && grow_memory(world));
}

static void recount_links(hw_world *world, const hw_group *group) {
    hw_state *state = &world->state;
    HW_EACH_MEMBER(index, &world->islands, group) {
        const hw_rope *rope = hw_member_rope(state, index);
        uint32_t before = world->islands.members[index].links;
        if (rope == NULL || rope->links == before) continue;
        state->particle_count += rope->links - before;
        hw_batches_recount(state, &state->batches[rope->batch]);
    }
}

static void leave_to_batches(hw_world *world) {
    hw_islands *islands = &world->islands;
    for (uint32_t i = 0; i < islands->group_count; i++) {
        hw_group *group = &islands->groups[i];
        if (group->is_due && hw_group_may_be_towed(world, group)) {
            islands->members[group->first].towed_group = i + 1;
            group->is_due = false;
        }
    }
}

void hw_islands_step(hw_world *world) {
    hw_islands *islands = &world->islands;
    hw_air air = hw_air_now(&world->state.settings);
    islands->has_failed = !hw_islands_find(world, &air);
    if (!islands->has_failed && islands->group_count != 0) {
        uint32_t spare = HW_MAX_PARTICLES - world->state.particle_count;
        for (uint32_t i = 0; i < islands->group_count; i++)
            prepare_group(world, &islands->groups[i], &air, &spare);
        leave_to_batches(world);
        step_groups(world);
        for (uint32_t i = 0; i < islands->group_count; i++) {
            islands->groups[i].is_due = false;
            recount_links(world, &islands->groups[i]);
        }
    }
}

void hw_islands_step_untowed(hw_world *world) {
    if (!world->islands.has_failed) step_groups(world);
}

void hw_island_retry_rope(hw_world *world, uint32_t index) {
    hw_islands *islands = &world->islands;
    const hw_rope *rope = &world->state.ropes[index];
    bool has_room = hw_reserve(&world->allocator, &islands->members, &islands->member_capacity,
                               index + 1, sizeof(hw_member)) &&
                    hw_batches_add_sums(&world->state, &world->allocator) &&
                    (islands->share != 0 || grow_memory(world));
    if (has_room)
        islands->members[index] = (hw_member){.links = rope->links, .capacity = rope->links};
    hw_group alone = {.first = index};
    while (has_room && !step_group(world, &alone, FINER, islands->memory))
        has_room = grow_memory(world);
    if (!has_room) hw_island_halt_rope(&world->state, rope);
}

void hw_islands_release(hw_islands *islands, const hw_allocator *allocator) {
    hw_release(allocator, islands->members);
    hw_release(allocator, islands->groups);
    hw_release(allocator, islands->magnets);
    hw_release(allocator, islands->memory);
    hw_tree_release(&islands->tree, allocator);
}
