#include "predict.h"
#include "span.h"

#include <string.h>

/* Room for a span in which every residual escapes. */
#define WORST_BYTES (256 + HW_SPAN_MAX_POINTS * 3 * (HW_RICE_ESCAPE + 5 + HW_RICE_PLAIN_BITS) / 8)

typedef struct source {
    int64_t origin[3]; /* in steps */
    hw_offset offsets[HW_SPAN_MAX_POINTS];
} source;

/* Rounds down, whatever the rounding mode. NaN lands on the lower limit. */
static int64_t fine_of(double coordinate, double scale) {
    double scaled = coordinate * scale;
    scaled = scaled > (double)-HW_MAX_FINE ? scaled : (double)-HW_MAX_FINE;
    scaled = scaled < (double)HW_MAX_FINE ? scaled : (double)HW_MAX_FINE;
    int64_t fine = (int64_t)scaled;
    return fine - ((double)fine > scaled);
}

static int32_t nearest_steps(int32_t offset) {
    return (offset + HW_STEP / 2) >> HW_STEP_SHIFT;
}

/* Returns how many points lie near enough to the first to share its span. */
static uint32_t quantise(const double *points, uint32_t count, double scale, source *out) {
    const uint64_t reach = HW_MAX_OFFSET - HW_STEP;
    for (int axis = 0; axis < 3; axis++)
        out->origin[axis] = (fine_of(points[axis], scale) + HW_STEP / 2) >> HW_STEP_SHIFT;
    for (uint32_t point = 0; point < count; point++, points += 3) {
        int64_t x = fine_of(points[0], scale) - out->origin[0] * HW_STEP;
        int64_t y = fine_of(points[1], scale) - out->origin[1] * HW_STEP;
        int64_t z = fine_of(points[2], scale) - out->origin[2] * HW_STEP;
        if (x + reach > 2 * reach || y + reach > 2 * reach || z + reach > 2 * reach) return point;
        out->offsets[point] = (hw_offset){{(int32_t)x, (int32_t)y, (int32_t)z, 0}};
    }
    return count;
}

/* One lane of a level's residuals, as zigzag codes. */
typedef struct column {
    const hw_offset *codes;
    int lane;
    uint32_t count, sum, nonzero;
} column;

static uint32_t estimate_bits(const column *level, int mode, int expected) {
    uint32_t bits = (uint32_t)hw_zigzag(mode - expected);
    if (mode >= HW_MODE_RICE) {
        unsigned shift = (unsigned)(mode - HW_MODE_RICE);
        uint32_t rounded_off = level->nonzero * ((1u << shift) - 1) / 2;
        uint32_t quotients = level->sum > rounded_off ? (level->sum - rounded_off) >> shift : 0;
        return bits + level->count * (shift + 1) + quotients;
    }
    unsigned shift = hw_block_shift(mode);
    return bits + ((level->count - level->nonzero) >> shift) + level->nonzero * (shift + 2) +
           level->sum / 2;
}

static int choose_mode(const column *level, int expected) {
    if (level->sum == 0) return HW_MODE_ZERO;
    int lowest = HW_MODE_SPARSE + (int)hw_top_bit(level->sum) - (int)hw_top_bit(level->count);
    if (lowest < HW_MODE_RARE) lowest = HW_MODE_RARE;
    if (lowest > HW_MAX_MODE - 2) lowest = HW_MAX_MODE - 2;
    uint32_t best = UINT32_MAX;
    for (int mode = lowest; mode < lowest + 3; mode++) {
        uint32_t ranked = estimate_bits(level, mode, expected) << 5 | (uint32_t)mode;
        best = ranked < best ? ranked : best;
    }
    return (int)(best & 31);
}

/* A zero bit for each whole block of zeros; a one, the zeros left over, and then the code. */
static void put_sparse(hw_bit_writer *writer, const column *level, unsigned shift) {
    uint32_t run = 0, block = 1u << shift;
    for (uint32_t index = 0, left = level->nonzero; left > 0; index++) {
        uint32_t code = (uint32_t)level->codes[index].axis[level->lane];
        if (code == 0) continue;
        for (; index - run >= block; run += block) hw_put_bits(writer, 0, 1);
        hw_put_bits(writer, (index - run) << 1 | 1, shift + 1);
        hw_put_rice(writer, code - 1, 1);
        run = index + 1;
        left--;
    }
    for (; run < level->count; run += block) hw_put_bits(writer, 0, 1);
}

/* Returns the mode that the next level is expected to have. */
static int put_column(hw_bit_writer *writer, const column *level, int expected) {
    if (level->count == 1) {
        hw_put_golomb(writer, level->sum, hw_lone_order(expected));
        return hw_mode_after_lone(expected, level->sum);
    }
    int mode = choose_mode(level, expected);
    hw_put_rice(writer, (uint32_t)hw_zigzag(mode - expected), 0);
    if (mode >= HW_MODE_RICE) {
        for (uint32_t index = 0; index < level->count; index++)
            hw_put_rice(writer, (uint32_t)level->codes[index].axis[level->lane],
                        (unsigned)(mode - HW_MODE_RICE));
    } else if (mode != HW_MODE_ZERO) {
        put_sparse(writer, level, hw_block_shift(mode));
    }
    return hw_next_mode(mode);
}

/* One way to code a level: its residuals, and its points as the decoder will then have them. */
typedef struct coding {
    hw_offset codes[HW_SPAN_MAX_POINTS / 2], points[HW_SPAN_MAX_POINTS / 2];
    hw_offset sum, nonzero;
} coding;

static int32_t code_of(int32_t steps) {
    return (2 * steps) ^ (steps >> 31);
}

