/* Random things for the property tests. */
#ifndef HAWSER_TESTS_CLUTTER_H
#define HAWSER_TESTS_CLUTTER_H

#include "tests/support/stage.h"

/* Ground, and shapes that may overlap it and each other, all below 3 m. */
void clutter_add_colliders(hw_world *world, uint64_t *seed);

hw_shape clutter_shape(uint64_t *seed, int kind);

/* Loose, above 3 m, and thrown down. */
hw_rope_def clutter_rope(uint64_t *seed);

/* CLUTTER_TRIALS takes the place of the usual count, and CLUTTER_FIRST is the first to run. */
void clutter_run_trials(hw_numbers numbers, uint64_t usual, void (*run)(hw_numbers, uint64_t));

#endif
