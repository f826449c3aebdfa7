/* Corrupts a world behind its back, as a faulty machine would. */
#ifndef HAWSER_TESTS_TAMPER_H
#define HAWSER_TESTS_TAMPER_H

#include <hawser/types.h>

/* Flips the lowest bit of a particle's position.y. */
void flip_position_bit(hw_world *world, hw_rope_id rope, uint32_t particle);

#endif
