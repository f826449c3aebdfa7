/* A connection waits here until its path has come. libwebsockets decodes a path before it takes it
 * apart, so that "a%2F..%2Fb" would name b, "a&b" would name a, and "%0A" would begin a header. It
 * is therefore handed the path encoded once more, and gives back what the client wrote. */
#include "host/http/state.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LEAD_BYTES 2048 /* the most that libwebsockets takes with a socket */
#define TOO_LONG "HTTP/1.1 414 URI Too Long\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"

struct hw_newcomer {
    LIST_ENTRY(hw_newcomer) others;
    hw_http *http;
    int file;
    uv_poll_t reader;
    uv_timer_t deadline;
    bool is_in_path;
    size_t size;
    char lead[LEAD_BYTES]; /* the method and the path */
};

static void free_newcomer(uv_handle_t *deadline) {
    free(deadline->data);
}

static void close_deadline(uv_handle_t *reader) {
    uv_close((uv_handle_t *)&((hw_newcomer *)reader->data)->deadline, free_newcomer);
}

/* It is freed on a later pass of the loop. */
static void leave(hw_newcomer *self) {
    LIST_REMOVE(self, others);
    self->http->connections--;
    (void)uv_timer_stop(&self->deadline);
    uv_close((uv_handle_t *)&self->reader, close_deadline);
}

static void turn_away(hw_newcomer *self) {
    leave(self);
    close(self->file);
}

static void on_late(uv_timer_t *deadline) {
    turn_away(deadline->data);
}

/* Closing on unread bytes would reset the connection, and lose the reply. */
static void refuse_length(hw_newcomer *self) {
    char unread[8 * LEAD_BYTES];
    (void)recv(self->file, unread, sizeof unread, 0);
    (void)send(self->file, TOO_LONG, strlen(TOO_LONG), MSG_NOSIGNAL);
    turn_away(self);
}

static void let_in(hw_newcomer *self) {
    hw_http *http = self->http;
    leave(self);
    struct lws *link = /* it closes what it refuses */
        lws_adopt_socket_vhost_readbuf(http->vhost, self->file, self->lead, self->size);
    if (!link) return;
    lws_set_opaque_user_data(link, http);
    http->connections++;
}

static bool ends_lead(const hw_newcomer *self, char next) {
    if (next == ' ' && !self->is_in_path) return false;
    return (unsigned char)next <= ' ' || next == '?';
}

/* False if it does not fit. */
static bool append(hw_newcomer *self, char next) {
    char text[8] = {next};
    if (self->is_in_path && strchr("%+&;", next))
        (void)snprintf(text, sizeof text, "%%%02X", (unsigned char)next);
    /* A leading dot stays encoded, so that no segment undoes the one before it. */
    if (self->is_in_path && next == '.' && self->lead[self->size - 1] == '/')
        memcpy(text, "%252E", sizeof "%252E");
    size_t size = strlen(text);
    if (size > sizeof self->lead - self->size) return false;
    memcpy(self->lead + self->size, text, size);
    self->size += size;
    self->is_in_path |= next == ' ';
    return true;
}

/* What follows the path stays in the socket, where it wakes libwebsockets. */
static void on_readable(uv_poll_t *reader, int status, int events) {
    (void)events;
    hw_newcomer *self = reader->data;
    char bytes[LEAD_BYTES];
    ssize_t size = recv(self->file, bytes, sizeof bytes, MSG_PEEK), used = 0;
    if (status == 0 && size < 0 && (errno == EAGAIN || errno == EINTR)) return;
    for (; used < size && !ends_lead(self, bytes[used]); used++) {
        if (append(self, bytes[used])) continue;
        refuse_length(self);
        return;
    }
    if (status != 0 || size <= 0 || (used > 0 && recv(self->file, bytes, (size_t)used, 0) != used))
        turn_away(self);
    else if (used < size)
        let_in(self);
}

void hw_doorway_enter(hw_http *http, int file) {
    hw_newcomer *self = calloc(1, sizeof *self);
    if (!self || uv_poll_init_socket(http->def.loop, &self->reader, file) != 0) {
        free(self);
        close(file);
        return;
    }
    (void)uv_timer_init(http->def.loop, &self->deadline);
    self->http = http;
    self->file = file;
    self->reader.data = self->deadline.data = self;
    LIST_INSERT_HEAD(&http->newcomers, self, others);
    http->connections++;
    if (uv_poll_start(&self->reader, UV_READABLE, on_readable) != 0 ||
        uv_timer_start(&self->deadline, on_late, (uint64_t)1000 * HW_SECONDS_FOR_HEADERS, 0) != 0)
        turn_away(self);
}

void hw_doorway_clear(hw_http *http) {
    while (!LIST_EMPTY(&http->newcomers)) turn_away(LIST_FIRST(&http->newcomers));
}
