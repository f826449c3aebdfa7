/* The recording and self-check options that run and serve share. */
#ifndef HAWSER_CMD_AUDIT_OPTIONS_H
#define HAWSER_CMD_AUDIT_OPTIONS_H

#include "cmd/open_world.h"
#include "host/audit.h"

/* Rows for a subcommand's table of options. */
cmd_option cmd_record_file_option(hw_audit_def *def);
cmd_option cmd_record_folder_option(hw_audit_def *def);
cmd_option cmd_overwrite_option(hw_audit_def *def);
cmd_option cmd_record_state_option(hw_audit_def *def);
cmd_option cmd_self_check_option(hw_audit_def *def);
cmd_option cmd_mismatch_folder_option(hw_audit_def *def);

/* Refuses options that do not go together, and blames one in the error's field. */
hw_status cmd_audit_check(const hw_audit_def *options, hw_error *error);

/* Starts what the options ask for, up to and with tick 0; `audit` gets NULL if that is nothing.
 * It replaces opened->world, so call it before taking a view. Returns an exit status, and the
 * audit must be finished whatever that is. `name` must outlive the audit. */
int cmd_audit_start(const hw_audit_def *options, const char *name, cmd_world *opened,
                    hw_audit **audit);

#endif
