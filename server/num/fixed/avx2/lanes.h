/* Four lanes of fixed point on AVX2. */
#ifndef HAWSER_NUM_LANES_H
#define HAWSER_NUM_LANES_H

#include "real.h"

#include <immintrin.h>

#define LANES 4
#define MULTIPLIES_WHOLE_LANES false
typedef uint64_t wide __attribute__((vector_size(32)));
typedef double doubles __attribute__((vector_size(32)));

INLINE doubles roots_of(doubles a) {
    return (doubles)_mm256_sqrt_pd((__m256d)a);
}

INLINE wide multiply_low_halves(wide a, wide b) {
    return (wide)_mm256_mul_epu32((__m256i)a, (__m256i)b);
}

INLINE bool m_any(wide a) {
    return _mm256_testz_si256((__m256i)a, (__m256i)a) == 0;
}

#include "vector.h"

#endif
