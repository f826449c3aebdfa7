/* What a connect token says of its bearer, in the user data that only the server can read. */
#ifndef HAWSER_PROTO_PASS_H
#define HAWSER_PROTO_PASS_H

#include "netcode/token.h"

#include <packet.pb.h>

#define HW_PASS_NAME_BYTES 64

typedef struct hw_pass {
    uint64_t client_id;
    hawser_Role role;
    char world[HW_PASS_NAME_BYTES]; /* empty means the server's first */
    char body[HW_PASS_NAME_BYTES];  /* a player's own; may be empty */
} hw_pass;

void hw_pass_write(const hw_pass *pass, uint8_t user_data[HW_USER_DATA_BYTES]);

/* A role that this release does not know is a viewer's. */
hw_pass hw_pass_read(uint64_t client_id, const uint8_t user_data[HW_USER_DATA_BYTES]);

const char *hw_role_name(hawser_Role role);

#endif
