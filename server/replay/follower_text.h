/* Puts the commands for followers and contact events into words. */
#ifndef HAWSER_REPLAY_FOLLOWER_TEXT_H
#define HAWSER_REPLAY_FOLLOWER_TEXT_H

#include <hawser/command.h>

void hw_follower_command_text(const hw_command *command, char *text, size_t capacity);

#endif
