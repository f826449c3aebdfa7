/* Prints one event of a report, as JSON or as a line of the table. */
#ifndef HAWSER_CMD_REPORT_EVENTS_H
#define HAWSER_CMD_REPORT_EVENTS_H

#include <hawser/world.h>

void cmd_print_json_event(const hw_event *event);
void cmd_print_event(const hw_event *event);

#endif
