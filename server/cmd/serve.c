/* `hawser serve`: scenes as live worlds on one UDP port. */
#include "cmd/audit_options.h"
#include "cmd/cmd.h"
#include "cmd/open_world.h"
#include "cmd/serving.h"
#include "cmd/solver_warning.h"

#include <stdlib.h>

#define MAX_SCENES 1024

typedef struct serve_options {
    cmd_serving serving;
    cmd_world_options world;
    hw_audit_def audit;
    const char *http, *config;
} serve_options;

typedef struct live_world {
    cmd_world opened;
    cmd_world_name name;
    hw_view view;
    cmd_solver_warning warning;
    hw_audit *audit;
    bool *has_check_failed; /* shared, because one world's mismatch stops them all */
} live_world;

static bool advance(void *user) {
    live_world *live = user;
    const cmd_world *opened = &live->opened;
    if (*live->has_check_failed) return false;
    hw_error error;
    if (hw_scene_apply_script(opened->scene, opened->world, &error) != HW_OK)
        cmd_log(error.message);
    hw_world_step(opened->world);
    cmd_solver_warning_tick(&live->warning, &live->view);
    *live->has_check_failed = !hw_audit_tick(live->audit);
    return true;
}

static int open_world(const serve_options *options, const char *path, live_world *live,
                      hw_served_world *served) {
    if (!cmd_world_open(&live->opened, path, &options->world)) return CMD_BAD_INPUT;
    live->name = cmd_world_name_of(path);
    int status = cmd_audit_start(&options->audit, live->name.text, &live->opened, &live->audit);
    if (status != CMD_OK) return status;
    live->view = hw_view_of_world(live->opened.world);
    live->warning.world = live->name.text;
    *served = (hw_served_world){.name = live->name.text,
                                .view = live->view,
                                .world = live->opened.world,
                                .advance = advance,
                                .user = live};
    return CMD_OK;
}

/* A server that could not start leaves no recordings behind. */
static void close_world(live_world *live, int status) {
    if (live->view.source != NULL) cmd_solver_warning_check(&live->warning, &live->view);
    if (status == CMD_BAD_INPUT &&
        (live->audit == NULL || hw_world_tick(live->opened.world) == 0)) {
        hw_audit_abandon(live->audit);
    } else {
        (void)hw_audit_finish(live->audit);
    }
    cmd_world_close(&live->opened);
}

static int serve_scenes(const serve_options *options, char *const *paths, uint32_t count) {
    live_world *worlds = calloc(count, sizeof *worlds);
    hw_served_world *served = calloc(count, sizeof *served);
    int status = worlds && served ? CMD_OK : cmd_fail("out of memory");
    bool has_check_failed = false;
    uint32_t tried = 0;
    for (; worlds && served && status == CMD_OK && tried < count; tried++) {
        worlds[tried].has_check_failed = &has_check_failed;
        status = open_world(options, paths[tried], &worlds[tried], &served[tried]);
    }
    if (status == CMD_OK) status = cmd_serving_run(&options->serving, served, count);
    while (tried > 0) close_world(&worlds[--tried], status);
    free(worlds);
    free(served);
    return has_check_failed ? CMD_CHECK_FAILED : status;
}

int cmd_serve(int argc, char **argv) {
    serve_options options = {.serving = cmd_serving_default(),
                             .world = cmd_world_options_default(),
                             .audit.when_full = HW_WHEN_FULL_DROP};
    cmd_option rows[] = {
        [CMD_SERVING_OPTION_COUNT] = {"--seconds", "S", "stop after this long",
                                      .number = &options.serving.seconds, .min = 0.001, .max = 1e9},
        cmd_record_folder_option(&options.audit),
        cmd_record_state_option(&options.audit),
        cmd_self_check_option(&options.audit),
        cmd_mismatch_folder_option(&options.audit),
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
