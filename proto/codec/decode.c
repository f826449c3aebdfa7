#include "predict.h"
#include "span.h"

#include <string.h>

static bool get_header(hw_bit_reader *reader, hw_span *span) {
    uint64_t label = hw_get_golomb(reader, HW_ORDER_LABEL);
    uint64_t first = hw_get_golomb(reader, 0);
    uint64_t count = hw_get_golomb(reader, HW_ORDER_COUNT) + 1;
    int64_t grid_bits = HW_GRID_BITS_DEFAULT + hw_unzigzag(hw_get_golomb(reader, 0));
    if (label > UINT32_MAX || count > HW_SPAN_MAX_POINTS || first + count > UINT32_MAX)
        return false;
    if (grid_bits < 0 || grid_bits > HW_GRID_BITS_MAX) return false;
    *span = (hw_span){(uint32_t)label, (uint32_t)first, (uint32_t)count, (uint32_t)grid_bits};
    return !reader->failed;
}

static void add_steps(hw_bit_reader *reader, int32_t *offset, uint64_t code) {
    int64_t exact = *offset + hw_unzigzag(code) * HW_STEP;
    *offset = hw_clamp_offset(exact);
    if (*offset != exact) reader->failed = true;
}

static void get_sparse(hw_bit_reader *reader, uint32_t *codes, uint32_t count, unsigned shift) {
    for (uint32_t index = 0; index < count;) {
        if (hw_get_bits(reader, 1) == 0) {
            index += 1u << shift;
            continue;
        }
        index += (uint32_t)hw_get_bits(reader, shift);
        if (index < count)
            codes[index++] = hw_get_rice(reader, 1) + 1;
        else
            reader->failed = true;
    }
}

/* Reads one level's codes on one axis, and returns the mode that the next is expected to have. */
static int get_column(hw_bit_reader *reader, uint32_t *codes, uint32_t count, int expected) {
    memset(codes, 0, count * sizeof *codes);
    if (count == 1) {
        uint64_t code = hw_get_golomb(reader, hw_lone_order(expected));
        if (code >> HW_RICE_PLAIN_BITS)
            reader->failed = true;
        else
            codes[0] = (uint32_t)code;
        return hw_mode_after_lone(expected, codes[0]);
    }
    int mode = expected + (int)hw_unzigzag(hw_get_rice(reader, 0));
    if (mode < 0 || mode > HW_MAX_MODE) {
        reader->failed = true;
        return 0;
    }
    if (mode >= HW_MODE_RICE) {
        for (uint32_t index = 0; index < count; index++)
            codes[index] = hw_get_rice(reader, (unsigned)(mode - HW_MODE_RICE));
    } else if (mode != HW_MODE_ZERO) {
        get_sparse(reader, codes, count, hw_block_shift(mode));
    }
    return hw_next_mode(mode);
}

static void get_level(hw_bit_reader *reader, hw_offset *points, int32_t stride, int32_t last,
                      int expected[3]) {
    uint32_t codes[3][HW_SPAN_MAX_POINTS / 2], count = hw_predict_level(points, stride, last);
    bool is_centred = count >= HW_MIN_CENTRED_LEVEL && hw_get_bits(reader, 1);
    for (int column = 0; column < 3; column++)
        expected[column] = get_column(reader, codes[column], count, expected[column]);
    for (uint32_t index = 0; index < count; index++) {
        int32_t at = (2 * (int32_t)index + 1) * stride;
        hw_offset *here = points + at;
        hw_chord chord = hw_chord_at(here, stride, is_centred ? last - at : 0);
        add_steps(reader, &here->axis[chord.axes[1]], codes[1][index]);
        add_steps(reader, &here->axis[chord.axes[2]], codes[2][index]);
        here->axis[chord.axes[0]] = hw_predict_centred(&chord, here);
        add_steps(reader, &here->axis[chord.axes[0]], codes[0][index]);
    }
}

/* An end in steps, which without a home, or far from it, is given from `from`. */
static void get_end(hw_bit_reader *reader, int64_t steps[3], const int64_t from[3], unsigned order,
                    const int64_t *home, uint32_t grid_bits) {
    bool is_at_home = home && !hw_get_bits(reader, 1);
    bool is_near = home && (is_at_home || !hw_get_bits(reader, 1));
    for (int axis = 0; axis < 3; axis++) {
        steps[axis] = is_near ? hw_home_steps(home[axis], grid_bits) : from[axis];
        if (!is_at_home)
            steps[axis] += hw_unzigzag(hw_get_golomb(reader, is_near ? HW_ORDER_NEAR_HOME : order));
    }
}

uint32_t hw_span_label(const uint8_t *bytes, size_t size) {
    hw_bit_reader reader = {.next = bytes, .end = bytes + size};
    return (uint32_t)hw_get_golomb(&reader, HW_ORDER_LABEL);
}

size_t hw_span_decode(const uint8_t *bytes, size_t size, hw_span *span,
                      double points[3 * HW_SPAN_MAX_POINTS]) {
    return hw_span_decode_homed(bytes, size, NULL, span, points);
}

size_t hw_span_decode_homed(const uint8_t *bytes, size_t size, const hw_home *home, hw_span *span,
                            double points[3 * HW_SPAN_MAX_POINTS]) {
    if (size == 0) return 0;
    hw_bit_reader reader = {.next = bytes, .end = bytes + size};
    if (!get_header(&reader, span)) return 0;

    int32_t last = (int32_t)span->count - 1;
    hw_offset offsets[HW_SPAN_MAX_POINTS];
    memset(offsets, 0, span->count * sizeof *offsets);
    int64_t origin[3], end[3];
    get_end(&reader, origin, (const int64_t[3]){0}, HW_ORDER_ORIGIN, home ? home->ends[0] : NULL,
            span->grid_bits);
    if (last > 0)
        get_end(&reader, end, origin, HW_ORDER_END, home ? home->ends[1] : NULL, span->grid_bits);
    for (int axis = 0; axis < 3 && last > 0; axis++) {
        /* With a home that is not its own, the two ends may lie any way apart. */
        int64_t run = end[axis] - origin[axis], most = HW_MAX_OFFSET / HW_STEP;
        add_steps(&reader, &offsets[last].axis[axis],
                  home && (run > most || run < -most) ? 0 : hw_zigzag(run));
    }

    int expected[3] = {HW_FIRST_MODE, HW_FIRST_MODE, HW_FIRST_MODE};
    for (int32_t stride = hw_top_stride(last); stride > 0; stride /= 2)
        get_level(&reader, offsets, stride, last, expected);
    if (reader.failed) return 0;

    double unit = 1.0 / (double)(HW_STEP << span->grid_bits);
    for (size_t point = 0; point < span->count; point++)
        for (size_t axis = 0; axis < 3; axis++)
            points[3 * point + axis] =
                (double)(origin[axis] * HW_STEP + offsets[point].axis[axis]) * unit;
    return (size_t)(reader.next - bytes) - reader.count / 8;
}
