/* The client's end of netcode 1.02: datagrams and time in, datagrams and payloads out. */
#ifndef HAWSER_PROTO_NETCODE_DIALER_H
#define HAWSER_PROTO_NETCODE_DIALER_H

#include "packet.h"

typedef enum hw_dialer_state {
    HW_DIALER_REQUESTING,
    HW_DIALER_RESPONDING,
    HW_DIALER_CONNECTED,
    /* The rest are final. */
    HW_DIALER_CLOSED,
    HW_DIALER_DENIED,
    HW_DIALER_UNANSWERED,
    HW_DIALER_EXPIRED,
    HW_DIALER_TIMED_OUT
} hw_dialer_state;

typedef struct hw_dialer {
    hw_dialer_state state;
    hw_send_datagram send;
    void *user;
    hw_time patience; /* for each step of the handshake, where that is less than the token's */
    bool ask_all;     /* the token's addresses are one server's: take the first that answers */

    hw_token token;
    uint32_t server; /* which of the token's */
    hw_sealer sealer;
    hw_opener opener;
    hw_time started, last_heard, next_send;
    uint8_t request[HW_REQUEST_BYTES], challenge[HW_CHALLENGE_BYTES];
} hw_dialer;

/* Set `send`, `user`, `patience` and `ask_all` in a zeroed dialer first. False for a bad token. */
bool hw_dialer_start(hw_dialer *dialer, const uint8_t token[HW_TOKEN_BYTES], hw_time now);

/* False for a wrong datagram. A packet of type HW_PACKET_PAYLOAD is the caller's to read. */
bool hw_dialer_receive(hw_dialer *dialer, const hw_address *from, const uint8_t *bytes, size_t size,
                       hw_time now, hw_packet *packet);

void hw_dialer_send(hw_dialer *dialer, const uint8_t *payload, size_t size, hw_time now);
void hw_dialer_update(hw_dialer *dialer, hw_time now);
void hw_dialer_close(hw_dialer *dialer);

#endif
