/* Puts a rope to sleep once it has been still for a second, and wakes it for a moving collider. */
#include "world/air.h"
#include "world/bounds.h"
#include "world/colliders/colliders.h"
#include "world/typed/typed.h"

hw_extents TYPED(sweep)(const hw_state *state, const hw_rope *rope, uint32_t substeps) {
    hw_lane lane = hw_lane_of(state, rope);
    double low[3], high[3], length = q32_to_double(rope->link_length);
    real ahead = real_from_q32(substeps * Q32_ONE);
    real lowest[3], highest[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        lowest[axis] = highest[axis] = *cell_at(lane, hw_cell(0, HW_COLUMN_POSITION + axis));
    for (uint32_t row = 0; row <= rope->links; row++) {
#pragma GCC unroll 3
        for (uint32_t axis = 0; axis < 3; axis++) {
            real now = *cell_at(lane, hw_cell(row, HW_COLUMN_POSITION + axis));
            real then = real_add(
                now, real_multiply(*cell_at(lane, hw_cell(row, HW_COLUMN_STEP + axis)), ahead));
            real lower = now < then ? now : then, higher = now > then ? now : then;
            lowest[axis] = lower < lowest[axis] ? lower : lowest[axis];
            highest[axis] = higher > highest[axis] ? higher : highest[axis];
        }
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
        double origin = q32_to_double(rope->origin.axis[axis]);
        low[axis] = origin + real_to_double(lowest[axis]) * length;
        high[axis] = origin + real_to_double(highest[axis]) * length;
    }
    double reach =
        real_to_double(real_add(*cell_at(lane, HW_TERM_RADIUS), *cell_at(lane, HW_TERM_MARGIN)));
    return hw_extents_widened((hw_extents){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}},
                              reach * length);
}

bool TYPED(stays_asleep)(const hw_state *state, hw_rope *rope, const hw_air *air) {
    if (air->blows || rope->pins_move) rope->still_ticks = 0;
    if (hw_rope_is_asleep(rope) && rope->collision != HW_COLLISION_NONE &&
        hw_colliders_move(state)) {
        hw_bounds bounds = hw_extents_to_bounds(TYPED(sweep)(state, rope, 0));
        if (hw_colliders_move_near(state, &bounds, rope->layers, rope->mask)) rope->still_ticks = 0;
    }
    return hw_rope_is_asleep(rope);
}

bool TYPED(is_still)(const hw_state *state, const hw_rope *rope) {
    return !rope->pins_move &&
           *cell_at(hw_lane_of(state, rope), HW_TERM_TOP_STEP) <
               real_from_q32(q32_multiply(Q32(HW_STILL_SPEED), rope->per_speed));
}

void TYPED(count_stillness)(const hw_state *state, hw_rope *rope, bool is_still) {
    hw_lane lane = hw_lane_of(state, rope);
    rope->still_ticks = is_still ? rope->still_ticks + 1 : 0;
    if (!hw_rope_is_asleep(rope)) return;
    for (uint32_t row = 0; row <= rope->links; row++) {
        for (uint32_t axis = 0; axis < 3; axis++)
            *cell_at(lane, hw_cell(row, HW_COLUMN_STEP + axis)) = 0;
    }
}
