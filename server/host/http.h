/* The HTTP port: the viewer's files, requests that other code answers, and WebSockets that carry
 * whole messages. Everything here belongs to the loop's thread. */
#ifndef HAWSER_HOST_HTTP_H
#define HAWSER_HOST_HTTP_H

#include "host/origins.h"
#include "proto/netcode/address.h"

#include <hawser/types.h>
#include <uv.h>

#define HW_SOCKET_PATH "/play"

/* Bytes that may wait for a client. Receipts keep an honest one far below; more ends it. */
#define HW_SOCKET_MAX_BACKLOG ((size_t)8 << 20)

typedef struct hw_http hw_http;
typedef struct hw_socket hw_socket;

/* Its texts are a client's, and may hold anything but a zero. A header that is missing is "". */
typedef struct hw_request {
    const char *method;
    const char *path;  /* still percent-encoded */
    const char *query; /* with its escapes decoded */
    const char *authorization;
    const char *body; /* a zero follows it */
    size_t body_size;
} hw_request;

typedef struct hw_reply {
    int status;
    const char *content_type; /* NULL for plain text */
    const char *headers;      /* more of them, each ended by "\r\n"; may be NULL */
    const void *body;
    size_t body_size;
} hw_reply;

/* A request from another site's page never reaches a route. */
typedef struct hw_route {
    const char *path;
    bool is_page; /* it takes only GET and HEAD, and none of the paths that go on with a slash */
    size_t max_body;
    bool takes_any_host; /* for what is harmless to a page that points its own name at the server */

    /* Sees a request before its body is read. False refuses it with `refusal`. May be NULL. */
    bool (*admits)(void *user, const hw_request *request, hw_reply *refusal);

    /* It must lead to one hw_request_reply(), at once or later, and the request lasts until then,
     * even if its client or the port does not. A client waits for a minute. */
    void (*answer)(void *user, hw_request *request);
    void *user;
} hw_route;

/* Whether its method is GET or HEAD. */
bool hw_request_reads(const hw_request *request);

/* Copies the reply. */
void hw_request_reply(hw_request *request, const hw_reply *reply);

typedef struct hw_socket_handler {
    /* What `opened` returns goes to the other two. NULL refuses the socket. */
    void *(*opened)(void *user, hw_socket *socket, const hw_address *from);
    void (*received)(void *client, const uint8_t *bytes, size_t size);
    void (*closed)(void *client);
    void *user;
} hw_socket_handler;

/* What it points to outlives the port. */
typedef struct hw_http_def {
    uv_loop_t *loop;
    hw_origins origins;
    const hw_route *routes; /* the first that fits gets a request */
    uint32_t route_count;
    hw_socket_handler sockets;
    uint32_t max_sockets;
    size_t max_message; /* bytes from a client; a longer one ends its connection */
} hw_http_def;

/* Fills in the port that the system chose for port 0. */
hw_status hw_http_open(const hw_http_def *def, hw_address *address, hw_http **http,
                       hw_error *error);

/* Runs the loop for a moment, to send what waits; so stop the loop's other work first. */
void hw_http_close(hw_http *http);

/* Neither calls back. A socket lasts until `closed`, which follows what was sent before its end. */
void hw_socket_send(hw_socket *socket, const uint8_t *bytes, size_t size);
void hw_socket_end(hw_socket *socket);

#endif
