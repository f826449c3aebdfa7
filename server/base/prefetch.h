/* Starts memory on its way to the cache, so that its misses overlap. */
#ifndef HAWSER_BASE_PREFETCH_H
#define HAWSER_BASE_PREFETCH_H

#include <stddef.h>

static inline void hw_prefetch(const void *start, size_t bytes) {
    enum { LINE = 64 };
#pragma GCC unroll 8
    for (size_t offset = 0; offset < bytes; offset += LINE)
        __builtin_prefetch((const char *)start + offset, 0, 2);
}

#endif
