#include "predict.h"
#include "span.h"

#include <string.h>

/* Room for a span in which every residual escapes. */
#define WORST_BYTES (256 + HW_SPAN_MAX_POINTS * 3 * (HW_RICE_ESCAPE + 1 + HW_RICE_PLAIN_BITS) / 8)

typedef struct grid_span {
    int64_t origin[3];
    int32_t offsets[3 * HW_SPAN_MAX_POINTS];
} grid_span;

/* The nearest cell, whatever the rounding mode. NaN lands on the lower limit. */
static int64_t cell_of(double coordinate, double scale) {
    double scaled = coordinate * scale + 0.5;
    scaled = scaled > (double)-HW_MAX_CELL ? scaled : (double)-HW_MAX_CELL;
    scaled = scaled < (double)HW_MAX_CELL ? scaled : (double)HW_MAX_CELL;
    int64_t cell = (int64_t)scaled;
    return cell - ((double)cell > scaled);
}

/* Returns how many points lie near enough to the first to share its span. */
static uint32_t quantise(const double *points, uint32_t count, double scale, grid_span *grid) {
    for (int axis = 0; axis < 3; axis++) grid->origin[axis] = cell_of(points[axis], scale);
    for (size_t point = 0; point < count; point++) {
        for (size_t axis = 0; axis < 3; axis++) {
            int64_t offset = cell_of(points[3 * point + axis], scale) - grid->origin[axis];
            if (offset > HW_MAX_OFFSET || offset < -HW_MAX_OFFSET) return (uint32_t)point;
            grid->offsets[3 * point + axis] = (int32_t)offset;
        }
    }
    return count;
}

static uint64_t estimate_bits(int mode, int expected, uint32_t count, uint64_t sum) {
    return hw_golomb_bits(hw_zigzag(mode - expected), 0) + (uint64_t)count * mode +
           (sum >> (mode - 1));
}

static int choose_mode(int expected, uint32_t count, uint64_t sum) {
    if (sum == 0) return expected == 1 && count < 3 ? 1 : 0;
    int mode = sum > count ? 1 + (int)(hw_top_bit(sum) - hw_top_bit(count)) : 1;
    if (mode > 1 && sum >> (mode - 1) < count) mode--;
    if (expected == 0) return mode;
    bool change =
        estimate_bits(mode, expected, count, sum) < estimate_bits(expected, expected, count, sum);
    return change ? mode : expected;
}

static void put_level(hw_bit_writer *out, const int32_t *offsets, int32_t stride, int32_t last,
                      int expected[3]) {
    uint32_t residuals[3][HW_SPAN_MAX_POINTS / 2], count = 0;
    uint64_t sums[3] = {0};
    for (int32_t at = stride; at < last; at += 2 * stride, count++) {
        hw_offset guess;
        hw_predict(offsets, at, stride, last, guess);
        for (int axis = 0; axis < 3; axis++) {
            residuals[axis][count] = (uint32_t)hw_zigzag(offsets[3 * at + axis] - guess[axis]);
            sums[axis] += residuals[axis][count];
        }
    }
    hw_bit_writer writer = *out; /* a local copy stays in registers */
    for (int axis = 0; axis < 3; axis++) {
        int mode = choose_mode(expected[axis], count, sums[axis]);
        hw_put_golomb(&writer, hw_zigzag(mode - expected[axis]), 0);
        for (uint32_t index = 0; mode > 0 && index < count; index++)
            hw_put_rice(&writer, residuals[axis][index], (unsigned)mode - 1);
        expected[axis] = hw_next_mode(mode);
    }
    *out = writer;
}

static size_t put_span(const hw_span *span, const grid_span *grid, uint8_t bytes[WORST_BYTES]) {
    hw_bit_writer writer = {.next = bytes};
    int32_t last = (int32_t)span->count - 1;
    hw_put_golomb(&writer, span->rope, HW_ORDER_ROPE);
    hw_put_golomb(&writer, span->first, 0);
    hw_put_golomb(&writer, (uint64_t)last, HW_ORDER_COUNT);
    hw_put_golomb(&writer, hw_zigzag((int64_t)span->grid_bits - HW_GRID_BITS_DEFAULT), 0);
    for (int axis = 0; axis < 3; axis++)
        hw_put_golomb(&writer, hw_zigzag(grid->origin[axis]), HW_ORDER_ORIGIN);
    for (int axis = 0; axis < 3 && last > 0; axis++)
        hw_put_golomb(&writer, hw_zigzag(grid->offsets[3 * last + axis]), HW_ORDER_END);

    int expected[3] = {HW_FIRST_MODE, HW_FIRST_MODE, HW_FIRST_MODE};
    for (int32_t stride = hw_top_stride(last); stride > 0; stride /= 2)
        put_level(&writer, grid->offsets, stride, last, expected);
    return (size_t)(writer.next - bytes) + (writer.count > 0);
}

size_t hw_span_encode(hw_span *span, const double *points, uint8_t bytes[HW_SPAN_MAX_BYTES]) {
    grid_span grid;
    uint8_t encoded[WORST_BYTES];
    if (span->count > HW_SPAN_MAX_POINTS) span->count = HW_SPAN_MAX_POINTS;
    span->count = quantise(points, span->count, (double)(1u << span->grid_bits), &grid);
    size_t size = put_span(span, &grid, encoded);
    while (size > HW_SPAN_MAX_BYTES) {
        span->count = span->count / 2 + 1;
        size = put_span(span, &grid, encoded);
    }
    memcpy(bytes, encoded, size);
    return size;
}
