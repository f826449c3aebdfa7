/* Doing every tick twice: again from a portable checkpoint, on another SIMD path.
 *
 * A mismatch means that the paths disagree, that state is missing from checkpoints, or that
 * something changed the world other than through a command. */
#ifndef HAWSER_REPLAY_SELF_CHECK_H
#define HAWSER_REPLAY_SELF_CHECK_H

#include <hawser/hawser.h>

typedef struct hw_self_check hw_self_check;

/* Destroy it before the world. */
hw_status hw_self_check_create(hw_world *world, hw_self_check **check, hw_error *error);
void hw_self_check_destroy(hw_self_check *check);

/* Call at least once for each tick. After a mismatch the twin stays as it was found, and the check
 * is over. */
hw_status hw_self_check_tick(hw_self_check *check, bool *matches, hw_error *error);

/* The world that repeats the ticks. */
const hw_world *hw_self_check_twin(const hw_self_check *check);

#endif
