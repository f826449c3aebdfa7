/* WebSockets as lines of a gateway that runs on the same thread as their port. */
#ifndef HAWSER_HOST_SOCKET_LINES_H
#define HAWSER_HOST_SOCKET_LINES_H

#include "host/http.h"
#include "session/gateway.h"

/* It outlives the port. Set `gateway` to NULL once that is destroyed. */
typedef struct hw_socket_lines {
    hw_gateway *gateway;
    hw_time (*now)(void *user); /* the gateway's clock */
    void *user;
} hw_socket_lines;

hw_socket_handler hw_socket_lines_handler(hw_socket_lines *lines);

#endif
