/* The shorthands of hawser/rigging.h. */
#include <hawser/command.h>

hw_status hw_winch_reel(hw_world *world, hw_reel reel) {
    hw_command command = hw_command_default(HW_COMMAND_REEL);
    command.as.reel = reel;
    return hw_world_apply(world, &command, NULL);
}

hw_status hw_winch_brake(hw_world *world, hw_brake brake) {
    hw_command command = hw_command_default(HW_COMMAND_BRAKE);
    command.as.brake = brake;
    return hw_world_apply(world, &command, NULL);
}

hw_status hw_winch_lock(hw_world *world, hw_rope_id rope, hw_place end) {
    hw_command command = hw_command_default(HW_COMMAND_LOCK_WINCH);
    command.as.lock_winch = (hw_lock_winch){.rope = rope, .end = end};
    return hw_world_apply(world, &command, NULL);
}

hw_status hw_winch_set_drum(hw_world *world, hw_set_drum drum) {
    hw_command command = hw_command_default(HW_COMMAND_SET_DRUM);
    command.as.set_drum = drum;
    return hw_world_apply(world, &command, NULL);
}

hw_status hw_grab_create(hw_world *world, hw_grab_def def, hw_grab_id *grab) {
    hw_command command = hw_command_default(HW_COMMAND_GRAB);
    command.as.grab = def;
    hw_status status = hw_world_apply(world, &command, NULL);
    if (grab != NULL) *grab = hw_world_created(world).grab;
    return status;
}

hw_status hw_grab_move(hw_world *world, hw_grab_id grab, hw_vec3 to, double over) {
    hw_command command = hw_command_default(HW_COMMAND_MOVE_GRAB);
    command.as.move_grab = (hw_move_grab){.grab = grab, .to = to, .over = over};
    return hw_world_apply(world, &command, NULL);
}

hw_status hw_grab_slide(hw_world *world, hw_slide_grab slide) {
    hw_command command = hw_command_default(HW_COMMAND_SLIDE_GRAB);
    command.as.slide_grab = slide;
    return hw_world_apply(world, &command, NULL);
}

hw_status hw_grab_release(hw_world *world, hw_grab_id grab) {
    hw_command command = hw_command_default(HW_COMMAND_RELEASE_GRAB);
    command.as.release_grab = (hw_release_grab){.grab = grab};
    return hw_world_apply(world, &command, NULL);
}
