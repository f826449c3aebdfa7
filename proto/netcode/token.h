/* Connect tokens of netcode 1.02: issued by a backend, read by a client, opened by a server. */
#ifndef HAWSER_PROTO_NETCODE_TOKEN_H
#define HAWSER_PROTO_NETCODE_TOKEN_H

#include "address.h"

#define HW_KEY_BYTES 32
#define HW_USER_DATA_BYTES 256
#define HW_TOKEN_BYTES 2048
#define HW_REQUEST_BYTES 1078
#define HW_TOKEN_MAX_SERVERS 32

/* What both ends learn from a token. */
typedef struct hw_token_terms {
    int32_t timeout; /* s of silence that end the connection; negative means never */
    uint32_t server_count;
    hw_address servers[HW_TOKEN_MAX_SERVERS];
    uint8_t client_key[HW_KEY_BYTES]; /* seals what the client sends */
    uint8_t server_key[HW_KEY_BYTES];
} hw_token_terms;

typedef struct hw_token {
    uint64_t protocol_id;
    uint64_t created, expires; /* Unix time */
    hw_token_terms terms;
    uint64_t client_id; /* this and the user data are hidden from the client */
    uint8_t user_data[HW_USER_DATA_BYTES];
} hw_token;

/* Draws fresh keys into the terms and seals the token. False without 1 to 32 servers. */
bool hw_token_issue(hw_token *token, const uint8_t key[HW_KEY_BYTES], uint8_t out[HW_TOKEN_BYTES]);

/* For a client: reads the public part, and makes the connection request that carries the rest. */
bool hw_token_read(const uint8_t bytes[HW_TOKEN_BYTES], hw_token *token,
                   uint8_t request[HW_REQUEST_BYTES]);

/* For a server: fills in all but `created`. False if the request is forged, expired or foreign. */
bool hw_token_open(const uint8_t request[HW_REQUEST_BYTES], const uint8_t key[HW_KEY_BYTES],
                   uint64_t protocol_id, uint64_t unix_time, hw_token *token);

#endif
