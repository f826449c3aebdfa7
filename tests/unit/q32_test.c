/* Fixed-point arithmetic is exact, saturates, and is the same with and without __int128. */
#include "base/hash.h"
#include "num/q32.h"
#include "tests/support/test.h"

/* Of any size and sign. */
static q32 random_q32(uint64_t *seed) {
    uint64_t bits = hw_hash_finish(++*seed);
    return (q32)hw_hash_finish(bits) >> bits % 64;
}

TEST(q32, known_values) {
    CHECK(q32_multiply(Q32(1.5), Q32(-2.25)) == Q32(-3.375));
    CHECK(q32_multiply(1, Q32(0.5)) == 1);
    CHECK(q32_multiply(-1, Q32(0.5)) == 0);
    CHECK(hw_q32_divide(Q32(1), Q32(3)) == 0x55555555);
    CHECK(hw_q32_divide(Q32(-1), Q32(3)) == -0x55555555);
    CHECK(hw_q32_sqrt(Q32(2)) == 0x16a09e667);
    CHECK(hw_q32_sqrt(Q32(6.25)) == Q32(2.5));
    CHECK(hw_q32_sqrt(Q32(6.25) - 1) == Q32(2.5) - 1);
    CHECK(hw_q32_distance((q32_vec3){{0}}, (q32_vec3){{Q32(2e6), Q32(-3e6), Q32(6e6)}}) ==
          Q32(7e6));
}

TEST(q32, results_beyond_the_range_saturate) {
    CHECK(q32_multiply(Q32(1e6), Q32(1e6)) == Q32_SATURATED);
    CHECK(q32_multiply(INT64_MIN, INT64_MAX) == -Q32_SATURATED);
    CHECK(hw_q32_divide(Q32(-5), 0) == -Q32_SATURATED);
    CHECK(hw_q32_divide(INT64_MIN, -1) == Q32_SATURATED);
    CHECK(hw_q32_sqrt(-1) == 0);
    CHECK(hw_q32_from_double(1e300) == INT64_C(1) << 62);
    CHECK(hw_q32_from_double(__builtin_nan("")) == 0);
}

TEST(q32, the_narrow_forms_give_the_same_bits) {
    uint64_t seed = 0;
    int mismatches = 0;
    for (int i = 0; i < 300000; i++) {
        q32 a = random_q32(&seed), b = random_q32(&seed);
        mismatches += q32_multiply(a, b) != hw_q32_multiply_narrow(a, b);
        mismatches += hw_q32_divide(a, b) != hw_q32_divide_narrow(a, b);
        mismatches += hw_q32_sqrt(a) != hw_q32_sqrt_narrow(a);
    }
    CHECK(mismatches == 0);
}
