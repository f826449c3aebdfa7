/* Four lanes of float on 64-bit NEON. The 32-bit form flushes subnormals, and is not used. */
#ifndef HAWSER_NUM_LANES_H
#define HAWSER_NUM_LANES_H

#include "real.h"

#include <arm_neon.h>

#define LANES 4
typedef float32x4_t wide;
typedef uint32x4_t mask;

#include "operators.h"

INLINE wide w_splat(real value) {
    return vdupq_n_f32(value);
}

INLINE wide w_sqrt(wide a) {
    return vsqrtq_f32(a);
}

INLINE wide w_abs(wide a) {
    return vabsq_f32(a);
}

INLINE mask w_less(wide a, wide b) {
    return vcltq_f32(a, b);
}

INLINE wide w_select(mask choose, wide a, wide b) {
    return vbslq_f32(choose, a, b);
}

/* NEON's own minimum and maximum treat NaN and signed zeros differently from x86. */
INLINE wide w_min(wide a, wide b) {
    return w_select(w_less(a, b), a, b);
}

INLINE wide w_max(wide a, wide b) {
    return w_select(w_less(b, a), a, b);
}

INLINE mask m_and(mask a, mask b) {
    return vandq_u32(a, b);
}

INLINE mask m_or(mask a, mask b) {
    return vorrq_u32(a, b);
}

INLINE mask m_without(mask a, mask b) {
    return vbicq_u32(a, b);
}

INLINE mask m_select(mask choose, mask a, mask b) {
    return vbslq_u32(choose, a, b);
}

INLINE bool m_any(mask a) {
    return vmaxvq_u32(a) != 0;
}

#endif
