/* A fast hash of values, the same on every machine. It detects accidents, not forgery. */
#ifndef HAWSER_BASE_HASH_H
#define HAWSER_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* 2^64 over the golden ratio. It is odd, and so is its low half. */
#define HW_HASH_MULTIPLIER UINT64_C(0x9e3779b97f4a7c15)

static inline uint64_t hw_hash_word(uint64_t hash, uint64_t word) {
    uint64_t mixed = ((hash ^ word) + 1) * HW_HASH_MULTIPLIER;
    return mixed ^ mixed >> 29;
}

/* Spreads every bit of a running hash over the whole word. */
static inline uint64_t hw_hash_finish(uint64_t hash) {
    return hw_hash_word(hw_hash_word(hash, 0), 0);
}

uint64_t hw_hash_bytes(uint64_t hash, const void *bytes, size_t size);

#endif
