/* What the parts of the HTTP port share. */
#ifndef HAWSER_HOST_HTTP_STATE_H
#define HAWSER_HOST_HTTP_STATE_H

#include "host/http.h"
#include "proto/channel/queue.h"

#include <libwebsockets.h>
#include <sys/queue.h>

#define HW_SECONDS_FOR_HEADERS 10

typedef struct hw_newcomer hw_newcomer;

struct hw_http {
    hw_http_def def;
    struct lws_context *context; /* libwebsockets clears it when its handles have closed */
    struct lws_vhost *vhost;
    int listener;
    uv_poll_t acceptor;
    uv_timer_t pause;
    LIST_HEAD(, hw_newcomer) newcomers;
    uint32_t connections, sockets;
};

typedef struct hw_exchange hw_exchange;

/* Each connection has one, zeroed. */
struct hw_socket {
    /* While it is HTTP. */
    hw_exchange *exchange;

    /* Once it is a WebSocket. */
    struct lws *link;
    void *client;
    hw_queue inbox, outbox;
    bool is_ending;
};

/* One request and its reply. It lasts while its connection does, or its route owes the reply. */
struct hw_exchange {
    hw_request request; /* first, so that each leads to the other */
    struct lws *link;
    const hw_route *route;
    char path[1024], query[1024], authorization[1024];
    hw_queue body;
    size_t body_to_come;
    bool is_owed, has_reply;

    hw_queue reply;
    const unsigned char *file; /* follows `reply`, and is not copied */
    size_t file_size;
};

hw_address hw_link_address(struct lws *link);

/* doorway.c: takes an accepted socket; and closes those whose path has not come. */
void hw_doorway_enter(hw_http *http, int file);
void hw_doorway_clear(hw_http *http);

/* Those that return an int give what libwebsockets expects: not 0 closes the connection. */

/* request.c */
int hw_exchange_begin(const hw_http *http, struct lws *link, hw_socket *state, const char *path);
int hw_exchange_read(hw_exchange *exchange, const void *bytes, size_t size);
void hw_exchange_forget(hw_socket *state);
int hw_confirm_upgrade(const hw_http *http, struct lws *link, const char *protocol);

/* reply.c */
hw_reply hw_text_reply(int status, const char *text);
hw_reply hw_page_method_reply(void);
void hw_exchange_reply(hw_exchange *exchange, const hw_reply *reply);
void hw_exchange_reply_with_file(hw_exchange *exchange);
int hw_exchange_write(hw_exchange *exchange);
bool hw_link_invite_body(struct lws *link);
int hw_link_refuse(struct lws *link, hw_reply reply);

/* socket.c */
int hw_socket_open(hw_http *http, struct lws *link, hw_socket *socket);
int hw_socket_read(const hw_http *http, hw_socket *socket, const void *bytes, size_t size);
int hw_socket_write(hw_socket *socket);
void hw_socket_forget(hw_http *http, hw_socket *socket);

#endif
