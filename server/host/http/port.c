/* Listening, and libwebsockets on the caller's loop. The listening socket is not the library's, so
 * that a failure names its cause and the number of connections has a bound. */
#include "base/error.h"
#include "host/http/state.h"
#include "host/udp.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define SPARE_CONNECTIONS 256 /* beside the WebSockets, for pages */
#define ACCEPTS_PER_PASS 16
#define PAUSE_MS 50
#define MAX_HEADER_BYTES 16384 /* a browser sends every cookie of localhost, whatever the port */
#define UNSENT_BYTES 16384 /* what the system may hold back, since old snapshots are of no use */
#define FAREWELL_PASSES 4
#define MOST_CLOSING_PASSES 1000

hw_address hw_link_address(struct lws *link) {
    struct sockaddr_storage peer = {.ss_family = AF_INET};
    socklen_t size = sizeof peer;
    (void)getpeername(lws_get_socket_fd(link), (struct sockaddr *)&peer, &size);
    return hw_udp_address_of((struct sockaddr *)&peer);
}

static hw_exchange *exchange_of(const hw_socket *state) {
    return state ? state->exchange : NULL;
}

static int on_event(struct lws *link, enum lws_callback_reasons reason, void *state, void *bytes,
                    size_t size) {
    hw_http *http = lws_context_user(lws_get_context(link));
    switch (reason) {
    case LWS_CALLBACK_WSI_DESTROY:
        if (lws_get_opaque_user_data(link) == http) http->connections--;
        return 0;
    case LWS_CALLBACK_HTTP: return hw_exchange_begin(http, link, state, bytes);
    case LWS_CALLBACK_HTTP_BODY: return hw_exchange_read(exchange_of(state), bytes, size);
    case LWS_CALLBACK_HTTP_WRITEABLE: return hw_exchange_write(exchange_of(state));
    case LWS_CALLBACK_CLOSED_HTTP:
    case LWS_CALLBACK_HTTP_DROP_PROTOCOL: hw_exchange_forget(state); return 0;
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE: return hw_confirm_upgrade(http, link, bytes);
    case LWS_CALLBACK_ESTABLISHED: return hw_socket_open(http, link, state);
    case LWS_CALLBACK_RECEIVE: return hw_socket_read(http, state, bytes, size);
    case LWS_CALLBACK_SERVER_WRITEABLE: return hw_socket_write(state);
    case LWS_CALLBACK_CLOSED: hw_socket_forget(http, state); return 0;
    default: return 0;
    }
}

static const struct lws_protocols protocols[] = {
    {.name = "hawser", .callback = on_event, .per_session_data_size = sizeof(hw_socket)},
    {0},
};

static void on_acceptable(uv_poll_t *acceptor, int status, int events);

static void resume_accepting(uv_timer_t *pause) {
    hw_http *http = pause->data;
    (void)uv_poll_start(&http->acceptor, UV_READABLE, on_acceptable);
}

static void adopt(hw_http *http, int file) {
    (void)setsockopt(file, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    (void)setsockopt(file, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){UNSENT_BYTES}, sizeof(int));
    hw_doorway_enter(http, file);
}

static void on_acceptable(uv_poll_t *acceptor, int status, int events) {
    (void)status, (void)events;
    hw_http *http = acceptor->data;
    for (int count = 0; count < ACCEPTS_PER_PASS; count++) {
        bool has_room = http->connections < http->def.max_sockets + SPARE_CONNECTIONS;
        int file =
            has_room ? accept4(http->listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC) : -1;
        if (file >= 0) {
            adopt(http, file);
            continue;
        }
        if (has_room && errno == EAGAIN) return;
        /* Whoever waits keeps the listener readable, and the loop would spin. */
        (void)uv_poll_stop(acceptor);
        (void)uv_timer_start(&http->pause, resume_accepting, PAUSE_MS, 0);
        return;
    }
}

