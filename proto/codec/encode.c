#include "predict.h"
#include "span.h"

#include <math.h>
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

/* Returns how many points lie near enough to the first to share its span. Offsets are made positive
 * to be rounded down, which needs no branch. */
static uint32_t quantise(const double *points, uint32_t count, double scale, source *out) {
    const double reach = HW_MAX_OFFSET - HW_STEP;
    double base[3];
    for (int axis = 0; axis < 3; axis++) {
        out->origin[axis] = (fine_of(points[axis], scale) + HW_STEP / 2) >> HW_STEP_SHIFT;
        base[axis] = (double)(out->origin[axis] * HW_STEP - HW_MAX_OFFSET);
    }
    for (uint32_t point = 1; point < count; point++) {
        const double *at = points + 3 * (size_t)point;
        double x = at[0] * scale - base[0], y = at[1] * scale - base[1],
               z = at[2] * scale - base[2];
        if (!(fabs(x - HW_MAX_OFFSET) <= reach && fabs(y - HW_MAX_OFFSET) <= reach &&
              fabs(z - HW_MAX_OFFSET) <= reach))
            return point;
        out->offsets[point] = (hw_offset){{(int32_t)x - HW_MAX_OFFSET, (int32_t)y - HW_MAX_OFFSET,
                                           (int32_t)z - HW_MAX_OFFSET, 0}};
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

/* Gives up, and returns false, once its codes sum to as much as the plain ones. */
static bool code_centred(coding *out, const coding *plain, uint32_t plain_sum,
                         const hw_offset *exact, const hw_offset *predicted, int32_t stride,
                         int32_t last) {
    uint32_t count = 0, sum = 0;
    for (int32_t at = stride; at < last; at += 2 * stride, count++) {
        hw_chord chord = hw_chord_at(predicted + at, stride, last - at);
        const int32_t *codes = plain->codes[count].axis;
        int longest = chord.axes[0];
        int32_t guess = chord.run[0] != 0 ? hw_predict_centred(&chord, &plain->points[count])
                                          : predicted[at].axis[longest];
        int32_t steps = nearest_steps(exact[at].axis[longest] - guess);
        int32_t first = code_of(steps), second = codes[chord.axes[1]], third = codes[chord.axes[2]];
        sum += (uint32_t)(first + second + third);
        if (sum >= plain_sum) return false;
        out->points[count] = plain->points[count];
        out->points[count].axis[longest] = guess + steps * HW_STEP;
        out->codes[count] = (hw_offset){{first, second, third, 0}};
    }
    tally(out, count);
    return true;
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
        if (sum > count && code_centred(&centred, &plain, sum, exact, decoded, stride, last))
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

/* An end, in steps. Without a home, or far from it, it is given from `from`. */
static void put_end(hw_bit_writer *writer, const int64_t steps[3], const int64_t from[3],
                    unsigned order, const int64_t *home, uint32_t grid_bits) {
    uint64_t far[3], near[3] = {0};
    unsigned far_bits = 0, near_bits = 0;
    for (int axis = 0; axis < 3; axis++) {
        far[axis] = hw_zigzag(steps[axis] - from[axis]);
        if (home) near[axis] = hw_zigzag(steps[axis] - hw_home_steps(home[axis], grid_bits));
        far_bits += hw_golomb_bits(far[axis], order);
        near_bits += hw_golomb_bits(near[axis], HW_ORDER_NEAR_HOME);
    }
    bool is_near = home && near_bits < far_bits,
         is_at_home = home && !(near[0] | near[1] | near[2]);
    if (home) hw_put_bits(writer, is_at_home ? 0 : is_near ? 1 : 3, is_at_home ? 1 : 2);
    for (int axis = 0; !is_at_home && axis < 3; axis++)
        hw_put_golomb(writer, is_near ? near[axis] : far[axis],
                      is_near ? HW_ORDER_NEAR_HOME : order);
}

static size_t put_span(const hw_span *span, const hw_home *home, const source *points,
                       uint8_t bytes[WORST_BYTES]) {
    hw_bit_writer writer = {.next = bytes};
    int32_t last = (int32_t)span->count - 1;
    hw_put_golomb(&writer, span->label, HW_ORDER_LABEL);
    hw_put_golomb(&writer, span->first, 0);
    hw_put_golomb(&writer, (uint64_t)last, HW_ORDER_COUNT);
    hw_put_golomb(&writer, hw_zigzag((int64_t)span->grid_bits - HW_GRID_BITS_DEFAULT), 0);
    put_end(&writer, points->origin, (const int64_t[3]){0}, HW_ORDER_ORIGIN,
            home ? home->ends[0] : NULL, span->grid_bits);
    if (last <= 0) return (size_t)(writer.next - bytes) + (writer.count > 0);

    hw_offset decoded[HW_SPAN_MAX_POINTS];
    int64_t end[3];
    decoded[0] = decoded[last] = (hw_offset){0};
    for (int axis = 0; axis < 3; axis++) {
        int32_t steps = nearest_steps(points->offsets[last].axis[axis]);
        decoded[last].axis[axis] = steps * HW_STEP;
        end[axis] = points->origin[axis] + steps;
    }
    put_end(&writer, end, points->origin, HW_ORDER_END, home ? home->ends[1] : NULL,
            span->grid_bits);
    int expected[3] = {HW_FIRST_MODE, HW_FIRST_MODE, HW_FIRST_MODE};
    for (int32_t stride = hw_top_stride(last); stride > 0; stride /= 2)
        put_level(&writer, points->offsets, decoded, stride, last, expected);
    return (size_t)(writer.next - bytes) + (writer.count > 0);
}

size_t hw_span_encode(hw_span *span, const double *points, uint8_t bytes[HW_SPAN_MAX_BYTES]) {
    return hw_span_encode_homed(span, NULL, points, bytes);
}

size_t hw_span_encode_homed(hw_span *span, const hw_home *home, const double *points,
                            uint8_t bytes[HW_SPAN_MAX_BYTES]) {
    source quantised;
    uint8_t encoded[WORST_BYTES];
    if (span->count > HW_SPAN_MAX_POINTS) span->count = HW_SPAN_MAX_POINTS;
    span->count = quantise(points, span->count, (double)(HW_STEP << span->grid_bits), &quantised);
    size_t size = put_span(span, home, &quantised, encoded);
    while (size > HW_SPAN_MAX_BYTES) {
        span->count = span->count / 2 + 1;
        size = put_span(span, home, &quantised, encoded);
    }
    memcpy(bytes, encoded, size);
    return size;
}
