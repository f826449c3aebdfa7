#include "host/loop.h"

#include "base/error.h"
#include "host/scene_list.h"
#include "host/socket_lines.h"
#include "host/system.h"
#include "host/udp_outbox.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>
#include <uv.h>

#define DATAGRAMS_PER_PASS 32

/* A due tick waits this many passes for the socket to empty, so that it sees the newest input, and
 * no flood holds it up for longer. */
#define MAX_DRAINING_PASSES 32

struct hw_loop {
    hw_loop_def def;
    uv_loop_t loop;
    hw_udp socket;
    hw_udp_outbox outbox; /* empty whenever the loop sleeps */
    hw_address bound, http_bound;
    uv_poll_t reader;
    uv_poll_t timer; /* libuv's own timers count milliseconds, and drift */
    uv_async_t waker;
    uv_check_t after_reading;
    uv_signal_t interrupt, terminate;
    int timer_file;

    hw_http *http;
    hw_socket_lines lines;
    hw_route routes[HW_MOST_ROUTES + 1];

    hw_server *server;
    hw_time deadline;
    bool has_run, is_stopping, due, more_to_read;
    int draining_passes;
};

hw_time hw_loop_now(void *loop) {
    (void)loop;
    return hw_monotonic_now();
}

static void send_datagram(void *user, const hw_address *to, const uint8_t *bytes, size_t size) {
    hw_loop *self = user;
    hw_udp_post(&self->outbox, &self->socket, to, bytes, size);
    if (self->is_stopping) hw_udp_flush(&self->outbox, &self->socket); /* recordings end slowly */
}

static void log_line(void *user, const char *line) {
    hw_log(((hw_loop *)user)->def.log, NULL, "%s", line);
}

static void on_readable(uv_poll_t *reader, int status, int events) {
    (void)status, (void)events;
    hw_loop *self = reader->loop->data;
    for (int count = 0; count < DATAGRAMS_PER_PASS; count++) {
        uint8_t bytes[2048]; /* what is cut off here is too long for any packet anyway */
        size_t size = sizeof bytes;
        hw_address from;
        self->more_to_read = hw_udp_receive(&self->socket, &from, bytes, &size);
        if (!self->more_to_read) return;
        hw_server_receive(self->server, &from, bytes, size, (uint64_t)time(NULL));
    }
}

/* Setting the timer clears it. Until then it stays readable, and the loop does not sleep. */
static void wake_at(const hw_loop *self, hw_time when) {
    struct itimerspec setting = {.it_value = {when / HW_SECOND, when % HW_SECOND}};
    timerfd_settime(self->timer_file, TFD_TIMER_ABSTIME, &setting, NULL);
}

static void on_timer(uv_poll_t *timer, int status, int events) {
    (void)status, (void)events;
    ((hw_loop *)timer->loop->data)->due = true;
}

static void on_woken(uv_async_t *waker) {
    ((hw_loop *)waker->loop->data)->due = true;
}

void hw_loop_wake(void *loop) {
    (void)uv_async_send(&((hw_loop *)loop)->waker);
}

static void after_reading(uv_check_t *check) {
    hw_loop *self = check->loop->data;
    bool more_to_read = self->more_to_read;
    self->more_to_read = false;
    hw_udp_flush(&self->outbox, &self->socket);
    if (!self->due || (more_to_read && self->draining_passes++ < MAX_DRAINING_PASSES)) return;
    self->due = false;
    self->draining_passes = 0;
    wake_at(self, hw_server_work(self->server));
    hw_udp_flush(&self->outbox, &self->socket);
    hw_time now = hw_monotonic_now();
    bool goes_on = !self->def.attend || self->def.attend(self->def.user, now);
    bool out_of_time = self->def.seconds > 0 && now >= self->deadline;
    if (!goes_on || out_of_time || hw_server_has_ended(self->server)) uv_stop(&self->loop);
}

static void on_signal(uv_signal_t *handle, int number) {
    (void)number;
    uv_stop(handle->loop);
}

static hw_status check_system(int failure, hw_error *error) {
    if (!failure) return HW_OK;
    return hw_fail(error, HW_IO, NULL, "cannot start the event loop: %s", uv_strerror(failure));
}

static hw_status start_handles(hw_loop *self, hw_error *error) {
    self->timer_file = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    int failure = self->timer_file < 0 ? uv_translate_sys_error(errno) : 0;
    if (!failure) failure = uv_poll_init(&self->loop, &self->timer, self->timer_file);
    if (!failure) failure = uv_poll_start(&self->timer, UV_READABLE, on_timer);
    if (!failure) failure = uv_async_init(&self->loop, &self->waker, on_woken);
    if (!failure) failure = uv_check_init(&self->loop, &self->after_reading);
    if (!failure) failure = uv_check_start(&self->after_reading, after_reading);
    if (!failure) failure = uv_signal_init(&self->loop, &self->interrupt);
    if (!failure) failure = uv_signal_start(&self->interrupt, on_signal, SIGINT);
    if (!failure) failure = uv_signal_init(&self->loop, &self->terminate);
    if (!failure) failure = uv_signal_start(&self->terminate, on_signal, SIGTERM);
    if (!failure) failure = uv_poll_init_socket(&self->loop, &self->reader, self->socket.file);
    if (!failure) failure = uv_poll_start(&self->reader, UV_READABLE, on_readable);
    return check_system(failure, error);
}

