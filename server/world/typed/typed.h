/* What the files that are compiled once per number type share. */
#ifndef HAWSER_WORLD_TYPED_H
#define HAWSER_WORLD_TYPED_H

#include "real.h"
#include "world/cells.h"
#include "world/colliders/colliders.h"

INLINE real *cell_at(hw_lane lane, size_t cell) {
    return (real *)lane.first + cell * lane.stride;
}

void TYPED(fit_to_pins)(const hw_state *state, const hw_rope *rope);
void TYPED(prepare_tick)(const hw_state *state, hw_rope *rope, const struct hw_air *air);
void TYPED(blow)(const hw_state *state, const hw_rope *rope, const struct hw_air *air,
                 const hw_gusting *gusting);
bool TYPED(stays_asleep)(const hw_state *state, hw_rope *rope, const struct hw_air *air);
bool TYPED(is_still)(const hw_state *state, const hw_rope *rope);
void TYPED(count_stillness)(const hw_state *state, hw_rope *rope, bool is_still);
hw_extents TYPED(sweep)(const hw_state *state, const hw_rope *rope, uint32_t substeps);
void TYPED(gather)(const hw_state *state, struct hw_gathering *gathering, const hw_rope *rope);

#endif
