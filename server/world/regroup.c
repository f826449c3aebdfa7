/* Moves ropes between batches. A batch costs as much as its longest rope that is awake, so sleepers
 * and empty lanes among the rest are waste. Where a rope sits never affects a result. */
#include "base/hash.h"
#include "world/batches.h"
#include "world/cells.h"

/* Moving a rope costs about as much as stepping it, so a small gain would take long to pay. */
enum { LEAST_GAIN_PER_CENT = 25 };

typedef struct seating {
    hw_batch_slot *slot;
    uint32_t links[HW_MAX_LANES], awake_links[HW_MAX_LANES];
} seating;

static seating seating_of(const hw_state *state, hw_batch_slot *slot) {
    seating seats = {.slot = slot};
    for (uint32_t lane = 0; lane < state->kernel->lanes; lane++) {
        if (slot->ropes[lane] == 0) continue;
        seats.links[lane] = state->ropes[slot->ropes[lane] - 1].links;
        if (slot->awake >> lane & 1) seats.awake_links[lane] = seats.links[lane];
    }
    return seats;
}

static uint32_t busiest_lane(const seating *seats) {
    uint32_t busiest = 0;
    for (uint32_t lane = 1; lane < HW_MAX_LANES; lane++) {
        if (seats->awake_links[lane] > seats->awake_links[busiest]) busiest = lane;
    }
    return busiest;
}

static uint32_t cost_of(const seating *seats) {
    return seats->awake_links[busiest_lane(seats)];
}

/* Of those whose ropes would fit `room`; an empty one before a sleeper. `lanes` if none would. */
static uint32_t idlest_lane(const seating *seats, uint32_t lanes, uint32_t room) {
    uint32_t idlest = lanes, least = UINT32_MAX;
    for (uint32_t lane = 0; lane < lanes; lane++) {
        uint32_t work = seats->awake_links[lane] + (seats->links[lane] != 0);
        if (seats->links[lane] > room || work >= least) continue;
        idlest = lane;
        least = work;
    }
    return idlest;
}

static void swap_numbers(uint32_t *a, uint32_t *b) {
    uint32_t kept = *a;
    *a = *b;
    *b = kept;
}

static void reseat(const hw_state *state, hw_batch_slot *slot, uint32_t lane) {
    if (slot->ropes[lane] == 0) return;
    hw_rope *rope = &state->ropes[slot->ropes[lane] - 1];
    rope->batch = (uint32_t)(slot - state->batches);
    rope->lane = lane;
}

static void swap_cells(const hw_lane lanes[2], size_t count) {
    for (size_t cell = 0; cell < count; cell++) {
        uint64_t kept = hw_cell_bits(lanes[0], cell);
        hw_set_cell_bits(lanes[0], cell, hw_cell_bits(lanes[1], cell));
        hw_set_cell_bits(lanes[1], cell, kept);
    }
}

static void swap_ropes(const hw_state *state, hw_batch_slot *const slots[2],
                       const uint32_t lanes[2]) {
    hw_lane cells[2], sums[2];
    uint32_t links = 0;
    for (int i = 0; i < 2; i++) {
        hw_link rope = slots[i]->ropes[lanes[i]];
        cells[i] = hw_lane_in(state->kernel, slots[i]->batch.cells, lanes[i]);
        sums[i] = hw_sums_in(state->kernel, &slots[i]->batch, lanes[i]);
        if (rope != 0 && state->ropes[rope - 1].links > links) links = state->ropes[rope - 1].links;
        slots[i]->used -= rope != 0;
        slots[1 - i]->used += rope != 0;
    }
    swap_cells(cells, hw_cell(links + 1, 0));
    if (state->has_sums) swap_cells(sums, hw_sum_cell(links + 1, 0));
    swap_numbers(&slots[0]->ropes[lanes[0]], &slots[1]->ropes[lanes[1]]);
    for (int i = 0; i < 2; i++) reseat(state, slots[i], lanes[i]);
}

/* Gathers the longest ropes that are awake into the roomier batch, if that saves enough. */
static bool regroup_pair(hw_state *state, hw_batch_slot *a, hw_batch_slot *b,
                         const hw_allocator *allocator) {
    bool takes_a =
        a->capacity != b->capacity ? a->capacity > b->capacity : a->awake_links >= b->awake_links;
    seating to = seating_of(state, takes_a ? a : b), from = seating_of(state, takes_a ? b : a);
    uint32_t before = cost_of(&to) + cost_of(&from), swaps[HW_MAX_LANES][2], count = 0;
    for (uint32_t lanes = state->kernel->lanes; count < lanes; count++) {
        uint32_t busy = busiest_lane(&from), idle = idlest_lane(&to, lanes, from.slot->capacity);
        if (idle == lanes || from.awake_links[busy] <= to.awake_links[idle]) break;
        swap_numbers(&to.links[idle], &from.links[busy]);
        swap_numbers(&to.awake_links[idle], &from.awake_links[busy]);
        swaps[count][0] = idle;
        swaps[count][1] = busy;
    }
    if (200 * (cost_of(&to) + cost_of(&from)) > (200 - LEAST_GAIN_PER_CENT) * before) return false;

    hw_batch_slot *const slots[2] = {to.slot, from.slot};
    for (uint32_t i = 0; i < count; i++) swap_ropes(state, slots, swaps[i]);
    for (int i = 0; i < 2; i++) hw_batches_settle(state, slots[i], allocator);
    return true;
}

static bool is_wasteful(const hw_state *state, const hw_batch_slot *slot) {
    return slot->awake != 0 && 100 * slot->awake_links < (100 - LEAST_GAIN_PER_CENT / 2) *
                                                             slot->awake_longest *
                                                             state->kernel->lanes;
}

/* Each tick tries a few pairs, and other pairs than the tick before. */
void hw_batches_regroup(hw_state *state, const hw_allocator *allocator) {
    hw_batch_slot *waiting[HW_SIZE_CLASSES] = {0};
    uint64_t dice = hw_hash_word(0, state->settings.tick);
    uint32_t count = state->batch_count, tries = 1 + count / 16;
    bool has_moved = false;
    for (uint32_t i = 0; i < count && tries > 0; i++) {
        hw_batch_slot *slot = &state->batches[((uint32_t)(dice >> 33) + i) % count];
        if (!is_wasteful(state, slot) || (dice >> i % 32 & 1) != 0) continue;
        hw_batch_slot *other = waiting[slot->size_class];
        waiting[slot->size_class] = slot;
        if (other == NULL || other->batch.solver != slot->batch.solver ||
            other->batch.passes != slot->batch.passes)
            continue;
        waiting[slot->size_class] = NULL;
        has_moved |= regroup_pair(state, slot, other, allocator);
        tries--;
    }
    if (has_moved) hw_batches_list_open(state);
}
