/* Serving recordings to clients at their own tick rates, as if they were live worlds. */
#ifndef HAWSER_CMD_REPLAY_SERVE_H
#define HAWSER_CMD_REPLAY_SERVE_H

#include "cmd/playback.h"
#include "cmd/serving.h"

/* `model` is an unopened playback with all but its path and those options. Returns the exit status.
 */
int cmd_replay_serve(const cmd_serving *serving, const cmd_world_options *options,
                     const cmd_playback *model, char *const *paths, uint32_t count);

#endif
