/* A recorded command as a line for a person to read. */
#ifndef HAWSER_REPLAY_COMMAND_TEXT_H
#define HAWSER_REPLAY_COMMAND_TEXT_H

#include "replay/slice.h"

/* Absent bytes give "nothing". Returns the command's tick, or UINT64_MAX if there is none. */
uint64_t hw_recorded_command_text(hw_slice encoded, const hw_allocator *allocator, char *text,
                                  size_t capacity);

#endif
