/* The commands whose member is a def, which has a size of its own and may grow. */
#ifndef HAWSER_WORLD_COMMAND_DEFS_H
#define HAWSER_WORLD_COMMAND_DEFS_H

#include <hawser/command.h>

/* In this release; 0 for a command that holds no def. */
uint32_t hw_command_def_size(hw_command_type type);

/* Fills the def of a default command from one of any release. One that is NULL, or did not come
 * from its default function, leaves a size of 0, and is refused. */
void hw_command_take_def(hw_command *command, const void *def);

/* The command at this release's size, with defaults for what an older caller does not know. */
hw_command hw_command_complete(const hw_command *command);

#endif