static hw_status create_server(hw_loop *self, const hw_address *bound, hw_error *error) {
    const hw_loop_def *def = &self->def;
    /* Where anyone can make a token, checking its address would only shut out forwarded ports. */
    hw_address own[HW_TOKEN_MAX_SERVERS];
    uint32_t own_count = def->key ? hw_udp_own_addresses(bound, own, HW_TOKEN_MAX_SERVERS - 1) : 0;
    if (def->key && def->public_address) own[own_count++] = *def->public_address;
    hw_server_def server = {.snapshot_rate = def->snapshot_rate,
                            .budget = def->budget,
                            .gateway = {.max_clients = def->max_clients,
                                        .key = def->key,
                                        .own = own,
                                        .own_count = own_count,
                                        .user = self,
                                        .send = send_datagram,
                                        .log = log_line},
                            .measures_stretch = def->http != NULL,
                            .workers = def->workers,
                            .now = hw_loop_now,
                            .wake = hw_loop_wake};
    return hw_server_create(&server, &self->server, error);
}

/* With a key, a token names its one world, and the others are nobody's business. */
static void list_scenes(void *user, hw_request *request) {
    const hw_loop *self = user;
    hw_scene_list_reply(request, self->def.key ? NULL : self->server);
}

static hw_status open_http(hw_loop *self, hw_address *bound, hw_error *error) {
    const hw_loop_def *def = &self->def;
    self->lines.now = hw_loop_now;
    uint32_t count = 0;
    for (; count < def->route_count && count < HW_MOST_ROUTES; count++)
        self->routes[count] = def->routes[count];
    self->routes[count++] =
        (hw_route){.path = "/scenes", .is_page = true, .answer = list_scenes, .user = self};
    hw_http_def http = {.loop = &self->loop,
                        .origins = def->origins,
                        .routes = self->routes,
                        .route_count = count,
                        .sockets = hw_socket_lines_handler(&self->lines),
                        .max_sockets = def->max_clients,
                        .max_message = HW_MAX_LINE_MESSAGE};
    *bound = *def->http;
    return hw_http_open(&http, bound, &self->http, error);
}

static hw_status start(hw_loop *self, hw_error *error) {
    self->bound = self->def.listen;
    HW_TRY(hw_udp_open(&self->socket, &self->bound, error));
    HW_TRY(start_handles(self, error));
    if (self->def.http) HW_TRY(open_http(self, &self->http_bound, error));
    HW_TRY(create_server(self, &self->bound, error));
    self->lines.gateway = hw_server_gateway(self->server);
    return HW_OK;
}

hw_status hw_loop_open(const hw_loop_def *def, hw_loop **loop, hw_error *error) {
    hw_loop *self = malloc(sizeof *self);
    if (!self) return hw_fail_memory(error);
    *self = (hw_loop){.def = *def, .timer_file = -1, .socket.file = -1};
    hw_status status = check_system(uv_loop_init(&self->loop), error);
    if (status != HW_OK) {
        free(self);
        return status;
    }
    self->loop.data = self;
    (void)signal(SIGPIPE, SIG_IGN); /* the log's reader may go, and the worlds must not */
    status = start(self, error);
    if (status == HW_OK)
        *loop = self;
    else
        hw_loop_close(self);
    return status;
}

hw_server *hw_loop_server(const hw_loop *loop) {
    return loop->server;
}

hw_address hw_loop_address(const hw_loop *loop) {
    return loop->bound;
}

static void announce(const hw_loop *self) {
    hw_log_format log = self->def.log;
    hw_log(log, NULL, "listening on %s", hw_address_format(&self->bound).text);
    if (self->http)
        hw_log(log, NULL, "the viewer is at http://%s/", hw_address_format(&self->http_bound).text);
    uint32_t count = hw_server_world_count(self->server);
    if (count == 0) hw_log(log, NULL, "serving no world yet");
    for (uint32_t index = 0; index < count; index++) {
        hw_world_facts world = hw_hosted_facts(hw_server_world(self->server, index));
        hw_log(log, world.name, "serving %s at %g ticks a second", world.name, world.tick_rate);
    }
}

void hw_loop_run(hw_loop *loop) {
    announce(loop);
    hw_time now = hw_monotonic_now();
    loop->has_run = true;
    loop->deadline = now + hw_time_of(loop->def.seconds);
    wake_at(loop, now);
    uv_run(&loop->loop, UV_RUN_DEFAULT);
}

static void stop_server(hw_loop *self) {
    hw_server *server = self->server;
    if (!server) return;
    hw_server_stats stats = hw_server_statistics(server);
    self->is_stopping = true;
    hw_server_destroy(server, hw_server_has_ended(server) ? "the world has ended"
                                                          : "the server has stopped");
    self->server = NULL;
    self->lines.gateway = NULL;
    if (!self->has_run) return;
    hw_log(self->def.log, NULL,
           "stopped; ticks %" PRIu64 ", dropped ticks %" PRIu64 ", clients %" PRIu64
           ", bytes sent %" PRIu64 ", bad datagrams %" PRIu64,
           stats.ticks, stats.dropped_ticks, stats.traffic.joins, stats.traffic.bytes_sent,
           stats.traffic.bad_datagrams);
}

static void close_handle(uv_handle_t *handle, void *user) {
    (void)user;
    if (!uv_is_closing(handle)) uv_close(handle, NULL);
}

/* Closing the port runs the loop, in which nothing may reach the server any more. */
static void close_http(hw_loop *self) {
    if (!self->http) return;
    uv_poll_stop(&self->reader);
    uv_poll_stop(&self->timer);
    uv_check_stop(&self->after_reading);
    hw_http_close(self->http);
}

void hw_loop_close(hw_loop *loop) {
    if (!loop) return;
    stop_server(loop);
    close_http(loop);
    uv_walk(&loop->loop, close_handle, NULL);
    uv_run(&loop->loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop->loop);
    if (loop->timer_file >= 0) close(loop->timer_file);
    hw_udp_close(&loop->socket);
    free(loop);
}
