/* Sixteen lanes of float on AVX-512F. */
#ifndef HAWSER_NUM_LANES_H
#define HAWSER_NUM_LANES_H

#include "real.h"

#include <immintrin.h>

#define LANES 16
typedef __m512 wide;
typedef __mmask16 mask;

#include "operators.h"

INLINE wide w_splat(real value) {
    return _mm512_set1_ps(value);
}

INLINE wide w_sqrt(wide a) {
    return _mm512_sqrt_ps(a);
}

INLINE wide w_abs(wide a) {
    return _mm512_abs_ps(a);
}

INLINE wide w_min(wide a, wide b) {
    return _mm512_min_ps(a, b);
}

INLINE wide w_max(wide a, wide b) {
    return _mm512_max_ps(a, b);
}

INLINE mask w_less(wide a, wide b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

INLINE wide w_select(mask choose, wide a, wide b) {
    wide chosen = _mm512_mask_blend_ps(choose, b, a);
#ifdef __AVX512F__
    /* Or it may become a masked store, which stalls the load that follows. */
    __asm__("" : "+v"(chosen));
#endif
    return chosen;
}

/* With C's operators, masks would make a slow trip through the integer registers. */
INLINE mask m_and(mask a, mask b) {
    return _mm512_kand(a, b);
}

INLINE mask m_or(mask a, mask b) {
    return _mm512_kor(a, b);
}

INLINE mask m_without(mask a, mask b) {
    return _mm512_kandn(b, a);
}

INLINE mask m_select(mask choose, mask a, mask b) {
    return m_or(m_and(choose, a), m_without(b, choose));
}

INLINE bool m_any(mask a) {
    return a != 0;
}

#endif
