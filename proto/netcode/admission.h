/* A server's side of the netcode handshake: which tokens it has seen, and who may come in. */
#ifndef HAWSER_PROTO_NETCODE_ADMISSION_H
#define HAWSER_PROTO_NETCODE_ADMISSION_H

#include "packet.h"

#define HW_ADMISSION_TOKENS 2048

/* A token that a request has shown. It is bound to that request's address, and serves once. */
typedef struct hw_applicant {
    hw_address address;
    bool spent;
    int32_t timeout;
    hw_time last_request;
    uint64_t expires, client_id;
    uint8_t mac[16];
    uint8_t client_key[HW_KEY_BYTES], server_key[HW_KEY_BYTES];
} hw_applicant;

typedef struct hw_admission {
    uint64_t protocol_id;
    uint64_t sequence; /* of challenges and denials: from 2^63 up, apart from any connection's */
    uint8_t key[HW_KEY_BYTES], challenge_key[HW_KEY_BYTES];
    uint32_t own_count; /* 0 admits tokens for any address */
    hw_address own[HW_TOKEN_MAX_SERVERS];
    uint32_t count;
    hw_applicant applicants[HW_ADMISSION_TOKENS];
} hw_admission;

void hw_admission_init(hw_admission *admission, uint64_t protocol_id,
                       const uint8_t key[HW_KEY_BYTES]);

/* Each gives the applicant and its user data, or NULL for a datagram that deserves no answer. */
hw_applicant *hw_admission_request(hw_admission *admission, const hw_address *from,
                                   const uint8_t request[HW_REQUEST_BYTES], hw_time now,
                                   uint64_t unix_time, uint8_t user_data[HW_USER_DATA_BYTES]);
hw_applicant *hw_admission_response(hw_admission *admission, const hw_address *from,
                                    const uint8_t *bytes, size_t size, hw_time now,
                                    uint8_t user_data[HW_USER_DATA_BYTES]);

/* Each returns the size of its datagram, which is smaller than what it answers. */
size_t hw_admission_challenge(hw_admission *admission, const hw_applicant *applicant,
                              const uint8_t user_data[HW_USER_DATA_BYTES],
                              uint8_t datagram[HW_MAX_DATAGRAM]);
size_t hw_admission_denial(hw_admission *admission, const hw_applicant *applicant,
                           uint8_t datagram[HW_MAX_DATAGRAM]);

#endif
