#include "issue.h"

#include "proto/pass.h"
#include "proto/protocol.h"
#include "support.h"
#include "system.h"

#include <sodium.h>
#include <string.h>

void hwc_token_def_init(hwc_token_def *def, size_t size) {
    const hwc_token_def defaults = {.life = 60, .timeout = 15};
    hwc_copy_out(def, size, &defaults, sizeof defaults);
}

static hwc_status start_sodium(hwc_error *error) {
    return sodium_init() < 0 ? hwc_fail(error, HWC_IO, "libsodium cannot start") : HWC_OK;
}

hwc_status hwc_key_make(uint8_t key[HWC_KEY_BYTES], hwc_error *error) {
    HWC_TRY(start_sodium(error));
    randombytes_buf(key, HWC_KEY_BYTES);
    return HWC_OK;
}

static hwc_status add_server(const char *text, hw_token_terms *terms, hwc_error *error) {
    char host[HW_MAX_HOST + 1];
    uint16_t port = 0;
    if (!text) return hwc_fail(error, HWC_INVALID, "a server's address is needed");
    const char *problem = hw_address_split(text, host, &port);
    if (!problem && port == 0) problem = "no server is at port 0";
    if (problem) return hwc_fail(error, HWC_INVALID, "bad address \"%s\": %s", text, problem);
    if (terms->server_count == HW_TOKEN_MAX_SERVERS)
        return hwc_fail(error, HWC_LIMIT, "a token names at most %d addresses",
                        HW_TOKEN_MAX_SERVERS);
    uint32_t first = terms->server_count;
    HWC_TRY(hwc_system_resolve(host, port, terms, error));
    if (terms->server_count == first)
        return hwc_fail(error, HWC_NOT_FOUND, "\"%s\" has no address", text);

    /* What is sent to the wildcard is answered from loopback. */
    hw_address *server = &terms->servers[first];
    if (!hw_address_is_wildcard(server)) return HWC_OK;
    if (server->family == HW_IPV4) server->bytes[0] = 127;
    server->bytes[server->family == HW_IPV4 ? 3 : 15] = 1;
    return HWC_OK;
}

static hwc_status copy_name(char *target, const char *name, const char *noun, hwc_error *error) {
    if (!name) return HWC_OK;
    if (strlen(name) > HWC_MAX_NAME)
        return hwc_fail(error, HWC_LIMIT, "a %s's name has at most %d bytes", noun, HWC_MAX_NAME);
    memcpy(target, name, strlen(name) + 1);
    return HWC_OK;
}

static hwc_status check_def(const hwc_token_def *def, hwc_error *error) {
    if ((unsigned)def->role > HWC_HOST)
        return hwc_fail(error, HWC_INVALID, "a role is HWC_VIEWER, HWC_PLAYER or HWC_HOST");
    if (def->server_count == 0 || !def->servers)
        return hwc_fail(error, HWC_INVALID, "a token names at least one server");
    if (def->life == 0 || def->timeout == 0 || def->timeout > INT32_MAX)
        return hwc_fail(error, HWC_INVALID, "life and timeout must be above 0, and below 2^31 s");
    return start_sodium(error);
}

hwc_status hwc_issuer_prepare(hwc_issuer *issuer, const hwc_token_def *def, const uint8_t *key,
                              hwc_error *error) {
    HWC_TRY(check_def(def, error));
    hw_token *token = &issuer->token;
    *token = (hw_token){.protocol_id = HW_PROTOCOL_ID,
                        .terms.timeout = (int32_t)def->timeout,
                        .client_id = def->client_id};
    while (token->client_id == 0) randombytes_buf(&token->client_id, sizeof token->client_id);
    hw_pass pass = {.role = (hawser_Role)def->role};
    HWC_TRY(copy_name(pass.world, def->world, "world", error));
    HWC_TRY(copy_name(pass.body, def->body, "body", error));
    hw_pass_write(&pass, token->user_data);
    for (uint32_t index = 0; index < def->server_count; index++)
        HWC_TRY(add_server(def->servers[index], &token->terms, error));
    issuer->life = def->life;
    memcpy(issuer->key, key ? key : HW_KNOWN_KEY, HW_KEY_BYTES);
    return HWC_OK;
}

void hwc_issuer_name_world(hwc_issuer *issuer, const char *world) {
    hw_pass pass = hw_pass_read(issuer->token.client_id, issuer->token.user_data);
    if (copy_name(pass.world, world, "world", NULL) == HWC_OK)
        hw_pass_write(&pass, issuer->token.user_data);
}

void hwc_issuer_issue(hwc_issuer *issuer, uint8_t token[HWC_TOKEN_BYTES]) {
    issuer->token.created = hwc_system_unix_time();
    issuer->token.expires = issuer->token.created + issuer->life;
    (void)hw_token_issue(&issuer->token, issuer->key, token);
}

hwc_status hwc_token_issue(const hwc_token_def *def, const uint8_t *key,
                           uint8_t token[HWC_TOKEN_BYTES], hwc_error *error) {
    hwc_token_def current = hwc_token_default();
    if (!hwc_copy_in(&current, sizeof current, def))
        return hwc_fail(error, HWC_INVALID, "a token's def must come from hwc_token_default()");
    hwc_issuer issuer;
    hwc_status status = hwc_issuer_prepare(&issuer, &current, key, error);
    if (status == HWC_OK) hwc_issuer_issue(&issuer, token);
    sodium_memzero(&issuer, sizeof issuer);
    return status;
}
