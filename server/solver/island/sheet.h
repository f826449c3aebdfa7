/* Strands that are the threads of a cloth. */
#ifndef HAWSER_SOLVER_ISLAND_SHEET_H
#define HAWSER_SOLVER_ISLAND_SHEET_H

#include "solver/island/island.h"

/* Adds the air's drag to their beads' free moves. */
void hw_sheets_blow(const hw_island *island);

/* The error that the island's solve may leave, as in hw_sparse_allow_error(). */
double hw_sheets_tolerance(const hw_island *island);

#endif
