/* A server without its socket: worlds on their tick clocks, behind one gateway.
 *
 * Time comes through a callback, so that tests run this very code on a clock of their own. */
#ifndef HAWSER_HOST_SERVER_H
#define HAWSER_HOST_SERVER_H

#include "session/gateway.h"

typedef struct hw_served_world {
    const char *name; /* by which a client asks for it */
    hw_view view;
    hw_world *world; /* the one behind the view; with NULL, clients cannot command or follow */

    /* Advances the view by one tick; clients' commands for it have applied by then. Returns false,
     * without advancing, once the source has ended. */
    bool (*advance)(void *user);
    void *user;
} hw_served_world;

typedef struct hw_server_def {
    const hw_served_world *worlds;
    uint32_t world_count;
    double snapshot_rate;
    hw_gateway_def gateway;     /* but for its sessions */
    hw_time (*now)(void *user); /* gets the gateway's `user` */
} hw_server_def;

typedef struct hw_server_stats {
    uint64_t ticks, dropped_ticks; /* of all worlds together */
    hw_traffic traffic;
} hw_server_stats;

typedef struct hw_server hw_server;

hw_status hw_server_create(const hw_server_def *def, hw_server **server, hw_error *error);

/* Clients are told the reason. */
void hw_server_destroy(hw_server *server, const char *reason);

void hw_server_receive(hw_server *server, const hw_address *from, const uint8_t *bytes, size_t size,
                       uint64_t unix_time);

/* Runs one tick of each world that is due, and sends what there is to send. Returns when to call
 * again. Hand over the datagrams that wait before each call, even if that time has passed. */
hw_time hw_server_work(hw_server *server);

/* Whether every source has ended, and clients have had time to hear the last of it. */
bool hw_server_has_ended(const hw_server *server);

hw_server_stats hw_server_statistics(const hw_server *server);

#endif
