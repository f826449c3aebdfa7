/* The subcommands, and how they end and complain. */
#ifndef HAWSER_CMD_CMD_H
#define HAWSER_CMD_CMD_H

#include <hawser/types.h>

enum { CMD_OK = 0, CMD_CHECK_FAILED = 1, CMD_BAD_INPUT = 2 };

/* Prints "hawser: " and one line on standard error, with control characters escaped. Returns
 * CMD_BAD_INPUT, so that a caller can return the call. */
int cmd_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The same for an error whose field names the option or the variable at fault. */
int cmd_fail_option(const hw_error *error);

/* Each gets the arguments from its own name on, and returns the exit status. main() flushes
 * standard output afterwards, and reports a failure to write it. */
int cmd_bench(int argc, char **argv);
int cmd_check(int argc, char **argv);
int cmd_diff(int argc, char **argv);
int cmd_load(int argc, char **argv);
int cmd_replay(int argc, char **argv);
int cmd_run(int argc, char **argv);
int cmd_serve(int argc, char **argv);
int cmd_token(int argc, char **argv);
int cmd_watch(int argc, char **argv);

#endif
