/* A small server's whole tick, by stage: a minute of 16 clients on loopback, with no waiting. */
#include "cmd/bench_serving.h"

#include "base/error.h"
#include "cmd/cmd.h"
#include "host/udp_outbox.h"
#include "session/room.h"

#include <hawser/client.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CLIENTS = 16, WARM_UP = 60, TICKS = 3600, IP_AND_UDP_BYTES = 28 };
enum { RECEIVE, STEP, HASH, ENCODE, ENCRYPT, SEND, STAGES };

typedef struct remote {
    hwc_client *client;
    hw_udp socket;
    const hw_address *server;
} remote;

typedef struct trial {
    hw_world *world;
    hw_session *session;
    hw_gateway *gateway;
    hw_room *room;
    hw_udp socket;
    hw_udp_outbox outbox;
    hw_address address;
    remote remotes[CLIENTS];
    int clients;
    hw_time now;

    uint64_t bytes;
    volatile uint64_t hash;
    double mark, spent[STAGES], ticks[TICKS];
} trial;

static void send_down(void *user, const hw_address *to, const uint8_t *bytes, size_t size) {
    trial *self = user;
    self->bytes += size + IP_AND_UDP_BYTES;
    hw_udp_post(&self->outbox, &self->socket, to, bytes, size);
}

static void send_up(void *user, const hwc_address *to, const uint8_t *bytes, size_t size) {
    (void)to;
    const remote *from = user;
    hw_udp_send(&from->socket, from->server, bytes, size);
}

static hw_status add_client(trial *self, remote *one, hw_error *error) {
    hw_address own = BENCH_ANY_PORT;
    HW_TRY(hw_udp_open(&one->socket, &own, error));
    one->server = &self->address;
    hw_address_text text = hw_address_format(&self->address);
    hwc_token_def terms = hwc_token_default();
    terms.servers = (const char *const[]){text.text};
    terms.server_count = 1;
    uint8_t token[HWC_TOKEN_BYTES];
    hwc_def def = hwc_default();
    def.token = token;
    hwc_error failure;
    if (hwc_token_issue(&terms, NULL, token, &failure) == HWC_OK &&
        hwc_create(&def, send_up, one, 0, &one->client, &failure) == HWC_OK)
        return HW_OK;
    return hw_fail(error, HW_IO, NULL, "%s", failure.message);
}

static hw_status open_trial(trial *self, hw_world *world, int clients, hw_error *error) {
    self->clients = clients;
    self->socket.file = -1;
    for (int index = 0; index < self->clients; index++) self->remotes[index].socket.file = -1;
    self->address = BENCH_ANY_PORT;
    self->world = world;
    if (!self->world) return hw_fail_memory(error);
    hw_session_def session = {.name = "swinging",
                              .view = hw_view_of_world(self->world),
                              .world = self->world,
                              .snapshot_rate = HW_DEFAULT_SNAPSHOT_RATE};
    hw_gateway_def gateway = {.max_clients = 256, .user = self, .send = send_down};
    HW_TRY(hw_udp_open(&self->socket, &self->address, error));
    HW_TRY(hw_session_create(&session, &self->session, error));
    HW_TRY(hw_gateway_create(&gateway, &self->gateway, error));
    self->room = hw_room_open(self->gateway, self->session);
    if (!self->room) return hw_fail_memory(error);
    for (int index = 0; index < self->clients; index++)
        HW_TRY(add_client(self, &self->remotes[index], error));
    return HW_OK;
}

static void close_trial(trial *self) {
    hw_room_close(self->room, "");
    hw_gateway_destroy(self->gateway, "");
    for (remote *one = self->remotes; one < self->remotes + self->clients; one++) {
        hwc_destroy(one->client);
        hw_udp_close(&one->socket);
    }
    hw_session_destroy(self->session);
    hw_world_destroy(self->world);
    hw_udp_close(&self->socket);
    free(self);
}

static void run_clients(trial *self) {
    hwc_address server = {HW_IPV4, {127, 0, 0, 1}, self->address.port};
    for (remote *one = self->remotes; one < self->remotes + self->clients; one++) {
        uint8_t bytes[2048];
        hw_address from;
        for (size_t size; size = sizeof bytes, hw_udp_receive(&one->socket, &from, bytes, &size);)
            hwc_receive(one->client, &server, bytes, size, self->now);
        hwc_update(one->client, self->now);
    }
}

static void end_stage(trial *self, int stage) {
    double now = bench_seconds();
    self->spent[stage] += now - self->mark;
    self->mark = now;
}

