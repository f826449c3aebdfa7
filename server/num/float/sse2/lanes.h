/* Four lanes of float on SSE2. */
#ifndef HAWSER_NUM_LANES_H
#define HAWSER_NUM_LANES_H

#include "real.h"

#include <emmintrin.h>

#define LANES 4
typedef __m128 wide;
typedef __m128 mask;

#include "operators.h"

INLINE wide w_splat(real value) {
    return _mm_set1_ps(value);
}

INLINE wide w_sqrt(wide a) {
    return _mm_sqrt_ps(a);
}

INLINE wide w_abs(wide a) {
    return _mm_andnot_ps(_mm_set1_ps(-0.0F), a);
}

INLINE wide w_min(wide a, wide b) {
    return _mm_min_ps(a, b);
}

INLINE wide w_max(wide a, wide b) {
    return _mm_max_ps(a, b);
}

INLINE mask w_less(wide a, wide b) {
    return _mm_cmplt_ps(a, b);
}

INLINE wide w_select(mask choose, wide a, wide b) {
    return _mm_or_ps(_mm_and_ps(choose, a), _mm_andnot_ps(choose, b));
}

INLINE mask m_and(mask a, mask b) {
    return _mm_and_ps(a, b);
}

INLINE mask m_or(mask a, mask b) {
    return _mm_or_ps(a, b);
}

INLINE mask m_without(mask a, mask b) {
    return _mm_andnot_ps(b, a);
}

INLINE mask m_select(mask choose, mask a, mask b) {
    return w_select(choose, a, b);
}

INLINE bool m_any(mask a) {
    return _mm_movemask_ps(a) != 0;
}

#endif
