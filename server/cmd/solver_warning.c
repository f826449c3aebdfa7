#include "cmd/solver_warning.h"

#include "cmd/cmd.h"

#include <inttypes.h>

enum { TICKS_BETWEEN_CHECKS = 16 };

void cmd_solver_warning_check(cmd_solver_warning *warning, const hw_view *view) {
    for (hw_rope_id rope = {0}; !warning->is_given && view->next(view->source, &rope);) {
        hw_rope_info info = {.size = sizeof info};
        (void)view->describe(view->source, rope, &info);
        if (info.lost_contacts == 0 && info.recoveries == 0) continue;
        warning->is_given = true;
        cmd_fail("warning: %s%sby tick %" PRIu64 ", rope \"%s\" had no room for %" PRIu32
                 " contacts, and the solver discarded %" PRIu32
                 " of its substeps; reports count these as lost_contacts and recoveries",
                 warning->world != NULL ? warning->world : "", warning->world != NULL ? ": " : "",
                 view->tick(view->source), info.name, info.lost_contacts, info.recoveries);
    }
}

void cmd_solver_warning_tick(cmd_solver_warning *warning, const hw_view *view) {
    if (view->tick(view->source) % TICKS_BETWEEN_CHECKS == 0)
        cmd_solver_warning_check(warning, view);
}
