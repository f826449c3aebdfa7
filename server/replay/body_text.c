#include "replay/body_text.h"

#include <stdio.h>
#include <string.h>

typedef struct line {
    char *text;
    size_t capacity;
} line;

static void add_vector(line out, const char *label, hw_vec3 value) {
    size_t used = strlen(out.text);
    (void)snprintf(out.text + used, out.capacity - used, " %s [%.12g, %.12g, %.12g]", label,
                   value.x, value.y, value.z);
}

static void add_unless_zero(line out, const char *label, hw_vec3 value) {
    if (value.x != 0 || value.y != 0 || value.z != 0) add_vector(out, label, value);
}

static void write_push(line out, const hw_push_body *push) {
    (void)snprintf(out.text, out.capacity, "push_body %u over %.12g s", push->body.index,
                   push->over);
    add_unless_zero(out, "impulse", push->impulse);
    add_unless_zero(out, "angular_impulse", push->angular_impulse);
    add_unless_zero(out, "force", push->force);
    add_unless_zero(out, "torque", push->torque);
    if (push->at_offset) add_vector(out, "offset", push->offset);
}

static void write_place(line out, const hw_place_body *place) {
    (void)snprintf(out.text, out.capacity, "place_body %u%s", place->body.index,
                   place->turns ? " turned" : "");
    if (place->moves) add_vector(out, "at", place->position);
    if (place->sets_velocity) add_vector(out, "velocity", place->velocity);
    if (place->sets_angular_velocity) add_vector(out, "angular_velocity", place->angular_velocity);
}

void hw_body_command_text(const hw_command *command, char *text, size_t capacity) {
    const hw_body_def *body = &command->as.create_body;
    const hw_report_body *report = &command->as.report_body;
    const hw_pulley_def *pulley = &command->as.create_pulley;
    line out = {text, capacity};
    switch (command->type) {
    case HW_COMMAND_CREATE_BODY:
        (void)snprintf(text, capacity, "create_body \"%s\" of %.12g kg",
                       body->name != NULL ? body->name : "", body->mass);
        add_vector(out, "at", body->position);
        break;
    case HW_COMMAND_REMOVE_BODY:
        (void)snprintf(text, capacity, "remove_body %u", command->as.remove_body.body.index);
        break;
    case HW_COMMAND_PUSH_BODY: write_push(out, &command->as.push_body); break;
    case HW_COMMAND_PLACE_BODY: write_place(out, &command->as.place_body); break;
    case HW_COMMAND_REPORT_BODY:
        (void)snprintf(text, capacity, "report_body %u, %u ticks late,", report->body.index,
                       report->lateness);
        add_vector(out, "at", report->position);
        add_vector(out, "velocity", report->velocity);
        break;
    case HW_COMMAND_CREATE_PULLEY:
        (void)snprintf(text, capacity, "create_pulley \"%s\"",
                       pulley->name != NULL ? pulley->name : "");
        add_vector(out, "at", pulley->mount.position);
        break;
    default:
        (void)snprintf(text, capacity, "remove_pulley %u", command->as.remove_pulley.pulley.index);
        break;
    }
}
