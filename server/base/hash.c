#include "base/hash.h"

#include "base/wire.h"

uint64_t hw_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const uint8_t *next = bytes;
    hash = hw_hash_word(hash, size);
    for (; size >= 8; size -= 8, next += 8) hash = hw_hash_word(hash, hw_load_little(next, 8));
    return hw_hash_word(hash, hw_load_little(next, size));
}
