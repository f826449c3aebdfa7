/* An embedded world that steps along with a server's, and starts afresh when they part. */
#ifndef HAWSER_CMD_FOLLOWER_H
#define HAWSER_CMD_FOLLOWER_H

#include <hawser/client.h>
#include <hawser/hawser.h>

/* All zero is new. */
typedef struct cmd_follower {
    hw_world *world;
    uint64_t verified_ticks, checkpoints, desyncs;
} cmd_follower;

/* Call it after each poll of a connected client. False once it has printed why it cannot follow. */
bool cmd_follower_update(cmd_follower *follower, hwc_client *client);

#endif
