#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 64 };

/* Sits just before each block, so that callers need not remember sizes. */
typedef struct block_header {
    void *start;
    size_t size;
} block_header;

static bool is_custom(const hw_allocator *allocator) {
    return allocator != NULL && allocator->allocate != NULL;
}

void *hw_allocate(const hw_allocator *allocator, size_t count, size_t item_size) {
    const size_t overhead = sizeof(block_header) + ALIGNMENT - 1;
    if (item_size != 0 && count > (SIZE_MAX - overhead) / item_size) return NULL;

    block_header header = {.size = count * item_size + overhead};
    header.start = is_custom(allocator) ? allocator->allocate(allocator->user, header.size)
                                        : malloc(header.size);
    if (header.start == NULL) return NULL;

    uint8_t *block = (uint8_t *)header.start + overhead;
    block -= (uintptr_t)block % ALIGNMENT;
    memcpy(block - sizeof header, &header, sizeof header);
    memset(block, 0, count * item_size);
    return block;
}

void hw_release(const hw_allocator *allocator, void *block) {
    if (block == NULL) return;
    block_header header;
    memcpy(&header, (uint8_t *)block - sizeof header, sizeof header);
    if (!is_custom(allocator)) {
        free(header.start);
    } else if (allocator->release != NULL) {
        allocator->release(allocator->user, header.start, header.size);
    }
}

bool hw_reserve(const hw_allocator *allocator, void *items, uint32_t *capacity, size_t needed,
                size_t item_size) {
    if (needed <= *capacity) return true;
    if (needed > UINT32_MAX / 2) return false;
    size_t grown = (size_t)*capacity + *capacity / 2;
    if (grown < needed) grown = needed;

    void *block = hw_allocate(allocator, grown, item_size);
    if (block == NULL) return false;
    void *old;
    memcpy(&old, items, sizeof old);
    if (old != NULL) memcpy(block, old, *capacity * item_size);
    hw_release(allocator, old);
    memcpy(items, &block, sizeof block);
    *capacity = (uint32_t)grown;
    return true;
}

void hw_copy_items(void *target, const void *source, size_t count, size_t item_size) {
    if (count != 0) memcpy(target, source, count * item_size);
}

void hw_copy_sized(void *target, size_t target_size, const void *source, size_t source_size) {
    uint32_t size = (uint32_t)target_size;
    if (target_size < sizeof size) return;
    memcpy(target, source, source_size < target_size ? source_size : target_size);
    memcpy(target, &size, sizeof size);
}
