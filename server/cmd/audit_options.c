#include "cmd/audit_options.h"

#include "cmd/cmd.h"

cmd_option cmd_record_file_option(hw_audit_def *def) {
    return (cmd_option){"--record", "FILE", "write a recording", .text = &def->record_file};
}

cmd_option cmd_record_folder_option(hw_audit_def *def) {
    return (cmd_option){"--record", "DIR", "write a new recording of each world into this folder",
                        .text = &def->record_folder};
}

cmd_option cmd_overwrite_option(hw_audit_def *def) {
    return (cmd_option){"--overwrite", NULL, "let --record replace a file that exists",
                        .flag = &def->overwrite};
}

cmd_option cmd_record_state_option(hw_audit_def *def) {
    return (cmd_option){"--record-state", NULL, "record the whole state at every tick, for diff",
                        .flag = &def->record_state};
}

cmd_option cmd_self_check_option(hw_audit_def *def) {
    return (cmd_option){"--self-check", NULL,
                        "do each tick again on another vector path, and stop if they differ",
                        .flag = &def->self_check};
}

cmd_option cmd_mismatch_folder_option(hw_audit_def *def) {
    return (cmd_option){"--mismatch-dir", "DIR",
                        "where a failed self-check writes both states (default .)",
                        .text = &def->mismatch_folder};
}

static void log_line(void *user, const char *line) {
    (void)user;
    (void)cmd_fail("%s", line);
}

/* The scene has proved good, and is built a second time under audit. Its ropes are then recorded
 * as commands, so a replay checks their layout too, and a diff can tell two scenes from two
 * machines. */
static hw_status build_under_audit(const hw_audit_def *def, cmd_world *opened, hw_audit **audit,
                                   hw_error *error) {
    hw_world_def used = hw_world_default(), settings = hw_world_default();
    hw_world_settings(opened->world, &used);
    hw_scene_settings(opened->scene, &settings);
    settings.numbers = used.numbers;
    settings.simd = used.simd;
    if (opened->pool != NULL) settings.jobs = hw_pool_jobs(opened->pool);
    hw_world_destroy(opened->world);
    opened->world = NULL;

    hw_status status = hw_world_create(&settings, &opened->world, error);
    if (status == HW_OK) status = hw_audit_start(opened->world, def, audit, error);
    return status == HW_OK ? hw_scene_populate(opened->scene, opened->world, error) : status;
}

int cmd_audit_start(const hw_audit_def *options, const char *name, cmd_world *opened,
                    hw_audit **audit) {
    *audit = NULL;
    bool records = options->record_file != NULL || options->record_folder != NULL;
    if (options->record_state && !records) return cmd_fail("--record-state needs --record");
    if (options->overwrite && !records) return cmd_fail("--overwrite needs --record");
    if (options->mismatch_folder != NULL && !options->self_check)
        return cmd_fail("--mismatch-dir needs --self-check");
    if (!records && !options->self_check) return CMD_OK;

    hw_audit_def def = *options;
    def.name = name;
    def.log = log_line;
    if (def.mismatch_folder == NULL) def.mismatch_folder = ".";
    hw_error error;
    if (build_under_audit(&def, opened, audit, &error) != HW_OK)
        return cmd_fail("%s", error.message);
    return hw_audit_tick(*audit) ? CMD_OK : CMD_CHECK_FAILED;
}
