/* The records that carry a rope: its spans, each with a layout where one is needed, and tensions.
 *
 * Each record decodes by itself and says where it ends. docs/protocol.md gives the format. */
#ifndef HAWSER_PROTO_CODEC_CORD_H
#define HAWSER_PROTO_CODEC_CORD_H

#include "span.h"

#include <stdbool.h>

#define HW_RECORD_MAX_BYTES 1120
#define HW_CORD_MAX_LINKS (1u << 20)
#define HW_TENSIONS_PER_RECORD 256

/* What a span without a layout means: equal links, from material coordinate 0. */
typedef struct hw_plain_layout {
    uint32_t links;
    double rest_length;
} hw_plain_layout;

/* What holds for a whole rope at one tick. */
typedef struct hw_layout {
    uint32_t links;
    uint32_t edit_age; /* ticks since the last at which it was uncut, unjoined and so on; or 0 */
    bool is_curve;     /* its points are only those between which it hangs as a catenary */
} hw_layout;

/* Each array has an entry for every point. */
typedef struct hw_cord {
    hw_layout layout;
    double *points; /* x, y, z */
    double *materials;
    bool *stations; /* between its ends, the rope is fastened there or runs through something */
} hw_cord;

bool hw_cord_is_plain(const hw_cord *cord, hw_plain_layout plain);

/* Encodes one record from point `*next` on, and moves that on. Returns the size. */
size_t hw_cord_encode(const hw_cord *cord, uint32_t handle, bool is_plain, uint32_t grid_bits,
                      uint32_t *next, uint8_t bytes[HW_RECORD_MAX_BYTES]);

typedef struct hw_cord_piece {
    uint32_t handle, first, count;
    bool has_layout; /* or else it needs hw_cord_piece_assume() */
    hw_layout layout;
    double points[3 * HW_SPAN_MAX_POINTS], materials[HW_SPAN_MAX_POINTS];
    bool stations[HW_SPAN_MAX_POINTS];
} hw_cord_piece;

/* Takes any bytes. Returns the record's size, or 0 for damage. */
size_t hw_cord_decode(const uint8_t *bytes, size_t size, hw_cord_piece *piece);

/* The same two with the spans of hw_span_encode_homed(). */
size_t hw_cord_encode_homed(const hw_cord *cord, const hw_home *home, uint32_t handle,
                            bool is_plain, uint32_t grid_bits, uint32_t *next,
                            uint8_t bytes[HW_RECORD_MAX_BYTES]);
size_t hw_cord_decode_homed(const uint8_t *bytes, size_t size, const hw_home *home,
                            hw_cord_piece *piece);

/* Where its ends are now. */
hw_home hw_cord_home(const hw_cord *cord);

/* Lays out a piece that came with no layout. False if it lies beyond the rope. */
bool hw_cord_piece_assume(hw_cord_piece *piece, hw_plain_layout plain);

/* Copies it to its place in a cord of the same layout. */
void hw_cord_piece_place(const hw_cord_piece *piece, const hw_cord *cord);

/* A rope's `total` values are the force on its start, each link's tension, and the force on its
 * end. Each is kept to within 0.14 % of itself and a newton. */
typedef struct hw_tensions {
    uint32_t handle, total, first, count;
    double newtons[HW_TENSIONS_PER_RECORD];
} hw_tensions;

size_t hw_tensions_encode(const double *newtons, uint32_t total, uint32_t handle, uint32_t *next,
                          uint8_t bytes[HW_RECORD_MAX_BYTES]);
size_t hw_tensions_decode(const uint8_t *bytes, size_t size, hw_tensions *tensions);

#endif
