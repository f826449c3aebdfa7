/* Little-endian fields, through a cursor that the caller keeps within a buffer of known size. */
#ifndef HAWSER_PROTO_NETCODE_WIRE_H
#define HAWSER_PROTO_NETCODE_WIRE_H

#include <stdint.h>
#include <string.h>

#define HW_NETCODE_VERSION "NETCODE 1.02" /* its terminator is sent too */
#define HW_MAC_BYTES 16

static inline void hw_wire_put(uint8_t **cursor, uint64_t value, size_t size) {
    for (size_t byte = 0; byte < size; byte++) *(*cursor)++ = (uint8_t)(value >> 8 * byte);
}

static inline uint64_t hw_wire_get(const uint8_t **cursor, size_t size) {
    uint64_t value = 0;
    for (size_t byte = 0; byte < size; byte++) value |= (uint64_t) * (*cursor)++ << 8 * byte;
    return value;
}

static inline void hw_wire_put_bytes(uint8_t **cursor, const void *bytes, size_t size) {
    memcpy(*cursor, bytes, size);
    *cursor += size;
}

static inline void hw_wire_get_bytes(const uint8_t **cursor, void *bytes, size_t size) {
    memcpy(bytes, *cursor, size);
    *cursor += size;
}

/* What tokens, requests and associated data all start with. */
#define HW_PREAMBLE_BYTES (sizeof HW_NETCODE_VERSION + 8)

static inline void hw_wire_put_preamble(uint8_t **cursor, uint64_t protocol_id) {
    hw_wire_put_bytes(cursor, HW_NETCODE_VERSION, sizeof HW_NETCODE_VERSION);
    hw_wire_put(cursor, protocol_id, 8);
}

#endif
