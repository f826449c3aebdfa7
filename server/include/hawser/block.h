/* An allocator that lives in one block of the caller's memory, for devices with no heap and games
 * with a fixed budget.
 *
 * It takes no lock, so use all that shares one block from one thread at a time. */
#ifndef HAWSER_BLOCK_H
#define HAWSER_BLOCK_H

#include <hawser/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Fills `allocator`, for a def. The block may have any alignment, and must stay where it is while
 * anything made in it is used. There is nothing to destroy. HW_LIMIT if it is too small to hold
 * even the allocator's own records. */
hw_status hw_block_allocator(void *block, size_t size, hw_allocator *allocator);

/* In bytes, with those records. */
typedef struct hw_block_usage {
    size_t used;
    size_t needed;   /* the size of block that would have served all calls so far in the same way */
    size_t refusals; /* requests that found no room, those within a step included */
    uint64_t reserved[3];
} hw_block_usage;

/* All zero for an allocator that is not from hw_block_allocator(). */
hw_block_usage hw_block_measure(const hw_allocator *allocator);

#ifdef __cplusplus
}
#endif
#endif
