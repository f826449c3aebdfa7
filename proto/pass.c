#include "pass.h"

#include <string.h>

enum { WORLD_AT = 0, BODY_AT = 64, ROLE_AT = 128 };

void hw_pass_write(const hw_pass *pass, uint8_t user_data[HW_USER_DATA_BYTES]) {
    memset(user_data, 0, HW_USER_DATA_BYTES);
    memcpy(user_data + WORLD_AT, pass->world, strlen(pass->world));
    memcpy(user_data + BODY_AT, pass->body, strlen(pass->body));
    user_data[ROLE_AT] = (uint8_t)pass->role;
}

hw_pass hw_pass_read(uint64_t client_id, const uint8_t user_data[HW_USER_DATA_BYTES]) {
    hw_pass pass = {.client_id = client_id};
    if (user_data[ROLE_AT] <= hawser_Role_HOST) pass.role = (hawser_Role)user_data[ROLE_AT];
    memcpy(pass.world, user_data + WORLD_AT, sizeof pass.world - 1);
    memcpy(pass.body, user_data + BODY_AT, sizeof pass.body - 1);
    return pass;
}

const char *hw_role_name(hawser_Role role) {
    return role == hawser_Role_HOST ? "host" : role == hawser_Role_PLAYER ? "player" : "viewer";
}
