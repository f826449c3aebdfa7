#include "token.h"
#include "wire.h"

#include <sodium.h>

#define NONCE_BYTES 24
#define SEALED_BYTES 1024
#define SECRET_BYTES (SEALED_BYTES - HW_MAC_BYTES)
#define ASSOCIATED_BYTES (HW_PREAMBLE_BYTES + 8)

static void put_address(uint8_t **cursor, const hw_address *address) {
    hw_wire_put(cursor, address->family, 1);
    if (address->family == HW_IPV4) hw_wire_put_bytes(cursor, address->bytes, 4);
    /* An IPv6 address is eight little-endian groups. */
    for (size_t byte = 0; address->family == HW_IPV6 && byte < 16; byte++)
        hw_wire_put(cursor, address->bytes[byte ^ 1], 1);
    hw_wire_put(cursor, address->port, 2);
}

static bool get_address(const uint8_t **cursor, hw_address *address) {
    *address = (hw_address){.family = (uint8_t)hw_wire_get(cursor, 1)};
    if (address->family == HW_IPV4) hw_wire_get_bytes(cursor, address->bytes, 4);
    for (size_t byte = 0; address->family == HW_IPV6 && byte < 16; byte++)
        address->bytes[byte ^ 1] = (uint8_t)hw_wire_get(cursor, 1);
    address->port = (uint16_t)hw_wire_get(cursor, 2);
    return address->family == HW_IPV4 || address->family == HW_IPV6;
}

/* At most 680 bytes, which both parts of a token have room for. */
static void put_terms(uint8_t **cursor, const hw_token_terms *terms) {
    hw_wire_put(cursor, (uint32_t)terms->timeout, 4);
    hw_wire_put(cursor, terms->server_count, 4);
    for (uint32_t index = 0; index < terms->server_count; index++)
        put_address(cursor, &terms->servers[index]);
    hw_wire_put_bytes(cursor, terms->client_key, HW_KEY_BYTES);
    hw_wire_put_bytes(cursor, terms->server_key, HW_KEY_BYTES);
}

static bool get_terms(const uint8_t **cursor, hw_token_terms *terms) {
    uint64_t timeout = hw_wire_get(cursor, 4);
    terms->timeout = timeout > INT32_MAX ? -1 : (int32_t)timeout;
    terms->server_count = (uint32_t)hw_wire_get(cursor, 4);
    if (terms->server_count < 1 || terms->server_count > HW_TOKEN_MAX_SERVERS) return false;
    for (uint32_t index = 0; index < terms->server_count; index++)
        if (!get_address(cursor, &terms->servers[index])) return false;
    hw_wire_get_bytes(cursor, terms->client_key, HW_KEY_BYTES);
    hw_wire_get_bytes(cursor, terms->server_key, HW_KEY_BYTES);
    return true;
}

static void put_associated(uint8_t **cursor, const hw_token *token) {
    hw_wire_put_preamble(cursor, token->protocol_id);
    hw_wire_put(cursor, token->expires, 8);
}

static bool get_preamble(const uint8_t **cursor, hw_token *token) {
    if (memcmp(*cursor, HW_NETCODE_VERSION, sizeof HW_NETCODE_VERSION) != 0) return false;
    *cursor += sizeof HW_NETCODE_VERSION;
    *token = (hw_token){.protocol_id = hw_wire_get(cursor, 8)};
    return true;
}

static void seal_secret(const hw_token *token, const uint8_t *key, const uint8_t *nonce,
                        uint8_t sealed[SEALED_BYTES]) {
    uint8_t secret[SECRET_BYTES] = {0}, associated[ASSOCIATED_BYTES], *cursor = secret;
    hw_wire_put(&cursor, token->client_id, 8);
    put_terms(&cursor, &token->terms);
    hw_wire_put_bytes(&cursor, token->user_data, HW_USER_DATA_BYTES);
    cursor = associated;
    put_associated(&cursor, token);
    crypto_aead_xchacha20poly1305_ietf_encrypt(sealed, NULL, secret, sizeof secret, associated,
                                               sizeof associated, NULL, nonce, key);
    sodium_memzero(secret, sizeof secret);
}

bool hw_token_issue(hw_token *token, const uint8_t key[HW_KEY_BYTES], uint8_t out[HW_TOKEN_BYTES]) {
    hw_token_terms *terms = &token->terms;
    if (terms->server_count < 1 || terms->server_count > HW_TOKEN_MAX_SERVERS) return false;
    if (sodium_init() < 0) return false;
    randombytes_buf(terms->client_key, HW_KEY_BYTES);
    randombytes_buf(terms->server_key, HW_KEY_BYTES);

    uint8_t *cursor = memset(out, 0, HW_TOKEN_BYTES);
    hw_wire_put_preamble(&cursor, token->protocol_id);
    hw_wire_put(&cursor, token->created, 8);
    hw_wire_put(&cursor, token->expires, 8);
    randombytes_buf(cursor, NONCE_BYTES);
    seal_secret(token, key, cursor, cursor + NONCE_BYTES);
    cursor += NONCE_BYTES + SEALED_BYTES;
    put_terms(&cursor, terms);
    return true;
}

bool hw_token_read(const uint8_t bytes[HW_TOKEN_BYTES], hw_token *token,
                   uint8_t request[HW_REQUEST_BYTES]) {
    if (!get_preamble(&bytes, token)) return false;
    token->created = hw_wire_get(&bytes, 8);
    token->expires = hw_wire_get(&bytes, 8);
    hw_wire_put(&request, 0, 1);
    put_associated(&request, token);
    hw_wire_get_bytes(&bytes, request, NONCE_BYTES + SEALED_BYTES);
    return token->created <= token->expires && get_terms(&bytes, &token->terms);
}

bool hw_token_open(const uint8_t request[HW_REQUEST_BYTES], const uint8_t key[HW_KEY_BYTES],
                   uint64_t protocol_id, uint64_t unix_time, hw_token *token) {
    const uint8_t *associated = request + 1, *cursor = associated;
    if (!get_preamble(&cursor, token) || token->protocol_id != protocol_id) return false;
    token->expires = hw_wire_get(&cursor, 8);
    if (token->expires <= unix_time) return false;

    uint8_t secret[SECRET_BYTES];
    if (crypto_aead_xchacha20poly1305_ietf_decrypt(secret, NULL, NULL, cursor + NONCE_BYTES,
                                                   SEALED_BYTES, associated, ASSOCIATED_BYTES,
                                                   cursor, key) != 0)
        return false;
    cursor = secret;
    token->client_id = hw_wire_get(&cursor, 8);
    bool sound = get_terms(&cursor, &token->terms);
    if (sound) hw_wire_get_bytes(&cursor, token->user_data, HW_USER_DATA_BYTES);
    sodium_memzero(secret, sizeof secret);
    return sound;
}