static hw_status start_listening(hw_http *http, hw_address *address, hw_error *error) {
    struct sockaddr_storage bound = {0};
    struct sockaddr *any = (struct sockaddr *)&bound;
    socklen_t size = sizeof bound;
    char host[HW_MAX_HOST + 1];
    uint16_t port = 0;
    (void)hw_address_split(hw_address_format(address).text, host, &port);
    (void)(address->family == HW_IPV4 ? uv_ip4_addr(host, port, (struct sockaddr_in *)any)
                                      : uv_ip6_addr(host, port, (struct sockaddr_in6 *)any));
    int file = http->listener =
        socket(any->sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (file >= 0 && address->family == HW_IPV6)
        (void)setsockopt(file, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    if (file < 0 || setsockopt(file, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(file, any, size) != 0 || listen(file, SOMAXCONN) != 0 ||
        getsockname(file, any, &size) != 0)
        return hw_fail(error, HW_IO, "--http", "cannot listen for HTTP on %s: %s",
                       hw_address_format(address).text, uv_strerror(uv_translate_sys_error(errno)));
    *address = hw_udp_address_of(any);
    return HW_OK;
}

static hw_status start_library(hw_http *http, hw_error *error) {
    void *loops[] = {http->def.loop};
    struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN | LWS_SERVER_OPTION_VALIDATE_UTF8,
        .foreign_loops = loops,
        .pcontext = &http->context,
        .max_http_header_data = MAX_HEADER_BYTES,
        .timeout_secs = HW_SECONDS_FOR_HEADERS,
        .timeout_secs_ah_idle = HW_SECONDS_FOR_HEADERS,
        .gid = -1,
        .uid = -1,
        .user = http};
    lws_set_log_level(0, NULL);
    (void)signal(SIGPIPE, SIG_IGN);
    http->context = lws_create_context(&info);
    if (http->context) http->vhost = lws_create_vhost(http->context, &info);
    if (http->vhost) return HW_OK;
    return hw_fail(error, HW_IO, NULL,
                   "cannot start libwebsockets on libuv: is libwebsockets-evlib-uv installed?");
}

static hw_status start_accepting(hw_http *http, hw_error *error) {
    int failure = uv_poll_init_socket(http->def.loop, &http->acceptor, http->listener);
    if (!failure) failure = uv_poll_start(&http->acceptor, UV_READABLE, on_acceptable);
    return failure ? hw_fail(error, HW_IO, NULL, "cannot serve HTTP: %s", uv_strerror(failure))
                   : HW_OK;
}

hw_status hw_http_open(const hw_http_def *def, hw_address *address, hw_http **http,
                       hw_error *error) {
    hw_http *made = calloc(1, sizeof *made);
    if (!made) return hw_fail_memory(error);
    made->def = *def;
    (void)uv_timer_init(def->loop, &made->pause);
    made->pause.data = made->acceptor.data = made;
    hw_status status = start_listening(made, address, error);
    if (status == HW_OK) status = start_library(made, error);
    if (status == HW_OK) status = start_accepting(made, error);
    if (status == HW_OK)
        *http = made;
    else
        hw_http_close(made);
    return status;
}

void hw_http_close(hw_http *http) {
    if (!http) return;
    uv_loop_t *loop = http->def.loop;
    if (http->acceptor.loop) uv_close((uv_handle_t *)&http->acceptor, NULL);
    uv_close((uv_handle_t *)&http->pause, NULL);
    hw_doorway_clear(http);
    for (int pass = 0; pass < FAREWELL_PASSES; pass++) (void)uv_run(loop, UV_RUN_NOWAIT);
    if (http->listener >= 0) close(http->listener);

    /* On a loop that is not its own, the first call only starts to close the library's handles. */
    if (http->context) lws_context_destroy(http->context);
    for (int pass = 0; pass < MOST_CLOSING_PASSES && http->context; pass++)
        (void)uv_run(loop, UV_RUN_NOWAIT);
    if (http->context) lws_context_destroy(http->context);
    free(http);
}
