/* One lane of float. */
#ifndef HAWSER_NUM_LANES_H
#define HAWSER_NUM_LANES_H

#include "num/one_lane.h"

#include "operators.h"

INLINE wide w_sqrt(wide a) {
    return __builtin_sqrtf(a);
}

INLINE wide w_abs(wide a) {
    return __builtin_fabsf(a);
}

#endif
