/* `hawser serve`: scenes as live worlds on one UDP port. */
#include "base/error.h"
#include "base/memory.h"
#include "cmd/audit_options.h"
#include "cmd/cmd.h"
#include "cmd/open_world.h"
#include "cmd/serving.h"
#include "cmd/settings.h"
#include "cmd/world_name.h"
#include "host/agones.h"
#include "host/service.h"
#include "scene/decimal.h"

#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct serve_options {
    cmd_serving serving;
    cmd_world_options world;
    hw_audit_def audit;
    const char *config, *resume, *api_key_file;
    uint64_t max_worlds, max_scene_kib, max_world_mib;
    double split_minutes, keep_hours, keep_mib, stall_seconds, idle_seconds;
    bool watches, pauses_when_empty;
    cmd_api_key api_key;
} serve_options;

/* Behind a proxy, which --allow-origin tells of, loopback is no sign of who is asking. */
static bool is_api_open(const cmd_serving *serving) {
    return serving->http && hw_address_is_loopback(&serving->http_at) && !serving->allowed_origins;
}

static bool find_agones(uint16_t *port) {
    const char *text = getenv(HW_AGONES_PORT_VARIABLE);
    uint64_t number = 0;
    if (!text || text[0] == '\0') return true;
    if (hw_parse_count(text, &number) && number > 0 && number <= UINT16_MAX) {
        *port = (uint16_t)number;
        return true;
    }
    cmd_fail(HW_AGONES_PORT_VARIABLE ": expected a port from 1 to 65535, got \"%s\"", text);
    return false;
}

/* A folder that is missing will be made, in the nearest one above it that is there. */
static hw_status check_folder(const char *option, const char *path, const char *use,
                              int access_mode, hw_error *error) {
    if (path == NULL) return HW_OK;
    char copy[PATH_MAX], *nearest = copy;
    (void)snprintf(copy, sizeof copy, "%s", path);
    struct stat facts;
    int result;
    while ((result = stat(nearest, &facts)) != 0 && errno == ENOENT && strcmp(nearest, ".") != 0)
        nearest = dirname(nearest);
    if (result == 0 && !S_ISDIR(facts.st_mode)) {
        errno = ENOTDIR;
    } else if (result == 0 && access(nearest, access_mode) == 0) {
        return HW_OK;
    }
    return hw_fail(error, HW_IO, option, "cannot %s %s: %s", use, path, strerror(errno));
}

static hw_status check_recording(serve_options *options, hw_error *error) {
    hw_audit_def *audit = &options->audit;
    const char *folder_option = audit->record_folder ? "--record" : "--resume";
    if (!audit->record_folder) audit->record_folder = options->resume;
    HW_TRY(cmd_audit_check(audit, error));
    if (options->keep_hours + options->keep_mib > 0 && !audit->record_folder)
        return hw_fail(error, HW_INVALID, options->keep_hours > 0 ? "--keep-hours" : "--keep-mib",
                       "it needs --record");
    HW_TRY(check_folder(folder_option, audit->record_folder, "record to", W_OK | X_OK, error));
    HW_TRY(check_folder("--resume", options->resume, "resume from", X_OK, error));
    return check_folder("--mismatch-dir", audit->mismatch_folder, "write to", W_OK | X_OK, error);
}

/* The error's field is the option at fault. */
static hw_status check(serve_options *options, uint32_t scene_count, hw_error *error) {
    HW_TRY(cmd_serving_check(&options->serving, error));
    HW_TRY(check_recording(options, error));
    HW_TRY(cmd_check_simd(&options->world, error));
    HW_TRY(cmd_find_api_key(options->api_key_file, &options->api_key, error));
    if (options->api_key_file && !options->serving.http)
        return hw_fail(error, HW_INVALID, "--api-key-file", "it needs --http");
    if (options->watches && scene_count == 0)
        return hw_fail(error, HW_INVALID, "--watch", "it needs a scene to watch");
    if (scene_count <= options->max_worlds) return HW_OK;
    return hw_fail(error, HW_LIMIT, "--max-worlds",
                   "it is less than the %" PRIu32 " scenes to serve", scene_count);
}

static bool can_have_worlds(const serve_options *options, uint32_t scene_count) {
    bool has_api = options->api_key.text[0] != '\0' || is_api_open(&options->serving);
    if (scene_count > 0 || options->resume || (options->serving.http && has_api)) return true;
    cmd_fail(options->serving.http
                 ? "serve needs SCENE..., since the API is off without a key"
                 : "serve needs SCENE..., --resume or --http; see hawser serve --help");
    return false;
}

static int run(const serve_options *options, const cmd_settings *settings,
               const hw_named_scene *scenes, uint32_t count) {
    hw_live_rules rules = {.numbers = options->world.numbers,
                           .simd = (hw_simd)options->world.simd,
                           .threads = (uint32_t)options->world.threads,
                           .audit = options->audit,
                           .waits_for_clients = options->pauses_when_empty,
                           .split_seconds = 60 * options->split_minutes,
                           .log = (hw_log_format)options->serving.log};
    hw_service_def def = {
        .loop = cmd_serving_loop(&options->serving),
        .rules = &rules,
        .opening = {options->resume, scenes, count, (uint32_t)options->max_worlds},
        .api = {.key = options->api_key.text[0] != '\0' ? options->api_key.text : NULL,
                .is_open = is_api_open(&options->serving),
                .max_worlds = (uint32_t)options->max_worlds,
                .max_scene_bytes = (size_t)options->max_scene_kib << 10,
                .max_world_bytes = (size_t)options->max_world_mib << 20},
        .retention = {3600 * options->keep_hours, (1 << 20) * options->keep_mib},
        .watches = options->watches,
        .stall_seconds = options->stall_seconds,
        .idle_seconds = options->idle_seconds};
    hw_error error;
    if (!find_agones(&def.agones_port)) return CMD_BAD_INPUT;
    if (hw_service_run(&def, &error) != HW_OK)
        return cmd_serving_fail(&options->serving, cmd_setting_place_of(settings, error.field),
                                &error);
    return rules.has_check_failed ? CMD_CHECK_FAILED : CMD_OK;
}

