/* Opening a scene file as a world, with the options that say how this machine runs it. */
#ifndef HAWSER_CMD_OPEN_WORLD_H
#define HAWSER_CMD_OPEN_WORLD_H

#include "cmd/options.h"
#include "host/pool.h"

#include <hawser/hawser.h>
#include <hawser/scene.h>

typedef struct cmd_world_options {
    int numbers; /* an hw_numbers, or -1 for the scene's */
    int simd;    /* an hw_simd */
    uint64_t threads;
} cmd_world_options;

static inline cmd_world_options cmd_world_options_default(void) {
    return (cmd_world_options){.numbers = -1, .simd = HW_SIMD_AUTO, .threads = 1};
}

/* Rows for a subcommand's table of options. */
cmd_option cmd_numbers_option(cmd_world_options *options);
cmd_option cmd_simd_option(cmd_world_options *options);
cmd_option cmd_threads_option(cmd_world_options *options);

/* The error's field is the option. */
hw_status cmd_check_simd(const cmd_world_options *options, hw_error *error);

/* Puts the options into `def`. `pool` gets the threads behind def->jobs, or NULL, and must outlive
 * the world. False once it has printed why not. */
bool cmd_apply_world_options(const cmd_world_options *options, hw_world_def *def, hw_pool **pool);

typedef struct cmd_world {
    hw_scene *scene;
    hw_world *world; /* at tick 0, with the ropes and before any of the script */
    hw_pool *pool;
} cmd_world;

/* False once it has printed why not; there is then nothing to close. */
bool cmd_world_open(cmd_world *opened, const char *path, const cmd_world_options *options);
void cmd_world_close(cmd_world *opened);

#endif
