/* Comparing and choosing when a wide number is a single real, of either type. */
#ifndef HAWSER_NUM_ONE_LANE_H
#define HAWSER_NUM_ONE_LANE_H

#include "real.h"

#define LANES 1

typedef real wide;
typedef bool mask;

INLINE wide w_splat(real value) {
    return value;
}

INLINE wide w_min(wide a, wide b) {
    return a < b ? a : b;
}

INLINE wide w_max(wide a, wide b) {
    return a > b ? a : b;
}

INLINE mask w_less(wide a, wide b) {
    return a < b;
}

INLINE wide w_select(mask choose, wide a, wide b) {
    return choose ? a : b;
}

INLINE mask m_and(mask a, mask b) {
    return a && b;
}

INLINE mask m_or(mask a, mask b) {
    return a || b;
}

INLINE mask m_without(mask a, mask b) {
    return a && !b;
}

INLINE mask m_select(mask choose, mask a, mask b) {
    return choose ? a : b;
}

INLINE bool m_any(mask a) {
    return a;
}

#endif
