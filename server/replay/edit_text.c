#include "replay/edit_text.h"

#include "world/edits/edit_table.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct line {
    char *text;
    size_t capacity;
} line;

__attribute__((format(printf, 2, 3))) static void say(line out, const char *format, ...) {
    size_t used = strlen(out.text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(out.text + used, out.capacity - used, format, arguments);
    va_end(arguments);
}

static void say_vector(line out, const char *before, hw_vec3 vector) {
    say(out, "%s [%.12g, %.12g, %.12g]", before, vector.x, vector.y, vector.z);
}

static void say_point(line out, hw_rope_id rope, hw_place place, double distance) {
    if (place == HW_PLACE_ALONG) {
        say(out, " rope %u at %.12g m", rope.index, distance);
    } else {
        say(out, " rope %u at its %s", rope.index, place == HW_PLACE_END ? "end" : "start");
    }
}

static void say_tie(line out, const hw_tie *tie) {
    const hw_end *to = &tie->to;
    say_point(out, tie->rope, tie->place, tie->distance);
    switch (to->kind) {
    case HW_END_FREE: say(out, " to a load of %.12g kg", to->mass); return;
    case HW_END_PULLEY: say(out, " to pulley %u", to->pulley.index); return;
    case HW_END_COLLIDER: say(out, " to collider %u", to->collider.index); break;
    case HW_END_BODY: say(out, " to body %u", to->body.index); break;
    default: say(out, " to a pin"); break;
    }
    if (tie->in_place) {
        say(out, " in place");
    } else {
        say_vector(out, " at", to->position);
    }
}

/* The table has the rope, the changes, and then the properties. */
static void say_changes(line out, const hw_set_rope *set) {
    const char *separator = ":";
    say(out, " %u", set->rope.index);
    for (const hw_field *field = hw_set_rope_fields + 2; field->name != NULL; field++) {
        if ((set->changes >> (field - hw_set_rope_fields - 2) & 1) == 0) continue;
        uint64_t bits = field->kind != HW_FIELD_STRUCT ? hw_field_bits(field, set) : 0;
        double value = (double)bits;
        if (field->kind == HW_FIELD_DOUBLE) memcpy(&value, &bits, sizeof value);
        say(out, "%s %s", separator, field->name);
        if (field->kind != HW_FIELD_STRUCT) say(out, " %.12g", value);
        separator = ",";
    }
}

static void say_teleport(line out, const hw_teleport *teleport) {
    if (teleport->collider.generation != 0) say(out, " collider %u", teleport->collider.index);
    if (teleport->body.generation != 0) say(out, " body %u", teleport->body.index);
    if (teleport->rope.generation != 0)
        say_point(out, teleport->rope, teleport->place, teleport->distance);
    say_vector(out, teleport->whole ? ", whole, to" : " to", teleport->to);
    if (teleport->turn.x != 0 || teleport->turn.y != 0 || teleport->turn.z != 0)
        say_vector(out, " turning", teleport->turn);
}

static void say_impulse(line out, const hw_impulse *blow) {
    say_vector(out, " of", blow->impulse);
    say(out, " N s to");
    if (blow->body.generation != 0) {
        say(out, " body %u", blow->body.index);
    } else {
        say_point(out, blow->rope, blow->place, blow->distance);
    }
}

static void say_members(line out, const hw_command *command) {
    const hw_remove_stretch *stretch = &command->as.remove_stretch;
    const hw_join *join = &command->as.join;
    const hw_untie *untie = &command->as.untie;
    const hw_burn *burn = &command->as.burn;
    const hw_explode *blast = &command->as.explode;
    switch (command->type) {
    case HW_COMMAND_CUT:
        say_point(out, command->as.cut.rope, HW_PLACE_ALONG, command->as.cut.distance);
        break;
    case HW_COMMAND_REMOVE_STRETCH:
        say(out, " of rope %u from %.12g to %.12g m", stretch->rope.index, stretch->from,
            stretch->to);
        break;
    case HW_COMMAND_JOIN:
        say_point(out, join->rope, join->end, 0);
        say(out, " and");
        say_point(out, join->other, join->other_end, 0);
        break;
    case HW_COMMAND_TIE: say_tie(out, &command->as.tie); break;
    case HW_COMMAND_UNTIE: say_point(out, untie->rope, untie->place, untie->distance); break;
    case HW_COMMAND_BURN:
        say_point(out, burn->rope, burn->place, burn->distance);
        say(out, ", %.12g m/s", burn->speed);
        break;
    case HW_COMMAND_SET_ROPE: say_changes(out, &command->as.set_rope); break;
    case HW_COMMAND_PAUSE: say(out, " rope %u", command->as.pause.rope.index); break;
    case HW_COMMAND_TELEPORT: say_teleport(out, &command->as.teleport); break;
    case HW_COMMAND_IMPULSE: say_impulse(out, &command->as.impulse); break;
    default:
        say_vector(out, " at", blast->centre);
        say(out, ", radius %.12g m, impulse %.12g, speed %.12g", blast->radius, blast->impulse,
            blast->speed);
    }
}

bool hw_edit_command_text(const hw_command *command, char *text, size_t capacity) {
    if (command->type < HW_COMMAND_CUT || command->type > HW_COMMAND_EXPLODE) return false;
    bool resumes = command->type == HW_COMMAND_PAUSE && !command->as.pause.paused;
    (void)snprintf(text, capacity, "%s", resumes ? "resume" : hw_command_name(command->type));
    if (capacity > 0) say_members((line){text, capacity}, command);
    return true;
}
