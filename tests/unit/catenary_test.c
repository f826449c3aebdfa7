/* The catenary meets its ends, has its length, and agrees with libm's. */
#include "num/vec3.h"
#include "proto/curve/catenary.h"
#include "proto/curve/elementary.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

#include <math.h>

static const hw_vec3 down = {0, -GRAVITY, 0};

TEST(catenary, elementary_functions_agree_with_libm) {
    for (int i = -300; i <= 28; i++) {
        double x = pow(10, i / 10.0);
        CHECK_PERCENT(hw_expm1(x), expm1(x), 1e-13);
        CHECK_PERCENT(hw_expm1(-x), expm1(-x), 1e-13);
        CHECK_PERCENT(hw_log1p(x), log1p(x), 1e-13);
        CHECK_PERCENT(hw_asinh(-1e9 * x), asinh(-1e9 * x), 1e-13);
        if (x < 1) CHECK_PERCENT(hw_log1p(-x), log1p(-x), 1e-13);
    }
}

TEST(catenary, a_level_span_has_the_textbook_sag) {
    hw_vec3 points[3];
    REQUIRE(hw_catenary((hw_vec3){1, 2, 3}, (hw_vec3){1, 2, 4}, 1.5, down, points, 3) == HW_OK);
    CHECK_NEAR(points[1].y, 2 - 0.5026, 5e-5);
    CHECK_NEAR(points[1].z, 3.5, 1e-12);
}

TEST(catenary, an_uneven_span_lies_on_a_known_cosh) {
    const double a = 1.7, from = -0.4, to = 2.9;
    hw_point2 end = {to - from, a * (cosh(to / a) - cosh(from / a))};
    hw_hanging_curve curve = hw_curve_hang(end, a * (sinh(to / a) - sinh(from / a)));
    CHECK_NEAR(curve.scale, a, 1e-12);
    for (int i = 0; i <= 10; i++) {
        hw_point2 point = hw_curve_point(&curve, curve.length * i / 10);
        CHECK_NEAR(point.y, a * (cosh((point.x + from) / a) - cosh(from / a)), 1e-12);
    }
    /* Straight below the vertex, found from further along. */
    hw_point2 below = {-from, a * (1 - cosh(from / a)) - 0.2};
    CHECK_NEAR(hw_curve_distance(&curve, below, 1), 0.2, 1e-6);
}

TEST(catenary, nearly_taut_and_nearly_vertical_spans_meet_their_ends) {
    const double surpluses[] = {1e-15, 1e-12, 1e-6, 0.1, 1e3},
                 widths[] = {0, 1e-11, 1e-6, 0.3, 100};
    for (int i = 0; i < 5 * 5 * 2; i++) {
        hw_point2 end = {widths[i % 5], i < 25 ? 1 : -1};
        double length = hypot(end.x, end.y) * (1 + surpluses[i / 5 % 5]);
        hw_hanging_curve curve = hw_curve_hang(end, length);
        hw_point2 last = hw_curve_point(&curve, length);
        CHECK_AT_MOST(hypot(last.x - end.x, last.y - end.y), 1e-9 * length);
    }
}

TEST(catenary, a_vertical_span_folds_and_a_short_rope_is_straight) {
    hw_vec3 points[5];
    REQUIRE(hw_catenary((hw_vec3){0, 0, 0}, (hw_vec3){0, 2, 0}, 4, down, points, 5) == HW_OK);
    CHECK_AT_MOST(vec3_distance(points[1], (hw_vec3){0, -1, 0}), 1e-12);
    CHECK_AT_MOST(vec3_distance(points[3], (hw_vec3){0, 1, 0}), 1e-12);
    REQUIRE(hw_catenary((hw_vec3){0, 0, 0}, (hw_vec3){4, 8, 0}, 4, down, points, 5) == HW_OK);
    CHECK_AT_MOST(vec3_distance(points[1], (hw_vec3){1, 2, 0}), 1e-12);
    CHECK(hw_catenary(points[0], points[1], NAN, down, points, 5) == HW_INVALID);
    CHECK(hw_catenary(points[0], points[1], 9, down, points, 1) == HW_INVALID);
}

TEST(catenary, the_error_is_how_far_a_rope_is_from_it) {
    /* A V whose tip is 0.5590 m down, against a sag of 0.5026 m. */
    const hw_via tip = {.point = hw_end_free((hw_vec3){0.5, -sqrt(0.3125), 0})};
    hw_world *world = rig_world(HW_NUMBERS_FLOAT);
    hw_rope_def def =
        rig_rope(1.5, 2, hw_end_pin((hw_vec3){0, 0, 0}), hw_end_pin((hw_vec3){1, 0, 0}));
    def.via = &tip;
    def.via_count = 1;
    double error = 0;
    CHECK(hw_rope_catenary_error(world, rig_add(world, def), &error));
    CHECK_NEAR(error, 0.0564, 1e-4);
    def.end.kind = HW_END_FREE;
    CHECK(!hw_rope_catenary_error(world, rig_add(world, def), &error));
    hw_world_destroy(world);
}
