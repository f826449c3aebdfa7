/* Reads one rope's cells in SI units. */
#ifndef HAWSER_WORLD_READOUT_H
#define HAWSER_WORLD_READOUT_H

#include "world/cells.h"
#include "world/units.h"

typedef struct hw_reading {
    const hw_number_type *type;
    hw_lane lane;
    hw_units unit;
    hw_vec3 origin;
} hw_reading;

hw_reading hw_read_rope(const hw_state *state, const hw_rope *rope);

/* The same, with its contact sums for a lane. */
hw_reading hw_read_sums(const hw_state *state, const hw_rope *rope);

/* Three cells in a row, times their unit. */
hw_vec3 hw_reading_vector(const hw_reading *reading, size_t cell, double unit);

/* A particle's position, from the rope's origin. */
hw_vec3 hw_reading_offset(const hw_reading *reading, uint32_t row);
double hw_reading_rest_length(const hw_reading *reading, uint32_t row);

#endif
