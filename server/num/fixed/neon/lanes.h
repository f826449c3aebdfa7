/* Two lanes of fixed point on NEON. */
#ifndef HAWSER_NUM_LANES_H
#define HAWSER_NUM_LANES_H

#include "real.h"

#include <arm_neon.h>

#define LANES 2
#define MULTIPLIES_WHOLE_LANES false
typedef uint64_t wide __attribute__((vector_size(16)));
typedef double doubles __attribute__((vector_size(16)));

INLINE doubles roots_of(doubles a) {
    return (doubles)vsqrtq_f64((float64x2_t)a);
}

INLINE wide multiply_low_halves(wide a, wide b) {
    return (wide)vmull_u32(vmovn_u64((uint64x2_t)a), vmovn_u64((uint64x2_t)b));
}

INLINE bool m_any(wide a) {
    return vmaxvq_u32((uint32x4_t)a) != 0;
}

#include "vector.h"

#endif
