/* All that `hawser serve` runs: live worlds in a loop, with the API, metrics, health, the removal
 * of old recordings, and Agones. */
#ifndef HAWSER_HOST_SERVICE_H
#define HAWSER_HOST_SERVICE_H

#include "host/api.h"
#include "host/opening.h"
#include "host/retention.h"

typedef struct hw_service_def {
    hw_loop_def loop; /* but for its routes, and what attends it */
    hw_live_rules *rules;
    hw_opening opening;
    hw_api_def api;
    hw_retention retention;
    double stall_seconds; /* by which a tick is overdue when its world counts as stalled */
    double idle_seconds;  /* it stops this long after its last world has gone; 0 means never */
    bool watches;         /* the files of its scenes, and loads each again when it is saved */
    uint16_t agones_port; /* 0 for none */
} hw_service_def;

/* Returns once it has stopped. A failure means that it did not start; where one option is at
 * fault, that is the error's field. */
hw_status hw_service_run(const hw_service_def *def, hw_error *error);

#endif
