/* Puts a rope to sleep once it has been still for a second, and wakes it for a moving collider. */
#include "world/air.h"
#include "world/colliders.h"
#include "world/typed/typed.h"

/* m/s. What motion is left when a rope stops is then under a tenth of a millimetre. */
#define STILL_SPEED Q32(5e-4)

typedef struct watch {
    const hw_rope *rope;
    bool disturbed;
} watch;

static void note_mover(void *user, const hw_solid *solid) {
    watch *over = user;
    over->disturbed |= solid->moves && can_touch(over->rope, solid);
}

static bool is_near_a_mover(const hw_state *state, const hw_rope *rope, hw_lane lane) {
    hw_bounds bounds;
    q32 reach =
        real_to_q32(real_add(*cell_at(lane, HW_TERM_RADIUS), *cell_at(lane, HW_TERM_MARGIN)));
    for (uint32_t axis = 0; axis < 3; axis++) {
        real low = *cell_at(lane, hw_cell(0, HW_COLUMN_POSITION + axis)), high = low;
        for (uint32_t row = 1; row <= rope->links; row++) {
            real position = *cell_at(lane, hw_cell(row, HW_COLUMN_POSITION + axis));
            low = position < low ? position : low;
            high = position > high ? position : high;
        }
        bounds.low.axis[axis] =
            rope->origin.axis[axis] + q32_multiply(real_to_q32(low) - reach, rope->link_length);
        bounds.high.axis[axis] =
            rope->origin.axis[axis] + q32_multiply(real_to_q32(high) + reach, rope->link_length);
    }
    watch over = {.rope = rope};
    hw_colliders_near(state, &bounds, note_mover, &over);
    return over.disturbed;
}

bool TYPED(stays_asleep)(const hw_state *state, hw_rope *rope, const hw_air *air) {
    if (air->blows || rope->pins_move) rope->still_ticks = 0;
    if (hw_rope_is_asleep(rope) && hw_colliders_move(state) &&
        is_near_a_mover(state, rope, hw_lane_of(state, rope))) {
        rope->still_ticks = 0;
    }
    return hw_rope_is_asleep(rope);
}

void TYPED(count_stillness)(const hw_state *state, hw_rope *rope) {
    hw_lane lane = hw_lane_of(state, rope);
    bool is_still = *cell_at(lane, HW_TERM_TOP_STEP) <
                    real_from_q32(q32_multiply(STILL_SPEED, rope->per_speed));
    rope->still_ticks = is_still && !rope->pins_move ? rope->still_ticks + 1 : 0;
    if (!hw_rope_is_asleep(rope)) return;
    for (uint32_t row = 0; row <= rope->links; row++) {
        for (uint32_t axis = 0; axis < 3; axis++)
            *cell_at(lane, hw_cell(row, HW_COLUMN_STEP + axis)) = 0;
    }
}
