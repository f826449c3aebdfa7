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
        bool is_crowded = info.lost_contacts > 0;
        cmd_fail("warning: %s%sby tick %" PRIu64 ", rope \"%s\" had %s %" PRIu32 " %s",
                 warning->world != NULL ? warning->world : "", warning->world != NULL ? ": " : "",
                 view->tick(view->source), info.name, is_crowded ? "no room for" : "to discard",
                 is_crowded ? info.lost_contacts : info.recoveries,
                 is_crowded ? "of its contacts (lost_contacts in a report)"
                            : "of its substeps (recoveries in a report)");
    }
}

void cmd_solver_warning_tick(cmd_solver_warning *warning, const hw_view *view) {
    if (view->tick(view->source) % TICKS_BETWEEN_CHECKS == 0)
        cmd_solver_warning_check(warning, view);
}
