/* A rope's own units, and the solver's terms that follow from its properties. */
#ifndef HAWSER_WORLD_UNITS_H
#define HAWSER_WORLD_UNITS_H

#include "world/cells.h"

#define HW_AIR_DENSITY 1.225 /* kg/m³ */

/* s: lengthwise vibration dies in about this time. */
#define HW_RELAXATION_TIME 0.004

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

/* N, under standard gravity at least. */
double hw_rope_weight(const hw_settings *settings, const hw_rope *rope);

/* N at which it yields between pins that are too far apart; 0 if it never does. */
double hw_rope_yield_tension(const hw_settings *settings, const hw_rope *rope);

/* Of a unit length, in its own units. */
double hw_rope_compliance(const hw_settings *settings, const hw_rope *rope, hw_units unit);

/* A 2D world's plane bears whatever acts across it. */
hw_vec3 hw_in_plane(const hw_settings *settings, hw_vec3 vector);

hw_vec3 hw_rope_gravity(const hw_settings *settings, const hw_rope *rope);

/* Fills in what follows from the properties, in the rope's record and in its lane's terms. */
void hw_rope_derive(const hw_state *state, hw_rope *rope);
void hw_rope_derive_into(const hw_number_type *type, const hw_settings *settings, hw_rope *rope,
                         hw_lane lane);

/* For which something must be still before it sleeps; 0 if nothing does. */
uint32_t hw_ticks_to_sleep(const hw_settings *settings);

#endif
