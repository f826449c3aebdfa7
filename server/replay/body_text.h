/* Puts the commands for bodies and pulleys into words. */
#ifndef HAWSER_REPLAY_BODY_TEXT_H
#define HAWSER_REPLAY_BODY_TEXT_H

#include <hawser/command.h>

void hw_body_command_text(const hw_command *command, char *text, size_t capacity);

#endif
