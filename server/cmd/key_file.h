/* Reading secrets: a connect token, or the key that a server shares with its tokens' issuer. */
#ifndef HAWSER_CMD_KEY_FILE_H
#define HAWSER_CMD_KEY_FILE_H

#include "proto/netcode/token.h"

#include <hawser/types.h>

#define CMD_KEY_VARIABLE "HAWSER_KEY"
#define CMD_API_KEY_VARIABLE "HAWSER_API_KEY"

typedef struct cmd_key {
    bool exists;
    uint8_t bytes[HW_KEY_BYTES];
} cmd_key;

typedef struct cmd_api_key {
    char text[513]; /* empty for none */
} cmd_api_key;

/* For the message about a secret's file that is missing: the secret may stand in its place. */
const char *cmd_secret_path_shown(const char *path);

/* Each blames the option or the variable in the error's field, and never quotes what it read. */

/* From the file, or with NULL from the environment, where there may be none. A file holds 64
 * hexadecimal digits, or the 32 bytes. */
hw_status cmd_find_key(const char *path, cmd_key *key, hw_error *error);

/* Likewise. It is one word, which a header can carry. */
hw_status cmd_find_api_key(const char *path, cmd_api_key *key, hw_error *error);

/* The file holds base64, or the bytes. */
hw_status cmd_read_token(const char *path, uint8_t token[HW_TOKEN_BYTES], hw_error *error);

#endif
