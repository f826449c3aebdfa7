/* The options and the log of a subcommand that serves worlds to clients. */
#ifndef HAWSER_CMD_SERVING_H
#define HAWSER_CMD_SERVING_H

#include "cmd/key_file.h"
#include "cmd/options.h"
#include "host/loop.h"

typedef struct cmd_serving {
    const char *listen, *key_file, *public_address, *http, *allowed_origins;
    bool insecure;
    double snapshot_rate;
    double client_budget; /* kbit/s */
    uint64_t max_clients;
    uint64_t workers; /* 0 for one for each core */
    int log;          /* an hw_log_format */
    double seconds;   /* after which it stops; 0 means never. It has no row among the others. */

    /* From cmd_serving_check(). */
    hw_address listen_at, reached_at, http_at;
    cmd_key key;
} cmd_serving;

enum { CMD_SERVING_OPTION_COUNT = 11 };

cmd_serving cmd_serving_default(void);

/* Rows for a subcommand's table of options. */
void cmd_serving_options(cmd_serving *serving, cmd_option rows[CMD_SERVING_OPTION_COUNT]);

/* Finds the addresses and reads the key. The error's field is the option at fault. */
hw_status cmd_serving_check(cmd_serving *serving, hw_error *error);

/* After a check. It points into `serving`. */
hw_loop_def cmd_serving_loop(const cmd_serving *serving);

/* Logs why a server cannot start, and returns CMD_BAD_INPUT. `place` is where the setting at
 * fault was made, or NULL. */
int cmd_serving_fail(const cmd_serving *serving, const char *place, const hw_error *error);

/* Serves after a check, until a signal, `seconds` or the sources' end. Returns the exit status. */
int cmd_serving_run(const cmd_serving *serving, const hw_served_world *worlds, uint32_t count);

#endif
