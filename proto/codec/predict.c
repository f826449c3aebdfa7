#include "predict.h"

_Static_assert((-3 >> 1) == -2, "predictions need an arithmetic right shift");

#define WEIGHT_SHIFT 14

/* Lagrange's weight of one node at zero, rounded towards zero. */
static int64_t weight_of(const int32_t *nodes, int count, int node) {
    int64_t above = 1 << WEIGHT_SHIFT, below = 1;
    for (int other = 0; other < count; other++) {
        if (other == node) continue;
        above *= nodes[other];
        below *= nodes[other] - nodes[node];
    }
    return above / below;
}

/* Through the two to four nearest neighbours, of which the last point may be out of step. */
static hw_offset uneven(const hw_offset *here, int32_t stride, int32_t behind, int32_t ahead) {
    int32_t nodes[4] = {-stride, ahead < stride ? ahead : stride};
    int count = 2;
    if (behind >= 3 * stride) nodes[count++] = -3 * stride;
    if (ahead > stride) nodes[count++] = ahead < 3 * stride ? ahead : 3 * stride;

    /* Relative to the neighbour before, so that rounded weights still sum to one. */
    hw_offset guess = here[-stride];
    int64_t sum[3] = {0};
    for (int node = 1; node < count; node++) {
        int64_t weight = weight_of(nodes, count, node);
        for (int axis = 0; axis < 3; axis++)
            sum[axis] += weight * (here[nodes[node]].axis[axis] - guess.axis[axis]);
    }
    for (int axis = 0; axis < 3; axis++) {
        int64_t rounded = (sum[axis] + (1 << (WEIGHT_SHIFT - 1))) >> WEIGHT_SHIFT;
        guess.axis[axis] = hw_clamp_offset(guess.axis[axis] + rounded);
    }
    return guess;
}

/* Beside an end, which is `inward` before it. */
static inline hw_offset quadratic(const hw_offset *here, int32_t inward) {
    hw_offset end = here[-inward], near = here[inward], far = here[3 * inward], guess;
    for (int lane = 0; lane < HW_LANES; lane++)
        guess.axis[lane] = (3 * end.axis[lane] + 6 * near.axis[lane] - far.axis[lane] + 4) >> 3;
    return guess;
}

static hw_offset pair_sum(const hw_offset *here, int32_t distance) {
    hw_offset sum;
    for (int lane = 0; lane < HW_LANES; lane++)
        sum.axis[lane] = here[-distance].axis[lane] + here[distance].axis[lane];
    return sum;
}

static hw_offset cubic(const hw_offset *here, int32_t stride) {
    hw_offset near = pair_sum(here, stride), far = pair_sum(here, 3 * stride), guess;
    for (int lane = 0; lane < HW_LANES; lane++)
        guess.axis[lane] = (9 * near.axis[lane] - far.axis[lane] + 8) >> 4;
    return guess;
}

static hw_offset quintic(const hw_offset *here, int32_t stride) {
    hw_offset near = pair_sum(here, stride), far = pair_sum(here, 3 * stride);
    hw_offset farthest = pair_sum(here, 5 * stride), guess;
    for (int lane = 0; lane < HW_LANES; lane++)
        guess.axis[lane] =
            (150 * near.axis[lane] - 25 * far.axis[lane] + 3 * farthest.axis[lane] + 128) >> 8;
    return guess;
}

uint32_t hw_predict_level(hw_offset *points, int32_t stride, int32_t last) {
    uint32_t count = 0;
    for (int32_t at = stride; at < last; at += 2 * stride, count++) {
        hw_offset *here = points + at;
        int32_t ahead = last - at, room = at < ahead ? at : ahead;
        if (room >= 5 * stride)
            *here = quintic(here, stride);
        else if (room >= 3 * stride)
            *here = cubic(here, stride);
        else if (at == stride && ahead >= 3 * stride)
            *here = quadratic(here, stride);
        else if (ahead == stride && at >= 3 * stride)
            *here = quadratic(here, -stride);
        else
            *here = uneven(here, stride, at, ahead);
    }
    return count;
}
