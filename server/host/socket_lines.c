#include "host/socket_lines.h"

#include <stdlib.h>
#include <time.h>

/* Either end may go first. It lasts as long as the socket. */
typedef struct socket_line {
    const hw_socket_lines *lines;
    hw_socket *socket;
    hw_line *line; /* NULL once the gateway has ended it */
} socket_line;

static void send_payload(void *user, const uint8_t *bytes, size_t size) {
    hw_socket_send(((socket_line *)user)->socket, bytes, size);
}

static void end_socket(void *user) {
    socket_line *self = user;
    self->line = NULL;
    hw_socket_end(self->socket);
}

static void *opened(void *user, hw_socket *socket, const hw_address *from) {
    const hw_socket_lines *lines = user;
    socket_line *self = lines->gateway ? malloc(sizeof *self) : NULL;
    if (!self) return NULL;
    hw_line_def def = {.address = *from, .user = self, .send = send_payload, .close = end_socket};
    *self = (socket_line){.lines = lines, .socket = socket};
    self->line = hw_line_open(lines->gateway, &def, lines->now(lines->user));
    if (self->line) return self;
    free(self);
    return NULL;
}

static void received(void *client, const uint8_t *bytes, size_t size) {
    const socket_line *self = client;
    if (!self->line) return;
    hw_line_receive(self->line, bytes, size, self->lines->now(self->lines->user),
                    (uint64_t)time(NULL));
}

static void closed(void *client) {
    socket_line *self = client;
    if (self->line) hw_line_close(self->line);
    free(self);
}

hw_socket_handler hw_socket_lines_handler(hw_socket_lines *lines) {
    return (hw_socket_handler){opened, received, closed, lines};
}
