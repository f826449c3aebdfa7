/* The air's velocity: a steady wind and seeded gusts, in integers for both number types. */
#ifndef HAWSER_WORLD_AIR_H
#define HAWSER_WORLD_AIR_H

#include "world/state.h"

/* The air during one tick. */
typedef struct hw_air {
    bool blows;
    q32_vec3 steady, gusts; /* m/s */
    uint64_t seed;
    uint64_t time; /* seconds times 2^24, wrapping */
} hw_air;

hw_air hw_air_now(const hw_settings *settings);

/* What the gusts add to the steady wind there, in m/s. */
q32_vec3 hw_air_gust(const hw_air *air, q32_vec3 place);

#endif
