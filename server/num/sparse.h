/* Solves a sparse, symmetric, positive definite system of 3x3 blocks of doubles, directly.
 *
 * The order of elimination is worked out at the first solve, and again only when a block falls
 * outside the pattern. Results depend on the calls since hw_sparse_open(), and never on how much
 * memory there is. */
#ifndef HAWSER_NUM_SPARSE_H
#define HAWSER_NUM_SPARSE_H

#include "base/arena.h"
#include "num/mat3.h"

typedef struct hw_sparse hw_sparse;

/* An empty system. It takes all that is left of the arena, so call it last and leave the arena in
 * place. To open another, wind `used` back. NULL if the arena is exhausted. */
hw_sparse *hw_sparse_open(hw_arena *arena, uint32_t nodes);

/* From now on it may stop at an error of this share of the solution, and so save the factor. Once
 * that has taken too long, it goes back to solving directly. */
void hw_sparse_allow_error(hw_sparse *system, double tolerance);

/* Adds to block (row, column), and so to its mirror image. One on the diagonal must be symmetric.
 */
void hw_sparse_add(hw_sparse *system, uint32_t row, uint32_t column, const hw_mat3 *block);

/* Turns the right-hand side, one vector for each node, into the solution, and clears the blocks for
 * the next system. A pivot that rounding has spoilt is raised. False if the arena is exhausted. */
bool hw_sparse_solve(hw_sparse *system, hw_vec3 *values);

#endif
