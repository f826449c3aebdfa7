/* Sessions behind one door: netcode over datagrams, or any reliable transport of messages. */
#ifndef HAWSER_SESSION_GATEWAY_H
#define HAWSER_SESSION_GATEWAY_H

#include "proto/netcode/address.h"
#include "session/session.h"

typedef struct hw_gateway hw_gateway;

typedef struct hw_gateway_def {
    uint32_t max_clients;  /* over each of the two kinds of transport */
    const uint8_t *key;    /* 32 bytes, or NULL for the key that everybody knows */
    const hw_address *own; /* a token must name one of these, if there are any */
    uint32_t own_count;

    void *user;
    hw_send_datagram send;
    void (*log)(void *user, const char *line); /* a line may hold a client's text; may be NULL */
} hw_gateway_def;

typedef enum hw_refusal {
    HW_REFUSAL_TOKEN, /* over UDP, each request counts */
    HW_REFUSAL_FULL,  /* likewise */
    HW_REFUSAL_NO_WORLD,
    HW_REFUSAL_TAKEN_OVER,
    HW_REFUSAL_SILENCE,
    HW_REFUSAL_CONDUCT, /* it broke the protocol or a limit */
    HW_REFUSAL_KINDS
} hw_refusal;

typedef struct hw_traffic {
    uint64_t bytes_received, bytes_sent; /* of UDP payload, and of messages */
    uint64_t bad_datagrams;
    uint64_t joins, resumes;
    uint64_t refusals[HW_REFUSAL_KINDS];
    uint32_t clients;

    /* Of the rooms that are not lent. */
    size_t backlog;     /* bytes that wait for clients to acknowledge them */
    size_t most_memory; /* that one client takes up */
} hw_traffic;

hw_status hw_gateway_create(const hw_gateway_def *def, hw_gateway **gateway, hw_error *error);

/* One more address that tokens may name, if they are checked and there is room for it. */
void hw_gateway_add_address(hw_gateway *gateway, const hw_address *address);

/* Tells each client why, and disconnects it. Its rooms must have closed. */
void hw_gateway_destroy(hw_gateway *gateway, const char *reason);

void hw_gateway_receive(hw_gateway *gateway, const hw_address *from, const uint8_t *bytes,
                        size_t size, hw_time now, uint64_t unix_time);

/* Ends the connections that are silent or at fault, and keeps the others alive. */
void hw_gateway_flush(hw_gateway *gateway, hw_time now);

hw_traffic hw_gateway_traffic(const hw_gateway *gateway);

/* A connection that delivers whole messages, once and in order, as a WebSocket does. The client's
 * first is a Login; every other, each way, is a Packet. */
typedef struct hw_line hw_line;

#define HW_MAX_LINE_MESSAGE 4096

typedef struct hw_line_def {
    hw_address address; /* for the log */
    void *user;

    /* It must queue what it cannot send at once. The client's receipts keep that queue short. */
    hw_send_payload send;

    /* The gateway has ended the line, which is then gone: close once the queue is empty. It comes
     * from within a flush or hw_gateway_destroy(), and must not call the gateway. */
    void (*close)(void *user);
} hw_line_def;

/* NULL if there is no place for it. */
hw_line *hw_line_open(hw_gateway *gateway, const hw_line_def *def, hw_time now);
void hw_line_receive(hw_line *line, const uint8_t *bytes, size_t size, hw_time now,
                     uint64_t unix_time);

/* For a connection that the other end has closed. */
void hw_line_close(hw_line *line);

#endif
