/* A bit for each slot, to visit the few that are marked in order without reading the others. */
#ifndef HAWSER_WORLD_MARKS_H
#define HAWSER_WORLD_MARKS_H

#include <hawser/types.h>

#define HW_NO_MARK UINT32_MAX

typedef struct hw_marks {
    uint64_t *words;
    uint32_t capacity; /* words */
    uint32_t count;    /* of marks */
} hw_marks;

bool hw_marks_reserve(hw_marks *marks, uint32_t slots, const hw_allocator *allocator);
void hw_marks_set(hw_marks *marks, uint32_t slot, bool is_marked);

/* The first marked slot from this one on, or HW_NO_MARK. */
uint32_t hw_marks_next(const hw_marks *marks, uint32_t slot);

/* The first slot without a mark from this one on; and the last before it, or HW_NO_MARK. */
uint32_t hw_marks_next_clear(const hw_marks *marks, uint32_t slot);
uint32_t hw_marks_last_clear(const hw_marks *marks, uint32_t slot);

/* The target must have room for this many slots, beyond which the source has no mark. */
void hw_marks_copy(hw_marks *target, const hw_marks *source, uint32_t slots);

#endif
