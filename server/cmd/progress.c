#include "cmd/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>
#include <uv.h>

enum { BAR_COLUMNS = 30, LINE_COLUMNS = 64, DRAW_INTERVAL_NS = 100000000 };

cmd_progress cmd_progress_start(void) {
    return (cmd_progress){.is_wanted = isatty(STDERR_FILENO) == 1};
}

void cmd_progress_show(cmd_progress *progress, double fraction, uint64_t tick) {
    if (!progress->is_wanted || uv_hrtime() < progress->next_draw) return;
    char bar[BAR_COLUMNS + 1] = "";
    for (int i = 0; i < BAR_COLUMNS; i++) bar[i] = i < fraction * BAR_COLUMNS ? '#' : '-';
    fprintf(stderr, "\r[%s] %3.0f%% tick %" PRIu64, bar, 100 * fraction, tick);
    progress->is_drawn = true;
    progress->next_draw = uv_hrtime() + DRAW_INTERVAL_NS;
}

void cmd_progress_clear(cmd_progress *progress) {
    if (progress->is_drawn) fprintf(stderr, "\r%*s\r", LINE_COLUMNS, "");
    progress->is_drawn = false;
}
