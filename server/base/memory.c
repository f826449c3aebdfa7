#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* ASan would otherwise miss an overrun into the padding around a block. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HAS_ASAN
#endif
#endif
#if defined(HAS_ASAN) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

enum { ALIGNMENT = 64 };

#ifdef HW_NO_MALLOC
#define malloc(size) NULL
#define free(block) (void)(block)
#endif

/* Sits just before each block, so that callers need not remember sizes. */
typedef struct block_header {
    void *start;
    size_t size;
} block_header;

static bool is_custom(const hw_allocator *allocator) {
    return allocator != NULL && allocator->allocate != NULL;
}

static void *take(const hw_allocator *allocator, size_t size) {
    return is_custom(allocator) ? allocator->allocate(allocator->user, size) : malloc(size);
}

static void give_back(const hw_allocator *allocator, void *start, size_t size) {
    if (!is_custom(allocator)) {
        free(start);
    } else if (allocator->release != NULL) {
        allocator->release(allocator->user, start, size);
    }
}

static void *take_watched(void *user, size_t size) {
    hw_memory_watch *watch = user;
    void *start = take(&watch->watched, size);
    if (start == NULL) watch->has_failed = true;
    return start;
}

static void give_back_watched(void *user, void *start, size_t size) {
    give_back(&((hw_memory_watch *)user)->watched, start, size);
}

hw_allocator hw_watching_allocator(hw_memory_watch *watch) {
    return (hw_allocator){take_watched, give_back_watched, watch};
}

void *hw_allocate(const hw_allocator *allocator, size_t count, size_t item_size) {
    const size_t overhead = sizeof(block_header) + ALIGNMENT - 1;
    if (item_size != 0 && count > (SIZE_MAX - overhead) / item_size) return NULL;

    block_header header = {.size = count * item_size + overhead};
    header.start = take(allocator, header.size);
    if (header.start == NULL) return NULL;

    uint8_t *block = (uint8_t *)header.start + overhead;
    block -= (uintptr_t)block % ALIGNMENT;
    memcpy(block - sizeof header, &header, sizeof header);
    ASAN_POISON_MEMORY_REGION(header.start, header.size);
    ASAN_UNPOISON_MEMORY_REGION(block, count * item_size);
    memset(block, 0, count * item_size);
    return block;
}

void hw_release(const hw_allocator *allocator, void *block) {
    if (block == NULL) return;
    block_header header;
    ASAN_UNPOISON_MEMORY_REGION((uint8_t *)block - sizeof header, sizeof header);
    memcpy(&header, (uint8_t *)block - sizeof header, sizeof header);
    ASAN_UNPOISON_MEMORY_REGION(header.start, header.size);
    give_back(allocator, header.start, header.size);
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
