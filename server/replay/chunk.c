#include "replay/chunk.h"

#include "base/error.h"

#include <hawser/recording.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>

static const uint8_t file_magic[8] = {0x89, 'H', 'W', 'R', 'E', 'C', '\r', '\n'};
static const uint8_t chunk_marker[4] = {0xF7, 'H', 'W', 'C'};

enum { CHECK_SIZE = 4 };

static uint8_t *put(uint8_t *at, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) at[i] = (uint8_t)(value >> (8 * i));
    return at + size;
}

static uint64_t take(const uint8_t **at, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) value |= (uint64_t)(*at)[i] << (8 * i);
    *at += size;
    return value;
}

/* The preamble and each head end in a checksum of themselves. */
static void seal(uint8_t *bytes, size_t size) {
    put(bytes + size - CHECK_SIZE, XXH32(bytes, size - CHECK_SIZE, 0), CHECK_SIZE);
}

static bool is_sealed(const uint8_t *bytes, size_t size) {
    const uint8_t *check = bytes + size - CHECK_SIZE;
    return take(&check, CHECK_SIZE) == XXH32(bytes, size - CHECK_SIZE, 0);
}

void hw_preamble_encode(uint32_t format_version, uint8_t bytes[HW_PREAMBLE_SIZE]) {
    memcpy(bytes, file_magic, sizeof file_magic);
    put(bytes + sizeof file_magic, format_version, 4);
    seal(bytes, HW_PREAMBLE_SIZE);
}

hw_status hw_preamble_check(hw_slice start, hw_error *error) {
    if (start.size == 0) return hw_fail(error, HW_DAMAGED, NULL, "it is empty");
    size_t compared = start.size < sizeof file_magic ? start.size : sizeof file_magic;
    if (memcmp(start.bytes, file_magic, compared) != 0)
        return hw_fail(error, HW_INVALID, NULL, "it is not a Hawser recording");
    if (start.size < HW_PREAMBLE_SIZE)
        return hw_fail(error, HW_DAMAGED, NULL, "it is cut off before its first whole chunk");

    const uint8_t *at = start.bytes + sizeof file_magic;
    uint32_t version = (uint32_t)take(&at, 4);
    if (version > HW_RECORDING_FORMAT)
        return hw_fail(error, HW_UNSUPPORTED, NULL,
                       "it has recording format %u, and this release reads up to format %d: it "
                       "needs a newer Hawser%s",
                       version, HW_RECORDING_FORMAT,
                       is_sealed(start.bytes, HW_PREAMBLE_SIZE) ? "" : ", or its start is damaged");
    if (version == 0 || !is_sealed(start.bytes, HW_PREAMBLE_SIZE))
        return hw_fail(error, HW_DAMAGED, NULL, "its first %d bytes are damaged", HW_PREAMBLE_SIZE);
    return HW_OK;
}

void hw_chunk_head_encode(const hw_chunk_head *head, uint8_t bytes[HW_CHUNK_HEAD_SIZE]) {
    memcpy(bytes, chunk_marker, sizeof chunk_marker);
    uint8_t *at = bytes + sizeof chunk_marker;
    at = put(at, head->kind, 4);
    at = put(at, head->number, 4);
    at = put(at, head->plain_size, 4);
    at = put(at, head->stored_size, 4);
    at = put(at, head->first_tick, 8);
    at = put(at, head->last_tick, 8);
    put(at, head->checksum, 8);
    seal(bytes, HW_CHUNK_HEAD_SIZE);
}

bool hw_chunk_head_decode(const uint8_t bytes[HW_CHUNK_HEAD_SIZE], hw_chunk_head *head) {
    if (memcmp(bytes, chunk_marker, sizeof chunk_marker) != 0) return false;
    if (!is_sealed(bytes, HW_CHUNK_HEAD_SIZE)) return false;
    const uint8_t *at = bytes + sizeof chunk_marker;
    uint64_t kind = take(&at, 4);
    if (kind < HW_CHUNK_KEY || kind > HW_CHUNK_END) return false;
    head->kind = (hw_chunk_kind)kind;
    head->number = (uint32_t)take(&at, 4);
    head->plain_size = (uint32_t)take(&at, 4);
    head->stored_size = (uint32_t)take(&at, 4);
    head->first_tick = take(&at, 8);
    head->last_tick = take(&at, 8);
    head->checksum = take(&at, 8);
    return head->plain_size <= HW_MAX_CHUNK_SIZE && head->first_tick <= head->last_tick &&
           head->stored_size <= ZSTD_compressBound(head->plain_size);
}

uint64_t hw_chunk_checksum(hw_slice stored) {
    return XXH64(stored.bytes, stored.size, 0);
}