static int serve(serve_options *options, const cmd_settings *settings, char *const *paths,
                 uint32_t count) {
    hw_error error;
    if (check(options, count, &error) != HW_OK) return cmd_fail_setting(settings, &error);
    if (!can_have_worlds(options, count)) return CMD_BAD_INPUT;
    hw_named_scene *scenes = calloc(count + 1, sizeof *scenes);
    if (!scenes) return cmd_fail("out of memory");
    for (uint32_t index = 0; index < count; index++) {
        scenes[index].path = paths[index];
        memcpy(scenes[index].name, cmd_world_name_of(paths[index]).text, sizeof scenes->name);
    }
    int status = run(options, settings, scenes, count);
    free(scenes);
    return status;
}

/* A key in the environment overrides the config's key file, as any other setting would. */
static bool read_settings(serve_options *options, const cmd_usage *usage, bool *given,
                          cmd_settings *settings) {
    if (!cmd_read_environment(usage, given, settings)) return false;
    for (size_t index = 0; index < usage->option_count; index++) {
        const char **text = usage->options[index].text;
        given[index] |= (text == &options->serving.key_file && getenv(CMD_KEY_VARIABLE)) ||
                        (text == &options->api_key_file && getenv(CMD_API_KEY_VARIABLE));
    }
    return !options->config || cmd_read_config(options->config, usage, given, settings);
}

static int parse_and_serve(serve_options *options, const cmd_option *rows, size_t row_count,
                           int argc, char **argv) {
    cmd_usage usage = {
        .operands = "[SCENE...]",
        .about = "Serves each scene as a world, named after its file, until SIGINT or SIGTERM.\n"
                 "With --http, /v1/worlds makes and ends worlds, beside /metrics and /healthz.\n"
                 "An option such as --max-clients is also the variable HAWSER_MAX_CLIENTS, and\n"
                 "the config's key max_clients, in that order of precedence.",
        .max_operands = INT_MAX,
        .options = rows,
        .option_count = row_count};
    cmd_arguments arguments;
    if (!cmd_parse(&usage, argc, argv, &arguments)) return arguments.exit_status;
    cmd_settings settings = {0};
    int status = CMD_BAD_INPUT;
    if (read_settings(options, &usage, arguments.given, &settings))
        status =
            arguments.operand_count > 0
                ? serve(options, &settings, arguments.operands, (uint32_t)arguments.operand_count)
                : serve(options, &settings, settings.scenes, settings.scene_count);
    cmd_settings_free(&settings);
    return status;
}

int cmd_serve(int argc, char **argv) {
    serve_options options = {.serving = cmd_serving_default(),
                             .world = cmd_world_options_default(),
                             .audit.when_full = HW_WHEN_FULL_DROP,
                             .max_worlds = 4096,
                             .max_scene_kib = 4096,
                             .max_world_mib = 256,
                             .split_minutes = 60,
                             .stall_seconds = 5};
    cmd_option rows[] = {
        [CMD_SERVING_OPTION_COUNT] = {CMD_CONFIG_OPTION, "FILE",
                                      "take settings from this YAML file", .text = &options.config},
        {"--seconds", "S", "stop after this long", .number = &options.serving.seconds, .min = 0.001,
         .max = 1e9},
        {"--watch", NULL, "load a scene again when its file is saved", .flag = &options.watches},
        {"--pause-when-empty", NULL, "run a world only while it has clients",
         .flag = &options.pauses_when_empty},
        {"--idle-seconds", "S", "stop this long after the last world has been ended",
         .number = &options.idle_seconds, .min = 0, .max = 1e9},
        {"--stall-seconds", "S", "fail /healthz once ticks are this late (5)",
         .number = &options.stall_seconds, .min = 0.001, .max = 1e6},
        {"--api-key-file", "FILE", "the bearer key of the API; or set " CMD_API_KEY_VARIABLE,
         .text = &options.api_key_file},
        {"--max-worlds", "N", "refuse worlds beyond this many (4096)", .count = &options.max_worlds,
         .min = 1, .max = 65536},
        {"--max-scene-kib", "N", "the largest scene that the API takes (4096)",
         .count = &options.max_scene_kib, .min = 1, .max = HW_MAX_SCENE_BYTES >> 10},
        {"--max-world-mib", "N", "the most memory that building a posted scene may take (256)",
         .count = &options.max_world_mib, .min = 1, .max = 4095},
        cmd_record_folder_option(&options.audit),
        {"--resume", "DIR", "bring back the worlds recorded in this folder, and record on",
         .text = &options.resume},
        {"--split-minutes", "M", "start a world's next recording after this long (60); 0 never",
         .number = &options.split_minutes, .min = 0, .max = 1e6},
        {"--keep-hours", "H", "remove recordings that are older", .number = &options.keep_hours,
         .min = 0, .max = 1e6},
        {"--keep-mib", "N", "remove the oldest recordings beyond this much",
         .number = &options.keep_mib, .min = 0, .max = 1e12},
        cmd_record_state_option(&options.audit),
        cmd_self_check_option(&options.audit),
        cmd_mismatch_folder_option(&options.audit),
        cmd_numbers_option(&options.world),
        cmd_simd_option(&options.world),
        cmd_threads_option(&options.world),
    };
    cmd_serving_options(&options.serving, rows);
    return parse_and_serve(&options, rows, HW_COUNT_OF(rows), argc, argv);
}
