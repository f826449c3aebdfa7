/* First fit, from a list of gaps in order of address. The caller of `release` knows each size, so
 * what is in use carries no header. */
#include <hawser/block.h>

#include <stdalign.h>

typedef struct gap {
    struct gap *next;
    size_t size;
} gap;

/* Lies at the start of its block. */
typedef struct heap {
    gap *gaps;
    uint8_t *start; /* as the caller gave it */
    hw_block_usage usage;
} heap;

enum { GRAIN = alignof(max_align_t) > sizeof(gap) ? alignof(max_align_t) : sizeof(gap) };

static size_t in_grains(size_t size) {
    return size == 0 ? GRAIN : (size + GRAIN - 1) / GRAIN * GRAIN;
}

static uint8_t *end_of(gap *self) {
    return (uint8_t *)self + self->size;
}

static void *allocate(void *user, size_t wanted) {
    heap *self = user;
    gap **link = &self->gaps;
    while (*link != NULL && (*link)->size < wanted) link = &(*link)->next;
    gap *found = *link;
    if (found == NULL) {
        self->usage.refusals++;
        return NULL;
    }
    size_t size = in_grains(wanted);
    uint8_t *beyond = (uint8_t *)found + size;
    *link = found->next;
    if (found->size > size) {
        *link = (gap *)beyond;
        **link = (gap){found->next, found->size - size};
    }
    size_t reach = (size_t)(beyond - self->start);
    if (reach > self->usage.needed) self->usage.needed = reach;
    self->usage.used += size;
    return found;
}

static void join_next(gap *self) {
    if (self->next == NULL || end_of(self) != (uint8_t *)self->next) return;
    *self = (gap){self->next->next, self->size + self->next->size};
}

static void release(void *user, void *block, size_t size) {
    heap *self = user;
    gap *freed = block, *before = NULL, **link = &self->gaps;
    for (; *link != NULL && *link < freed; link = &before->next) before = *link;
    *freed = (gap){*link, in_grains(size)};
    *link = freed;
    self->usage.used -= freed->size;
    join_next(freed);
    if (before != NULL) join_next(before);
}

hw_status hw_block_allocator(void *block, size_t size, hw_allocator *allocator) {
    if (block == NULL || allocator == NULL) return HW_INVALID;
    uint8_t *start = block;
    size_t skipped = (GRAIN - (uintptr_t)start % GRAIN) % GRAIN;
    size_t own = skipped + in_grains(sizeof(heap));
    if (size < own + GRAIN) return HW_LIMIT;

    heap *self = (heap *)(start + skipped);
    *self = (heap){(gap *)(start + own), start, {.used = own, .needed = own + GRAIN}};
    *self->gaps = (gap){NULL, (size - own) / GRAIN * GRAIN};
    *allocator = (hw_allocator){allocate, release, self};
    return HW_OK;
}

hw_block_usage hw_block_measure(const hw_allocator *allocator) {
    if (allocator == NULL || allocator->allocate != allocate) return (hw_block_usage){0};
    return ((const heap *)allocator->user)->usage;
}
