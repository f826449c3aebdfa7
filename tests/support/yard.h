/* Worlds with bodies, from a scene's text, and their parts by name. A refusal ends the test. */
#ifndef HAWSER_TESTS_YARD_H
#define HAWSER_TESTS_YARD_H

#include "tests/support/solids.h"
#include "tests/support/test.h"

#include <hawser/scene.h>

#define AWAKE "world: {sleep: false}\n"
#define WEIGHTLESS "world: {sleep: false, gravity: [0, 0, 0]}\n"
#define GROUND "colliders: [{name: ground, plane: [0, 1, 0]}]\n"

/* The script is not run. The text is a format for printf. */
hw_world *yard_open(hw_numbers numbers, const char *text, ...)
    __attribute__((format(printf, 2, 3)));
void yard_populate(hw_world *world, const char *text);

/* Bodies of every kind, a knot, pulleys, joints and an empty slot, in motion and in contact. */
hw_world *yard_add_variety(hw_world *world);

hw_body_id yard_body_id(const hw_world *world, const char *name);
hw_body_info yard_body(const hw_world *world, const char *name);
hw_rope_id yard_rope_id(const hw_world *world, const char *name);
hw_rope_info yard_rope(const hw_world *world, const char *name);
hw_pulley_id yard_pulley_id(const hw_world *world, const char *name);

/* The largest of any rope, in per cent. */
double yard_stretch(const hw_world *world);

/* Of all bodies, and of the ropes, which must have even links and no loads. */
hw_vec3 yard_momentum(const hw_world *world);

#endif
