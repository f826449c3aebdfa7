/* Sealing and opening netcode packets, with protection against replays. */
#ifndef HAWSER_PROTO_NETCODE_PACKET_H
#define HAWSER_PROTO_NETCODE_PACKET_H

#include "proto/clock.h"
#include "token.h"

#define HW_MAX_PAYLOAD 1200
#define HW_MAX_DATAGRAM (1 + 8 + HW_MAX_PAYLOAD + 16)
#define HW_CHALLENGE_BYTES 308
#define HW_KEEP_ALIVE_BYTES 8
#define HW_REPLAY_WINDOW 256
#define HW_SEND_INTERVAL (100 * HW_MILLISECOND) /* of handshakes and keep-alives */
#define HW_DISCONNECT_COPIES 5

typedef enum hw_packet_type {
    HW_PACKET_REQUEST,
    HW_PACKET_DENIED,
    HW_PACKET_CHALLENGE,
    HW_PACKET_RESPONSE,
    HW_PACKET_KEEP_ALIVE,
    HW_PACKET_PAYLOAD,
    HW_PACKET_DISCONNECT
} hw_packet_type;

/* One direction of a connection. No sequence number is used twice under one key. */
typedef struct hw_sealer {
    uint64_t protocol_id, sequence;
    uint8_t key[HW_KEY_BYTES];
} hw_sealer;

typedef struct hw_opener {
    uint64_t protocol_id, newest;
    uint64_t seen[HW_REPLAY_WINDOW / 64]; /* a bit for each sequence number, modulo the window */
    uint8_t key[HW_KEY_BYTES];
} hw_opener;

typedef struct hw_packet {
    hw_packet_type type;
    size_t size;
    uint8_t data[HW_MAX_PAYLOAD];
} hw_packet;

/* Starts at a random sequence number below 2^55, so that a token that comes back after a restart
 * does not repeat a nonce. */
hw_sealer hw_sealer_make(uint64_t protocol_id, const uint8_t key[HW_KEY_BYTES]);
hw_opener hw_opener_make(uint64_t protocol_id, const uint8_t key[HW_KEY_BYTES]);

/* Returns the datagram's size: 0 once the sequence numbers are used up. */
size_t hw_packet_seal(hw_sealer *sealer, hw_packet_type type, const uint8_t *data, size_t size,
                      uint8_t datagram[HW_MAX_DATAGRAM]);

/* False for anything but an authentic packet that is new. Only such a one changes the opener. */
bool hw_packet_open(hw_opener *opener, const uint8_t *datagram, size_t size, hw_packet *packet);

/* The 96-bit nonce of packets and challenges. */
void hw_packet_nonce(uint64_t sequence, uint8_t nonce[12]);

/* Whether `timeout` seconds, a token's, have passed. */
static inline bool hw_timed_out(int32_t timeout, hw_time since, hw_time now) {
    return timeout >= 0 && now - since > timeout * HW_SECOND;
}

#endif
