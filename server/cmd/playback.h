/* Playing a range of one recording file, and the verdict on it. */
#ifndef HAWSER_CMD_PLAYBACK_H
#define HAWSER_CMD_PLAYBACK_H

#include "cmd/open_world.h"
#include "cmd/progress.h"
#include "host/disk_file.h"

#include <stdio.h>

/* Set the first five members and zero the rest. It must not move once open. */
typedef struct cmd_playback {
    const char *path;
    hw_replay_def def; /* how this machine runs the world */
    uint64_t from, to;
    bool outlasts_desync; /* by playing from snapshots up to the next checkpoint */

    cmd_progress progress;
    hw_disk_file file;
    hw_replay *replay;
    hw_replay_info info;
    uint64_t first_tick; /* of those shown */
    bool is_unverified, has_failed;
} cmd_playback;

/* Before it is opened. As cmd_apply_world_options(), and the pool must outlive the playback. */
bool cmd_playback_apply_options(cmd_playback *playback, const cmd_world_options *options,
                                hw_pool **pool);

/* Plays up to the first tick of the range. False if there is none to show. Close it either way. */
bool cmd_playback_open(cmd_playback *playback);
void cmd_playback_close(cmd_playback *playback);

/* False after the last tick of the range, at a desync, or once it has printed a failure. */
bool cmd_playback_next(cmd_playback *playback);

/* To that tick, or the first after it that can be played. False once it has printed a failure. */
bool cmd_playback_seek(cmd_playback *playback, uint64_t tick);

/* The exit status of this file and of those before it. Bad input in one hides no desync in another.
 */
int cmd_playback_worst_status(const cmd_playback *playback, int status);

void cmd_playback_print_verdict(const cmd_playback *playback, FILE *out);
void cmd_playback_print_json_verdict(const cmd_playback *playback);

#endif
