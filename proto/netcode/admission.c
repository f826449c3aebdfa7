#include "admission.h"
#include "wire.h"

#include <sodium.h>

#define CHALLENGE_SECRET_BYTES (HW_CHALLENGE_BYTES - 8 - HW_MAC_BYTES)

void hw_admission_init(hw_admission *admission, uint64_t protocol_id,
                       const uint8_t key[HW_KEY_BYTES]) {
    admission->protocol_id = protocol_id;
    admission->count = admission->own_count = 0;
    memcpy(admission->key, key, HW_KEY_BYTES);
    randombytes_buf(admission->challenge_key, HW_KEY_BYTES);
    /* Random, because a request that is replayed after a restart is answered under the same key. */
    randombytes_buf(&admission->sequence, sizeof admission->sequence);
    admission->sequence = admission->sequence >> 2 | (uint64_t)1 << 63;
}

static bool is_named(const hw_token_terms *terms, const hw_address *address) {
    for (uint32_t server = 0; server < terms->server_count; server++)
        if (hw_address_equal(address, &terms->servers[server])) return true;
    return false;
}

/* The address that was asked counts too: a machine may gain one while the server runs. */
static bool names_this_server(const hw_admission *admission, const hw_token_terms *terms,
                              const hw_address *from) {
    if (admission->own_count == 0) return true;
    for (uint32_t own = 0; own < admission->own_count; own++)
        if (is_named(terms, &admission->own[own])) return true;
    hw_address asked = {.family = from->family, .port = admission->own[0].port};
    memcpy(asked.bytes, from->asked, sizeof asked.bytes);
    return !hw_address_is_wildcard(&asked) && is_named(terms, &asked);
}

static hw_applicant *find_token(hw_admission *admission, const uint8_t *mac) {
    for (uint32_t index = 0; index < admission->count; index++)
        if (memcmp(admission->applicants[index].mac, mac, HW_MAC_BYTES) == 0)
            return &admission->applicants[index];
    return NULL;
}

/* Takes the place of a token that has expired or, when all places are taken, is the next to. */
static hw_applicant *make_room(hw_admission *admission, uint64_t unix_time) {
    hw_applicant *soonest = admission->applicants;
    for (uint32_t index = 1; index < admission->count; index++)
        if (admission->applicants[index].expires < soonest->expires)
            soonest = &admission->applicants[index];
    if (admission->count == HW_ADMISSION_TOKENS) return soonest;
    if (admission->count > 0 && soonest->expires <= unix_time) return soonest;
    return &admission->applicants[admission->count++];
}

hw_applicant *hw_admission_request(hw_admission *admission, const hw_address *from,
                                   const uint8_t request[HW_REQUEST_BYTES], hw_time now,
                                   uint64_t unix_time, uint8_t user_data[HW_USER_DATA_BYTES]) {
    hw_token token;
    if (!hw_token_open(request, admission->key, admission->protocol_id, unix_time, &token) ||
        !names_this_server(admission, &token.terms, from))
        return NULL;

    const uint8_t *mac = request + HW_REQUEST_BYTES - HW_MAC_BYTES;
    hw_applicant *applicant = find_token(admission, mac);
    if (!applicant) {
        applicant = make_room(admission, unix_time);
        *applicant = (hw_applicant){.address = *from,
                                    .timeout = token.terms.timeout,
                                    .expires = token.expires,
                                    .client_id = token.client_id};
        memcpy(applicant->mac, mac, HW_MAC_BYTES);
        memcpy(applicant->client_key, token.terms.client_key, HW_KEY_BYTES);
        memcpy(applicant->server_key, token.terms.server_key, HW_KEY_BYTES);
    }
    if (applicant->spent || !hw_address_equal(&applicant->address, from)) return NULL;
    applicant->last_request = now;
    memcpy(user_data, token.user_data, HW_USER_DATA_BYTES);
    return applicant;
}

static hw_applicant *newest_at(hw_admission *admission, const hw_address *address) {
    hw_applicant *newest = NULL;
    for (uint32_t index = 0; index < admission->count; index++) {
        hw_applicant *applicant = &admission->applicants[index];
        if (applicant->spent || !hw_address_equal(&applicant->address, address)) continue;
        if (!newest || applicant->last_request >= newest->last_request) newest = applicant;
    }
    return newest;
}

hw_applicant *hw_admission_response(hw_admission *admission, const hw_address *from,
                                    const uint8_t *bytes, size_t size, hw_time now,
                                    uint8_t user_data[HW_USER_DATA_BYTES]) {
    hw_applicant *applicant = newest_at(admission, from);
    if (!applicant || hw_timed_out(applicant->timeout, applicant->last_request, now)) return NULL;
    hw_opener opener = hw_opener_make(admission->protocol_id, applicant->client_key);
    hw_packet packet;
    if (!hw_packet_open(&opener, bytes, size, &packet) || packet.type != HW_PACKET_RESPONSE)
        return NULL;

    uint8_t nonce[12], secret[CHALLENGE_SECRET_BYTES];
    const uint8_t *cursor = packet.data;
    hw_packet_nonce(hw_wire_get(&cursor, 8), nonce);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(secret, NULL, NULL, cursor,
                                                  sizeof secret + HW_MAC_BYTES, NULL, 0, nonce,
                                                  admission->challenge_key) != 0)
        return NULL;
    cursor = secret;
    if (hw_wire_get(&cursor, 8) != applicant->client_id) return NULL;
    hw_wire_get_bytes(&cursor, user_data, HW_USER_DATA_BYTES);
    return memcmp(cursor, applicant->mac, HW_MAC_BYTES) == 0 ? applicant : NULL;
}

static size_t seal_for(hw_admission *admission, const hw_applicant *applicant, hw_packet_type type,
                       const uint8_t *data, size_t size, uint8_t *datagram) {
    hw_sealer sealer = {.protocol_id = admission->protocol_id, .sequence = admission->sequence++};
    memcpy(sealer.key, applicant->server_key, HW_KEY_BYTES);
    return hw_packet_seal(&sealer, type, data, size, datagram);
}

size_t hw_admission_challenge(hw_admission *admission, const hw_applicant *applicant,
                              const uint8_t user_data[HW_USER_DATA_BYTES],
                              uint8_t datagram[HW_MAX_DATAGRAM]) {
    uint8_t nonce[12], secret[CHALLENGE_SECRET_BYTES] = {0}, *cursor = secret;
    hw_wire_put(&cursor, applicant->client_id, 8);
    hw_wire_put_bytes(&cursor, user_data, HW_USER_DATA_BYTES);
    /* Only this server reads the padding. It ties the user data to the token that gave it. */
    hw_wire_put_bytes(&cursor, applicant->mac, HW_MAC_BYTES);

    uint8_t challenge[HW_CHALLENGE_BYTES];
    cursor = challenge;
    hw_wire_put(&cursor, admission->sequence, 8);
    hw_packet_nonce(admission->sequence, nonce);
    crypto_aead_chacha20poly1305_ietf_encrypt(cursor, NULL, secret, sizeof secret, NULL, 0, NULL,
                                              nonce, admission->challenge_key);
    return seal_for(admission, applicant, HW_PACKET_CHALLENGE, challenge, sizeof challenge,
                    datagram);
}

size_t hw_admission_denial(hw_admission *admission, const hw_applicant *applicant,
                           uint8_t datagram[HW_MAX_DATAGRAM]) {
    return seal_for(admission, applicant, HW_PACKET_DENIED, NULL, 0, datagram);
}
