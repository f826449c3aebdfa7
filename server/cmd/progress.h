/* A progress bar on standard error, drawn only if that is a terminal. */
#ifndef HAWSER_CMD_PROGRESS_H
#define HAWSER_CMD_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct cmd_progress {
    bool is_wanted, is_drawn;
    uint64_t next_draw; /* ns */
} cmd_progress;

cmd_progress cmd_progress_start(void);

/* Cheap enough for every tick: it draws at most ten times a second. */
void cmd_progress_show(cmd_progress *progress, double fraction, uint64_t tick);

/* Call before printing anything else. */
void cmd_progress_clear(cmd_progress *progress);

#endif
