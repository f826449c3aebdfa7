#include "cmd/key_file.h"

#include "base/error.h"
#include "base/memory.h"
#include "host/whole_file.h"
#include "scene/encoding.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define MAX_FILE_BYTES 16384
#define BLANKS " \t\r\n"

#define SHORTEST_API_KEY 16
#define API_KEY_FORM "an API key of 16 to 512 ASCII characters, with no blank among them"

typedef bool parser(const char *text, size_t size, uint8_t *out);

static bool parse_key(const char *text, size_t size, uint8_t *key) {
    size_t parsed = 0;
    return sodium_hex2bin(key, HW_KEY_BYTES, text, size, BLANKS, &parsed, NULL) == 0 &&
           parsed == HW_KEY_BYTES;
}

static bool parse_token(const char *text, size_t size, uint8_t *token) {
    size_t parsed = 0;
    return sodium_base642bin(token, HW_TOKEN_BYTES, text, size, BLANKS, &parsed, NULL,
                             sodium_base64_VARIANT_ORIGINAL) == 0 &&
           parsed == HW_TOKEN_BYTES;
}

static bool parse_api_key(const char *text, size_t size, uint8_t *key) {
    while (size > 0 && text[size - 1] != '\0' && strchr(BLANKS, text[size - 1])) size--;
    for (; size > 0 && *text != '\0' && strchr(BLANKS, *text); size--) text++;
    if (size < SHORTEST_API_KEY || size >= sizeof(cmd_api_key)) return false;
    for (size_t i = 0; i < size; i++) {
        if (text[i] <= ' ' || text[i] > '~') return false;
        key[i] = (uint8_t)text[i];
    }
    return true;
}

/* Text of the bytes' own size is a secret cut short, and must not pass for the bytes. */
static bool is_raw(const hw_text *text) {
    for (size_t i = 0; i < text->size; i++) {
        if (text->bytes[i] == '\0' || !strchr("0123456789abcdefABCDEF" BLANKS, text->bytes[i]))
            return true;
    }
    return false;
}

const char *cmd_secret_path_shown(const char *path) {
    size_t size = strlen(path);
    bool is_one_word = strcspn(path, "./") == size;
    bool may_be_secret = size >= SHORTEST_API_KEY && (is_one_word || path[size - 1] == '=');
    return may_be_secret ? "a file whose name looks like the secret itself" : path;
}

static hw_status read_secret(const char *option, const char *path, parser *parse, uint8_t *out,
                             size_t wanted, const char *expected, hw_error *error) {
    char *text;
    size_t size;
    hw_error cause;
    if (hw_read_whole_file(path, MAX_FILE_BYTES, &text, &size, &cause) != HW_OK)
        return hw_fail(error, cause.status, option, "%s: %s", cmd_secret_path_shown(path),
                       cause.message);
    hw_text plain;
    bool parsed = false;
    if (hw_text_decode(text, size, NULL, &plain)) {
        bool raw = wanted > 0 && size == wanted && is_raw(&plain);
        parsed = raw || parse(plain.bytes, plain.size, out);
        if (raw) memcpy(out, text, size);
        if (plain.copy) sodium_memzero(plain.copy, plain.size);
        hw_release(NULL, plain.copy);
    }
    sodium_memzero(text, size);
    free(text);
    return parsed ? HW_OK : hw_fail(error, HW_INVALID, option, "%s: expected %s", path, expected);
}

hw_status cmd_find_key(const char *path, cmd_key *key, hw_error *error) {
    const char *text = getenv(CMD_KEY_VARIABLE);
    key->exists = path || text;
    if (path)
        return read_secret("--key-file", path, parse_key, key->bytes, HW_KEY_BYTES,
                           "a key of 64 hexadecimal digits, or of 32 bytes", error);
    if (!text || parse_key(text, strlen(text), key->bytes)) return HW_OK;
    return hw_fail(error, HW_INVALID, CMD_KEY_VARIABLE, "expected a key of 64 hexadecimal digits");
}

hw_status cmd_find_api_key(const char *path, cmd_api_key *key, hw_error *error) {
    const char *text = getenv(CMD_API_KEY_VARIABLE);
    *key = (cmd_api_key){0};
    uint8_t *bytes = (uint8_t *)key->text;
    if (path)
        return read_secret("--api-key-file", path, parse_api_key, bytes, 0, API_KEY_FORM, error);
    if (!text || parse_api_key(text, strlen(text), bytes)) return HW_OK;
    return hw_fail(error, HW_INVALID, CMD_API_KEY_VARIABLE, "expected " API_KEY_FORM);
}

hw_status cmd_read_token(const char *path, uint8_t token[HW_TOKEN_BYTES], hw_error *error) {
    return read_secret("--token-file", path, parse_token, token, HW_TOKEN_BYTES,
                       "a connect token of 2,048 bytes, or the same in base64", error);
}
