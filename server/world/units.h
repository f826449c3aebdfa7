/* A rope's own units, and the solver's terms that follow from its properties. */
#ifndef HAWSER_WORLD_UNITS_H
#define HAWSER_WORLD_UNITS_H

#include "world/state.h"

/* Each is the size of the rope's unit in SI. */
typedef struct hw_units {
    double length, mass, time, speed, force;
} hw_units;

hw_units hw_rope_units(const hw_settings *settings, const hw_rope *rope);

uint32_t hw_rope_substeps(const hw_settings *settings, const hw_rope *rope);

/* The fastest, in m/s, that a rope may be started or a pin moved. */
double hw_rope_max_speed(const hw_settings *settings, const hw_rope *rope);

/* In kg, with the point loads. */
double hw_rope_total_mass(const hw_rope *rope);

/* A 2D world's plane bears whatever acts across it. */
hw_vec3 hw_in_plane(const hw_settings *settings, hw_vec3 vector);

/* Fills in what follows from the properties, in the rope's record and in its lane's terms. */
void hw_rope_derive(const hw_state *state, hw_rope *rope);

#endif
