/* Two lanes of fixed point on SSE2. */
#ifndef HAWSER_NUM_LANES_H
#define HAWSER_NUM_LANES_H

#include "real.h"

#include <emmintrin.h>

#define LANES 2
#define MULTIPLIES_WHOLE_LANES false
typedef uint64_t wide __attribute__((vector_size(16)));
typedef double doubles __attribute__((vector_size(16)));

INLINE doubles roots_of(doubles a) {
    return (doubles)_mm_sqrt_pd((__m128d)a);
}

INLINE wide multiply_low_halves(wide a, wide b) {
    return (wide)_mm_mul_epu32((__m128i)a, (__m128i)b);
}

INLINE bool m_any(wide a) {
    return _mm_movemask_epi8(_mm_cmpeq_epi8((__m128i)a, _mm_setzero_si128())) != 0xffff;
}

#include "vector.h"

#endif
