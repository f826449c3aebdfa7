/* Many real clients in one thread, each with its own UDP socket, for loading a server. */
#ifndef HAWSER_CMD_CROWD_H
#define HAWSER_CMD_CROWD_H

#include "proto/netcode/address.h"

#include <hawser/client.h>

typedef struct cmd_crowd_def {
    hw_address server; /* on loopback */
    hwc_def client;
    uint32_t clients;
    uint32_t players; /* of those, who grab a rope and swing it; the rest are viewers */
    double seconds;   /* counted from when all are connected */

    /* Called as that time begins. May be NULL. */
    void (*begin)(void *user);
    void *user;
} cmd_crowd_def;

/* Over the time that is counted. Rates are for one client, and means unless they say otherwise. */
typedef struct cmd_crowd_result {
    uint32_t connected; /* at the end */
    double snapshot_rate, least_snapshot_rate;
    double bytes_down, bytes_up; /* of UDP payload, a second */
    double round_trip, loss;
    uint64_t dropped_ticks;
    uint32_t holding; /* players whose grab was granted */
    hwc_error reason; /* for which the first to go went */
} cmd_crowd_result;

/* False if the clients cannot be made, or none connects; `reason` then says why. */
bool cmd_crowd_run(const cmd_crowd_def *def, cmd_crowd_result *result);

#endif
