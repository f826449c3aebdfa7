/* Sessions behind one netcode port: datagrams and time in, datagrams out. */
#ifndef HAWSER_SESSION_GATEWAY_H
#define HAWSER_SESSION_GATEWAY_H

#include "proto/netcode/address.h"
#include "session/session.h"

typedef struct hw_gateway hw_gateway;

typedef struct hw_gateway_def {
    hw_session *const *sessions; /* at least one; they and the array outlive the gateway */
    uint32_t session_count;
    uint32_t max_clients;
    const uint8_t *key;    /* 32 bytes, or NULL for the key that everybody knows */
    const hw_address *own; /* a token must name one of these, if there are any */
    uint32_t own_count;

    void *user;
    hw_send_datagram send;
    void (*log)(void *user, const char *line); /* a line may hold a client's text; may be NULL */
} hw_gateway_def;

typedef struct hw_traffic {
    uint64_t bytes_received, bytes_sent; /* of UDP payload */
    uint64_t bad_datagrams;
    uint64_t joins;
    uint32_t clients;
    size_t backlog; /* bytes that wait for clients to acknowledge them */
} hw_traffic;

hw_status hw_gateway_create(const hw_gateway_def *def, hw_gateway **gateway, hw_error *error);

/* Tells each client why, and disconnects it. */
void hw_gateway_destroy(hw_gateway *gateway, const char *reason);

void hw_gateway_receive(hw_gateway *gateway, const hw_address *from, const uint8_t *bytes,
                        size_t size, hw_time now, uint64_t unix_time);

/* Flushes every session, and ends the connections that are silent or at fault. */
void hw_gateway_flush(hw_gateway *gateway, hw_time now);

hw_traffic hw_gateway_traffic(const hw_gateway *gateway);

#endif
