#include "cmd/key_file.h"

#include "cmd/cmd.h"
#include "host/whole_file.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define MAX_FILE_BYTES 4096

static bool parse_key(const char *text, size_t size, uint8_t key[HW_KEY_BYTES]) {
    size_t parsed = 0;
    const char *end;
    int failure = sodium_hex2bin(key, HW_KEY_BYTES, text, size, " \t\r\n", &parsed, &end);
    if (!failure && end == text + size) return parsed == HW_KEY_BYTES;
    if (size == HW_KEY_BYTES) memcpy(key, text, size);
    return size == HW_KEY_BYTES;
}

bool cmd_read_key(const char *path, uint8_t key[HW_KEY_BYTES]) {
    char *text;
    size_t size;
    hw_error error;
    if (hw_read_whole_file(path, MAX_FILE_BYTES, &text, &size, &error) != HW_OK) {
        cmd_fail("%s: %s", path, error.message);
        return false;
    }
    bool parsed = parse_key(text, size, key);
    sodium_memzero(text, size);
    free(text);
    if (!parsed) cmd_fail("%s: expected a key of 64 hexadecimal digits, or of 32 bytes", path);
    return parsed;
}
