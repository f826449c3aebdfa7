/* Winches and grabs in a JSON report. Each prints members, with a comma before them. */
#ifndef HAWSER_CMD_REPORT_RIGGING_H
#define HAWSER_CMD_REPORT_RIGGING_H

#include <hawser/hawser.h>

/* Nothing for a rope without a winch. */
void cmd_print_json_winches(const hw_world *world, hw_rope_id rope);
void cmd_print_json_grabs(const hw_world *world);

#endif
