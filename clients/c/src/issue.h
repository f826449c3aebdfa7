/* Issuing a token in two steps, so that a client can renew its own without looking a host up. */
#ifndef HAWSER_CLIENT_ISSUE_H
#define HAWSER_CLIENT_ISSUE_H

#include "proto/netcode/token.h"

#include <hawser/token.h>

typedef struct hwc_issuer {
    hw_token token;
    uint32_t life;
    uint8_t key[HW_KEY_BYTES];
} hwc_issuer;

hwc_status hwc_issuer_prepare(hwc_issuer *issuer, const hwc_token_def *def, const uint8_t *key,
                              hwc_error *error);
void hwc_issuer_name_world(hwc_issuer *issuer, const char *world);
void hwc_issuer_issue(hwc_issuer *issuer, uint8_t token[HWC_TOKEN_BYTES]);

#endif
