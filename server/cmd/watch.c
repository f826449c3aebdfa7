/* `hawser watch`: a thin client that reports what a server sends. */
#include "base/memory.h"
#include "cmd/client_view.h"
#include "cmd/cmd.h"
#include "cmd/key_file.h"
#include "cmd/live_summary.h"
#include "cmd/options.h"
#include "cmd/report.h"
#include "host/system.h"

#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct watcher {
    const char *address, *world, *key_file, *token_file, *focus;
    hwc_wishes wishes;
    double budget; /* kbit/s */
    double seconds, timeout;
    bool follow, resume;

    hwc_client *client;
    cmd_report report;
    cmd_live_summary summary;
    cmd_follower follower;
    bool failed; /* and has said why */
} watcher;

/* The signals stay blocked and are asked for, which needs no handler and no global. */
static void defer_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);
}

static bool is_interrupted(void) {
    sigset_t pending;
    sigpending(&pending);
    return sigismember(&pending, SIGINT) || sigismember(&pending, SIGTERM);
}

static void report_snapshot(void *user, hwc_client *client) {
    watcher *self = user;
    cmd_client_view source = {.client = client};
    hw_view view = cmd_view_of_client(&source);
    while (!self->failed && cmd_client_view_take_event(&source))
        self->failed = !cmd_report_gather(&self->report, &view);
    if (!self->failed) self->failed = !cmd_report_print(&self->report, &view, NULL);
}

static void show(watcher *self, double now) {
    uint64_t desyncs = self->follower.desyncs;
    if (self->follow && !cmd_follower_update(&self->follower, self->client)) self->failed = true;
    if (self->follower.desyncs != desyncs) cmd_live_summary_keep(&self->summary);
    if (self->report.json || self->failed) return;
    cmd_live_summary_update(&self->summary, self->client, self->follow ? &self->follower : NULL,
                            now);
    self->failed = ferror(stdout) != 0;
    if (self->failed) cmd_fail("cannot write to standard output");
}

static void print_totals(const watcher *self, double seconds) {
    hwc_info info = hwc_get_info(self->client);
    const cmd_follower *follower = &self->follower;
    if (!self->report.json) {
        printf("received %" PRIu64 " snapshots and %" PRIu64 " bytes in %.1f s", info.snapshots,
               info.bytes_received, seconds);
        if (self->follow)
            printf("; verified %" PRIu64 " ticks, with %" PRIu64 " desyncs",
                   follower->verified_ticks, follower->desyncs);
        putchar('\n');
        return;
    }
    printf("{\"bytes_received\": %" PRIu64 ", \"snapshots\": %" PRIu64 ", \"bytes_sent\": %" PRIu64
           ", \"bad_datagrams\": %" PRIu64 ", \"dropped_ticks\": %" PRIu64 ", \"seconds\": %.3f",
           info.bytes_received, info.snapshots, info.bytes_sent, info.bad_datagrams,
           info.dropped_ticks, seconds);
    printf(", \"round_trip\": %.6f, \"loss\": %.3f", info.round_trip, info.loss);
    if (self->follow)
        printf(", \"verified_ticks\": %" PRIu64 ", \"checkpoints\": %" PRIu64
               ", \"desyncs\": %" PRIu64,
               follower->verified_ticks, follower->checkpoints, follower->desyncs);
    puts("}");
}

static int watch(watcher *self) {
    hwc_state state = HWC_CONNECTING;
    while (state == HWC_CONNECTING) state = hwc_poll(self->client, 1);
    if (hwc_get_info(self->client).tick_rate == 0)
        return cmd_fail("%s: %s", self->address, hwc_reason(self->client));

    defer_signals();
    hw_time start = hw_monotonic_now();
    double elapsed = 0;
    /* After a server's restart, a client that resumes is connecting for a moment. */
    while (state <= HWC_CONNECTED && !self->failed && !is_interrupted() &&
           (self->seconds == 0 || elapsed < self->seconds)) {
        if (state == HWC_CONNECTED) show(self, elapsed);
        state = hwc_poll(self->client, self->seconds > 0 ? self->seconds - elapsed : 1);
        elapsed = hw_seconds_of(hw_monotonic_now() - start);
    }
    if (self->failed) return CMD_BAD_INPUT;
    print_totals(self, elapsed);
    (void)fflush(stdout);
    if (state > HWC_CONNECTED && !is_interrupted())
        cmd_fail("%s: %s", self->address, hwc_reason(self->client));
    if (self->follower.desyncs > 0) return CMD_CHECK_FAILED;
    return state <= HWC_CONNECTED || state == HWC_SERVER_CLOSED ? CMD_OK : CMD_BAD_INPUT;
}

