/* Hashes a world. Ropes' hashes are summed, so the order of the batches does not count. */
#include "base/hash.h"
#include "world/cells.h"
#include "world/curves/curves.h"
#include "world/followers/follower_table.h"
#include "world/state_table.h"
#include "world/world.h"

#include <hawser/checkpoint.h>

uint64_t hw_hash_slot(const hw_state *state, uint32_t index, uint64_t rows_hash) {
    const hw_rope *rope = &state->ropes[index];
    uint64_t hash = hw_fields_hash(hw_hash_word(rows_hash, index), hw_rope_fields, rope);
    HW_EACH_HOLD(hold, state, rope) {
        hash = hw_fields_hash(hash, hw_hold_fields, hold);
        if (hold->gear != 0)
            hash = hw_fields_hash(hash, hw_gear_fields, &state->gears[hold->gear - 1]);
    }
    if (rope->links == 0) return hw_hash_finish(hash);
    hw_lane lane = hw_lane_of(state, rope);
    for (int i = HW_ROW_SERIES; i < HW_SERIES_COUNT; i++) {
        hash = hw_hash_word(hash, hw_cell_bits(lane, hw_rope_series[i].index));
    }
    return hw_hash_finish(hash);
}

static uint64_t hash_batch(const hw_state *state, const hw_batch_slot *slot) {
    uint32_t links[HW_MAX_LANES] = {0};
    uint64_t rows_hashes[HW_MAX_LANES], sum = 0;
    for (uint32_t lane = 0; lane < state->kernel->lanes; lane++) {
        if (slot->ropes[lane] != 0) links[lane] = state->ropes[slot->ropes[lane] - 1].links;
    }
    state->kernel->digest(&slot->batch, links, rows_hashes);
    for (uint32_t lane = 0; lane < state->kernel->lanes; lane++) {
        if (slot->ropes[lane] != 0)
            sum += hw_hash_slot(state, slot->ropes[lane] - 1, rows_hashes[lane]);
    }
    return sum;
}

uint64_t hw_world_hash(const hw_world *world) {
    const hw_state *state = &world->state;
    /* A collider is hashed when it changes, so a still one costs nothing here. */
    uint64_t sum = state->colliders.digest;
    for (uint32_t i = 0; i < state->batch_count; i++) {
        if (state->batches[i].used != 0) sum += hash_batch(state, &state->batches[i]);
    }
    for (uint32_t i = 0; (i = hw_marks_next(&state->empty_slots, i)) != HW_NO_MARK; i++)
        sum += hw_hash_slot(state, i, 0);
    sum += state->curves.digest;
    HW_EACH_RESTLESS(index, state) sum += hw_hash_slot(state, index, 0);
    for (uint32_t i = 0; i < state->grabs.slot_count; i++)
        sum = hw_fields_hash(sum, hw_grab_fields, &state->grabs.slots[i]);
    for (uint32_t i = 0; i < state->bodies.slot_count; i++) {
        sum = hw_fields_hash(sum, hw_body_fields, &state->bodies.slots[i]);
    }
    for (uint32_t i = 0; i < state->pulleys.slot_count; i++) {
        sum = hw_fields_hash(sum, hw_pulley_fields, &state->pulleys.slots[i]);
    }
    for (uint32_t i = 0; i < state->followers.slot_count; i++)
        sum = hw_fields_hash(sum, hw_follower_fields, &state->followers.slots[i]);
    for (uint32_t i = 0; i < state->followers.pair_count; i++)
        sum = hw_fields_hash(sum, hw_pair_fields, &state->followers.pairs[i]);
    return hw_hash_finish(hw_fields_hash(sum, hw_settings_fields, &state->settings));
}
