#include "predict.h"
#include "span.h"

static int32_t checked_offset(hw_bit_reader *reader, int64_t offset) {
    int32_t clamped = hw_clamp_offset(offset);
    if (clamped != offset) reader->failed = true;
    return clamped;
}

static bool get_header(hw_bit_reader *reader, hw_span *span) {
    uint64_t rope = hw_get_golomb(reader, HW_ORDER_ROPE);
    uint64_t first = hw_get_golomb(reader, 0);
    uint64_t count = hw_get_golomb(reader, HW_ORDER_COUNT) + 1;
    int64_t grid_bits = HW_GRID_BITS_DEFAULT + hw_unzigzag(hw_get_golomb(reader, 0));
    if (rope > UINT32_MAX || count > HW_SPAN_MAX_POINTS || first + count > UINT32_MAX) return false;
    if (grid_bits < 0 || grid_bits > HW_GRID_BITS_MAX) return false;
    *span = (hw_span){(uint32_t)rope, (uint32_t)first, (uint32_t)count, (uint32_t)grid_bits};
    return !reader->failed;
}

static bool get_level(hw_bit_reader *reader, int32_t *offsets, int32_t stride, int32_t last,
                      int expected[3]) {
    for (int32_t at = stride; at < last; at += 2 * stride)
        hw_predict(offsets, at, stride, last, offsets + (ptrdiff_t)3 * at);
    for (int axis = 0; axis < 3; axis++) {
        int64_t mode = expected[axis] + hw_unzigzag(hw_get_golomb(reader, 0));
        if (mode < 0 || mode > HW_MAX_MODE) return false;
        for (int32_t at = stride; at < last; at += 2 * stride) {
            int64_t residual = mode ? hw_unzigzag(hw_get_rice(reader, (unsigned)mode - 1)) : 0;
            offsets[3 * at + axis] = checked_offset(reader, offsets[3 * at + axis] + residual);
        }
        expected[axis] = hw_next_mode((int)mode);
    }
    return true;
}

size_t hw_span_decode(const uint8_t *bytes, size_t size, hw_span *span,
                      double points[3 * HW_SPAN_MAX_POINTS]) {
    if (size == 0) return 0;
    hw_bit_reader reader = {.next = bytes, .end = bytes + size};
    if (!get_header(&reader, span)) return 0;

    int32_t last = (int32_t)span->count - 1;
    int32_t offsets[3 * HW_SPAN_MAX_POINTS] = {0};
    int64_t origin[3];
    for (int axis = 0; axis < 3; axis++)
        origin[axis] = hw_unzigzag(hw_get_golomb(&reader, HW_ORDER_ORIGIN));
    for (int axis = 0; axis < 3 && last > 0; axis++)
        offsets[3 * last + axis] =
            checked_offset(&reader, hw_unzigzag(hw_get_golomb(&reader, HW_ORDER_END)));

    int expected[3] = {HW_FIRST_MODE, HW_FIRST_MODE, HW_FIRST_MODE};
    for (int32_t stride = hw_top_stride(last); stride > 0; stride /= 2)
        if (!get_level(&reader, offsets, stride, last, expected)) return 0;
    if (reader.failed) return 0;

    double step = 1.0 / (double)(1u << span->grid_bits);
    for (size_t point = 0; point < span->count; point++)
        for (size_t axis = 0; axis < 3; axis++)
            points[3 * point + axis] = (double)(origin[axis] + offsets[3 * point + axis]) * step;
    return (size_t)(reader.next - bytes) - reader.count / 8;
}
