/* Finds records by name. The empty name is no name, and finds nothing. */
#ifndef HAWSER_WORLD_NAMES_H
#define HAWSER_WORLD_NAMES_H

#include <hawser/types.h>

/* Links between records are an index plus one, so that zero is none. */
typedef uint32_t hw_link;

typedef struct hw_names {
    hw_link *buckets;
    uint32_t count, capacity; /* the count is a power of two */
} hw_names;

/* An array of records that each have a `name`, and a `next_named` for the index to use. */
typedef struct hw_named {
    char *records;
    uint32_t count;
    size_t stride, name_offset, next_offset;
} hw_named;

#define HW_NAMED(type, array, length)                                                              \
    ((hw_named){(char *)(array), length, sizeof(type), offsetof(type, name),                       \
                offsetof(type, next_named)})

/* Whether it is well-formed UTF-8 without control characters, and so safe in any log or page. */
hw_status hw_name_check(const char *name, hw_error *error);

/* Copies a caller's name, which may be NULL, into a zeroed record. */
hw_status hw_name_read(char target[HW_MAX_NAME + 1], const char *name, hw_error *error);

hw_link hw_names_find(const hw_names *names, hw_named records, const char *name);

/* Makes room for one more. */
bool hw_names_reserve(hw_names *names, hw_named records, const hw_allocator *allocator);
void hw_names_add(hw_names *names, hw_named records, uint32_t index);
void hw_names_remove(hw_names *names, hw_named records, uint32_t index);

/* A copy cannot fail once its room is reserved. */
bool hw_names_reserve_copy(hw_names *target, const hw_names *source, const hw_allocator *allocator);
void hw_names_copy(hw_names *target, const hw_names *source);

#endif
