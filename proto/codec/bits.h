/* Writing and reading bits, lowest first, and the integer codes that spans are made of. */
#ifndef HAWSER_PROTO_CODEC_BITS_H
#define HAWSER_PROTO_CODEC_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A Rice code whose quotient would reach this holds the plain value instead. */
#define HW_RICE_ESCAPE 12
#define HW_RICE_PLAIN_BITS 22

static inline uint64_t hw_zigzag(int64_t value) {
    return ((uint64_t)value << 1) ^ (value < 0 ? UINT64_MAX : 0);
}

static inline int64_t hw_unzigzag(uint64_t code) {
    return code & 1 ? -(int64_t)(code >> 1) - 1 : (int64_t)(code >> 1);
}

/* `value` is not zero. */
static inline unsigned hw_top_bit(uint64_t value) {
    return 63 - (unsigned)__builtin_clzll(value);
}

/* The buffer needs eight bytes to spare, because every write stores a whole word. */
typedef struct hw_bit_writer {
    uint8_t *next;
    uint64_t pending;
    unsigned count; /* of pending bits: below 8 between writes */
} hw_bit_writer;

/* At most 56 bits, and `value` has none above them. */
static inline void hw_put_bits(hw_bit_writer *writer, uint64_t value, unsigned count) {
    uint64_t word = writer->pending | value << writer->count;
    uint8_t *next = writer->next;
    next[0] = (uint8_t)word, next[1] = (uint8_t)(word >> 8);
    next[2] = (uint8_t)(word >> 16), next[3] = (uint8_t)(word >> 24);
    next[4] = (uint8_t)(word >> 32), next[5] = (uint8_t)(word >> 40);
    next[6] = (uint8_t)(word >> 48), next[7] = (uint8_t)(word >> 56);
    count += writer->count;
    writer->next = next + count / 8;
    writer->pending = word >> (count & ~7u);
    writer->count = count % 8;
}

/* Exponential Golomb, for values below 2^52. */
static inline void hw_put_golomb(hw_bit_writer *writer, uint64_t value, unsigned order) {
    value += (uint64_t)1 << order;
    unsigned top = hw_top_bit(value);
    hw_put_bits(writer, (uint64_t)1 << (top - order), top - order + 1);
    hw_put_bits(writer, value ^ (uint64_t)1 << top, top);
}

static inline unsigned hw_golomb_bits(uint64_t value, unsigned order) {
    return 2 * hw_top_bit(value + ((uint64_t)1 << order)) - order + 1;
}

static inline void hw_put_rice(hw_bit_writer *writer, uint32_t value, unsigned shift) {
    uint32_t zeros = value >> shift;
    if (zeros >= HW_RICE_ESCAPE) zeros = HW_RICE_ESCAPE, shift = HW_RICE_PLAIN_BITS;
    uint64_t low = value & ((1u << shift) - 1);
    hw_put_bits(writer, (low << 1 | 1) << zeros, zeros + 1 + shift);
}

/* After a failure every read gives some small value, so a caller need only check at the end. */
typedef struct hw_bit_reader {
    const uint8_t *next, *end;
    uint64_t pending;
    unsigned count;
    bool failed;
} hw_bit_reader;

static inline void hw_refill_bits(hw_bit_reader *reader) {
    for (; reader->count < 56 && reader->next < reader->end; reader->count += 8)
        reader->pending |= (uint64_t)*reader->next++ << reader->count;
}

/* At most 56 bits. */
static inline uint64_t hw_get_bits(hw_bit_reader *reader, unsigned count) {
    if (reader->count < count) hw_refill_bits(reader);
    if (reader->count < count) {
        reader->failed = true;
        return 0;
    }
    uint64_t value = reader->pending & (((uint64_t)1 << count) - 1);
    reader->pending >>= count;
    reader->count -= count;
    return value;
}

/* Counts the zeros before a one, and fails beyond `most`, which is below 56. */
static inline unsigned hw_get_unary(hw_bit_reader *reader, unsigned most) {
    if (reader->pending == 0) hw_refill_bits(reader);
    unsigned zeros = reader->pending ? (unsigned)__builtin_ctzll(reader->pending) : 64;
    if (reader->pending == 0 || zeros > most) {
        reader->failed = true;
        return 0;
    }
    hw_get_bits(reader, zeros + 1);
    return zeros;
}

static inline uint64_t hw_get_golomb(hw_bit_reader *reader, unsigned order) {
    unsigned top = order + hw_get_unary(reader, 52 - order);
    return ((uint64_t)1 << top | hw_get_bits(reader, top)) - ((uint64_t)1 << order);
}

static inline uint32_t hw_get_rice(hw_bit_reader *reader, unsigned shift) {
    unsigned zeros = hw_get_unary(reader, HW_RICE_ESCAPE);
    if (zeros == HW_RICE_ESCAPE) return (uint32_t)hw_get_bits(reader, HW_RICE_PLAIN_BITS);
    return zeros << shift | (uint32_t)hw_get_bits(reader, shift);
}

#endif
