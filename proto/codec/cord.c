#include "cord.h"

#include <math.h>
#include <pb_decode.h>
#include <pb_encode.h>
#include <string.h>

#define MATERIAL_STEPS 0x1p16 /* in a metre */
#define MOST_MATERIAL 0x1p31  /* m */
#define EVENNESS 2e-5         /* the share by which links may differ, and count as equal */
#define MAX_MARKS 16
#define LEVELS_PER_DOUBLING 256
#define MOST_LEVEL (64 * LEVELS_PER_DOUBLING)

enum { IS_CURVE = 1, STARTS_AT_STATION = 2 };

_Static_assert(HW_SPAN_MAX_BYTES + 16 + MAX_MARKS * 9 <= HW_RECORD_MAX_BYTES, "a layout fits");

/* The last point up to `last` that equal links lead to, with no station on the way. */
static uint32_t next_mark(const hw_cord *cord, uint32_t from, uint32_t last) {
    const double *materials = cord->materials;
    double link = materials[from + 1] - materials[from];
    uint32_t mark = from + 1;
    while (mark < last && !cord->stations[mark] &&
           fabs(materials[mark + 1] - materials[mark] - link) <= EVENNESS * link)
        mark++;
    return mark;
}

bool hw_cord_is_plain(const hw_cord *cord, hw_plain_layout plain) {
    const hw_layout *layout = &cord->layout;
    return layout->links == plain.links && !layout->is_curve && layout->edit_age == 0 &&
           cord->materials[0] == 0 &&
           fabs(cord->materials[plain.links] - plain.rest_length) <= 1 / MATERIAL_STEPS &&
           next_mark(cord, 0, plain.links) == plain.links;
}

static int64_t material_steps(double material) {
    return llround(fmin(fmax(material, -MOST_MATERIAL), MOST_MATERIAL) * MATERIAL_STEPS);
}

static void put_layout(pb_ostream_t *stream, const hw_cord *cord, uint32_t at, uint32_t last) {
    const hw_layout *layout = &cord->layout;
    int64_t material = material_steps(cord->materials[at]);
    (void)pb_encode_varint(stream, 4 * (uint64_t)layout->links + (layout->is_curve ? IS_CURVE : 0) +
                                       (cord->stations[at] ? STARTS_AT_STATION : 0));
    (void)pb_encode_varint(stream, layout->edit_age);
    (void)pb_encode_svarint(stream, material);
    while (at < last) {
        uint32_t mark = next_mark(cord, at, last);
        int64_t steps = material_steps(cord->materials[mark]) - material;
        if (steps < 0) steps = 0;
        (void)pb_encode_varint(stream, 2 * (mark - at) + cord->stations[mark]);
        (void)pb_encode_varint(stream, (uint64_t)steps);
        material += steps;
        at = mark;
    }
}

size_t hw_cord_encode(const hw_cord *cord, uint32_t handle, bool is_plain, uint32_t grid_bits,
                      uint32_t *next, uint8_t bytes[HW_RECORD_MAX_BYTES]) {
    return hw_cord_encode_homed(cord, NULL, handle, is_plain, grid_bits, next, bytes);
}

hw_home hw_cord_home(const hw_cord *cord) {
    hw_home home;
    for (size_t end = 0; end < 2; end++) {
        for (size_t axis = 0; axis < 3; axis++) {
            double place = cord->points[3 * end * cord->layout.links + axis];
            home.ends[end][axis] =
                fabs(place) < 0x1p24 ? (int64_t)floor(ldexp(place, HW_HOME_BITS)) : 0;
        }
    }
    return home;
}

size_t hw_cord_encode_homed(const hw_cord *cord, const hw_home *home, uint32_t handle,
                            bool is_plain, uint32_t grid_bits, uint32_t *next,
                            uint8_t bytes[HW_RECORD_MAX_BYTES]) {
    uint32_t first = *next, last = cord->layout.links;
    if (last - first >= HW_SPAN_MAX_POINTS) last = first + HW_SPAN_MAX_POINTS - 1;
    uint32_t reach = is_plain ? last : first;
    for (int marks = 0; marks < MAX_MARKS && reach < last; marks++)
        reach = next_mark(cord, reach, last);

    /* A taut curve's sag goes with the root of its slack, so a millimetre would show. */
    if (cord->layout.is_curve) grid_bits = HW_GRID_BITS_MAX;
    hw_span span = {2 * handle + !is_plain, first, reach - first + 1, grid_bits};
    size_t size = hw_span_encode_homed(&span, home, cord->points + 3 * (size_t)first, bytes);
    *next = first + span.count;
    if (is_plain) return size;
    pb_ostream_t stream = pb_ostream_from_buffer(bytes + size, HW_RECORD_MAX_BYTES - size);
    put_layout(&stream, cord, first, *next - 1);
    return size + stream.bytes_written;
}

