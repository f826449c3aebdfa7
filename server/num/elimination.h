/* Chooses the order in which a sparse system's nodes are eliminated, and finds where that fills in.
 */
#ifndef HAWSER_NUM_ELIMINATION_H
#define HAWSER_NUM_ELIMINATION_H

#include "base/arena.h"

/* Columns and rows count in the order of elimination. */
typedef struct hw_elimination {
    uint32_t *node_of, *column_of;
    uint32_t *starts; /* where each column's rows start, and at last where they all end */
    uint32_t *rows;   /* those below the diagonal, rising within a column */
} hw_elimination;

typedef struct hw_node_pair {
    uint32_t low, high;
} hw_node_pair;

/* `pairs` are the distinct couplings, each `stride` bytes after the one before. False if the arena
 * is exhausted. */
bool hw_eliminate(hw_elimination *plan, hw_arena *arena, uint32_t nodes, const hw_node_pair *pairs,
                  uint32_t count, size_t stride);

/* Where in `rows` a block of the pattern is. */
uint32_t hw_elimination_find(const hw_elimination *plan, uint32_t row, uint32_t column);

#endif
