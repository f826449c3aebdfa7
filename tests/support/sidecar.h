/* A stand-in for the Agones sidecar's HTTP gateway, at least as strict as that. */
#ifndef HAWSER_TESTS_SIDECAR_H
#define HAWSER_TESTS_SIDECAR_H

#include <stdbool.h>
#include <stdint.h>

typedef struct test_counter {
    const char *name; /* NULL if the GameServer lacks it */
    long long count, capacity;
} test_counter;

typedef struct test_sidecar {
    int file;
    uint16_t port;
    test_counter counters[2];
    const char *game_server; /* the JSON of GET /gameserver */

    int readies, healths, shutdowns, refusals;
    int calls_after_shutdown;
} test_sidecar;

/* Takes a port and names it in the environment, but refuses connections until it listens. */
test_sidecar sidecar_open(void);
void sidecar_listen(const test_sidecar *sidecar);

/* Answers the requests that wait, and returns the sidecar. */
test_sidecar *sidecar_serve(test_sidecar *sidecar);

void sidecar_close(const test_sidecar *sidecar);

#endif
