/* Keys and connect tokens, for a game's backend. They are netcode 1.02's. */
#ifndef HAWSER_TOKEN_H
#define HAWSER_TOKEN_H

#include <hawser/client_types.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HWC_KEY_BYTES 32
#define HWC_TOKEN_BYTES 2048

typedef enum hwc_role {
    HWC_VIEWER = 0, /* changes nothing */
    HWC_PLAYER = 1, /* grabs, cuts and reels, as the scene allows */
    HWC_HOST = 2    /* the game's own server: every command */
} hwc_role;

typedef struct hwc_token_def {
    uint32_t size;
    hwc_role role;
    uint64_t client_id; /* the same in each of one client's tokens; 0 draws one */
    const char *world;  /* NULL for the server's first */
    const char *body;   /* a player's own body, from which its reach is measured; may be NULL */
    const char *const *servers; /* each HOST:PORT, in the order to try; 32 addresses at most */
    uint32_t server_count;
    uint32_t life;    /* s in which the token must be used: 60 */
    uint32_t timeout; /* s of silence that end its connection: 15 */
} hwc_token_def;

void hwc_token_def_init(hwc_token_def *def, size_t size);

static inline hwc_token_def hwc_token_default(void) {
    hwc_token_def def;
    hwc_token_def_init(&def, sizeof def);
    return def;
}

/* `error` may be NULL in both. */
hwc_status hwc_key_make(uint8_t key[HWC_KEY_BYTES], hwc_error *error);

/* A token serves one connection. A NULL `key` is that of a server without one. It waits only to
 * look hosts up. */
hwc_status hwc_token_issue(const hwc_token_def *def, const uint8_t *key,
                           uint8_t token[HWC_TOKEN_BYTES], hwc_error *error);

#ifdef __cplusplus
}
#endif
#endif
