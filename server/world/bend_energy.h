/* The energy that a rope stores by being bent. */
#ifndef HAWSER_WORLD_BEND_ENERGY_H
#define HAWSER_WORLD_BEND_ENERGY_H

#include "world/state.h"

double hw_bend_energy(const hw_state *state, const hw_rope *rope);

#endif
