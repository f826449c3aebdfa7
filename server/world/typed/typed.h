/* What the files that are compiled once per number type share. */
#ifndef HAWSER_WORLD_TYPED_H
#define HAWSER_WORLD_TYPED_H

#include "real.h"
#include "world/cells.h"

INLINE real *cell_at(hw_lane lane, size_t cell) {
    return (real *)lane.first + cell * lane.stride;
}

void TYPED(fit_to_pins)(const hw_state *state, const hw_rope *rope);
void TYPED(prepare_tick)(const hw_state *state, hw_rope *rope, const struct hw_air *air);

#endif
