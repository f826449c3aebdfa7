/* Prints the bodies, knots and pulleys of a report. */
#ifndef HAWSER_CMD_REPORT_BODIES_H
#define HAWSER_CMD_REPORT_BODIES_H

#include "replay/view.h"

/* As members of an object, each after a comma. `world` may be NULL in both. */
void cmd_print_json_bodies(const hw_view *view, const hw_world *world);

void cmd_print_bodies(const hw_view *view, const hw_world *world);

#endif
