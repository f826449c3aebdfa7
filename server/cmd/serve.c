/* `hawser serve`: scenes as live worlds on one UDP port. */
#include "cmd/cmd.h"
#include "cmd/open_world.h"
#include "cmd/serving.h"

#include <stdlib.h>

#define MAX_SCENES 1024

typedef struct serve_options {
    cmd_serving serving;
    cmd_world_options world;
    const char *http, *config;
} serve_options;

typedef struct live_world {
    cmd_world opened;
    cmd_world_name name;
} live_world;

static bool advance(void *user) {
    const cmd_world *opened = &((live_world *)user)->opened;
    hw_error error;
    if (hw_scene_apply_script(opened->scene, opened->world, &error) != HW_OK)
        cmd_log(error.message);
    hw_world_step(opened->world);
    return true;
}

static bool open_world(const serve_options *options, const char *path, live_world *live,
                       hw_served_world *served) {
    if (!cmd_world_open(&live->opened, path, &options->world)) return false;
    live->name = cmd_world_name_of(path);
    *served = (hw_served_world){.name = live->name.text,
                                .view = hw_view_of_world(live->opened.world),
                                .world = live->opened.world,
                                .advance = advance,
                                .user = live};
    return true;
}

static int serve_scenes(const serve_options *options, char *const *paths, uint32_t count) {
    live_world *worlds = calloc(count, sizeof *worlds);
    hw_served_world *served = calloc(count, sizeof *served);
    int status = worlds && served ? CMD_OK : cmd_fail("out of memory");
    uint32_t opened = 0;
    while (worlds && served && opened < count &&
           open_world(options, paths[opened], &worlds[opened], &served[opened]))
        opened++;
    if (status == CMD_OK)
        status = opened < count ? CMD_BAD_INPUT : cmd_serving_run(&options->serving, served, count);
    while (opened > 0) cmd_world_close(&worlds[--opened].opened);
    free(worlds);
    free(served);
    return status;
}

int cmd_serve(int argc, char **argv) {
    serve_options options = {.serving = cmd_serving_default(),
                             .world = cmd_world_options_default()};
    cmd_option rows[] = {
        [CMD_SERVING_OPTION_COUNT] = {"--seconds", "S", "stop after this long",
                                      .number = &options.serving.seconds, .min = 0.001, .max = 1e9},
        cmd_numbers_option(&options.world),
        cmd_simd_option(&options.world),
        cmd_threads_option(&options.world),
        {"--http", "HOST:PORT", "not in this version", .text = &options.http},
        {"--config", "FILE", "not in this version", .text = &options.config},
    };
    cmd_serving_options(&options.serving, rows);
    cmd_usage usage = {
        .operands = "SCENE...",
        .about = "Serves each scene as a world, named after its file, until SIGINT or SIGTERM.",
        .min_operands = 1,
        .max_operands = MAX_SCENES,
        .options = rows,
        .option_count = sizeof rows / sizeof rows[0]};
    cmd_arguments arguments;
    if (!cmd_parse(&usage, argc, argv, &arguments)) return arguments.exit_status;
    if (options.http) return cmd_fail("--http: this version serves UDP only, and has no viewer");
    if (options.config)
        return cmd_fail("--config: this version takes its settings from flags only");
    if (!cmd_serving_check(&options.serving)) return CMD_BAD_INPUT;
    return serve_scenes(&options, arguments.operands, (uint32_t)arguments.operand_count);
}