/* Returns the sum of all its codes. */
static uint32_t tally(coding *level, uint32_t count) {
    hw_offset sum = {0}, nonzero = {0};
    for (uint32_t index = 0; index < count; index++) {
        for (int lane = 0; lane < HW_LANES; lane++) {
            sum.axis[lane] += level->codes[index].axis[lane];
            nonzero.axis[lane] += level->codes[index].axis[lane] != 0;
        }
    }
    level->sum = sum, level->nonzero = nonzero;
    return (uint32_t)(sum.axis[0] + sum.axis[1] + sum.axis[2]);
}

static uint32_t code_plain(coding *out, const hw_offset *exact, const hw_offset *predicted,
                           int32_t stride, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        uint32_t at = (2 * index + 1) * (uint32_t)stride;
        hw_offset point = predicted[at], wanted = exact[at], code;
        for (int lane = 0; lane < HW_LANES; lane++) {
            int32_t steps = nearest_steps(wanted.axis[lane] - point.axis[lane]);
            point.axis[lane] += steps * HW_STEP;
            code.axis[lane] = code_of(steps);
        }
        out->points[index] = point;
        out->codes[index] = code;
    }
    return tally(out, count);
}

static uint32_t code_centred(coding *out, const coding *plain, const hw_offset *exact,
                             const hw_offset *predicted, int32_t stride, int32_t last) {
    uint32_t count = 0;
    for (int32_t at = stride; at < last; at += 2 * stride, count++) {
        hw_chord chord = hw_chord_at(predicted + at, stride, last - at);
        const int32_t *codes = plain->codes[count].axis;
        int longest = chord.axes[0];
        hw_offset *point = &out->points[count];
        *point = plain->points[count];
        point->axis[longest] = predicted[at].axis[longest];
        int32_t guess = hw_predict_centred(&chord, point);
        int32_t steps = nearest_steps(exact[at].axis[longest] - guess);
        point->axis[longest] = guess + steps * HW_STEP;
        out->codes[count] =
            (hw_offset){{code_of(steps), codes[chord.axes[1]], codes[chord.axes[2]], 0}};
    }
    return tally(out, count);
}

/* `decoded` holds the points as the decoder will have them, which later levels predict from. */
static void put_level(hw_bit_writer *out, const hw_offset *exact, hw_offset *decoded,
                      int32_t stride, int32_t last, int expected[3]) {
    coding plain, centred;
    const coding *chosen = &plain;
    hw_bit_writer writer = *out; /* a local copy stays in registers */
    uint32_t count = hw_predict_level(decoded, stride, last);
    uint32_t sum = code_plain(&plain, exact, decoded, stride, count);
    if (count >= HW_MIN_CENTRED_LEVEL) {
        /* A quiet level has too little to gain for the time that trying takes. */
        if (sum > count && code_centred(&centred, &plain, exact, decoded, stride, last) < sum)
            chosen = &centred;
        hw_put_bits(&writer, chosen == &centred, 1);
    }
    for (uint32_t index = 0; index < count; index++)
        decoded[(2 * index + 1) * (uint32_t)stride] = chosen->points[index];
    for (int lane = 0; lane < 3; lane++) {
        column level = {chosen->codes, lane, count, (uint32_t)chosen->sum.axis[lane],
                        (uint32_t)chosen->nonzero.axis[lane]};
        expected[lane] = put_column(&writer, &level, expected[lane]);
    }
    *out = writer;
}

static size_t put_span(const hw_span *span, const source *points, uint8_t bytes[WORST_BYTES]) {
    hw_bit_writer writer = {.next = bytes};
    int32_t last = (int32_t)span->count - 1;
    hw_put_golomb(&writer, span->rope, HW_ORDER_ROPE);
    hw_put_golomb(&writer, span->first, 0);
    hw_put_golomb(&writer, (uint64_t)last, HW_ORDER_COUNT);
    hw_put_golomb(&writer, hw_zigzag((int64_t)span->grid_bits - HW_GRID_BITS_DEFAULT), 0);
    for (int axis = 0; axis < 3; axis++)
        hw_put_golomb(&writer, hw_zigzag(points->origin[axis]), HW_ORDER_ORIGIN);
    if (last <= 0) return (size_t)(writer.next - bytes) + (writer.count > 0);

    hw_offset decoded[HW_SPAN_MAX_POINTS];
    decoded[0] = decoded[last] = (hw_offset){0};
    for (int axis = 0; axis < 3; axis++) {
        int32_t steps = nearest_steps(points->offsets[last].axis[axis]);
        decoded[last].axis[axis] = steps * HW_STEP;
        hw_put_golomb(&writer, hw_zigzag(steps), HW_ORDER_END);
    }
    int expected[3] = {HW_FIRST_MODE, HW_FIRST_MODE, HW_FIRST_MODE};
    for (int32_t stride = hw_top_stride(last); stride > 0; stride /= 2)
        put_level(&writer, points->offsets, decoded, stride, last, expected);
    return (size_t)(writer.next - bytes) + (writer.count > 0);
}

size_t hw_span_encode(hw_span *span, const double *points, uint8_t bytes[HW_SPAN_MAX_BYTES]) {
    source quantised;
    uint8_t encoded[WORST_BYTES];
    if (span->count > HW_SPAN_MAX_POINTS) span->count = HW_SPAN_MAX_POINTS;
    span->count = quantise(points, span->count, (double)(HW_STEP << span->grid_bits), &quantised);
    size_t size = put_span(span, &quantised, encoded);
    while (size > HW_SPAN_MAX_BYTES) {
        span->count = span->count / 2 + 1;
        size = put_span(span, &quantised, encoded);
    }
    memcpy(bytes, encoded, size);
    return size;
}
