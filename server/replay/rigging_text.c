#include "replay/rigging_text.h"

#include <inttypes.h>
#include <stdio.h>

#define WRITE(...) (snprintf(text, capacity, __VA_ARGS__) >= 0)

static const char *end_name(hw_place end) {
    return end == HW_PLACE_END ? "end" : "start";
}

static bool write_grab(const hw_grab_def *grab, char *text, size_t capacity) {
    char rope[80] = "", body[32] = "";
    if (grab->rope.generation != 0 && grab->place == HW_PLACE_ALONG && !grab->nearest) {
        (void)snprintf(rope, sizeof rope, ", rope %u, %.12g m along", grab->rope.index,
                       grab->distance);
    } else if (grab->rope.generation != 0) {
        (void)snprintf(rope, sizeof rope, ", rope %u, %s", grab->rope.index,
                       grab->nearest ? "nearest point" : end_name(grab->place));
    }
    if (grab->body.generation != 0)
        (void)snprintf(body, sizeof body, ", body %u", grab->body.index);
    return WRITE("grab \"%s\" by holder %" PRIu64 "%s%s", grab->name != NULL ? grab->name : "",
                 grab->holder, rope, body);
}

static bool write_slide(const hw_slide_grab *slide, char *text, size_t capacity) {
    if (!slide->freely) return WRITE("slide_grab %u at %.12g m/s", slide->grab.index, slide->speed);
    return WRITE("slide_grab %u freely, against %.12g N and friction %.12g", slide->grab.index,
                 slide->force, slide->friction);
}

static bool write_drum(const hw_set_drum *drum, char *text, size_t capacity) {
    if (drum->endless)
        return WRITE("set_drum of rope %u, %s, endless", drum->rope.index, end_name(drum->end));
    return WRITE("set_drum of rope %u, %s, to %.12g m", drum->rope.index, end_name(drum->end),
                 drum->length);
}

bool hw_rigging_command_text(const hw_command *command, char *text, size_t capacity) {
    const hw_reel *reel = &command->as.reel;
    const hw_brake *brake = &command->as.brake;
    const hw_lock_winch *lock = &command->as.lock_winch;
    const hw_move_grab *move = &command->as.move_grab;
    switch (command->type) {
    case HW_COMMAND_REEL:
        return WRITE("reel rope %u, %s, at %.12g m/s, max_force %.12g, acceleration %.12g",
                     reel->rope.index, end_name(reel->end), reel->speed, reel->max_force,
                     reel->acceleration);
    case HW_COMMAND_BRAKE:
        return WRITE("brake rope %u, %s, with %.12g N", brake->rope.index, end_name(brake->end),
                     brake->force);
    case HW_COMMAND_LOCK_WINCH:
        return WRITE("lock_winch of rope %u, %s", lock->rope.index, end_name(lock->end));
    case HW_COMMAND_SET_DRUM: return write_drum(&command->as.set_drum, text, capacity);
    case HW_COMMAND_GRAB: return write_grab(&command->as.grab, text, capacity);
    case HW_COMMAND_MOVE_GRAB:
        return WRITE("move_grab %u to [%.12g, %.12g, %.12g] over %.12g s", move->grab.index,
                     move->to.x, move->to.y, move->to.z, move->over);
    case HW_COMMAND_SLIDE_GRAB: return write_slide(&command->as.slide_grab, text, capacity);
    case HW_COMMAND_RELEASE_GRAB:
        return WRITE("release_grab %u", command->as.release_grab.grab.index);
    default: return false;
    }
}
