/* Solves the system of sparse.h approximately, by conjugate gradients. That costs far less than its
 * factor where the nodes form a sheet, and the springs are not too stiff. */
#ifndef HAWSER_NUM_ITERATE_H
#define HAWSER_NUM_ITERATE_H

#include "base/arena.h"
#include "num/mat3.h"

/* The block at (low, high). */
typedef struct hw_off_diagonal {
    uint32_t low, high;
    hw_mat3 block;
} hw_off_diagonal;

typedef struct hw_iteration {
    uint32_t nodes, block_count;
    const hw_mat3 *diagonal;
    hw_off_diagonal *blocks; /* by rising `low` */
    struct hw_iterate_node *work;
} hw_iteration;

/* Takes its blocks and its work from the arena. False if that is exhausted. */
bool hw_iteration_open(hw_iteration *iteration, hw_arena *arena);

/* Turns the right-hand side into the solution, once the error's energy has fallen to about
 * `tolerance` squared of the solution's. False, leaving `values`, if that takes over `most_steps`.
 */
bool hw_iterate(const hw_iteration *iteration, hw_vec3 *values, double tolerance,
                uint32_t most_steps);

#endif
