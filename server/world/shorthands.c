/* The calls that build a command and apply it now. */
#include "world/command_defs.h"

#include <string.h>

/* Every member of a command's union starts where the union does. */
static hw_status apply(hw_world *world, hw_command_type type, const void *members, size_t size,
                       hw_rope_id *piece) {
    hw_command command = hw_command_default(type);
    memcpy(&command.as, members, size);
    return hw_world_apply(world, &command, piece);
}

#define APPLY(world, type, members)                                                                \
    apply(world, HW_COMMAND_##type, &(members), sizeof(members), NULL)

static hw_status create(hw_world *world, hw_command_type type, const void *def) {
    hw_command command = hw_command_default(type);
    hw_command_take_def(&command, def);
    return hw_world_apply(world, &command, NULL);
}

hw_status hw_rope_create(hw_world *world, const hw_rope_def *def, hw_rope_id *rope) {
    hw_status status = create(world, HW_COMMAND_CREATE_ROPE, def);
    if (rope != NULL) *rope = hw_world_created(world).rope;
    return status;
}

hw_status hw_rope_remove(hw_world *world, hw_rope_id rope) {
    hw_remove_rope removal = {.rope = rope};
    return APPLY(world, REMOVE_ROPE, removal);
}

hw_status hw_pin_move(hw_world *world, hw_rope_id rope, hw_place end, hw_vec3 to, double over) {
    hw_move_pin move = {.rope = rope, .place = end, .to = to, .over = over};
    return APPLY(world, MOVE_PIN, move);
}

hw_status hw_wind_set(hw_world *world, hw_wind wind) {
    return APPLY(world, SET_WIND, wind);
}

hw_status hw_collider_create(hw_world *world, const hw_collider_def *def,
                             hw_collider_id *collider) {
    hw_status status = create(world, HW_COMMAND_CREATE_COLLIDER, def);
    if (collider != NULL) *collider = hw_world_created(world).collider;
    return status;
}

hw_status hw_collider_remove(hw_world *world, hw_collider_id collider) {
    hw_remove_collider removal = {.collider = collider};
    return APPLY(world, REMOVE_COLLIDER, removal);
}

hw_status hw_collider_move(hw_world *world, hw_collider_id collider, hw_vec3 to, double over) {
    hw_move_collider move = {.collider = collider, .moves = true, .to = to, .over = over};
    return APPLY(world, MOVE_COLLIDER, move);
}

hw_status hw_collider_turn(hw_world *world, hw_collider_id collider, hw_vec3 degrees, double over) {
    hw_move_collider move = {.collider = collider, .turns = true, .turn = degrees, .over = over};
    return APPLY(world, MOVE_COLLIDER, move);
}

hw_status hw_body_create(hw_world *world, const hw_body_def *def, hw_body_id *body) {
    hw_status status = create(world, HW_COMMAND_CREATE_BODY, def);
    if (body != NULL) *body = hw_world_created(world).body;
    return status;
}

hw_status hw_body_remove(hw_world *world, hw_body_id body) {
    hw_remove_body removal = {.body = body};
    return APPLY(world, REMOVE_BODY, removal);
}

hw_status hw_body_push(hw_world *world, hw_push_body push) {
    return APPLY(world, PUSH_BODY, push);
}

hw_status hw_body_place(hw_world *world, hw_place_body place) {
    return APPLY(world, PLACE_BODY, place);
}

hw_status hw_body_report(hw_world *world, hw_report_body report) {
    return APPLY(world, REPORT_BODY, report);
}

hw_status hw_pulley_create(hw_world *world, const hw_pulley_def *def, hw_pulley_id *pulley) {
    hw_status status = create(world, HW_COMMAND_CREATE_PULLEY, def);
    if (pulley != NULL) *pulley = hw_world_created(world).pulley;
    return status;
}

hw_status hw_pulley_remove(hw_world *world, hw_pulley_id pulley) {
    hw_remove_pulley removal = {.pulley = pulley};
    return APPLY(world, REMOVE_PULLEY, removal);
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

hw_status hw_rope_join(hw_world *world, hw_join join) {
    return APPLY(world, JOIN, join);
}

hw_status hw_rope_tie(hw_world *world, hw_tie tie) {
    return APPLY(world, TIE, tie);
}

hw_status hw_rope_untie(hw_world *world, hw_untie untie) {
    return APPLY(world, UNTIE, untie);
}

hw_status hw_rope_burn(hw_world *world, hw_burn burn) {
    return APPLY(world, BURN, burn);
}

hw_status hw_rope_set(hw_world *world, hw_set_rope set) {
    return APPLY(world, SET_ROPE, set);
}

hw_status hw_rope_pause(hw_world *world, hw_rope_id rope, bool paused) {
    hw_pause pause = {.rope = rope, .paused = paused};
    return APPLY(world, PAUSE, pause);
}

hw_status hw_world_teleport(hw_world *world, hw_teleport teleport) {
    return APPLY(world, TELEPORT, teleport);
}

hw_status hw_world_impulse(hw_world *world, hw_impulse impulse) {
    return APPLY(world, IMPULSE, impulse);
}

hw_status hw_world_explode(hw_world *world, hw_explode explode) {
    return APPLY(world, EXPLODE, explode);
}

hw_status hw_winch_reel(hw_world *world, hw_reel reel) {
    return APPLY(world, REEL, reel);
}

hw_status hw_winch_brake(hw_world *world, hw_brake brake) {
    return APPLY(world, BRAKE, brake);
}

hw_status hw_winch_lock(hw_world *world, hw_rope_id rope, hw_place end) {
    hw_lock_winch lock = {.rope = rope, .end = end};
    return APPLY(world, LOCK_WINCH, lock);
}

hw_status hw_winch_set_drum(hw_world *world, hw_set_drum drum) {
    return APPLY(world, SET_DRUM, drum);
}

hw_status hw_grab_create(hw_world *world, hw_grab_def def, hw_grab_id *grab) {
    hw_status status = APPLY(world, GRAB, def);
    if (grab != NULL) *grab = hw_world_created(world).grab;
    return status;
}

hw_status hw_grab_move(hw_world *world, hw_grab_id grab, hw_vec3 to, double over) {
    hw_move_grab move = {.grab = grab, .to = to, .over = over};
    return APPLY(world, MOVE_GRAB, move);
}

hw_status hw_grab_slide(hw_world *world, hw_slide_grab slide) {
    return APPLY(world, SLIDE_GRAB, slide);
}

hw_status hw_grab_release(hw_world *world, hw_grab_id grab) {
    hw_release_grab release = {.grab = grab};
    return APPLY(world, RELEASE_GRAB, release);
}

hw_status hw_follower_create(hw_world *world, const hw_follower_def *def,
                             hw_follower_id *follower) {
    hw_status status = create(world, HW_COMMAND_CREATE_FOLLOWER, def);
    if (follower != NULL) *follower = hw_world_created(world).follower;
    return status;
}

hw_status hw_follower_remove(hw_world *world, hw_follower_id follower) {
    hw_remove_follower removal = {.follower = follower};
    return APPLY(world, REMOVE_FOLLOWER, removal);
}

hw_status hw_follower_move(hw_world *world, hw_follower_id follower, double distance) {
    hw_move_follower move = {.follower = follower, .distance = distance};
    return APPLY(world, MOVE_FOLLOWER, move);
}

hw_status hw_rope_set_contact_events(hw_world *world, hw_rope_id rope, bool on) {
    hw_set_contact_events change = {.rope = rope, .on = on};
    return APPLY(world, SET_CONTACT_EVENTS, change);
}

hw_status hw_body_set_contact_events(hw_world *world, hw_body_id body, bool on) {
    hw_set_contact_events change = {.body = body, .on = on};
    return APPLY(world, SET_CONTACT_EVENTS, change);
}

hw_status hw_rope_simulate(hw_world *world, hw_rope_id rope) {
    hw_simulate simulate = {.rope = rope};
    return APPLY(world, SIMULATE, simulate);
}

hw_status hw_net_create(hw_world *world, const hw_net_def *def, hw_net_id *net) {
    hw_status status = create(world, HW_COMMAND_CREATE_NET, def);
    if (net != NULL) *net = hw_world_created(world).net;
    return status;
}

hw_status hw_net_remove(hw_world *world, hw_net_id net) {
    hw_remove_net removal = {.net = net};
    return APPLY(world, REMOVE_NET, removal);
}
