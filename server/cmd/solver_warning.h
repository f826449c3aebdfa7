/* The one warning that a world gets when its solver has had to give something up. */
#ifndef HAWSER_CMD_SOLVER_WARNING_H
#define HAWSER_CMD_SOLVER_WARNING_H

#include "replay/view.h"

/* All zero has not warned. */
typedef struct cmd_solver_warning {
    const char *world; /* its name, or NULL where there is only one */
    bool is_given;
} cmd_solver_warning;

/* Looks at every rope for lost contacts and recoveries. */
void cmd_solver_warning_check(cmd_solver_warning *warning, const hw_view *view);

/* The same after each step, but it looks only now and then, so as to cost next to nothing. */
void cmd_solver_warning_tick(cmd_solver_warning *warning, const hw_view *view);

#endif
