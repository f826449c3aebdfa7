/* Hashing, saving, restoring and comparing the whole state of a world. */
#ifndef HAWSER_CHECKPOINT_H
#define HAWSER_CHECKPOINT_H

#include <hawser/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The same on every machine, SIMD path and thread count. It detects accidents, not forgery. */
uint64_t hw_world_hash(const hw_world *world);

/* Writes a portable checkpoint. Returns its size, and the bytes are whole only if that is at most
 * `capacity`; with a capacity of 0 it only measures. */
size_t hw_world_save(const hw_world *world, uint8_t *bytes, size_t capacity);

/* Replaces the state and the settings, number type included, or changes nothing. The world keeps
 * its SIMD path, allocator, jobs and observers, and forgets its events. */
hw_status hw_world_restore(hw_world *world, const uint8_t *bytes, size_t size);

/* A copy of the state in memory, for rollback. It uses the allocator of the world that it was
 * created for, and may outlive that world. */
typedef struct hw_savepoint hw_savepoint;

hw_status hw_savepoint_create(hw_world *world, hw_savepoint **savepoint);
void hw_savepoint_destroy(hw_savepoint *savepoint);

/* Creating one saves the world in it. These allocate only if the two states differ in size or
 * layout. A savepoint restores into any world that runs on the same SIMD path. */
hw_status hw_savepoint_save(hw_savepoint *savepoint, hw_world *world);
hw_status hw_savepoint_restore(const hw_savepoint *savepoint, hw_world *world);

typedef struct hw_difference {
    uint32_t size;
    char object[124]; /* such as: rope "hoist", particle 3 */
    char field[32];   /* such as: position.y */
    char first[96];   /* each value as text, in SI units where it has any */
    char second[96];
    uint64_t ulps; /* their distance in units in the last place; 0 where that means nothing */
} hw_difference;

bool hw_world_diff_sized(const hw_world *first, const hw_world *second, hw_difference *difference,
                         size_t size);

/* Whether two worlds differ, and if so the first field in which they do. */
static inline bool hw_world_diff(const hw_world *first, const hw_world *second,
                                 hw_difference *difference) {
    return hw_world_diff_sized(first, second, difference, sizeof *difference);
}

#ifdef __cplusplus
}
#endif
#endif
