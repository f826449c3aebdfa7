#include "cmd/live_summary.h"

#include "base/memory.h"
#include "cmd/client_view.h"
#include "cmd/report_events.h"
#include "scene/words.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { NAME_COLUMNS = 20, MAX_ROWS = 16, OTHER_LINES = 6 };

static bool is_terminal(void) {
    const char *kind = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(kind && strcmp(kind, "dumb") == 0);
}

static uint32_t rows_that_fit(void) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_row == 0) return MAX_ROWS;
    if (size.ws_row <= OTHER_LINES) return 0;
    return size.ws_row - OTHER_LINES < MAX_ROWS ? size.ws_row - OTHER_LINES : MAX_ROWS;
}

static void end_line(cmd_live_summary *summary) {
    putchar('\n');
    summary->drawn_lines++;
}

static void print_events(hwc_client *client) {
    for (cmd_client_view source = {.client = client}; cmd_client_view_take_event(&source);)
        cmd_print_event(&source.event);
}

static void print_status(cmd_live_summary *summary, const hwc_client *client,
                         const cmd_follower *follower) {
    hwc_info info = hwc_get_info(client);
    char shown[HW_PRINTABLE_SIZE(HW_MAX_NAME)];
    printf("%s  tick %" PRIu64 "  time %.1f s  ropes %" PRIu32 "  snapshots %" PRIu64,
           hw_printable(info.world, shown, sizeof shown), info.tick,
           (double)info.tick / info.tick_rate, hwc_rope_count(client), info.snapshots);
    uint32_t colliders = hwc_prop_count(client, HWC_COLLIDER),
             bodies = hwc_prop_count(client, HWC_BODY);
    if (colliders > 0) printf("  colliders %" PRIu32, colliders);
    if (bodies > 0) printf("  bodies %" PRIu32, bodies);
    if (summary->kilobits > 0) printf("  %.1f kbit/s", summary->kilobits);
    if (info.loss >= 0.005) printf("  loss %.0f %%", 100 * info.loss);
    if (info.resuming) fputs("  resuming", stdout);
    if (info.dropped_ticks > 0) printf("  dropped ticks %" PRIu64, info.dropped_ticks);
    if (follower && summary->terminal) end_line(summary);
    if (follower)
        printf("  verified ticks %" PRIu64 "  desyncs %" PRIu64, follower->verified_ticks,
               follower->desyncs);
    end_line(summary);
}

static void print_rope(cmd_live_summary *summary, const hwc_client *client, hwc_rope_id rope) {
    hwc_rope_info info;
    if (!hwc_rope_describe(client, rope, &info) || !info.has_points ||
        !hw_reserve(NULL, &summary->points, &summary->point_capacity, info.links + 1,
                    sizeof(hwc_vec3)))
        return;
    uint32_t count = hwc_rope_points(client, rope, summary->points, info.links + 1);
    char shown[NAME_COLUMNS + 1];
    int padding = NAME_COLUMNS; /* in characters, where printf() would count bytes */
    for (const char *next = hw_printable(info.name, shown, sizeof shown); *next; next++)
        padding -= (*next & 0xc0) != 0x80;
    hwc_vec3 middle = summary->points[count / 2];
    printf("  %s%*s %6" PRIu32 " %10.3f %10.3f %10.3f %10.3f", shown, padding, "", info.links,
           info.rest_length, middle.x, middle.y, middle.z);
    end_line(summary);
}

static void print_table(cmd_live_summary *summary, const hwc_client *client) {
    printf("  %-*s %6s %10s %10s %10s %10s", NAME_COLUMNS, "rope", "links", "length m", "middle x",
           "y", "z");
    end_line(summary);
    uint32_t rows = 0, most = rows_that_fit();
    for (hwc_rope_id rope = {0}; rows < most && hwc_rope_next(client, &rope); rows++)
        print_rope(summary, client, rope);
    if (rows == hwc_rope_count(client)) return;
    printf("  and %" PRIu32 " more", hwc_rope_count(client) - rows);
    end_line(summary);
}

static void measure_rate(cmd_live_summary *summary, uint64_t bytes, double now) {
    if (summary->started && now - summary->measured_at < 1) return;
    if (summary->started)
        summary->kilobits =
            (double)(bytes - summary->measured_bytes) * 8e-3 / (now - summary->measured_at);
    summary->measured_at = now;
    summary->measured_bytes = bytes;
}

void cmd_live_summary_update(cmd_live_summary *summary, hwc_client *client,
                             const cmd_follower *follower, double now) {
    hwc_info info = hwc_get_info(client);
    double interval = summary->terminal ? 0.1 : 1;
    if (info.snapshots == 0 || (summary->started && now - summary->drawn_at < interval)) return;
    measure_rate(summary, info.bytes_received, now);
    if (!summary->started) summary->terminal = is_terminal();
    summary->started = true;
    summary->drawn_at = now;

    /* Back over the last drawing. Wrapping is off meanwhile, so that the lines can be counted. */
    if (summary->terminal && summary->drawn_lines > 0)
        printf("\r\033[%dA\033[J", summary->drawn_lines);
    summary->drawn_lines = 0;
    print_events(client);
    if (summary->terminal) fputs("\033[?7l", stdout);
    print_status(summary, client, follower);
    if (summary->terminal) {
        print_table(summary, client);
        fputs("\033[?7h", stdout);
    }
    (void)fflush(stdout);
}

void cmd_live_summary_keep(cmd_live_summary *summary) {
    summary->drawn_lines = 0;
}

void cmd_live_summary_free(cmd_live_summary *summary) {
    hw_release(NULL, summary->points);
}
