/* Finds ropes by name. The empty name is no name, and finds nothing. */
#ifndef HAWSER_WORLD_NAMES_H
#define HAWSER_WORLD_NAMES_H

#include "world/state.h"

/* Well-formed UTF-8 without control characters, and so safe in any log or page. */
bool hw_name_is_valid(const char *name);

hw_rope *hw_names_find(const hw_state *state, const char *name);

/* Makes room for one more. */
bool hw_names_reserve(hw_state *state, const hw_allocator *allocator);
void hw_names_add(hw_state *state, hw_rope *rope);
void hw_names_remove(hw_state *state, const hw_rope *rope);

#endif
