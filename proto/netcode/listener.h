/* The server's end of netcode 1.02: datagrams and time in, datagrams and payloads out. */
#ifndef HAWSER_PROTO_NETCODE_LISTENER_H
#define HAWSER_PROTO_NETCODE_LISTENER_H

#include "packet.h"

typedef struct hw_listener hw_listener;

typedef enum hw_parting {
    HW_PARTING_LEFT,
    HW_PARTING_TIMED_OUT,
    HW_PARTING_REPLACED, /* a fresh token for the same client id took the place over */
    HW_PARTING_DISMISSED
} hw_parting;

typedef struct hw_listener_def {
    uint64_t protocol_id;
    const uint8_t *key;
    uint32_t max_clients;
    const hw_address *own; /* a token must name one of these, if there are any */
    uint32_t own_count;    /* at most HW_TOKEN_MAX_SERVERS */

    void *user;
    hw_send_datagram send;
    void (*joined)(void *user, uint32_t slot, const hw_address *address, uint64_t client_id,
                   const uint8_t *user_data);
    /* A keep-alive has no bytes. */
    void (*payload)(void *user, uint32_t slot, const uint8_t *bytes, size_t size);
    /* The slot can still be sent to during this call. */
    void (*parted)(void *user, uint32_t slot, hw_parting why);
} hw_listener_def;

/* NULL when memory runs out. */
hw_listener *hw_listener_create(const hw_listener_def *def);
void hw_listener_destroy(hw_listener *listener);

/* One more for `own`, unless that is empty or full. */
void hw_listener_add_address(hw_listener *listener, const hw_address *address);

/* False for a wrong datagram, which changes nothing. */
bool hw_listener_receive(hw_listener *listener, const hw_address *from, const uint8_t *bytes,
                         size_t size, hw_time now, uint64_t unix_time);

/* Spends a token that came by another transport. False if a request with it would be ignored. */
bool hw_listener_redeem(hw_listener *listener, const uint8_t token[HW_TOKEN_BYTES],
                        uint64_t unix_time, hw_token *opened);

void hw_listener_send(hw_listener *listener, uint32_t slot, const uint8_t *payload, size_t size);

/* Sends keep-alives, and ends silent connections. */
void hw_listener_update(hw_listener *listener, hw_time now);

void hw_listener_dismiss(hw_listener *listener, uint32_t slot);

#endif
