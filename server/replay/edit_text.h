/* The commands of hawser/edit.h in words. */
#ifndef HAWSER_REPLAY_EDIT_TEXT_H
#define HAWSER_REPLAY_EDIT_TEXT_H

#include <hawser/command.h>

/* False, having written nothing, for any other command. */
bool hw_edit_command_text(const hw_command *command, char *text, size_t capacity);

#endif
