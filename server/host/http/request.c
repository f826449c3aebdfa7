/* Reading a request, judging where it comes from, and handing it to its route. */
#include "host/http/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAME_BYTES 320
#define SECONDS_TO_ANSWER 60

/* Of a refused request's body. Closing on unread bytes resets the connection, and loses the reply.
 */
#define MOST_BYTES_SKIPPED ((size_t)16 << 20)

#define UNKNOWN_HOST "This server is not known by that name. Add it with --allow-origin.\n"
#define FOREIGN_SITE "That site may not use this server. Admit it with --allow-origin.\n"

static bool has_header(struct lws *link, enum lws_token_indexes name) {
    return lws_hdr_total_length(link, name) > 0;
}

/* False if it does not fit. */
static bool copy_header(struct lws *link, enum lws_token_indexes name, char *out, int capacity) {
    out[0] = '\0';
    return lws_hdr_copy(link, out, capacity, name) >= 0;
}

static bool is_known_host(const hw_http *http, struct lws *link) {
    char host[NAME_BYTES];
    return copy_header(link, WSI_TOKEN_HOST, host, sizeof host) &&
           hw_origins_admit_host(&http->def.origins, host);
}

/* A browser always names the page's origin. Any other program could name whichever it liked. */
static bool is_foreign(const hw_http *http, struct lws *link) {
    char host[NAME_BYTES], origin[NAME_BYTES];
    return has_header(link, WSI_TOKEN_ORIGIN) &&
           !(copy_header(link, WSI_TOKEN_HOST, host, sizeof host) &&
             copy_header(link, WSI_TOKEN_ORIGIN, origin, sizeof origin) &&
             hw_origins_admit_origin(&http->def.origins, host, origin));
}

int hw_confirm_upgrade(const hw_http *http, struct lws *link, const char *protocol) {
    char path[NAME_BYTES];
    if (strcasecmp(protocol, "websocket") != 0)
        return hw_link_refuse(link,
                              hw_text_reply(400, "Only HTTP/1.1 and WebSocket are served.\n"));
    if (!is_known_host(http, link)) return hw_link_refuse(link, hw_text_reply(403, UNKNOWN_HOST));
    if (is_foreign(http, link)) return hw_link_refuse(link, hw_text_reply(403, FOREIGN_SITE));
    if (!copy_header(link, WSI_TOKEN_GET_URI, path, sizeof path) ||
        strcmp(path, HW_SOCKET_PATH) != 0)
        return hw_link_refuse(link,
                              hw_text_reply(404, "The WebSocket is at " HW_SOCKET_PATH ".\n"));
    if (http->sockets >= http->def.max_sockets)
        return hw_link_refuse(link, hw_text_reply(503, "The server is full.\n"));
    return 0;
}

static const char *method_of(struct lws *link) {
    static const struct {
        enum lws_token_indexes token;
        char name[8];
    } methods[] = {{WSI_TOKEN_GET_URI, "GET"},        {WSI_TOKEN_HEAD_URI, "HEAD"},
                   {WSI_TOKEN_POST_URI, "POST"},      {WSI_TOKEN_PUT_URI, "PUT"},
                   {WSI_TOKEN_PATCH_URI, "PATCH"},    {WSI_TOKEN_DELETE_URI, "DELETE"},
                   {WSI_TOKEN_OPTIONS_URI, "OPTIONS"}};
    for (size_t index = 0; index < sizeof methods / sizeof *methods; index++)
        if (has_header(link, methods[index].token)) return methods[index].name;
    return "";
}

static const hw_route *route_of(const hw_http *http, const char *path) {
    for (uint32_t index = 0; index < http->def.route_count; index++) {
        const hw_route *route = &http->def.routes[index];
        size_t size = strlen(route->path);
        if (strncmp(path, route->path, size) == 0 &&
            (path[size] == '\0' || (path[size] == '/' && !route->is_page)))
            return route;
    }
    return NULL;
}

/* The library keeps its arguments apart, and would join them with commas. */
static bool copy_query(hw_exchange *self) {
    int used = 0;
    for (int index = 0; lws_hdr_fragment_length(self->link, WSI_TOKEN_HTTP_URI_ARGS, index) > 0;
         index++) {
        if (index > 0) self->query[used++] = '&';
        int size = lws_hdr_copy_fragment(self->link, self->query + used,
                                         (int)sizeof self->query - 1 - used,
                                         WSI_TOKEN_HTTP_URI_ARGS, index);
        if (size < 0) return false;
        used += size;
    }
    return true;
}

