/* What the encoder and the decoder of spans must agree on: limits, codes and predictions.
 *
 * A span's points are visited in levels: at stride s, the odd multiples of s below the last point,
 * whose neighbours at multiples of 2s are known. Each point is a whole number of steps from its
 * prediction. Predictions are not rounded to steps, so on a smooth curve that number is nearly
 * always zero. */
#ifndef HAWSER_PROTO_CODEC_PREDICT_H
#define HAWSER_PROTO_CODEC_PREDICT_H

#include "bits.h"
#include "span.h"

#include <stdlib.h>

/* Offsets from the span's first point count sixteenths of a step. With these limits a prediction
 * fits 32 bits, and every other sum stays below 2^53, so a decoder may work in doubles. */
#define HW_STEP_SHIFT 4
#define HW_STEP (1 << HW_STEP_SHIFT)
#define HW_MAX_OFFSET (1 << 22)
#define HW_MAX_FINE ((int64_t)1 << 50)

/* The fourth lane stays zero. It lets a compiler work on a point as one vector. */
enum { HW_LANES = 4 };
typedef struct hw_offset {
    int32_t axis[HW_LANES];
} hw_offset;

enum { HW_ORDER_LABEL = 4, HW_ORDER_COUNT = 4, HW_ORDER_ORIGIN = 11, HW_ORDER_END = 10 };
enum { HW_ORDER_NEAR_HOME = 6 };

/* In steps of a span's grid. A listing may hold anything, so this keeps sums from overflowing. */
static inline int64_t hw_home_steps(int64_t home, uint32_t grid_bits) {
    const int64_t most = (int64_t)1 << 40;
    home = home > most ? most : home < -most ? -most : home;
    return (home * ((int64_t)1 << grid_bits) + (1 << (HW_HOME_BITS - 1))) >> HW_HOME_BITS;
}

/* How one level's residuals on one axis are coded. From HW_MODE_RICE on, the shift grows by one. */
enum { HW_MODE_ZERO, HW_MODE_RARE, HW_MODE_SPARSE, HW_MODE_RICE, HW_MAX_MODE = 24 };
#define HW_FIRST_MODE 9

/* The two sparse modes count zeros in blocks of 2 to this power. */
static inline unsigned hw_block_shift(int mode) {
    return mode == HW_MODE_RARE ? 3 : 1;
}

/* A curve's residuals shrink from level to level. */
static inline int hw_next_mode(int mode) {
    return mode > 3 ? mode - 3 : mode > 0;
}

/* A level of one point is not worth a mode: it has a Golomb code, and the next mode follows it. */
static inline unsigned hw_lone_order(int mode) {
    return mode > HW_MODE_RICE ? (unsigned)(mode - HW_MODE_RICE) : 0;
}

static inline int hw_mode_after_lone(int mode, uint32_t code) {
    int next = (mode + (code ? HW_MODE_RICE + (int)hw_top_bit(code) : 0) - 1) / 2;
    return next > 0 ? next : 0;
}

static inline int32_t hw_top_stride(int32_t last) {
    return last < 2 ? 0 : 1 << hw_top_bit((uint64_t)last - 1);
}

static inline int32_t hw_clamp_offset(int64_t offset) {
    if (offset > HW_MAX_OFFSET) return HW_MAX_OFFSET;
    return offset < -HW_MAX_OFFSET ? -HW_MAX_OFFSET : (int32_t)offset;
}

/* Writes a prediction at each point of a level, and returns how many there are. */
uint32_t hw_predict_level(hw_offset *points, int32_t stride, int32_t last);

/* Links are mostly of one length, so a point lies about as far from either neighbour, and two of
 * its coordinates tell the third. A level of this many points or more says whether it uses that. */
#define HW_MIN_CENTRED_LEVEL 4

/* The way from the neighbour before a point to the one after. */
typedef struct hw_chord {
    int axes[3];             /* longest first */
    int32_t run[3], ends[3]; /* the neighbours' difference and sum, in that order of axes */
} hw_chord;

/* With no neighbour a whole stride ahead, the axes are x, y, z and the chord has no length. */
static inline hw_chord hw_chord_at(const hw_offset *here, int32_t stride, int32_t ahead) {
    if (ahead < stride) return (hw_chord){.axes = {0, 1, 2}};
    const int32_t *before = here[-stride].axis, *after = here[stride].axis;
    int32_t x = abs(after[0] - before[0]), y = abs(after[1] - before[1]),
            z = abs(after[2] - before[2]);
    int a = ((y > x) & (y >= z)) + 2 * ((z > x) & (z > y));
    int c = ((y <= x) & (y < z)) + 2 * ((z <= x) & (z <= y)), b = 3 - a - c;
    return (hw_chord){{a, b, c},
                      {after[a] - before[a], after[b] - before[b], after[c] - before[c]},
                      {after[a] + before[a], after[b] + before[b], after[c] + before[c]}};
}

/* Predicts the coordinate on the longest axis from the other two, which `point` has in place. */
static inline int32_t hw_predict_centred(const hw_chord *chord, const hw_offset *point) {
    if (chord->run[0] == 0) return point->axis[chord->axes[0]];
    int64_t lean = (2 * (int64_t)point->axis[chord->axes[1]] - chord->ends[1]) * chord->run[1] +
                   (2 * (int64_t)point->axis[chord->axes[2]] - chord->ends[2]) * chord->run[2];
    return hw_clamp_offset((chord->ends[0] - lean / chord->run[0]) >> 1);
}

#endif
