/* Removing old recordings from a server's folder. */
#ifndef HAWSER_HOST_RETENTION_H
#define HAWSER_HOST_RETENTION_H

#include "host/log.h"

#include <stdbool.h>

/* 0 is no bound. */
typedef struct hw_retention {
    double seconds; /* since a recording was last written */
    double bytes;   /* of all recordings together */
} hw_retention;

/* The oldest go first. Only files with the names that a server gives count, and none goes that is
 * being written or that a world would resume from. */
void hw_retention_apply(hw_retention retention, const char *folder, hw_log_format log);

/* Whether it has a file that counts. */
bool hw_retention_has_recordings(const char *folder);

#endif
