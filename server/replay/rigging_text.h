/* Puts the commands for winches and grabs into words. */
#ifndef HAWSER_REPLAY_RIGGING_TEXT_H
#define HAWSER_REPLAY_RIGGING_TEXT_H

#include <hawser/command.h>

/* False, having written nothing, for any other command. */
bool hw_rigging_command_text(const hw_command *command, char *text, size_t capacity);

#endif
