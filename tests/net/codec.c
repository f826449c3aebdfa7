#include "proto/codec/span.h"
#include "tests/net/random.h"
#include "tests/support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct round_trip {
    double worst_error;
    size_t bytes;
} round_trip;

static round_trip encode_and_decode(const double *points, uint32_t total, uint32_t grid_bits) {
    round_trip trip = {0};
    for (hw_span span = {77, 0, 0, grid_bits}; span.first < total; span.first += span.count) {
        uint8_t bytes[HW_SPAN_MAX_BYTES + 9] = {0};
        double decoded[3 * HW_SPAN_MAX_POINTS];
        const double *source = points + (size_t)3 * span.first;
        hw_span got;
        span.count = total - span.first;
        size_t size = hw_span_encode(&span, source, bytes);
        REQUIRE(span.count > 0 && size <= HW_SPAN_MAX_BYTES);
        REQUIRE(hw_span_decode(bytes, size - 1, &got, decoded) == 0);
        REQUIRE(hw_span_decode(bytes, size + 9, &got, decoded) == size);
        REQUIRE(memcmp(&got, &span, sizeof span) == 0);
        for (uint32_t index = 0; index < 3 * span.count; index++)
            trip.worst_error = fmax(trip.worst_error, fabs(decoded[index] - source[index]));
        trip.bytes += size;
    }
    return trip;
}

static double *helix(uint32_t total, double centre, double noise) {
    double *points = malloc(sizeof *points * 3 * total);
    uint64_t seed = total;
    REQUIRE(points);
    for (size_t index = 0; index < total; index++) {
        double along = 0.1 * (double)index;
        double exact[3] = {cos(along / 2), 0.8 * along, sin(along / 2)};
        for (size_t axis = 0; axis < 3; axis++)
            points[3 * index + axis] = centre + exact[axis] + noise * (random_unit(&seed) - 0.5);
    }
    return points;
}

TEST(codec, keeps_a_millimetre_for_every_count) {
    for (uint32_t total = 1; total < 600; total++) {
        double *points = helix(total, -3, 0);
        CHECK_AT_MOST(encode_and_decode(points, total, HW_GRID_BITS_DEFAULT).worst_error, 1e-3);
        free(points);
    }
}

TEST(codec, keeps_a_millimetre_far_away_and_on_wild_shapes) {
    const double centres[] = {0, 1e6, -1e9, 1e11}, noises[] = {0, 0.1, 100, 500, 1e9};
    for (int centre = 0; centre < 4; centre++) {
        for (int noise = 0; noise < 5; noise++) {
            double *points = helix(10001, centres[centre], noises[noise]);
            CHECK_AT_MOST(encode_and_decode(points, 10001, HW_GRID_BITS_DEFAULT).worst_error, 1e-3);
            free(points);
        }
    }
}

TEST(codec, errs_by_half_a_step_on_every_grid) {
    double *points = helix(300, 5, 0.01);
    for (uint32_t bits = 0; bits <= HW_GRID_BITS_MAX; bits++)
        CHECK_AT_MOST(encode_and_decode(points, 300, bits).worst_error, 0.5 / (1 << bits));
    free(points);
}

TEST(codec, a_long_smooth_rope_costs_a_few_bits_a_point) {
    double *points = helix(10001, 0, 0);
    CHECK_AT_MOST(8.0 * (double)encode_and_decode(points, 10001, 9).bytes / 10001, 4);
    free(points);
}

TEST(codec, matches_the_example_in_the_protocol_page) {
    const double points[21] = {0,   5, 0,    0.5,  4.4, 0.1, 1,   4.05, 0.15, 1.5, 3.95,
                               0.2, 2, 4.05, 0.15, 2.5, 4.4, 0.1, 3,    5,    0};
    const double units[21] = {0,     40960, 0,     4096,  36052, 818,   8192,
                              33184, 1232,  12287, 32356, 1642,  16383, 33184,
                              1232,  20479, 36052, 818,   24576, 40960, 0};
    const uint8_t example[] = {0x65, 0x1b, 0x00, 0x02, 0x70, 0x00, 0x10, 0x00, 0x02, 0x10, 0x80,
                               0x00, 0x5c, 0x40, 0x6d, 0x01, 0x01, 0x69, 0x50, 0x83, 0x0d, 0xd1};
    uint8_t bytes[HW_SPAN_MAX_BYTES];
    double decoded[3 * HW_SPAN_MAX_POINTS];
    hw_span span = {2, 0, 7, HW_GRID_BITS_DEFAULT};
    CHECK(hw_span_encode(&span, points, bytes) == sizeof example);
    CHECK(memcmp(bytes, example, sizeof example) == 0);
    REQUIRE(hw_span_decode(example, sizeof example, &span, decoded) == sizeof example);
    for (int index = 0; index < 21; index++) CHECK(decoded[index] * 8192 == units[index]);
}

