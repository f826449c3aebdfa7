/* Writing replies. A connection serves one request, so that nothing which is left unread of it can
 * pass for another. */
#include "host/http/state.h"
#include "host/viewer_files.h"

#include <stdio.h>
#include <string.h>

#define WRITE_BYTES 16384
#define HEAD_BYTES 2048
#define SECONDS_TO_READ 20 /* for each write */

#define POLICY                                                                                     \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "                    \
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

static const char *phrase_of(int status) {
    switch (status) {
    case 200: return "OK";
    case 201: return "Created";
    case 202: return "Accepted";
    case 204: return "No Content";
    case 400: return "Bad Request";
    case 401: return "Unauthorized";
    case 403: return "Forbidden";
    case 404: return "Not Found";
    case 405: return "Method Not Allowed";
    case 409: return "Conflict";
    case 411: return "Length Required";
    case 413: return "Content Too Large";
    case 422: return "Unprocessable Content";
    case 429: return "Too Many Requests";
    case 431: return "Request Header Fields Too Large";
    case 500: return "Internal Server Error";
    case 503: return "Service Unavailable";
    default: return "";
    }
}

/* 0 if it does not fit. */
static size_t format_head(const hw_reply *reply, char head[HEAD_BYTES]) {
    int size = snprintf(head, HEAD_BYTES,
                        "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\n%s"
                        "Cache-Control: no-cache\r\nConnection: close\r\n"
                        "Content-Security-Policy: " POLICY "\r\n"
                        "Referrer-Policy: no-referrer\r\nX-Content-Type-Options: nosniff\r\n\r\n",
                        reply->status, phrase_of(reply->status),
                        reply->content_type ? reply->content_type : "text/plain; charset=utf-8",
                        reply->body_size, reply->headers ? reply->headers : "");
    return size > 0 && size < HEAD_BYTES ? (size_t)size : 0;
}

static bool write_bytes(struct lws *link, const void *bytes, size_t size) {
    unsigned char buffer[LWS_PRE + WRITE_BYTES];
    memcpy(buffer + LWS_PRE, bytes, size);
    return lws_write(link, buffer + LWS_PRE, size, LWS_WRITE_HTTP) >= 0;
}

hw_reply hw_text_reply(int status, const char *text) {
    return (hw_reply){.status = status, .body = text, .body_size = strlen(text)};
}

hw_reply hw_page_method_reply(void) {
    hw_reply reply = hw_text_reply(405, "That page takes only GET and HEAD.\n");
    reply.headers = "Allow: GET, HEAD\r\n";
    return reply;
}

bool hw_link_invite_body(struct lws *link) {
    const char line[] = "HTTP/1.1 100 Continue\r\n\r\n";
    return write_bytes(link, line, strlen(line));
}

int hw_link_refuse(struct lws *link, hw_reply reply) {
    char head[HEAD_BYTES];
    if (write_bytes(link, head, format_head(&reply, head)))
        (void)write_bytes(link, reply.body, reply.body_size);
    return -1;
}

static bool wants_body(const hw_exchange *exchange) {
    return strcmp(exchange->request.method, "HEAD") != 0;
}

static void wait_to_write(const hw_exchange *exchange) {
    lws_set_timeout(exchange->link, PENDING_TIMEOUT_HTTP_CONTENT, SECONDS_TO_READ);
    lws_callback_on_writable(exchange->link);
}

/* A reply that cannot be kept leaves nothing to write, which closes the connection. */
void hw_exchange_reply(hw_exchange *exchange, const hw_reply *reply) {
    char head[HEAD_BYTES];
    size_t head_size = format_head(reply, head);
    bool has_body = reply->body && reply->body_size > 0 && wants_body(exchange);
    if (head_size == 0 || !hw_queue_push(&exchange->reply, head, head_size) ||
        (has_body && !hw_queue_push(&exchange->reply, reply->body, reply->body_size)))
        hw_queue_free(&exchange->reply);
    exchange->has_reply = true;
    wait_to_write(exchange);
}

/* A path is only ever compared with a table, so none reaches a disk. */
void hw_exchange_reply_with_file(hw_exchange *exchange) {
    const char *path = strcmp(exchange->path, "/") == 0 ? "/index.html" : exchange->path;
    const hw_viewer_file *file = hw_viewer_files;
    while (file->path && strcmp(file->path, path) != 0) file++;
    hw_reply reply = {.status = 200, .content_type = file->type, .body_size = file->size};
    if (!file->path) {
        reply = hw_text_reply(404, "There is no such page.\n");
    } else if (strcmp(exchange->request.method, "GET") == 0) {
        exchange->file = file->bytes;
        exchange->file_size = file->size;
    } else if (wants_body(exchange)) {
        reply = hw_page_method_reply();
    }
    hw_exchange_reply(exchange, &reply);
    if (exchange->reply.size == 0) exchange->file_size = 0;
}

int hw_exchange_write(hw_exchange *exchange) {
    if (!exchange || !exchange->has_reply || exchange->body_to_come > 0) return 0;
    bool is_file = exchange->reply.size == 0;
    size_t left = is_file ? exchange->file_size : exchange->reply.size;
    size_t size = left < WRITE_BYTES ? left : WRITE_BYTES;
    if (size == 0 ||
        !write_bytes(exchange->link, is_file ? exchange->file : hw_queue_front(&exchange->reply),
                     size))
        return -1;
    if (is_file) {
        exchange->file += size;
        exchange->file_size -= size;
    } else {
        hw_queue_drop(&exchange->reply, size);
    }
    wait_to_write(exchange);
    return 0;
}
