#include "proto/curve/elementary.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

#include <math.h>

TEST(elementary, sines_and_cosines_agree_with_libm) {
    uint64_t seed = 1;
    for (int i = 0; i < 5000; i++) {
        double x =
            i < 100 ? (i - 50) * PI / 4 : rig_random(&seed) * rig_random_between(&seed, 1e-6, 1e6);
        CHECK_PERCENT(hw_sin(x), sin(x), 1e-13);
        CHECK_PERCENT(hw_cos(x), cos(x), 1e-13);
    }
    for (int power = 6; power < 300; power++) CHECK_BETWEEN(hw_sin(pow(10, power)), -1, 1);
}

TEST(elementary, angles_agree_with_libm) {
    uint64_t seed = 2;
    for (int i = 0; i < 5000; i++) {
        double x = rig_random(&seed), y = rig_random(&seed) * rig_random_between(&seed, 1e-4, 1e4);
        CHECK_PERCENT(hw_atan2(y, x), atan2(y, x), 1e-13);
    }
    for (int x = -1; x <= 1; x++) {
        for (int y = -1; y <= 1; y++) CHECK_NEAR(hw_atan2(y, x), atan2(y, x), 1e-15);
    }
}
