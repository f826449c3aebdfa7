/* Reads a caller's rope def into a rope's record, judging every value. */
#ifndef HAWSER_WORLD_DEF_H
#define HAWSER_WORLD_DEF_H

#include "world/state.h"

/* Until the rope is laid out, all its loads count as the record's inner_mass. */
hw_status hw_read_rope_def(const hw_state *state, const hw_rope_def *def, hw_rope *record,
                           hw_error *error);

/* Fills in the solver, the passes and the collision where they are left open. */
void hw_rope_choose_defaults(const hw_settings *settings, hw_rope *record);

#endif
