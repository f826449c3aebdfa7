/* A real `hawser serve` on loopback, and what its operator does: HTTP requests, and joining. */
#ifndef HAWSER_TESTS_OPERATOR_H
#define HAWSER_TESTS_OPERATOR_H

#include "tests/support/process.h"

#include <hawser/client.h>

/* Every 20 ms, for a minute, after which the test ends. */
#define AWAIT(condition)                                                                           \
    for (int awaited = 0; !(condition); awaited++) REQUIRE(test_nap(20) && awaited < 3000)

#define TEST_PLUMB                                                                                 \
    "ropes:\n"                                                                                     \
    "  - {name: plumb, length: 1, links: 10, start: {pin: [0, 5, 0]}, end: {at: [1, 5, 0]}}\n"

typedef struct test_server {
    test_process process;
    char udp[64];
    uint16_t http_port;
    const char *key; /* sent with each request, unless NULL */
    int status;      /* of the last request */
    char *body;      /* likewise */
} test_server;

/* On ports of the system's choice. */
#define START_HOSTING(...)                                                                         \
    test_server_await(                                                                             \
        START_HAWSER("serve", "--listen=127.0.0.1:0", "--http=127.0.0.1:0", __VA_ARGS__))

test_server test_server_await(test_process process);

/* Checks that SIGTERM gives status 0. */
void test_server_stop(test_server *server);
void test_server_free(test_server *server);

/* Leaves the reply to be read. */
FILE *test_send(const test_server *server, const char *method, const char *path, const char *body);

/* Returns the status. `body` may be NULL. */
int test_request(test_server *server, const char *method, const char *path, const char *body);

/* The same for /v1/worlds/REST. */
int test_ask(test_server *server, const char *method, const char *rest, const char *body);

/* Of the last reply, which must have the key. */
double test_reply_number(const test_server *server, const char *key);
double test_reply_metric(const test_server *server, const char *series);
uint64_t test_reply_hash(const test_server *server);

/* Each makes a request. `series` is a metric's name with its labels. */
double test_world_number(test_server *server, const char *world, const char *key);
double test_metric(test_server *server, const char *series);

/* As its log gave it at the start. */
double test_resumed_tick(const test_server *server, const char *world);

/* Waits for the first snapshot. */
hwc_client *test_join(const test_server *server, hwc_def def, const char *world);

/* Returns true. */
bool test_nap(unsigned milliseconds);

#endif
