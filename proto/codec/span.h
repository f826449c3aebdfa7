/* The snapshot codec: a run of one rope's points as a few bits each, decodable by itself.
 *
 * Points are three doubles each (x, y, z), so an array of hw_vec3 may be passed. Spans are whole
 * bytes and say where they end, so a snapshot is spans laid end to end. docs/protocol.md gives the
 * format. */
#ifndef HAWSER_PROTO_CODEC_SPAN_H
#define HAWSER_PROTO_CODEC_SPAN_H

#include <stddef.h>
#include <stdint.h>

#define HW_SPAN_MAX_POINTS 257
#define HW_SPAN_MAX_BYTES 960

/* Steps of 2^-9 m put every point within 0.98 mm on each axis. */
#define HW_GRID_BITS_DEFAULT 9
#define HW_GRID_BITS_MAX 16

typedef struct hw_span {
    uint32_t label;     /* says which rope: see cord.h */
    uint32_t first;     /* the rope's particle at which the span starts */
    uint32_t count;     /* of points */
    uint32_t grid_bits; /* a step is 2^-grid_bits m; at most HW_GRID_BITS_MAX */
} hw_span;

/* Encodes as many of the span's `count` points, at least one, as make a span, and lowers `count` to
 * that. `points` starts at the span's first. Returns the size. Coordinates beyond 2^46 grid steps
 * are clamped. To encode a rope:
 *
 *     for (hw_span span = {label, 0, 0, HW_GRID_BITS_DEFAULT}; span.first < total;
 *          span.first += span.count) {
 *         span.count = total - span.first;
 *         size += hw_span_encode(&span, &points[span.first].x, bytes + size);
 *     } */
size_t hw_span_encode(hw_span *span, const double *points, uint8_t bytes[HW_SPAN_MAX_BYTES]);

/* Decodes the span that `bytes` starts with. Returns its size, or 0 if it is damaged. Any bytes are
 * safe; `first + count` does not overflow, but the caller must check it against the rope. */
size_t hw_span_decode(const uint8_t *bytes, size_t size, hw_span *span,
                      double points[3 * HW_SPAN_MAX_POINTS]);

/* Where a rope's start and end were when it was listed, in units of 2^-HW_HOME_BITS m, rounded
 * down. An end that is still there takes one bit of a span, in place of about 45. */
#define HW_HOME_BITS 13

typedef struct hw_home {
    int64_t ends[2][3];
} hw_home;

/* The same two in that format, unless `home` is NULL. A span can be skipped with a home of zeros.
 */
size_t hw_span_encode_homed(hw_span *span, const hw_home *home, const double *points,
                            uint8_t bytes[HW_SPAN_MAX_BYTES]);
size_t hw_span_decode_homed(const uint8_t *bytes, size_t size, const hw_home *home, hw_span *span,
                            double points[3 * HW_SPAN_MAX_POINTS]);

/* That of the span which `bytes` starts with, by which to find its home. */
uint32_t hw_span_label(const uint8_t *bytes, size_t size);

#endif
