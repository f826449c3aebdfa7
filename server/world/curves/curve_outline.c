#include "world/curves/curve_outline.h"

#include "world/curves/curves.h"

uint32_t hw_curve_outline(const hw_state *state, hw_rope_id id, hw_vec3 *points,
                          double *materials) {
    const hw_rope *rope = hw_state_curve(state, id);
    uint32_t count = 0;
    if (!rope) return 0;
    HW_EACH_HOLD(hold, state, rope) {
        if (points) {
            points[count] = hw_curve_hold_place(state, hold);
            materials[count] = rope->material_start + q32_to_double(hold->distance);
        }
        count++;
    }
    return count;
}