/* The calls of a server's turn, in its order. Returns the time that they took. */
static double run_tick(trial *self) {
    double start = self->mark = bench_seconds();
    uint8_t bytes[2048];
    hw_address from;
    for (size_t size; size = sizeof bytes, hw_udp_receive(&self->socket, &from, bytes, &size);)
        hw_gateway_receive(self->gateway, &from, bytes, size, self->now, (uint64_t)time(NULL));
    hw_room_lend(self->room);
    hw_session_apply_input(self->session, self->now);
    end_stage(self, RECEIVE);
    hw_world_step(self->world);
    end_stage(self, STEP);
    self->hash = hw_world_hash(self->world);
    end_stage(self, HASH);
    hw_session_publish(self->session, 0);
    hw_session_flush(self->session, self->now);
    end_stage(self, ENCODE);
    hw_room_reclaim(self->room);
    hw_gateway_flush(self->gateway, self->now);
    end_stage(self, ENCRYPT);
    hw_udp_flush(&self->outbox, &self->socket);
    end_stage(self, SEND);
    return self->mark - start;
}

static void report(bench_run *run, trial *self) {
    static const char *const names[] = {"tick.receive", "tick.step",    "tick.hash",
                                        "tick.encode",  "tick.encrypt", "tick.send"};
    double whole = 0, rate = 8e-3 * (double)self->bytes / CLIENTS / (TICKS / 60.0);
    for (int stage = 0; stage < STAGES; stage++) {
        bench_report(run,
                     (bench_result){names[stage], 1e6 * self->spent[stage] / TICKS, .unit = "us"});
        whole += self->spent[stage] / TICKS;
    }
    bench_report(run, (bench_result){"tick.mean", 1e6 * whole, .unit = "us"});
    bench_report(run, (bench_result){"tick.p99", 1e6 * bench_quantile(self->ticks, TICKS, 0.99),
                                     .unit = "us"});
    bench_report(run, (bench_result){"tick.worst", 1e6 * bench_quantile(self->ticks, TICKS, 1),
                                     .unit = "us"});
    bench_report(
        run, (bench_result){"tick.bandwidth", rate, "kbit/s for each client", BENCH_AT_MOST, 320});
}

static hw_status run_trial(trial *self, hw_error *error) {
    HW_TRY(open_trial(self, bench_swinging_world(), CLIENTS, error));
    for (int tick = -WARM_UP; tick < TICKS; tick++, self->now += HW_SECOND / 60 + 1) {
        if (tick == 0) {
            memset(self->spent, 0, sizeof self->spent);
            self->bytes = 0;
        }
        run_clients(self);
        self->ticks[tick < 0 ? 0 : tick] = run_tick(self);
    }
    for (remote *one = self->remotes; one < self->remotes + self->clients; one++)
        if (hwc_get_info(one->client).snapshots < TICKS / 3)
            return hw_fail(error, HW_IO, NULL, "a client on loopback missed snapshots");
    return HW_OK;
}

static void run_seconds(trial *self, int seconds) {
    for (int tick = 0; tick < 60 * seconds; tick++, self->now += HW_SECOND / 60 + 1) {
        run_clients(self);
        run_tick(self);
    }
}

bool bench_idle_traffic(hw_world *world, double *bytes_a_second) {
    trial *self = calloc(1, sizeof *self);
    if (!self) {
        hw_world_destroy(world);
        return cmd_fail("out of memory") == CMD_OK;
    }
    hw_error error;
    hw_status status = open_trial(self, world, 1, &error);
    if (status == HW_OK) {
        run_seconds(self, TICKS / 60);
        self->bytes = 0;
        run_seconds(self, 5);
        *bytes_a_second = (double)self->bytes / 5;
        if (hwc_rope_count(self->remotes->client) != hw_rope_count(world) || self->bytes == 0)
            status = hw_fail(&error, HW_IO, NULL, "a client on loopback did not get the world");
    }
    close_trial(self);
    return status == HW_OK || cmd_fail("%s", error.message) == CMD_OK;
}

bool bench_tick(bench_run *run) {
    trial *self = calloc(1, sizeof *self);
    if (!self) return cmd_fail("out of memory") == CMD_OK;
    hw_error error;
    hw_status status = run_trial(self, &error);
    if (status == HW_OK) report(run, self);
    close_trial(self);
    return status == HW_OK || cmd_fail("%s", error.message) == CMD_OK;
}