static bool get_marks(pb_istream_t *stream, hw_cord_piece *piece) {
    for (uint32_t at = 0; at + 1 < piece->count;) {
        uint32_t code = 0;
        uint64_t steps = 0;
        if (!pb_decode_varint32(stream, &code) || !pb_decode_varint(stream, &steps)) return false;
        uint32_t links = code / 2;
        if (links == 0 || links >= piece->count - at) return false;
        for (uint32_t link = 1; link <= links; link++)
            piece->materials[at + link] =
                piece->materials[at] + (double)steps / MATERIAL_STEPS * link / links;
        at += links;
        piece->stations[at] = code % 2;
    }
    return true;
}

static bool get_layout(pb_istream_t *stream, hw_cord_piece *piece) {
    uint32_t head = 0;
    int64_t material = 0;
    if (!pb_decode_varint32(stream, &head) ||
        !pb_decode_varint32(stream, &piece->layout.edit_age) ||
        !pb_decode_svarint(stream, &material))
        return false;
    uint32_t links = piece->layout.links = head / 4;
    piece->layout.is_curve = head & IS_CURVE;
    piece->stations[0] = head & STARTS_AT_STATION;
    piece->materials[0] = (double)material / MATERIAL_STEPS;
    return links > 0 && links <= HW_CORD_MAX_LINKS && piece->first + piece->count <= links + 1 &&
           get_marks(stream, piece);
}

size_t hw_cord_decode(const uint8_t *bytes, size_t size, hw_cord_piece *piece) {
    return hw_cord_decode_homed(bytes, size, NULL, piece);
}

size_t hw_cord_decode_homed(const uint8_t *bytes, size_t size, const hw_home *home,
                            hw_cord_piece *piece) {
    hw_span span;
    size_t used = hw_span_decode_homed(bytes, size, home, &span, piece->points);
    if (used == 0) return 0;
    piece->handle = span.label / 2;
    piece->has_layout = span.label % 2;
    piece->first = span.first;
    piece->count = span.count;
    memset(piece->stations, 0, span.count * sizeof *piece->stations);
    if (!piece->has_layout) return used;
    pb_istream_t stream = pb_istream_from_buffer(bytes + used, size - used);
    return get_layout(&stream, piece) ? size - stream.bytes_left : 0;
}

bool hw_cord_piece_assume(hw_cord_piece *piece, hw_plain_layout plain) {
    if (plain.links == 0 || piece->first + piece->count - 1 > plain.links) return false;
    piece->layout = (hw_layout){.links = plain.links};
    for (uint32_t point = 0; point < piece->count; point++)
        piece->materials[point] = (double)(piece->first + point) / plain.links * plain.rest_length;
    return true;
}

void hw_cord_piece_place(const hw_cord_piece *piece, const hw_cord *cord) {
    size_t first = piece->first, count = piece->count;
    memcpy(cord->points + 3 * first, piece->points, 3 * count * sizeof(double));
    memcpy(cord->materials + first, piece->materials, count * sizeof(double));
    memcpy(cord->stations + first, piece->stations, count * sizeof(bool));
}

size_t hw_tensions_encode(const double *newtons, uint32_t total, uint32_t handle, uint32_t *next,
                          uint8_t bytes[HW_RECORD_MAX_BYTES]) {
    pb_ostream_t stream = pb_ostream_from_buffer(bytes, HW_RECORD_MAX_BYTES);
    (void)pb_encode_varint(&stream, handle);
    (void)pb_encode_varint(&stream, total);
    (void)pb_encode_varint(&stream, *next);
    int64_t previous = 0;
    for (int count = 0; count < HW_TENSIONS_PER_RECORD && *next < total; count++) {
        double exact = LEVELS_PER_DOUBLING * log2(1 + fmax(newtons[(*next)++], 0));
        int64_t level = llround(fmin(exact, MOST_LEVEL));
        (void)pb_encode_svarint(&stream, level - previous);
        previous = level;
    }
    return stream.bytes_written;
}

size_t hw_tensions_decode(const uint8_t *bytes, size_t size, hw_tensions *tensions) {
    pb_istream_t stream = pb_istream_from_buffer(bytes, size);
    if (!pb_decode_varint32(&stream, &tensions->handle) ||
        !pb_decode_varint32(&stream, &tensions->total) ||
        !pb_decode_varint32(&stream, &tensions->first) || tensions->first >= tensions->total ||
        tensions->total < 3 || tensions->total > HW_CORD_MAX_LINKS + 2)
        return 0;
    uint32_t left = tensions->total - tensions->first;
    tensions->count = left < HW_TENSIONS_PER_RECORD ? left : HW_TENSIONS_PER_RECORD;
    double level = 0;
    for (uint32_t index = 0; index < tensions->count; index++) {
        int64_t change = 0;
        if (!pb_decode_svarint(&stream, &change)) return 0;
        level += (double)change;
        if (level < 0 || level > MOST_LEVEL) return 0;
        tensions->newtons[index] = exp2(level / LEVELS_PER_DOUBLING) - 1;
    }
    return size - stream.bytes_left;
}
