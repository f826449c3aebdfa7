/* The HTTP API that creates, lists, pauses and ends worlds. */
#ifndef HAWSER_HOST_API_H
#define HAWSER_HOST_API_H

#include "host/crew.h"
#include "host/live.h"
#include "host/loop.h"

#define HW_API_PATH "/v1/worlds"
#define HW_API_NAME_RULE "a world's name is UTF-8 without control characters"

typedef struct hw_api_def {
    const char *key; /* NULL for none */
    bool is_open;    /* to all who reach the port, if there is no key */
    uint32_t max_worlds;
    size_t max_scene_bytes, max_world_bytes;
} hw_api_def;

typedef struct hw_api_creation hw_api_creation;

/* Fill in all but the last two before the loop runs. */
typedef struct hw_api {
    hw_api_def def;
    hw_live_rules *rules;
    hw_loop *loop;
    hw_crew *builders;

    hw_api_creation *creations; /* under way */
    uint64_t refusals;          /* for want of the key */
} hw_api;

hw_route hw_api_route(hw_api *api);

bool hw_api_admits(const hw_api *api, const hw_request *request);

/* For the API's own files. */

void hw_api_reply_error(hw_request *request, int status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* `hash` may be NULL. */
void hw_api_reply_world(hw_request *request, int status, const hw_world_facts *facts,
                        const uint64_t *hash);

/* An empty name asks for a new one. */
void hw_api_create(hw_api *api, hw_request *request, const char *name);

#endif
