/* What the encoder and the decoder of spans must agree on: limits, code orders and predictions.
 *
 * A span's points are offsets from its first, in grid steps. They are visited in levels: at stride
 * s, the odd multiples of s below the last point, whose neighbours at multiples of 2s are known. */
#ifndef HAWSER_PROTO_CODEC_PREDICT_H
#define HAWSER_PROTO_CODEC_PREDICT_H

#include "bits.h"

/* With these limits every sum stays below 2^53, so a decoder may work in doubles. */
#define HW_MAX_CELL ((int64_t)1 << 50)
#define HW_MAX_OFFSET (1 << 23)
#define HW_WEIGHT_ONE (1 << 14)

enum { HW_ORDER_ROPE = 4, HW_ORDER_COUNT = 4, HW_ORDER_ORIGIN = 11, HW_ORDER_END = 10 };

/* A level's mode on one axis is 0 if every residual is zero, or else one more than its Rice shift.
 */
#define HW_MAX_MODE 26
#define HW_FIRST_MODE 8

/* A smooth curve's residuals shrink from level to level, down to the grid's own noise. */
static inline int hw_next_mode(int mode) {
    if (mode > 3) return mode - 2;
    return mode > 0;
}

typedef int32_t hw_offset[3];

static inline int32_t hw_top_stride(int32_t last) {
    return last < 2 ? 0 : 1 << hw_top_bit((uint64_t)last - 1);
}

static inline int32_t hw_clamp_offset(int64_t offset) {
    if (offset > HW_MAX_OFFSET) return HW_MAX_OFFSET;
    return offset < -HW_MAX_OFFSET ? -HW_MAX_OFFSET : (int32_t)offset;
}

/* Near an end: the polynomial through the two to four neighbours that exist. */
void hw_predict_near_end(const int32_t *points, int32_t at, int32_t stride, int32_t last,
                         hw_offset guess);

/* `points` is an array of hw_offset. Right shifts of negative numbers round down. */
static inline void hw_predict(const int32_t *points, int32_t at, int32_t stride, int32_t last,
                              hw_offset guess) {
    if (at < 3 * stride || at + 3 * stride > last) {
        hw_predict_near_end(points, at, stride, last, guess);
        return;
    }
    ptrdiff_t step = (ptrdiff_t)3 * stride;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t *here = points + (ptrdiff_t)3 * at + axis;
        int32_t inner = here[-step] + here[step], outer = here[-3 * step] + here[3 * step];
        guess[axis] = (9 * inner - outer + 8) >> 4;
    }
}

#endif
