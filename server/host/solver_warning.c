#include "host/solver_warning.h"

#include <inttypes.h>

enum { TICKS_BETWEEN_CHECKS = 16 };

void hw_solver_warning_check(hw_solver_warning *warning, const hw_view *view) {
    for (hw_rope_id rope = {0}; !warning->is_given && view->next(view->source, &rope);) {
        if (hw_view_rest_stamp(view, rope) != 0) continue;
        hw_rope_info info = {.size = sizeof info};
        (void)view->describe(view->source, rope, &info);
        if (info.lost_contacts == 0 && info.recoveries == 0) continue;
        warning->is_given = true;
        bool is_crowded = info.lost_contacts > 0;
        hw_log(warning->log, warning->world,
               "warning: %s%sby tick %" PRIu64 ", rope \"%s\" had %s %" PRIu32 " %s",
               warning->world != NULL ? warning->world : "", warning->world != NULL ? ": " : "",
               view->tick(view->source), info.name, is_crowded ? "no room for" : "to discard",
               is_crowded ? info.lost_contacts : info.recoveries,
               is_crowded ? "of its contacts (lost_contacts in a report)"
                          : "of its substeps (recoveries in a report)");
    }
}

void hw_solver_warning_tick(hw_solver_warning *warning, const hw_view *view) {
    if (view->tick(view->source) % TICKS_BETWEEN_CHECKS == 0)
        hw_solver_warning_check(warning, view);
}
