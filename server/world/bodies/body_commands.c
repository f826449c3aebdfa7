/* The shorthands for commands on bodies and pulleys. */
#include "base/memory.h"
#include "world/world.h"

/* A def that did not come from its default function keeps a size of 0, and is refused. */
static void copy_def(uint32_t *target, size_t target_size, const uint32_t *def) {
    if (def != NULL && *def != 0) {
        hw_copy_sized(target, target_size, def, *def);
    } else {
        *target = 0;
    }
}

hw_status hw_body_create(hw_world *world, const hw_body_def *def, hw_body_id *body) {
    hw_command command = hw_command_default(HW_COMMAND_CREATE_BODY);
    copy_def((uint32_t *)&command.as.create_body, sizeof *def, (const uint32_t *)def);
    hw_status status = hw_world_apply(world, &command, NULL);
    if (body != NULL) *body = world->created.body;
    return status;
}

hw_status hw_body_remove(hw_world *world, hw_body_id body) {
    hw_command command = hw_command_default(HW_COMMAND_REMOVE_BODY);
    command.as.remove_body.body = body;
    return hw_world_apply(world, &command, NULL);
}

hw_status hw_body_push(hw_world *world, const hw_push_body *push) {
    hw_command command = hw_command_default(HW_COMMAND_PUSH_BODY);
    if (push != NULL) command.as.push_body = *push;
    return hw_world_apply(world, &command, NULL);
}

hw_status hw_body_place(hw_world *world, const hw_place_body *place) {
    hw_command command = hw_command_default(HW_COMMAND_PLACE_BODY);
    if (place != NULL) command.as.place_body = *place;
    return hw_world_apply(world, &command, NULL);
}

hw_status hw_body_report(hw_world *world, const hw_report_body *report) {
    hw_command command = hw_command_default(HW_COMMAND_REPORT_BODY);
    if (report != NULL) command.as.report_body = *report;
    return hw_world_apply(world, &command, NULL);
}

hw_status hw_pulley_create(hw_world *world, const hw_pulley_def *def, hw_pulley_id *pulley) {
    hw_command command = hw_command_default(HW_COMMAND_CREATE_PULLEY);
    copy_def((uint32_t *)&command.as.create_pulley, sizeof *def, (const uint32_t *)def);
    hw_status status = hw_world_apply(world, &command, NULL);
    if (pulley != NULL) *pulley = world->created.pulley;
    return status;
}

hw_status hw_pulley_remove(hw_world *world, hw_pulley_id pulley) {
    hw_command command = hw_command_default(HW_COMMAND_REMOVE_PULLEY);
    command.as.remove_pulley.pulley = pulley;
    return hw_world_apply(world, &command, NULL);
}
