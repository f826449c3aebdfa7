#include "replay/command_text.h"

#include "replay/body_text.h"
#include "replay/edit_text.h"
#include "replay/follower_text.h"
#include "replay/rigging_text.h"

#include <hawser/command.h>
#include <inttypes.h>
#include <stdio.h>

static void write_move(const hw_move_pin *move, char *text, size_t capacity) {
    char place[48];
    if (move->place == HW_PLACE_ALONG) {
        (void)snprintf(place, sizeof place, "%.12g m along", move->distance);
    } else {
        (void)snprintf(place, sizeof place, "%s", move->place == HW_PLACE_END ? "end" : "start");
    }
    (void)snprintf(text, capacity, "move_pin of rope %u, %s, to [%.12g, %.12g, %.12g] over %.12g s",
                   move->rope.index, place, move->to.x, move->to.y, move->to.z, move->over);
}

static void write_collider_move(const hw_move_collider *move, char *text, size_t capacity) {
    char to[80] = "", turn[112] = "";
    hw_quat goal = move->rotation;
    if (move->moves)
        (void)snprintf(to, sizeof to, " to [%.12g, %.12g, %.12g]", move->to.x, move->to.y,
                       move->to.z);
    if (move->turns && goal.x == 0 && goal.y == 0 && goal.z == 0 && goal.w == 0) {
        (void)snprintf(turn, sizeof turn, " turning [%.12g, %.12g, %.12g]", move->turn.x,
                       move->turn.y, move->turn.z);
    } else if (move->turns) {
        (void)snprintf(turn, sizeof turn, " turning to [%.12g, %.12g, %.12g, %.12g]", goal.x,
                       goal.y, goal.z, goal.w);
    }
    (void)snprintf(text, capacity, "move_collider %u%s%s over %.12g s", move->collider.index, to,
                   turn, move->over);
}

static void write_command(const hw_command *command, char *text, size_t capacity) {
    const hw_rope_def *rope = &command->as.create_rope;
    const hw_collider_def *collider = &command->as.create_collider;
    const hw_wind *wind = &command->as.set_wind;
    const hw_net_def *net = &command->as.create_net;
    if (hw_rigging_command_text(command, text, capacity)) return;
    if (hw_edit_command_text(command, text, capacity)) return;
    switch (command->type) {
    case HW_COMMAND_CREATE_ROPE:
        (void)snprintf(text, capacity, "create_rope \"%s\" of %.12g m and %u links",
                       rope->name != NULL ? rope->name : "", rope->length, rope->links);
        break;
    case HW_COMMAND_REMOVE_ROPE:
        (void)snprintf(text, capacity, "remove_rope %u", command->as.remove_rope.rope.index);
        break;
    case HW_COMMAND_SIMULATE:
        (void)snprintf(text, capacity, "simulate rope %u", command->as.simulate.rope.index);
        break;
    case HW_COMMAND_CREATE_NET:
        (void)snprintf(text, capacity, "create_net \"%s\" of %u rows and %u columns",
                       net->name != NULL ? net->name : "", net->rows, net->columns);
        break;
    case HW_COMMAND_REMOVE_NET:
        (void)snprintf(text, capacity, "remove_net %u", command->as.remove_net.net.index);
        break;
    case HW_COMMAND_MOVE_PIN: write_move(&command->as.move_pin, text, capacity); break;
    case HW_COMMAND_SET_WIND:
        (void)snprintf(text, capacity, "set_wind [%.12g, %.12g, %.12g], gusts %.12g, seed %" PRIu64,
                       wind->velocity.x, wind->velocity.y, wind->velocity.z, wind->gusts,
                       wind->seed);
        break;
    case HW_COMMAND_CREATE_COLLIDER:
        (void)snprintf(text, capacity, "create_collider \"%s\" at [%.12g, %.12g, %.12g]",
                       collider->name != NULL ? collider->name : "", collider->position.x,
                       collider->position.y, collider->position.z);
        break;
    case HW_COMMAND_REMOVE_COLLIDER:
        (void)snprintf(text, capacity, "remove_collider %u",
                       command->as.remove_collider.collider.index);
        break;
    case HW_COMMAND_MOVE_COLLIDER:
        write_collider_move(&command->as.move_collider, text, capacity);
        break;
    case HW_COMMAND_CREATE_FOLLOWER:
    case HW_COMMAND_REMOVE_FOLLOWER:
    case HW_COMMAND_MOVE_FOLLOWER:
    case HW_COMMAND_SET_CONTACT_EVENTS: hw_follower_command_text(command, text, capacity); break;
    case HW_COMMAND_CREATE_BODY:
    case HW_COMMAND_REMOVE_BODY:
    case HW_COMMAND_PUSH_BODY:
    case HW_COMMAND_PLACE_BODY:
    case HW_COMMAND_REPORT_BODY:
    case HW_COMMAND_CREATE_PULLEY:
    case HW_COMMAND_REMOVE_PULLEY: hw_body_command_text(command, text, capacity); break;
    default: (void)snprintf(text, capacity, "%s", hw_command_name(command->type)); break;
    }
}

uint64_t hw_recorded_command_text(hw_slice encoded, const hw_allocator *allocator, char *text,
                                  size_t capacity) {
    hw_command *command = NULL;
    if (encoded.bytes == NULL ||
        hw_command_decode(encoded.bytes, encoded.size, allocator, &command, NULL) != HW_OK) {
        (void)snprintf(text, capacity, "%s",
                       encoded.bytes == NULL ? "nothing" : "a command that is not known here");
        return UINT64_MAX;
    }
    uint64_t tick = command->tick;
    write_command(command, text, capacity);
    hw_command_free(command, allocator);
    return tick;
}