static bool copy_headers(hw_exchange *self, const char *path) {
    struct lws *link = self->link;
    return (size_t)snprintf(self->path, sizeof self->path, "%s", path) < sizeof self->path &&
           copy_query(self) &&
           copy_header(link, WSI_TOKEN_HTTP_AUTHORIZATION, self->authorization,
                       sizeof self->authorization);
}

static bool read_length(hw_exchange *self) {
    char text[16];
    if (!copy_header(self->link, WSI_TOKEN_HTTP_CONTENT_LENGTH, text, sizeof text) ||
        text[strspn(text, "0123456789")] != '\0')
        return false;
    unsigned long long length = strtoull(text, NULL, 10);
    self->body_to_come = length < SIZE_MAX ? (size_t)length : SIZE_MAX;
    return true;
}

/* The status is 0 for a request that may go on. */
static hw_reply judge(const hw_http *http, hw_exchange *self, const char *path) {
    if (has_header(self->link, WSI_TOKEN_HTTP_TRANSFER_ENCODING))
        return hw_text_reply(411, "A body needs a Content-Length.\n");
    if (!read_length(self)) return hw_text_reply(400, "The Content-Length is no number.\n");
    if (!copy_headers(self, path)) return hw_text_reply(431, "The path or a header is too long.\n");
    const hw_route *route = self->route = route_of(http, self->path);
    if (!(route && route->takes_any_host) && !is_known_host(http, self->link))
        return hw_text_reply(403, UNKNOWN_HOST);
    if (!route) return (hw_reply){0};
    if (route->is_page && !hw_request_reads(&self->request)) return hw_page_method_reply();
    if (is_foreign(http, self->link)) return hw_text_reply(403, FOREIGN_SITE);
    hw_reply refusal = hw_text_reply(403, "That is not allowed.\n");
    if (route->admits && !route->admits(route->user, &self->request, &refusal)) return refusal;
    if (self->body_to_come > route->max_body) return hw_text_reply(413, "The body is too large.\n");
    return (hw_reply){0};
}

static int hand_over(hw_exchange *self) {
    if (self->has_reply) {
        lws_callback_on_writable(self->link);
        return 0;
    }
    self->request.body_size = self->body.size;
    if (!hw_queue_push(&self->body, "", 1)) return -1;
    self->request.body = (const char *)hw_queue_front(&self->body);
    self->is_owed = true;
    lws_set_timeout(self->link, PENDING_TIMEOUT_USER_OK, SECONDS_TO_ANSWER);
    self->route->answer(self->route->user, &self->request);
    return 0;
}

int hw_exchange_begin(const hw_http *http, struct lws *link, hw_socket *state, const char *path) {
    hw_exchange *self = state && !state->exchange ? calloc(1, sizeof *self) : NULL;
    if (!self) return -1;
    state->exchange = self;
    self->link = link;
    self->request = (hw_request){.method = method_of(link),
                                 .path = self->path,
                                 .query = self->query,
                                 .authorization = self->authorization,
                                 .body = ""};
    hw_reply refusal = judge(http, self, path);
    if (refusal.status != 0)
        hw_exchange_reply(self, &refusal);
    else if (!self->route)
        hw_exchange_reply_with_file(self);

    bool is_waiting = has_header(link, WSI_TOKEN_HTTP_EXPECT);
    if (self->has_reply && (is_waiting || self->body_to_come > MOST_BYTES_SKIPPED))
        self->body_to_come = 0;
    if (self->body_to_come == 0) return hand_over(self);
    return !is_waiting || hw_link_invite_body(link) ? 0 : -1;
}

int hw_exchange_read(hw_exchange *exchange, const void *bytes, size_t size) {
    if (!exchange || exchange->body_to_come == 0 || size == 0) return 0;
    if (size > exchange->body_to_come) size = exchange->body_to_come;
    if (!exchange->has_reply && !hw_queue_push(&exchange->body, bytes, size)) return -1;
    exchange->body_to_come -= size;
    return exchange->body_to_come == 0 ? hand_over(exchange) : 0;
}

static void free_if_done(hw_exchange *self) {
    if (self->link || self->is_owed) return;
    hw_queue_free(&self->body);
    hw_queue_free(&self->reply);
    free(self);
}

void hw_exchange_forget(hw_socket *state) {
    if (!state || !state->exchange) return;
    state->exchange->link = NULL;
    free_if_done(state->exchange);
    state->exchange = NULL;
}

bool hw_request_reads(const hw_request *request) {
    return strcmp(request->method, "GET") == 0 || strcmp(request->method, "HEAD") == 0;
}

void hw_request_reply(hw_request *request, const hw_reply *reply) {
    hw_exchange *self = (hw_exchange *)request;
    self->is_owed = false;
    if (self->link) hw_exchange_reply(self, reply);
    free_if_done(self);
}
