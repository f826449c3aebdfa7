/* The report on a world that run, replay and watch print: a line of JSON, or a table. */
#ifndef HAWSER_CMD_REPORT_H
#define HAWSER_CMD_REPORT_H

#include "host/solver_warning.h"
#include "replay/view.h"

/* Set the options and zero the rest. */
typedef struct cmd_report {
    bool json;
    bool summary;    /* leaves out points and link tensions */
    bool no_tension; /* for a view that does not know the forces on a rope's ends */
    bool no_sleep;   /* for one that does not know which ropes sleep */

    hw_solver_warning warning;
    hw_event *events; /* those since the last report */
    hw_vec3 *points;
    double *tensions;
    uint32_t event_count, event_capacity, point_capacity, tension_capacity;
} cmd_report;

/* Keeps the view's events for the next report: call it once after each step. False once it has
 * printed why not. */
bool cmd_report_gather(cmd_report *report, const hw_view *view);

/* Prints on standard output and flushes it. `world` is the one behind the view; with NULL there is
 * no hash, energy or catenary error. False once it has printed why not. */
bool cmd_report_print(cmd_report *report, const hw_view *view, const hw_world *world);

void cmd_report_free(cmd_report *report);

#endif
