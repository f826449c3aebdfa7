/* The one warning that a world gets when its solver has had to give something up. */
#ifndef HAWSER_HOST_SOLVER_WARNING_H
#define HAWSER_HOST_SOLVER_WARNING_H

#include "host/log.h"
#include "replay/view.h"

/* All zero has not warned. */
typedef struct hw_solver_warning {
    const char *world; /* its name, or NULL where there is only one */
    hw_log_format log;
    bool is_given;
} hw_solver_warning;

/* Looks at every rope for lost contacts and recoveries. */
void hw_solver_warning_check(hw_solver_warning *warning, const hw_view *view);

/* The same after each step, but it looks only now and then, so as to cost next to nothing. */
void hw_solver_warning_tick(hw_solver_warning *warning, const hw_view *view);

#endif
