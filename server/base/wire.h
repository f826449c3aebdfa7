/* Protobuf's wire format, for the world library, which links nothing. */
#ifndef HAWSER_BASE_WIRE_H
#define HAWSER_BASE_WIRE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef enum hw_wire_type {
    HW_WIRE_VARINT = 0,
    HW_WIRE_FIXED64 = 1,
    HW_WIRE_BYTES = 2,
    HW_WIRE_FIXED32 = 5
} hw_wire_type;

/* Counts on past its capacity, so that a zeroed writer measures. */
typedef struct hw_writer {
    uint8_t *bytes;
    size_t capacity, size;
} hw_writer;

/* Returns where to put `size` bytes, or NULL if they do not fit. */
uint8_t *hw_write_space(hw_writer *writer, size_t size);
void hw_write_raw(hw_writer *writer, const void *bytes, size_t size);
void hw_write_varint(hw_writer *writer, uint32_t tag, uint64_t value);
void hw_write_fixed64(hw_writer *writer, uint32_t tag, uint64_t value);

/* Opens a field of `size` bytes, which the caller writes next. */
void hw_write_length(hw_writer *writer, uint32_t tag, size_t size);

typedef struct hw_reader {
    const uint8_t *bytes;
    size_t size;
    bool damaged;
} hw_reader;

typedef struct hw_wire_field {
    uint32_t tag;
    hw_wire_type type;
    uint64_t value;    /* unless it holds bytes */
    hw_reader content; /* if it does */
} hw_wire_field;

/* False at the end, and on damage, which the reader then records. */
bool hw_read_field(hw_reader *reader, hw_wire_field *field);

/* Unsigned values of up to 8 bytes, lowest byte first. */
static inline uint64_t hw_load_little(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    memcpy(&value, bytes, size);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(value) : value;
}

static inline void hw_store_little(uint8_t *bytes, uint64_t value, size_t size) {
    if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__) value = __builtin_bswap64(value);
    memcpy(bytes, &value, size);
}

#endif