static bool parse_point(const char *text, hwc_vec3 *point) {
    double *axes[] = {&point->x, &point->y, &point->z};
    for (int axis = 0; axis < 3; axis++) {
        char *end;
        *axes[axis] = strtod(text, &end);
        if (end == text || *end != (axis < 2 ? ',' : '\0') || !isfinite(*axes[axis])) return false;
        text = end + 1;
    }
    return true;
}

static int connect_and_watch(watcher *self) {
    cmd_key key = {0};
    uint8_t token[HWC_TOKEN_BYTES];
    hwc_vec3 focus = {0};
    if (self->focus && !parse_point(self->focus, &focus))
        return cmd_fail("--focus: expected X,Y,Z, got \"%s\"", self->focus);
    hw_error fault;
    if ((self->token_file ? cmd_read_token(self->token_file, token, &fault)
                          : cmd_find_key(self->key_file, &key, &fault)) != HW_OK)
        return cmd_fail_option(&fault);
    hwc_def def = hwc_default();
    def.key = key.exists ? key.bytes : NULL;
    def.token = self->token_file ? token : NULL;
    def.role = HWC_VIEWER;
    def.resume = self->resume;
    def.newest_only = self->report.json;
    def.wishes = self->wishes;
    def.wishes.budget = self->budget / 8e-3;
    def.wishes.contacts = true;
    def.world = self->world;
    def.connect_timeout = self->timeout;
    def.on_snapshot = self->report.json ? report_snapshot : NULL;
    def.user = self;
    hwc_error error;
    if (hwc_connect(&def, self->address, &self->client, &error) != HWC_OK)
        return cmd_fail("%s", error.message);
    if (self->focus || self->wishes.radius > 0) (void)hwc_set_focus(self->client, focus);
    int status = watch(self);
    hwc_destroy(self->client);
    hw_world_destroy(self->follower.world);
    cmd_live_summary_free(&self->summary);
    cmd_report_free(&self->report);
    return status;
}

int cmd_watch(int argc, char **argv) {
    watcher self = {.timeout = hwc_default().connect_timeout};
    const cmd_option rows[] = {
        {"--seconds", "S", "stop this long after connecting", .number = &self.seconds, .min = 0.001,
         .max = 1e9},
        {"--json", NULL, "print a report line for each snapshot, then the totals",
         .flag = &self.report.json},
        {"--summary", NULL, "leave the points out of the report", .flag = &self.report.summary},
        {"--world", "NAME", "which of the server's worlds (the first)", .text = &self.world},
        {"--follow", NULL, "also step a copy of the world here, and report desyncs",
         .flag = &self.follow},
        {"--key-file", "FILE", "the server's key, if it has one; or set " CMD_KEY_VARIABLE,
         .text = &self.key_file},
        {"--token-file", "FILE", "a connect token, which names the server and the world",
         .text = &self.token_file},
        {"--resume", NULL, "connect again after a silence or a restart", .flag = &self.resume},
        {"--focus", "X,Y,Z", "the point of interest (0,0,0)", .text = &self.focus},
        {"--radius", "M", "things beyond this come coarser and less often",
         .number = &self.wishes.radius, .min = 0.001, .max = 1e7},
        {"--budget", "KBIT/S", "the most to be sent", .number = &self.budget, .min = 32,
         .max = 1e6},
        {"--snapshot-rate", "HZ", "fewer snapshots than the server's own rate",
         .number = &self.wishes.snapshot_rate, .min = 0.1, .max = 1000},
        {"--precision", "M", "the largest error on each axis (0.001)",
         .number = &self.wishes.precision, .min = 1e-4, .max = 1},
        {"--tension", NULL, "also be sent the ropes' tensions", .flag = &self.wishes.tension},
        {"--timeout", "S", "how long to wait for the server's answer (5)", .number = &self.timeout,
         .min = 0.1, .max = 3600},
    };
    cmd_usage usage = {.operands = "HOST:PORT",
                       .about = "Connects to a server, and shows the ropes that it sends.",
                       .max_operands = 1,
                       .options = rows,
                       .option_count = HW_COUNT_OF(rows)};
    cmd_arguments arguments;
    if (!cmd_parse(&usage, argc, argv, &arguments)) return arguments.exit_status;
    if (self.token_file && (self.key_file || self.world || self.resume))
        return cmd_fail("a token names its world and serves once, so --token-file cannot go with "
                        "--key-file, --world or --resume");
    if (arguments.operand_count == 0 && !self.token_file)
        return cmd_fail("expected HOST:PORT; see hawser watch --help");
    self.address = arguments.operand_count > 0 ? arguments.operands[0] : self.token_file;
    self.report.no_tension = !self.wishes.tension;
    return connect_and_watch(&self);
}
