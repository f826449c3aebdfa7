/* The Agones SDK, spoken over HTTP to the sidecar from a thread of its own. */
#ifndef HAWSER_HOST_AGONES_H
#define HAWSER_HOST_AGONES_H

#include "host/log.h"
#include "host/metrics.h"

#define HW_AGONES_PORT_VARIABLE "AGONES_SDK_HTTP_PORT"

typedef struct hw_agones_def {
    uint16_t port;
    uint32_t max_worlds, max_clients;
    bool needs_address; /* tokens name the node and its port, which only Agones knows */
    hw_log_format log;
} hw_agones_def;

typedef struct hw_agones hw_agones;

/* The server is ready. The sidecar need not be there yet. */
hw_status hw_agones_start(const hw_agones_def *def, hw_agones **agones, hw_error *error);

/* Health goes out only while healthy reports keep coming. The gateway gets any address learnt. */
void hw_agones_report(hw_agones *agones, const hw_census *census, hw_gateway *gateway);

/* Tells Agones that the server has shut down. `agones` may be NULL. */
void hw_agones_stop(hw_agones *agones);

#endif
