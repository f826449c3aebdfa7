/* Memory from the caller's allocator, with checked sizes. */
#ifndef HAWSER_BASE_MEMORY_H
#define HAWSER_BASE_MEMORY_H

#include <hawser/types.h>

#define HW_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed and aligned for any vector; NULL on overflow or when memory runs out. A NULL or zeroed
 * allocator means malloc. */
void *hw_allocate(const hw_allocator *allocator, size_t count, size_t item_size);
void hw_release(const hw_allocator *allocator, void *block);

typedef struct hw_memory_watch {
    hw_allocator watched;
    bool has_failed;
} hw_memory_watch;

/* Stands in for the watched allocator, whose blocks it shares, while the watch lasts. */
hw_allocator hw_watching_allocator(hw_memory_watch *watch);

/* Makes room for `needed` items in the array that `items` points to, keeping its contents. On
 * failure it changes nothing. */
bool hw_reserve(const hw_allocator *allocator, void *items, uint32_t *capacity, size_t needed,
                size_t item_size);

/* Unlike memcpy, it takes NULL with a count of 0. */
void hw_copy_items(void *target, const void *source, size_t count, size_t item_size);

/* Copies between two versions of a struct that starts with its own uint32_t size. What only the
 * target has keeps its value, and so does its size. */
void hw_copy_sized(void *target, size_t target_size, const void *source, size_t source_size);

#endif