TEST(codec, clamps_what_is_not_a_number) {
    double points[6] = {NAN, INFINITY, -1e300, 0, 0, 0}, decoded[3 * HW_SPAN_MAX_POINTS];
    uint8_t bytes[HW_SPAN_MAX_BYTES];
    hw_span span = {0, 0, 2, HW_GRID_BITS_DEFAULT};
    size_t size = hw_span_encode(&span, points, bytes);
    REQUIRE(hw_span_decode(bytes, size, &span, decoded) == size);
    CHECK(isfinite(decoded[0]) && decoded[1] > 1e11 && decoded[2] < -1e11);
}

TEST(codec, damaged_bytes_give_a_refusal_or_a_sound_span) {
    double *points = helix(200, 0, 0.5), decoded[3 * HW_SPAN_MAX_POINTS];
    uint8_t whole[HW_SPAN_MAX_BYTES];
    hw_span span = {3, 0, 200, HW_GRID_BITS_DEFAULT};
    size_t whole_size = hw_span_encode(&span, points, whole);
    uint64_t seed = 1, refused = 0;
    for (int trial = 0; trial < 20000; trial++) {
        size_t size = trial % 2 ? whole_size : 1 + random_bits(&seed) % whole_size;
        uint8_t *bytes = malloc(size);
        REQUIRE(bytes);
        memcpy(bytes, whole, size);
        for (int flip = 0; flip <= trial % 40; flip++)
            bytes[random_bits(&seed) % size] = (uint8_t)random_bits(&seed);
        size_t used = hw_span_decode(bytes, size, &span, decoded);
        refused += used == 0;
        REQUIRE(used == 0 || (used <= size && span.count <= HW_SPAN_MAX_POINTS));
        free(bytes);
    }
    CHECK(refused > 10000);
    free(points);
}

TEST(codec, a_home_changes_no_point_and_one_of_zeros_finds_the_spans_end) {
    uint64_t seed = 5;
    for (int trial = 0; trial < 3000; trial++) {
        double points[3 * 9], plain[3 * HW_SPAN_MAX_POINTS], homed[3 * HW_SPAN_MAX_POINTS];
        double place = 1e5 * random_unit(&seed) - 5e4;
        hw_span span = {6, 0, 1 + trial % 9, 3 + trial % 11}, got;
        for (int index = 0; index < 3 * 9; index++) points[index] = place + random_unit(&seed);
        hw_home home, other;
        for (uint32_t index = 0; index < 6; index++) {
            double end = points[index < 3 ? index : 3 * (span.count - 1) + index - 3];
            int64_t off = trial % 4 == 0 ? 0 : (int64_t)(random_bits(&seed) >> (20 + trial % 43));
            home.ends[index / 3][index % 3] = (int64_t)floor(ldexp(end, HW_HOME_BITS)) + off;
            other.ends[index / 3][index % 3] = (int64_t)random_bits(&seed) >> trial % 64;
        }
        uint8_t bytes[HW_SPAN_MAX_BYTES];
        size_t plain_size = hw_span_encode(&span, points, bytes);
        REQUIRE(hw_span_decode(bytes, plain_size, &got, plain) == plain_size);
        size_t size = hw_span_encode_homed(&span, &home, points, bytes);
        REQUIRE(hw_span_decode_homed(bytes, size, &home, &got, homed) == size);
        for (uint32_t index = 0; index < 3 * span.count; index++)
            CHECK(homed[index] == plain[index]);
        CHECK(trial % 4 == 0 ? size < plain_size : size <= plain_size + 1);
        CHECK(hw_span_label(bytes, size) == 6);
        CHECK(hw_span_decode_homed(bytes, size, &(hw_home){0}, &got, homed) == size);
        CHECK(hw_span_decode_homed(bytes, size, &other, &got, homed) <= size);
    }
}
