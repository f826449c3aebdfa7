/* Memory that is handed out from one block, and taken back all at once. */
#ifndef HAWSER_BASE_ARENA_H
#define HAWSER_BASE_ARENA_H

#include <hawser/types.h>

typedef struct hw_arena {
    uint8_t *memory; /* aligned for any scalar */
    size_t size, used;
    bool exhausted; /* a request did not fit */
} hw_arena;

/* Not cleared. NULL if it does not fit. */
static inline void *hw_arena_take(hw_arena *arena, size_t count, size_t item_size) {
    size_t start = (arena->used + 15) & ~(size_t)15;
    if (arena->memory == NULL || start > arena->size || count > (arena->size - start) / item_size) {
        arena->exhausted = true;
        return NULL;
    }
    arena->used = start + count * item_size;
    return arena->memory + start;
}

#define HW_TAKE(arena, array, count)                                                               \
    (((array) = hw_arena_take(arena, count, sizeof *(array))) != NULL)

#endif
