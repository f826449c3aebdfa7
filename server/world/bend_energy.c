#include "world/bend_energy.h"

#include "num/mat3.h"
#include "proto/curve/elementary.h"
#include "world/ends.h"
#include "world/holds.h"
#include "world/readout.h"

/* `span` is the length of rope that the bend stands for. */
static double energy_between(const hw_bending *bending, hw_vec3 before, hw_vec3 after,
                             double span) {
    double angle = hw_atan2(vec3_length(vec3_cross(before, after)), vec3_dot(before, after));
    double energy = bending->stiffness * angle * angle / (2 * span);
    if (bending->compliance == 0) return energy;
    double excess = most(angle - bending->max_angle * HW_RADIANS_PER_DEGREE, 0);
    return energy + excess * excess / (2 * bending->compliance * HW_RADIANS_PER_DEGREE);
}

static hw_vec3 span_of(const hw_reading *reading, uint32_t from, uint32_t to) {
    return vec3_sub(hw_reading_offset(reading, to), hw_reading_offset(reading, from));
}

static double clamp_energy(const hw_state *state, const hw_rope *rope, const hw_reading *reading,
                           hw_place end) {
    const hw_hold *hold = hw_end_hold_of(state, rope, end);
    const hw_tackle *tackle = hold != NULL ? hw_hold_tackle(state, hold) : NULL;
    if (tackle == NULL || !tackle->swivel.clamped || rope->bending.stiffness == 0) return 0;
    hw_end anchor = {.kind = hold->body != 0       ? HW_END_BODY
                             : hold->collider != 0 ? HW_END_COLLIDER
                                                   : HW_END_PIN,
                     .collider.index = hold->collider - 1,
                     .body.index = hold->body - 1};
    hw_quat frame = quat_then(tackle->swivel.frame, hw_end_rotation(state, &anchor));
    bool at_start = end == HW_PLACE_START;
    return energy_between(&rope->bending, quat_rotate(frame, (hw_vec3){0, 1, 0}),
                          span_of(reading, hold->particle, at_start ? 1 : rope->links - 1),
                          hw_reading_rest_length(reading, at_start ? 0 : rope->links - 1) / 2);
}

double hw_bend_energy(const hw_state *state, const hw_rope *rope) {
    if (rope->bending.stiffness == 0 && rope->bending.compliance == 0) return 0;
    hw_reading reading = hw_read_rope(state, rope);
    double energy = clamp_energy(state, rope, &reading, HW_PLACE_START) +
                    clamp_energy(state, rope, &reading, HW_PLACE_END);
    const hw_hold *hold = hw_state_hold(state, rope->first_hold);
    for (uint32_t row = 1; row < rope->links; row++) {
        while (hold != NULL && hold->particle < row) hold = hw_state_hold(state, hold->next);
        bool folds_freely = hold != NULL && hold->particle == row && hold->kind != HW_HOLD_HAND &&
                            hold->gear != 0 && hw_hold_tackle(state, hold)->flow.runs;
        if (folds_freely) continue;
        double span =
            (hw_reading_rest_length(&reading, row - 1) + hw_reading_rest_length(&reading, row)) / 2;
        energy += energy_between(&rope->bending, span_of(&reading, row - 1, row),
                                 span_of(&reading, row, row + 1), span);
    }
    return energy;
}
