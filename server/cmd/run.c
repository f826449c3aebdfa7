/* hawser run: steps a scene as fast as it goes, and reports on it. */
#include "base/memory.h"
#include "cmd/audit_options.h"
#include "cmd/cmd.h"
#include "cmd/open_world.h"
#include "cmd/report.h"
#include "cmd/world_name.h"

#include <math.h>
#include <signal.h>

#define MAX_SECONDS 1e9

typedef struct run {
    double seconds;
    uint64_t every; /* 0 reports the last tick only */
    cmd_world opened;
    cmd_report report;
    hw_audit *audit;
} run;

static int step(run *self) {
    hw_error error;
    if (hw_scene_apply_script(self->opened.scene, self->opened.world, &error) != HW_OK)
        (void)cmd_fail("%s", error.message);
    if (hw_world_step(self->opened.world) != HW_OK)
        return cmd_fail("%s", hw_world_error(self->opened.world));
    return hw_audit_tick(self->audit) ? CMD_OK : CMD_CHECK_FAILED;
}

static int step_and_report(run *self) {
    const hw_world *world = self->opened.world;
    hw_view view = hw_view_of_world(world);
    uint64_t last_tick = (uint64_t)round(self->seconds * view.tick_rate);
    for (uint64_t tick = 0; tick < last_tick; tick++) {
        bool due = self->every != 0 && tick % self->every == 0;
        if (due && !cmd_report_print(&self->report, &view, world)) return CMD_BAD_INPUT;
        int status = step(self);
        if (status != CMD_OK) return status;
        if (!cmd_report_gather(&self->report, &view)) return CMD_BAD_INPUT;
    }
    bool is_recorded = hw_audit_finish(self->audit);
    self->audit = NULL;
    return cmd_report_print(&self->report, &view, world) && is_recorded ? CMD_OK : CMD_BAD_INPUT;
}

int cmd_run(int argc, char **argv) {
    run self = {0};
    cmd_world_options world_options = cmd_world_options_default();
    hw_audit_def audit = {.when_full = HW_WHEN_FULL_WAIT};
    const cmd_option options[] = {
        {"--seconds", "S", "simulated time", .number = &self.seconds, .max = MAX_SECONDS,
         .required = true},
        {"--every", "TICKS", "also report tick 0 and each multiple of this", .count = &self.every,
         .min = 1},
        {"--json", NULL, "print one JSON object a line", .flag = &self.report.json},
        {"--summary", NULL, "leave points and link tensions out of the JSON",
         .flag = &self.report.summary},
        cmd_record_file_option(&audit),
        cmd_overwrite_option(&audit),
        cmd_record_state_option(&audit),
        cmd_self_check_option(&audit),
        cmd_mismatch_folder_option(&audit),
        cmd_numbers_option(&world_options),
        cmd_simd_option(&world_options),
        cmd_threads_option(&world_options),
    };
    const cmd_usage usage = {
        .operands = "SCENE",
        .about = "Steps a scene with no network and no waiting, and reports on its last tick.",
        .min_operands = 1,
        .max_operands = 1,
        .options = options,
        .option_count = HW_COUNT_OF(options),
    };
    cmd_arguments arguments;
    if (!cmd_parse(&usage, argc, argv, &arguments)) return arguments.exit_status;
    if (!cmd_world_open(&self.opened, arguments.operands[0], &world_options)) return CMD_BAD_INPUT;

    /* A reader that leaves must not end the process before the recording is finished. */
    if (audit.record_file != NULL) (void)signal(SIGPIPE, SIG_IGN);
    cmd_world_name name = cmd_world_name_of(arguments.operands[0]);
    int status = cmd_audit_start(&audit, name.text, &self.opened, &self.audit);
    if (status == CMD_OK) status = step_and_report(&self);
    (void)hw_audit_finish(self.audit);
    cmd_report_free(&self.report);
    cmd_world_close(&self.opened);
    return status;
}
