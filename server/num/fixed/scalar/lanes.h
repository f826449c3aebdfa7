/* One lane of fixed point. */
#ifndef HAWSER_NUM_LANES_H
#define HAWSER_NUM_LANES_H

#include "num/one_lane.h"

INLINE wide w_add(wide a, wide b) {
    return real_add(a, b);
}

INLINE wide w_sub(wide a, wide b) {
    return (wide)((uint64_t)a - (uint64_t)b);
}

INLINE wide w_mul(wide a, wide b) {
    return q32_multiply(a, b);
}

INLINE wide w_div(wide a, wide b) {
    return hw_q32_divide(a, b);
}

INLINE wide w_sqrt(wide a) {
    return hw_q32_sqrt(a);
}

INLINE wide w_abs(wide a) {
    return w_max(a, w_sub(0, a));
}

#endif
