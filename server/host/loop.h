/* The serving loop: a server on a UDP socket and the system's clock, until it is told to stop. */
#ifndef HAWSER_HOST_LOOP_H
#define HAWSER_HOST_LOOP_H

#include "host/server.h"

typedef struct hw_loop_def {
    const hw_served_world *worlds;
    uint32_t world_count;
    uint32_t max_clients;
    double snapshot_rate;
    double seconds; /* after which it stops; 0 means never */

    hw_address listen;
    const uint8_t *key;               /* 32 bytes, or NULL to admit anyone */
    const hw_address *public_address; /* one more that tokens may name; may be NULL */

    void (*log)(const char *line); /* a line may hold a client's text */
} hw_loop_def;

/* Returns on SIGINT or SIGTERM, after `seconds`, or once every source has ended. */
hw_status hw_loop_run(const hw_loop_def *def, hw_server_stats *stats, hw_error *error);

#endif
