#include "tests/support/tamper.h"

#include "world/cells.h"
#include "world/world.h"

void flip_position_bit(hw_world *world, hw_rope_id rope, uint32_t particle) {
    hw_lane lane = hw_lane_of(&world->state, hw_state_rope(&world->state, rope));
    size_t cell = hw_cell(particle, HW_COLUMN_POSITION + 1);
    hw_set_cell_bits(lane, cell, hw_cell_bits(lane, cell) ^ 1);
}
