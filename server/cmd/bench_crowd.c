/* 256 real clients on one core's server, in real time. The clients have a thread of their own. */
#include "cmd/bench_serving.h"

#include "base/memory.h"
#include "cmd/cmd.h"
#include "cmd/crowd.h"
#include "host/loop.h"
#include "host/system.h"

#include <stdatomic.h>

enum { CLIENTS = 256, TICKS = 600 };

typedef struct trial {
    hw_world *world;
    hw_loop *loop;
    cmd_crowd_def crowd;
    cmd_crowd_result seen;
    atomic_bool has_begun, has_ended;

    uint32_t ticks;
    double lateness[TICKS];
    double began, processor_seconds;
    hw_server_stats first, last;
} trial;

static bool advance(void *user) {
    trial *self = user;
    hw_server *server = hw_loop_server(self->loop);
    if (atomic_load(&self->has_begun) && self->ticks < TICKS) {
        self->lateness[self->ticks++] =
            hw_seconds_of(hw_hosted_facts(hw_server_world(server, 0)).overdue);
        if (self->ticks == 1) self->began = bench_seconds();
        self->processor_seconds = bench_seconds() - self->began;
    }
    hw_world_step(self->world);
    return true;
}

static bool attend(void *user, hw_time now) {
    (void)now;
    trial *self = user;
    if (self->ticks == 0) self->first = hw_server_statistics(hw_loop_server(self->loop));
    if (self->ticks == TICKS && self->last.ticks == 0)
        self->last = hw_server_statistics(hw_loop_server(self->loop));
    return !atomic_load(&self->has_ended);
}

static void begin(void *user) {
    atomic_store(&((trial *)user)->has_begun, true);
}

static void *play_clients(void *user) {
    trial *self = user;
    (void)cmd_crowd_run(&self->crowd, &self->seen);
    atomic_store(&self->has_ended, true);
    return NULL;
}

static hw_status serve(trial *self, hw_error *error) {
    hw_loop_def def = {.max_clients = CLIENTS,
                       .snapshot_rate = HW_DEFAULT_SNAPSHOT_RATE,
                       .log = HW_LOG_NOTHING,
                       .listen = BENCH_ANY_PORT,
                       .attend = attend,
                       .user = self};
    hw_served_world source = {"swinging", hw_view_of_world(self->world), self->world, advance,
                              .user = self};
    hw_status status = hw_loop_open(&def, &self->loop, error);
    if (status != HW_OK) return status;
    self->crowd = (cmd_crowd_def){.server = hw_loop_address(self->loop),
                                  .client = hwc_default(),
                                  .clients = CLIENTS,
                                  .seconds = TICKS / 60.0 + 1,
                                  .begin = begin,
                                  .user = self};
    pthread_t thread;
    status = hw_server_add(hw_loop_server(self->loop), &source, error);
    if (status == HW_OK) status = hw_thread_start(&thread, play_clients, self, error);
    if (status == HW_OK) {
        hw_loop_run(self->loop);
        pthread_join(thread, NULL);
    }
    if (self->last.ticks == 0) self->last = hw_server_statistics(hw_loop_server(self->loop));
    hw_loop_close(self->loop);
    return status;
}

static void report(bench_run *run, trial *self) {
    double load = self->processor_seconds / ((self->ticks - 1) / 60.0);
    double dropped = (double)(self->last.dropped_ticks - self->first.dropped_ticks);
    const bench_result results[] = {
        {"crowd.clients", self->seen.connected, "connected", BENCH_AT_LEAST, CLIENTS},
        {"crowd.snapshot_rate", self->seen.least_snapshot_rate, "Hz for the worst served",
         BENCH_AT_LEAST, 19.5},
        {"crowd.dropped_ticks", dropped, "ticks", BENCH_AT_MOST, 0},
        {"crowd.memory", (double)self->last.traffic.most_memory / 1024, "KiB for the largest",
         BENCH_AT_MOST, 256},
        {"crowd.load", 100 * load, .unit = "% of a core"},
        {"crowd.client", 1e6 * load / CLIENTS, .unit = "us a second for each"},
        {"crowd.lateness.median", 1e3 * bench_quantile(self->lateness, self->ticks, 0.5),
         .unit = "ms"},
        {"crowd.lateness.p99", 1e3 * bench_quantile(self->lateness, self->ticks, 0.99),
         .unit = "ms"},
    };
    for (size_t index = 0; index < HW_COUNT_OF(results); index++) bench_report(run, results[index]);
}

bool bench_crowd(bench_run *run) {
    trial self = {.world = bench_swinging_world()};
    if (!self.world) return cmd_fail("out of memory") == CMD_OK;
    hw_error error;
    hw_status status = serve(&self, &error);
    hw_world_destroy(self.world);
    if (status != HW_OK) return cmd_fail("%s", error.message) == CMD_OK;
    if (self.ticks < 2)
        return cmd_fail("the clients failed: %s", self.seen.reason.message) == CMD_OK;
    report(run, &self);
    return true;
}
