/* Followers for tests, and a count of the events that they cause. A refusal ends the test. */
#ifndef HAWSER_TESTS_FOLLOWING_H
#define HAWSER_TESTS_FOLLOWING_H

#include "tests/support/solids.h"

hw_follower_def following_def(hw_rope_id rope, double distance);
hw_follower_id following_add(hw_world *world, hw_follower_def def);
hw_follower_info following_info(const hw_world *world, hw_follower_id follower);

/* A line from a pin at (x, 2, 0) down to a load of 1 kg at (x, 0, 0). */
hw_rope_id following_add_plumb(hw_world *world, double x);

/* Of 1 kg. */
hw_body_def following_body(hw_shape shape, hw_vec3 position);
hw_body_id following_add_body(hw_world *world, hw_body_def def);

/* Of contact and sensor events. */
typedef struct following_log {
    uint32_t count;
    hw_event events[16];
} following_log;

following_log following_run(hw_world *world, double seconds);

#endif
