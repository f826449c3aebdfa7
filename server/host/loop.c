#include "host/loop.h"

#include "base/error.h"
#include "host/udp.h"

#include <errno.h>
#include <stdio.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

/* libuv reads 32 datagrams in a pass. A due tick waits this many passes for the socket to empty,
 * so that it sees the newest input, and no flood holds it up for longer. */
#define MAX_DRAINING_PASSES 32

typedef struct host {
    const hw_loop_def *def;
    uv_loop_t loop;
    uv_udp_t socket;
    uv_poll_t timer; /* libuv's own timers count milliseconds, and drift */
    uv_check_t after_reading;
    uv_signal_t interrupt, terminate;
    int timer_file;

    hw_server *server;
    hw_time deadline;
    bool due, more_to_read;
    int draining_passes;
    char datagram[2048]; /* what is cut off here is too long for any packet anyway */
} host;

static hw_time monotonic_now(void *user) {
    (void)user;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * HW_SECOND + now.tv_nsec;
}

static void send_datagram(void *user, const hw_address *to, const uint8_t *bytes, size_t size) {
    hw_udp_send(&((host *)user)->socket, to, bytes, size);
}

static void log_line(void *user, const char *line) {
    ((host *)user)->def->log(line);
}

static void lend_buffer(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer) {
    (void)wanted;
    host *self = handle->loop->data;
    *buffer = uv_buf_init(self->datagram, sizeof self->datagram);
}

static void on_datagram(uv_udp_t *socket, ssize_t size, const uv_buf_t *buffer,
                        const struct sockaddr *sender, unsigned flags) {
    (void)flags;
    host *self = socket->loop->data;
    self->more_to_read = size >= 0 && sender;
    if (!self->more_to_read) return;
    hw_address from = hw_udp_address_of(sender);
    hw_server_receive(self->server, &from, (const uint8_t *)buffer->base, (size_t)size,
                      (uint64_t)time(NULL));
}

/* Setting the timer clears it. Until then it stays readable, and the loop does not sleep. */
static void wake_at(const host *self, hw_time when) {
    struct itimerspec setting = {.it_value = {when / HW_SECOND, when % HW_SECOND}};
    timerfd_settime(self->timer_file, TFD_TIMER_ABSTIME, &setting, NULL);
}

static void on_timer(uv_poll_t *timer, int status, int events) {
    (void)status, (void)events;
    ((host *)timer->loop->data)->due = true;
}

static void after_reading(uv_check_t *check) {
    host *self = check->loop->data;
    bool more_to_read = self->more_to_read;
    self->more_to_read = false;
    if (!self->due || (more_to_read && self->draining_passes++ < MAX_DRAINING_PASSES)) return;
    self->due = false;
    self->draining_passes = 0;
    wake_at(self, hw_server_work(self->server));
    bool out_of_time = self->def->seconds > 0 && monotonic_now(NULL) >= self->deadline;
    if (out_of_time || hw_server_has_ended(self->server)) uv_stop(&self->loop);
}

static void on_signal(uv_signal_t *handle, int number) {
    (void)number;
    uv_stop(handle->loop);
}

static hw_status check_system(int failure, hw_error *error) {
    if (!failure) return HW_OK;
    return hw_fail(error, HW_IO, NULL, "cannot start the event loop: %s", uv_strerror(failure));
}

static hw_status start_handles(host *self, hw_error *error) {
    self->timer_file = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    int failure = self->timer_file < 0 ? uv_translate_sys_error(errno) : 0;
    if (!failure) failure = uv_poll_init(&self->loop, &self->timer, self->timer_file);
    if (!failure) failure = uv_poll_start(&self->timer, UV_READABLE, on_timer);
    if (!failure) failure = uv_check_init(&self->loop, &self->after_reading);
    if (!failure) failure = uv_check_start(&self->after_reading, after_reading);
    if (!failure) failure = uv_signal_init(&self->loop, &self->interrupt);
    if (!failure) failure = uv_signal_start(&self->interrupt, on_signal, SIGINT);
    if (!failure) failure = uv_signal_init(&self->loop, &self->terminate);
    if (!failure) failure = uv_signal_start(&self->terminate, on_signal, SIGTERM);
    if (!failure) failure = uv_udp_recv_start(&self->socket, lend_buffer, on_datagram);
    return check_system(failure, error);
}

static hw_status create_server(host *self, const hw_address *bound, hw_error *error) {
    const hw_loop_def *def = self->def;
    /* Where anyone can make a token, checking its address would only shut out forwarded ports. */
    hw_address own[HW_TOKEN_MAX_SERVERS];
    uint32_t own_count = def->key ? hw_udp_own_addresses(bound, own, HW_TOKEN_MAX_SERVERS - 1) : 0;
    if (def->key && def->public_address) own[own_count++] = *def->public_address;
    hw_server_def server = {.worlds = def->worlds,
                            .world_count = def->world_count,
                            .snapshot_rate = def->snapshot_rate,
                            .gateway = {.max_clients = def->max_clients,
                                        .key = def->key,
                                        .own = own,
                                        .own_count = own_count,
                                        .user = self,
                                        .send = send_datagram,
                                        .log = log_line},
                            .now = monotonic_now};
    return hw_server_create(&server, &self->server, error);
}

static void announce(const hw_loop_def *def, const hw_address *bound) {
    char line[160];
    snprintf(line, sizeof line, "listening on %s", hw_address_format(bound).text);
    def->log(line);
    for (uint32_t index = 0; index < def->world_count; index++) {
        const hw_served_world *world = &def->worlds[index];
        snprintf(line, sizeof line, "serving %s at %g ticks a second", world->name,
                 world->view.tick_rate);
        def->log(line);
    }
}

static hw_status serve(host *self, hw_server_stats *stats, hw_error *error) {
    hw_address bound = self->def->listen;
    HW_TRY(check_system(uv_udp_init(&self->loop, &self->socket), error));
    HW_TRY(hw_udp_bind(&self->socket, &bound, error));
    HW_TRY(start_handles(self, error));
    HW_TRY(create_server(self, &bound, error));
    announce(self->def, &bound);

    hw_time now = monotonic_now(NULL);
    self->deadline = now + (hw_time)(self->def->seconds * (double)HW_SECOND);
    wake_at(self, now);
    uv_run(&self->loop, UV_RUN_DEFAULT);

    *stats = hw_server_statistics(self->server);
    bool ended = hw_server_has_ended(self->server);
    hw_server_destroy(self->server, ended ? "the world has ended" : "the server has stopped");
    return HW_OK;
}

static void close_handle(uv_handle_t *handle, void *user) {
    (void)user;
    uv_close(handle, NULL);
}

hw_status hw_loop_run(const hw_loop_def *def, hw_server_stats *stats, hw_error *error) {
    host self = {.def = def, .timer_file = -1};
    HW_TRY(check_system(uv_loop_init(&self.loop), error));
    self.loop.data = &self;
    hw_status status = serve(&self, stats, error);
    uv_walk(&self.loop, close_handle, NULL);
    uv_run(&self.loop, UV_RUN_DEFAULT);
    uv_loop_close(&self.loop);
    if (self.timer_file >= 0) close(self.timer_file);
    return status;
}
