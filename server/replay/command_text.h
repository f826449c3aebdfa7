/* A command as a line for a person to read, written from the table of its members. */
#ifndef HAWSER_REPLAY_COMMAND_TEXT_H
#define HAWSER_REPLAY_COMMAND_TEXT_H

#include <hawser/command.h>

/* Says what the command acts on, and the members in which it differs from `other`. Where that is
 * NULL or of another type, it gives those that are not zero. `capacity` is at least 4. */
void hw_command_text(const hw_command *command, const hw_command *other, char *text,
                     size_t capacity);

#endif
