#include "cmd/audit_options.h"

#include "base/error.h"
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

hw_status cmd_audit_check(const hw_audit_def *options, hw_error *error) {
    if (options->mismatch_folder != NULL && !options->self_check)
        return hw_fail(error, HW_INVALID, "--mismatch-dir", "it needs --self-check");
    bool records = options->record_file != NULL || options->record_folder != NULL;
    if (records || !(options->overwrite || options->record_state)) return HW_OK;
    return hw_fail(error, HW_INVALID, options->record_state ? "--record-state" : "--overwrite",
                   "it needs --record");
}

int cmd_audit_start(const hw_audit_def *options, const char *name, cmd_world *opened,
                    hw_audit **audit) {
    *audit = NULL;
    hw_error error;
    if (cmd_audit_check(options, &error) != HW_OK) return cmd_fail_option(&error);
    if (!hw_audit_is_wanted(options)) return CMD_OK;

    hw_audit_def def = *options;
    def.name = name;
    def.log = log_line;
    if (hw_audit_rebuild(opened->scene, &opened->world, &def, audit, &error) != HW_OK)
        return cmd_fail("%s", error.message);
    return hw_audit_tick(*audit) ? CMD_OK : CMD_CHECK_FAILED;
}
