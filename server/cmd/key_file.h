/* Reading the key that a server shares with whoever issues its connect tokens. */
#ifndef HAWSER_CMD_KEY_FILE_H
#define HAWSER_CMD_KEY_FILE_H

#include "proto/netcode/token.h"

/* The file holds 64 hexadecimal digits, or the 32 bytes. False once it has printed why not. */
bool cmd_read_key(const char *path, uint8_t key[HW_KEY_BYTES]);

#endif
