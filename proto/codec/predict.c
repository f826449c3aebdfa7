#include "predict.h"

_Static_assert((-3 >> 1) == -2, "predictions need an arithmetic right shift");

/* Lagrange's weight of one node at zero, rounded towards zero. */
static int64_t weight_of(const int32_t *nodes, int count, int node) {
    int64_t above = HW_WEIGHT_ONE, below = 1;
    for (int other = 0; other < count; other++) {
        if (other == node) continue;
        above *= nodes[other];
        below *= nodes[other] - nodes[node];
    }
    return above / below;
}

void hw_predict_near_end(const int32_t *points, int32_t at, int32_t stride, int32_t last,
                         hw_offset guess) {
    int32_t room = last - at;
    int32_t nodes[4] = {-stride, room < stride ? room : stride};
    int count = 2;
    if (at >= 3 * stride) nodes[count++] = -3 * stride;
    if (room > stride) nodes[count++] = room < 3 * stride ? room : 3 * stride;

    /* Relative to the neighbour before, so that rounded weights still sum to one. */
    const int32_t *before = points + (ptrdiff_t)3 * (at - stride);
    int64_t sum[3] = {HW_WEIGHT_ONE / 2, HW_WEIGHT_ONE / 2, HW_WEIGHT_ONE / 2};
    for (int node = 1; node < count; node++) {
        int64_t weight = weight_of(nodes, count, node);
        const int32_t *point = points + (ptrdiff_t)3 * (at + nodes[node]);
        for (int axis = 0; axis < 3; axis++) sum[axis] += weight * (point[axis] - before[axis]);
    }
    for (int axis = 0; axis < 3; axis++)
        guess[axis] = hw_clamp_offset(before[axis] + (sum[axis] >> 14));
}
