#include "replay/follower_text.h"

#include <stdio.h>

void hw_follower_command_text(const hw_command *command, char *text, size_t capacity) {
    const hw_follower_def *def = &command->as.create_follower;
    const hw_move_follower *move = &command->as.move_follower;
    const hw_set_contact_events *change = &command->as.set_contact_events;
    if (command->type == HW_COMMAND_CREATE_FOLLOWER) {
        (void)snprintf(text, capacity, "create_follower \"%s\" on rope %u, %.12g %s along",
                       def->name != NULL ? def->name : "", def->rope.index,
                       def->distance + def->fraction, def->fraction != 0 ? "of the way" : "m");
    } else if (command->type == HW_COMMAND_MOVE_FOLLOWER) {
        (void)snprintf(text, capacity, "move_follower %u to %.12g %s along", move->follower.index,
                       move->distance + move->fraction, move->fraction != 0 ? "of the way" : "m");
    } else if (command->type == HW_COMMAND_REMOVE_FOLLOWER) {
        (void)snprintf(text, capacity, "remove_follower %u",
                       command->as.remove_follower.follower.index);
    } else {
        bool is_rope = change->rope.generation != 0;
        (void)snprintf(text, capacity, "set_contact_events of %s %u %s", is_rope ? "rope" : "body",
                       is_rope ? change->rope.index : change->body.index,
                       change->on ? "on" : "off");
    }
}
