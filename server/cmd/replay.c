/* hawser replay: verifies recordings as fast as they go, and reports on them as run does. */
#include "replay/replay.h"
#include "base/memory.h"
#include "cmd/cmd.h"
#include "cmd/open_world.h"
#include "cmd/playback.h"
#include "cmd/replay_serve.h"
#include "cmd/report.h"

#include <limits.h>
#include <string.h>

typedef struct replay_options {
    uint64_t from, to, every;
    const char *checkpoint_path;
    bool json, summary, verdicts, serve;
    cmd_serving serving;
    cmd_world_options world;
} replay_options;

static bool print_report(cmd_playback *playback, cmd_report *report, const hw_view *view) {
    const hw_world *world = hw_replay_world(playback->replay);
    cmd_progress_clear(&playback->progress);
    report->no_tension = report->no_sleep = world == NULL;
    return cmd_report_print(report, view, world);
}

/* False once it has printed why it cannot. */
static bool play_and_report(cmd_playback *playback, cmd_report *report, uint64_t every) {
    hw_view view = hw_view_of_replay(playback->replay);
    bool is_reported = false;
    do {
        is_reported = every != 0 && playback->info.tick % every == 0;
        if (!cmd_report_gather(report, &view)) return false;
        if (is_reported && !print_report(playback, report, &view)) return false;
    } while (cmd_playback_next(playback));
    if (is_reported || playback->has_failed || playback->info.desyncs > 0) return true;
    return print_report(playback, report, &view);
}

static void play(cmd_playback *playback, const replay_options *options) {
    bool has_reports = options->json || options->every != 0 || options->to != UINT64_MAX;
    if (options->verdicts || !has_reports) {
        while (cmd_playback_next(playback)) continue;
        return;
    }
    cmd_report report = {.json = options->json, .summary = options->summary};
    if (!play_and_report(playback, &report, options->every)) playback->has_failed = true;
    cmd_report_free(&report);
}

static bool save_checkpoint(const cmd_playback *playback, const char *path) {
    const hw_world *world = hw_replay_world(playback->replay);
    hw_disk_file file;
    hw_error error = {.message = "the state of a tick that is not verified cannot be saved"};
    if (world != NULL && hw_disk_file_create(&file, path, false, &error) == HW_OK &&
        hw_disk_file_save_world(&file, world, &error) == HW_OK)
        return true;
    (void)cmd_fail("%s: %s", path, error.message);
    return false;
}

static void verify(cmd_playback *playback, const replay_options *options, bool is_one_of_many) {
    playback->progress = cmd_progress_start();
    if (cmd_playback_open(playback)) play(playback, options);
    cmd_progress_clear(&playback->progress);
    if (options->checkpoint_path != NULL && !playback->has_failed)
        playback->has_failed = !save_checkpoint(playback, options->checkpoint_path);
    cmd_playback_close(playback);
    if (options->verdicts) {
        cmd_playback_print_json_verdict(playback);
    } else if (is_one_of_many || !playback->has_failed) {
        cmd_playback_print_verdict(playback, options->json ? stderr : stdout);
    }
}

static int verify_each(const replay_options *options, const cmd_playback *model,
                       const cmd_arguments *arguments) {
    int status = CMD_OK;
    for (int i = 0; i < arguments->operand_count; i++) {
        cmd_playback playback = *model;
        playback.path = arguments->operands[i];
        verify(&playback, options, arguments->operand_count > 1);
        status = cmd_playback_worst_status(&playback, status);
    }
    return status;
}

static int replay_files(const replay_options *options, const cmd_arguments *arguments) {
    cmd_playback model = {.def = hw_replay_default(), .from = options->from, .to = options->to};
    if (options->serve)
        return cmd_replay_serve(&options->serving, &options->world, &model, arguments->operands,
                                (uint32_t)arguments->operand_count);
    hw_pool *pool = NULL;
    if (!cmd_playback_apply_options(&model, &options->world, &pool)) return CMD_BAD_INPUT;
    int status = verify_each(options, &model, arguments);
    hw_pool_destroy(pool);
    return status;
}

/* `serving_given` tells of the options that only --serve uses. */
static int check_options(replay_options *options, int file_count, const cmd_option *serving_rows,
                         const bool *serving_given) {
    bool saves = options->checkpoint_path != NULL;
    if (options->from > options->to) return cmd_fail("--from is later than --to");
    if (saves && file_count > 1) return cmd_fail("--save takes one recording");
    for (int i = 0; !options->serve && i < CMD_SERVING_OPTION_COUNT; i++)
        if (serving_given[i]) return cmd_fail("%s: it needs --serve", serving_rows[i].name);
    if (!options->serve) return CMD_OK;
    if (saves || options->json || options->summary || options->verdicts || options->every != 0)
        return cmd_fail("--serve goes with none of --json, --summary, --every, --verdicts, --save");
    hw_error error;
    return cmd_serving_check(&options->serving, &error) == HW_OK ? CMD_OK : cmd_fail_option(&error);
}

int cmd_replay(int argc, char **argv) {
    replay_options self = {
        .to = UINT64_MAX, .world = cmd_world_options_default(), .serving = cmd_serving_default()};
    const cmd_option own[] = {
        {"--from", "TICK", "start here, by way of the checkpoint before", .count = &self.from},
        {"--to", "TICK", "stop here, and report on this tick", .count = &self.to},
        {"--every", "TICKS", "report each multiple of this, and the last tick",
         .count = &self.every, .min = 1},
        {"--json", NULL, "print the reports that run --json does", .flag = &self.json},
        {"--summary", NULL, "leave points and link tensions out of the JSON",
         .flag = &self.summary},
        {"--verdicts", NULL, "print one JSON verdict for each file, and no reports",
         .flag = &self.verdicts},
        {"--save", "FILE", "write the last tick played as a new checkpoint file",
         .text = &self.checkpoint_path},
        cmd_simd_option(&self.world),
        cmd_threads_option(&self.world),
        {"--serve", NULL, "play to clients in real time, with the options below",
         .flag = &self.serve},
    };
    cmd_option options[HW_COUNT_OF(own) + CMD_SERVING_OPTION_COUNT];
    memcpy(options, own, sizeof own);
    cmd_serving_options(&self.serving, options + HW_COUNT_OF(own));
    const cmd_usage usage = {
        .operands = "FILE...",
        .about = "Steps recordings again, and checks the hash of every tick.\n"
                 "Exit status: 0 verified, 1 a desync, 2 a file is refused or damaged.",
        .min_operands = 1,
        .max_operands = INT_MAX,
        .options = options,
        .option_count = HW_COUNT_OF(options),
    };
    cmd_arguments arguments;
    if (!cmd_parse(&usage, argc, argv, &arguments)) return arguments.exit_status;
    int status = check_options(&self, arguments.operand_count, options + HW_COUNT_OF(own),
                               arguments.given + HW_COUNT_OF(own));
    return status == CMD_OK ? replay_files(&self, &arguments) : status;
}
