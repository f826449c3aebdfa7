/* The benchmark's "drape" workload: short ropes dropped over spheres and boxes on level ground. */
#ifndef HAWSER_CMD_DRAPE_H
#define HAWSER_CMD_DRAPE_H

#include <hawser/hawser.h>

enum { DRAPE_LINKS = 10, DRAPE_PARTICLES = DRAPE_LINKS + 1, DRAPE_TICKS = 180 };

/* Each rope is 2 m long, and falls across a collider of its own. */
hw_status drape_create_world(const hw_world_def *def, uint32_t ropes, hw_world **world,
                             hw_error *error);

#endif
