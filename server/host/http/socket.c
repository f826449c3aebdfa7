/* A WebSocket: whole messages in, and a bounded queue of them out. */
#include "host/http/state.h"

#include <string.h>

#define SECONDS_TO_END 2

/* In the outbox a message follows its size, and the room that libwebsockets needs for a header. */
#define PREFIX_BYTES (sizeof(size_t) + LWS_PRE)

int hw_socket_open(hw_http *http, struct lws *link, hw_socket *socket) {
    hw_address from = hw_link_address(link);
    socket->link = link;
    http->sockets++;
    socket->client = http->def.sockets.opened(http->def.sockets.user, socket, &from);
    if (socket->client) return 0;
    hw_socket_forget(http, socket);
    return -1;
}

void hw_socket_forget(hw_http *http, hw_socket *socket) {
    if (!socket || !socket->link) return;
    socket->is_ending = true;
    if (socket->client) http->def.sockets.closed(socket->client);
    hw_queue_free(&socket->inbox);
    hw_queue_free(&socket->outbox);
    *socket = (hw_socket){.is_ending = true};
    http->sockets--;
}

static int close_for(const hw_socket *socket, enum lws_close_status status) {
    lws_close_reason(socket->link, status, NULL, 0);
    return -1;
}

int hw_socket_read(const hw_http *http, hw_socket *socket, const void *bytes, size_t size) {
    if (socket->is_ending) return 0;
    size_t coming = lws_remaining_packet_payload(socket->link);
    if (!lws_frame_is_binary(socket->link))
        return close_for(socket, LWS_CLOSE_STATUS_UNACCEPTABLE_OPCODE);
    if (coming > http->def.max_message ||
        socket->inbox.size + size + coming > http->def.max_message)
        return close_for(socket, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE);
    if (size > 0 && !hw_queue_push(&socket->inbox, bytes, size)) return -1;
    if (coming > 0 || !lws_is_final_fragment(socket->link)) return 0;
    const uint8_t *whole =
        socket->inbox.size > 0 ? hw_queue_front(&socket->inbox) : (const uint8_t *)"";
    http->def.sockets.received(socket->client, whole, socket->inbox.size);
    hw_queue_drop(&socket->inbox, socket->inbox.size);
    return 0;
}

int hw_socket_write(hw_socket *socket) {
    if (!socket->link) return -1;
    while (socket->outbox.size > 0) {
        uint8_t *front = hw_queue_front(&socket->outbox);
        size_t size;
        memcpy(&size, front, sizeof size);
        if (lws_write(socket->link, front + PREFIX_BYTES, size, LWS_WRITE_BINARY) < 0) return -1;
        hw_queue_drop(&socket->outbox, PREFIX_BYTES + size);
        if (lws_send_pipe_choked(socket->link)) {
            lws_callback_on_writable(socket->link);
            return 0;
        }
    }
    return socket->is_ending ? close_for(socket, LWS_CLOSE_STATUS_NORMAL) : 0;
}

void hw_socket_send(hw_socket *socket, const uint8_t *bytes, size_t size) {
    if (socket->is_ending) return;
    bool fits = socket->outbox.size + PREFIX_BYTES + size <= HW_SOCKET_MAX_BACKLOG;
    uint8_t *room = fits ? hw_queue_extend(&socket->outbox, PREFIX_BYTES + size) : NULL;
    if (!room) {
        hw_socket_end(socket);
        return;
    }
    memcpy(room, &size, sizeof size);
    memcpy(room + PREFIX_BYTES, bytes, size);
    lws_callback_on_writable(socket->link);
}

void hw_socket_end(hw_socket *socket) {
    if (socket->is_ending) return;
    socket->is_ending = true;
    lws_set_timeout(socket->link, PENDING_TIMEOUT_CLOSE_SEND, SECONDS_TO_END);
    lws_callback_on_writable(socket->link);
}
