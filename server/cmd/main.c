/* Picks the subcommand. */
#include "base/memory.h"
#include "cmd/cmd.h"
#include "scene/words.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct subcommand {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} subcommand;

static const subcommand subcommands[] = {
    {"serve", cmd_serve, "serve scenes to clients over UDP"},
    {"watch", cmd_watch, "connect to a server, and show what it sends"},
    {"token", cmd_token, "make a server's key, or a connect token"},
    {"load", cmd_load, "play many clients against a server on this machine"},
    {"run", cmd_run, "step a scene with no network and no waiting"},
    {"check", cmd_check, "validate scenes"},
    {"replay", cmd_replay, "verify recordings, or serve one"},
    {"diff", cmd_diff, "find where two recordings part"},
    {"bench", cmd_bench, "measure this machine"},
};

static void print_help(FILE *out) {
    fputs("Usage: hawser COMMAND [ARGUMENTS]\n\nSimulates ropes, and serves them to games.\n\n"
          "Commands:\n",
          out);
    for (size_t i = 0; i < HW_COUNT_OF(subcommands); i++) {
        fprintf(out, "  %-8s %s\n", subcommands[i].name, subcommands[i].summary);
    }
    fputs("\n`hawser COMMAND --help` lists a command's options; `hawser --version` prints the "
          "version.\nExit status: 0 success, 1 a check failed, 2 bad usage or bad input.\n",
          out);
}

static int run_subcommand(int argc, char **argv) {
    hw_nearest nearest = {.typed = argv[0]};
    for (size_t i = 0; i < HW_COUNT_OF(subcommands); i++) {
        if (strcmp(argv[0], subcommands[i].name) == 0) return subcommands[i].run(argc, argv);
        hw_nearest_offer(&nearest, subcommands[i].name);
    }
    if (argv[0][0] == '-') {
        return cmd_fail("expected a command before \"%s\"; see hawser --help", argv[0]);
    }
    if (nearest.best == NULL) return cmd_fail("unknown command \"%s\"; see hawser --help", argv[0]);
    return cmd_fail("unknown command \"%s\"; did you mean \"%s\"? See hawser --help", argv[0],
                    nearest.best);
}

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return CMD_BAD_INPUT;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("hawser %s (simulation version %" PRIu32 ")\n", hw_version(),
               hw_simulation_version());
        return CMD_OK;
    }
    bool is_help_command = strcmp(argv[1], "help") == 0;
    if (is_help_command && argc > 2) {
        char help[] = "--help";
        return run_subcommand(2, (char *[]){argv[2], help, NULL});
    }
    if (is_help_command || strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_help(stdout);
        return CMD_OK;
    }
    return run_subcommand(argc - 1, argv + 1);
}

/* A recording that took the number of a closed stream would get its text. Opened for reading, the
 * stand-in fails each write as the closed stream did. */
static void fill_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) (void)open("/dev/null", O_RDONLY);
    }
}

int main(int argc, char **argv) {
    fill_closed_streams();
    (void)signal(SIGXFSZ, SIG_IGN); /* a quota then fails the write, as a full disk does */
    int status = dispatch(argc, argv);
    if (fflush(stdout) != 0) {
        return cmd_fail("cannot write to standard output: %s", strerror(errno));
    }
    if (ferror(stdout) && status == CMD_OK) return cmd_fail("cannot write to standard output");
    return status;
}
