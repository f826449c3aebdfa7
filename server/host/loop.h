/* The serving loop: a server on a UDP socket and the system's clock, until it is told to stop. */
#ifndef HAWSER_HOST_LOOP_H
#define HAWSER_HOST_LOOP_H

#include "host/http.h"
#include "host/log.h"
#include "host/server.h"

#define HW_MOST_ROUTES 15

/* What it points to outlives the loop. */
typedef struct hw_loop_def {
    uint32_t max_clients, workers;
    double snapshot_rate;
    double budget;  /* bytes a second for one client */
    double seconds; /* after which it stops; 0 means never */
    hw_log_format log;

    hw_address listen;
    const uint8_t *key;               /* 32 bytes, or NULL to admit anyone */
    const hw_address *public_address; /* one more that tokens may name; may be NULL */

    const hw_address *http; /* for the viewer, WebSockets and `routes`; may be NULL */
    hw_origins origins;
    const hw_route *routes;
    uint32_t route_count;

    /* Called at least every 25 ms, and after hw_loop_wake(). False stops the loop. May be NULL. */
    bool (*attend)(void *user, hw_time now);
    void *user;
} hw_loop_def;

typedef struct hw_loop hw_loop;

/* Takes the ports, and makes a server with no worlds. */
hw_status hw_loop_open(const hw_loop_def *def, hw_loop **loop, hw_error *error);

hw_server *hw_loop_server(const hw_loop *loop);
hw_address hw_loop_address(const hw_loop *loop); /* of its UDP socket */

/* Returns on SIGINT or SIGTERM, after `seconds`, or once every source has ended. */
void hw_loop_run(hw_loop *loop);

/* For any thread. Each takes the hw_loop. */
hw_time hw_loop_now(void *loop);
void hw_loop_wake(void *loop);

/* Tells the clients and closes the worlds, and logs the totals if it has run. Routes are still
 * called meanwhile, when hw_loop_server() gives NULL. `loop` may be NULL. */
void hw_loop_close(hw_loop *loop);

#endif
