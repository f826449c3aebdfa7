#include "cmd/open_world.h"

#include "base/error.h"
#include "cmd/cmd.h"
#include "host/scene_file.h"

#include <stdio.h>
#include <string.h>

cmd_option cmd_numbers_option(cmd_world_options *options) {
    return (cmd_option){"--numbers", "float|fixed", "number type, in place of the scene's",
                        .choice = &options->numbers};
}

cmd_option cmd_simd_option(cmd_world_options *options) {
    return (cmd_option){"--simd", "auto|scalar|sse2|avx2|avx512|neon",
                        "vector path; all give the same bits (default auto)",
                        .choice = &options->simd};
}

cmd_option cmd_threads_option(cmd_world_options *options) {
    return (cmd_option){"--threads",
                        "N",
                        "threads that share a step (default 1)",
                        .count = &options->threads,
                        .min = 1,
                        .max = HW_MAX_WORKERS};
}

hw_status cmd_check_simd(const cmd_world_options *options, hw_error *error) {
    hw_simd wanted = (hw_simd)options->simd;
    if (wanted == HW_SIMD_AUTO || hw_simd_available(wanted)) return HW_OK;
    char available[128] = "";
    for (hw_simd simd = HW_SIMD_SCALAR; hw_simd_name(simd) != NULL; simd++) {
        if (!hw_simd_available(simd)) continue;
        size_t used = strlen(available);
        (void)snprintf(available + used, sizeof available - used, " %s", hw_simd_name(simd));
    }
    return hw_fail(error, HW_UNSUPPORTED, "--simd", "this machine cannot run %s; it has:%s",
                   hw_simd_name(wanted), available);
}

bool cmd_apply_world_options(const cmd_world_options *options, hw_world_def *def, hw_pool **pool) {
    *pool = NULL;
    if (options->numbers >= 0) def->numbers = (hw_numbers)options->numbers;
    def->simd = (hw_simd)options->simd;
    hw_error error;
    if (cmd_check_simd(options, &error) != HW_OK) {
        cmd_fail_option(&error);
        return false;
    }
    if (options->threads <= 1) return true;
    if (hw_pool_create((uint32_t)options->threads, pool, &error) != HW_OK) {
        cmd_fail("--threads: %s", error.message);
        return false;
    }
    def->jobs = hw_pool_jobs(*pool);
    return true;
}

static bool load_scene(const char *path, hw_scene **scene) {
    hw_error error;
    hw_status status = hw_scene_load_file(path, scene, &error);
    if (status != HW_OK) cmd_fail("%s", error.message);
    return status == HW_OK;
}

static void warn(void *user, const char *message) {
    (void)user;
    cmd_fail("warning: %s", message);
}

static bool create_world(cmd_world *opened, const cmd_world_options *options) {
    hw_world_def def = hw_world_default();
    hw_scene_settings(opened->scene, &def);
    if (!cmd_apply_world_options(options, &def, &opened->pool)) return false;

    hw_error error;
    hw_status status = hw_scene_create_world(opened->scene, &def, &opened->world, &error);
    if (status == HW_OK) hw_scene_warnings(opened->scene, opened->world, warn, NULL);
    if (status != HW_OK) cmd_fail("%s", error.message);
    return status == HW_OK;
}

bool cmd_world_open(cmd_world *opened, const char *path, const cmd_world_options *options) {
    *opened = (cmd_world){0};
    if (load_scene(path, &opened->scene) && create_world(opened, options)) return true;
    cmd_world_close(opened);
    return false;
}

void cmd_world_close(cmd_world *opened) {
    if (opened->world != NULL) hw_world_destroy(opened->world);
    hw_pool_destroy(opened->pool);
    hw_scene_destroy(opened->scene);
    *opened = (cmd_world){0};
}
