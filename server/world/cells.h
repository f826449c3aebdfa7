/* Reaching one rope's cells in its batch, and the work on them that depends on the number type. */
#ifndef HAWSER_WORLD_CELLS_H
#define HAWSER_WORLD_CELLS_H

#include "collide/extents.h"
#include "world/state.h"

typedef struct hw_lane {
    void *first;   /* this lane's first cell */
    size_t stride; /* reals from one cell to the next */
    size_t real_size;
} hw_lane;

/* Cells are numbered from the first term, so a term is its own cell number. */
static inline size_t hw_cell(uint32_t row, uint32_t column) {
    return HW_TERM_COUNT + (size_t)row * HW_COLUMN_COUNT + column;
}

static inline hw_lane hw_lane_in(const hw_kernel *kernel, void *cells, uint32_t lane) {
    return (hw_lane){(uint8_t *)cells + (size_t)lane * kernel->real_size, kernel->lanes,
                     kernel->real_size};
}

static inline hw_lane hw_lane_of(const hw_state *state, const hw_rope *rope) {
    return hw_lane_in(state->kernel, state->batches[rope->batch].batch.cells, rope->lane);
}

/* Contact sums have a lane of their own, in which cells are numbered from the first. */
static inline size_t hw_sum_cell(uint32_t row, uint32_t sum) {
    return (size_t)row * HW_SUM_COUNT + sum;
}

static inline void *hw_cell_address(hw_lane lane, size_t cell) {
    return (uint8_t *)lane.first + cell * lane.stride * lane.real_size;
}

static inline uint64_t hw_cell_bits(hw_lane lane, size_t cell) {
    uint32_t half;
    uint64_t whole;
    if (lane.real_size == sizeof half) {
        __builtin_memcpy(&half, hw_cell_address(lane, cell), sizeof half);
        return half;
    }
    __builtin_memcpy(&whole, hw_cell_address(lane, cell), sizeof whole);
    return whole;
}

static inline void hw_set_cell_bits(hw_lane lane, size_t cell, uint64_t bits) {
    uint32_t half = (uint32_t)bits;
    if (lane.real_size == sizeof half) {
        __builtin_memcpy(hw_cell_address(lane, cell), &half, sizeof half);
    } else {
        __builtin_memcpy(hw_cell_address(lane, cell), &bits, sizeof bits);
    }
}

/* The same lane, numbered from a later cell. */
static inline hw_lane hw_lane_from(hw_lane lane, size_t cell) {
    return (hw_lane){hw_cell_address(lane, cell), lane.stride, lane.real_size};
}

/* If the batch has none, this reads as zeros, and may not be written. */
static inline hw_lane hw_sums_in(const hw_kernel *kernel, const hw_batch *batch, uint32_t lane) {
    static const uint64_t zero = 0;
    if (batch->first_sum == 0) return (hw_lane){(void *)&zero, 0, kernel->real_size};
    return hw_lane_from(hw_lane_in(kernel, batch->cells, lane), batch->first_sum);
}

static inline hw_lane hw_sums_of(const hw_state *state, const hw_rope *rope) {
    return hw_sums_in(state->kernel, &state->batches[rope->batch].batch, rope->lane);
}

static inline void hw_clear_cells(hw_lane lane, size_t first, size_t end) {
    for (size_t cell = first; cell < end; cell++) hw_set_cell_bits(lane, cell, 0);
}

static inline void hw_copy_cells(hw_lane to, hw_lane from, size_t count) {
    for (size_t cell = 0; cell < count; cell++)
        hw_set_cell_bits(to, cell, hw_cell_bits(from, cell));
}

struct hw_air;

typedef struct hw_number_type {
    /* The door between the API's doubles and cells. */
    double (*get)(hw_lane lane, size_t cell);
    void (*set)(hw_lane lane, size_t cell, double value);
    /* Three columns of the first `count` rows, as offset + scale * value. */
    void (*get_vectors)(hw_lane lane, hw_column column, hw_vec3 offset, double scale, hw_vec3 *out,
                        uint32_t count);
    /* An integer that rises by one from each value to the next. */
    int64_t (*rank)(hw_lane lane, size_t cell);

    /* Puts the pinned particles at their pins, and lets the rope yield where they are too far
     * apart. */
    void (*fit_to_pins)(const hw_state *state, const hw_rope *rope);
    /* Sets up a rope's tick: its origin, its pins' moves and the air about it. */
    void (*prepare_tick)(const hw_state *state, hw_rope *rope, const struct hw_air *air);
    /* Samples the gusts along it, for the kernel that asks. */
    void (*blow)(const hw_state *state, const hw_rope *rope, const struct hw_air *air,
                 const hw_gusting *gusting);
    /* Wakes a rope if anything could move it in this tick. */
    bool (*stays_asleep)(const hw_state *state, hw_rope *rope, const struct hw_air *air);
    /* After a tick that it was awake for. */
    bool (*is_still)(const hw_state *state, const hw_rope *rope);
    void (*count_stillness)(const hw_state *state, hw_rope *rope, bool is_still);
    /* Around all that its particles pass through in `substeps` more of their last moves. */
    hw_extents (*sweep)(const hw_state *state, const hw_rope *rope, uint32_t substeps);
    void (*gather)(const hw_state *state, struct hw_gathering *gathering, const hw_rope *rope);
    const struct hw_strand_kernel *strands;
} hw_number_type;

/* Picks the state's kernel and number type from its settings. The path must be available. */
void hw_state_bind(hw_state *state, hw_simd simd);

/* The widest path that this machine can run. */
hw_simd hw_simd_best(void);

#endif
