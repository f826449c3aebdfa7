/* Converts between cells and the API's doubles. */
#include "solver/island/strand.h"
#include "world/typed/typed.h"

static double get(hw_lane lane, size_t cell) {
    return real_to_double(*cell_at(lane, cell));
}

static void set(hw_lane lane, size_t cell, double value) {
    *cell_at(lane, cell) = real_from_double(value);
}

static void get_vectors(hw_lane lane, hw_column column, hw_vec3 offset, double scale, hw_vec3 *out,
                        uint32_t count) {
    for (uint32_t row = 0; row < count; row++) {
        size_t x = hw_cell(row, column);
        out[row] = (hw_vec3){offset.x + scale * get(lane, x), offset.y + scale * get(lane, x + 1),
                             offset.z + scale * get(lane, x + 2)};
    }
}

static int64_t rank(hw_lane lane, size_t cell) {
    return real_rank(*cell_at(lane, cell));
}

extern const hw_strand_kernel TYPED(strand_kernel);

const hw_number_type TYPED(number_type) = {
    .get = get,
    .set = set,
    .get_vectors = get_vectors,
    .rank = rank,
    .fit_to_pins = TYPED(fit_to_pins),
    .prepare_tick = TYPED(prepare_tick),
    .blow = TYPED(blow),
    .stays_asleep = TYPED(stays_asleep),
    .is_still = TYPED(is_still),
    .sweep = TYPED(sweep),
    .strands = &TYPED(strand_kernel),
    .count_stillness = TYPED(count_stillness),
    .gather = TYPED(gather),
};
