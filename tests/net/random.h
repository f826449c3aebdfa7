/* Seeded random numbers, so that a failing network test repeats. */
#ifndef HAWSER_TESTS_NET_RANDOM_H
#define HAWSER_TESTS_NET_RANDOM_H

#include <stdint.h>

/* SplitMix64. */
static inline uint64_t random_bits(uint64_t *seed) {
    uint64_t bits = *seed += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

/* From 0 up to 1. */
static inline double random_unit(uint64_t *seed) {
    return (double)(random_bits(seed) >> 11) * 0x1p-53;
}

#endif
