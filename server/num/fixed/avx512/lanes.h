/* Eight lanes of fixed point on AVX-512F and DQ. */
#ifndef HAWSER_NUM_LANES_H
#define HAWSER_NUM_LANES_H

#include "real.h"

#include <immintrin.h>

#define LANES 8
#define MULTIPLIES_WHOLE_LANES true
typedef uint64_t wide __attribute__((vector_size(64)));
typedef double doubles __attribute__((vector_size(64)));

INLINE doubles roots_of(doubles a) {
    return (doubles)_mm512_sqrt_pd((__m512d)a);
}

INLINE wide multiply_low_halves(wide a, wide b) {
    return (wide)_mm512_mul_epu32((__m512i)a, (__m512i)b);
}

INLINE bool m_any(wide a) {
    return _mm512_test_epi64_mask((__m512i)a, (__m512i)a) != 0;
}

#include "vector.h"

#endif
