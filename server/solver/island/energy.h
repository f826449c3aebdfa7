/* Tells a substep that has gone wrong by its energy. */
#ifndef HAWSER_SOLVER_ISLAND_ENERGY_H
#define HAWSER_SOLVER_ISLAND_ENERGY_H

#include "solver/island/island.h"

/* Whether the solve has added much more motion than pins, hands and winches account for. */
bool hw_island_gains_energy(const hw_island *island);

#endif
