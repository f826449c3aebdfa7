/* A small rigged world, and random edits to it, good and bad. */
#ifndef HAWSER_TESTS_EDITOR_H
#define HAWSER_TESTS_EDITOR_H

#include <hawser/hawser.h>

enum { EDITOR_COMMAND_TYPES = HW_COMMAND_EXPLODE - HW_COMMAND_CUT + 1 };

/* Ropes on pins, a collider, a crate, a pulley and a knot, with a winch, a grab and a follower. */
void editor_build(hw_world *world);

/* Adds catenaries on pins, the crate and the pulley, a net on the collider, and a cloth. */
void editor_add_scenery(hw_world *world);

/* Some name a rope that is gone, or a distance beyond its end. */
hw_command editor_command(const hw_world *world, hw_command_type type, uint64_t *seed);

#endif
