/* Followers in a JSON report. */
#ifndef HAWSER_CMD_REPORT_FOLLOWERS_H
#define HAWSER_CMD_REPORT_FOLLOWERS_H

#include "replay/view.h"

/* One member, with a comma before it. */
void cmd_print_json_followers(const hw_view *view, const hw_world *world);

#endif
