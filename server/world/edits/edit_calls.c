/* The shorthands of hawser/edit.h. */
#include <hawser/command.h>

/* Every member of a command's union starts where the union does. */
static hw_status apply(hw_world *world, hw_command_type type, const void *members, size_t size,
                       hw_rope_id *piece) {
    hw_command command = hw_command_default(type);
    __builtin_memcpy(&command.as, members, size);
    return hw_world_apply(world, &command, piece);
}

hw_status hw_rope_cut(hw_world *world, hw_rope_id rope, double distance, hw_rope_id *piece) {
    hw_cut cut = {.rope = rope, .distance = distance};
    return apply(world, HW_COMMAND_CUT, &cut, sizeof cut, piece);
}

hw_status hw_rope_remove_stretch(hw_world *world, hw_rope_id rope, double from, double to,
                                 hw_rope_id *piece) {
    hw_remove_stretch stretch = {.rope = rope, .from = from, .to = to};
    return apply(world, HW_COMMAND_REMOVE_STRETCH, &stretch, sizeof stretch, piece);
}

hw_status hw_rope_pause(hw_world *world, hw_rope_id rope, bool paused) {
    hw_pause pause = {.rope = rope, .paused = paused};
    return apply(world, HW_COMMAND_PAUSE, &pause, sizeof pause, NULL);
}

hw_status hw_rope_join(hw_world *world, hw_join join) {
    return apply(world, HW_COMMAND_JOIN, &join, sizeof join, NULL);
}

hw_status hw_rope_tie(hw_world *world, hw_tie tie) {
    return apply(world, HW_COMMAND_TIE, &tie, sizeof tie, NULL);
}

hw_status hw_rope_untie(hw_world *world, hw_untie untie) {
    return apply(world, HW_COMMAND_UNTIE, &untie, sizeof untie, NULL);
}

hw_status hw_rope_burn(hw_world *world, hw_burn burn) {
    return apply(world, HW_COMMAND_BURN, &burn, sizeof burn, NULL);
}

hw_status hw_rope_set(hw_world *world, hw_set_rope set) {
    return apply(world, HW_COMMAND_SET_ROPE, &set, sizeof set, NULL);
}

hw_status hw_world_teleport(hw_world *world, hw_teleport teleport) {
    return apply(world, HW_COMMAND_TELEPORT, &teleport, sizeof teleport, NULL);
}

hw_status hw_world_impulse(hw_world *world, hw_impulse impulse) {
    return apply(world, HW_COMMAND_IMPULSE, &impulse, sizeof impulse, NULL);
}

hw_status hw_world_explode(hw_world *world, hw_explode explode) {
    return apply(world, HW_COMMAND_EXPLODE, &explode, sizeof explode, NULL);
}
