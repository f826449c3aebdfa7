/* The door: checks a command's tick, carries it out, and tells the observers. */
#include "base/error.h"
#include "num/environment.h"
#include "world/bodies/bodies.h"
#include "world/command_defs.h"
#include "world/curves/curves.h"
#include "world/edits/edits.h"
#include "world/followers/followers.h"
#include "world/nets/nets.h"
#include "world/pins.h"
#include "world/rigging/grabs.h"
#include "world/rigging/winches.h"
#include "world/slots.h"
#include "world/validate.h"
#include "world/wake.h"
#include "world/world.h"

static hw_status remove_rope(hw_world *world, hw_rope_id id) {
    hw_rope *rope = hw_state_any_rope(&world->state, id);
    if (rope == NULL) return hw_check_rope_id(&world->state, id, "rope", &world->error);
    if (!hw_events_reserve(world)) return hw_fail_memory(&world->error);
    hw_events_add(world, HW_EVENT_REMOVED, rope);
    hw_wake_near_rope(world, rope);
    hw_slots_vacate(&world->state, rope, &world->allocator);
    world->revision++;
    return HW_OK;
}

static hw_status move_pin(hw_world *world, const hw_move_pin *move) {
    hw_rope *rope = hw_state_any_rope(&world->state, move->rope);
    if (rope == NULL) return hw_check_rope_id(&world->state, move->rope, "rope", &world->error);
    return hw_pins_move(&world->state, rope, move, &world->error);
}

static hw_status set_wind(hw_world *world, const hw_wind *wind) {
    HW_TRY(hw_check_wind(wind, &world->error));
    world->state.settings.wind = *wind;
    hw_state_wake_all(&world->state);
    return HW_OK;
}

static hw_status carry_out(hw_world *world, const hw_command *command) {
    switch (command->type) {
    case HW_COMMAND_CREATE_ROPE: return hw_world_create_rope(world, &command->as.create_rope);
    case HW_COMMAND_REMOVE_ROPE: return remove_rope(world, command->as.remove_rope.rope);
    case HW_COMMAND_MOVE_PIN: return move_pin(world, &command->as.move_pin);
    case HW_COMMAND_SET_WIND: return set_wind(world, &command->as.set_wind);
    case HW_COMMAND_CREATE_COLLIDER:
        return hw_world_create_collider(world, &command->as.create_collider);
    case HW_COMMAND_REMOVE_COLLIDER:
        return hw_world_remove_collider(world, command->as.remove_collider.collider);
    case HW_COMMAND_MOVE_COLLIDER: return hw_world_move_collider(world, &command->as.move_collider);
    case HW_COMMAND_CREATE_FOLLOWER:
        return hw_world_create_follower(world, &command->as.create_follower);
    case HW_COMMAND_REMOVE_FOLLOWER:
        return hw_world_remove_follower(world, command->as.remove_follower.follower);
    case HW_COMMAND_MOVE_FOLLOWER: return hw_world_move_follower(world, &command->as.move_follower);
    case HW_COMMAND_SET_CONTACT_EVENTS:
        return hw_world_set_contact_events(world, &command->as.set_contact_events);
    case HW_COMMAND_CREATE_BODY: return hw_world_create_body(world, &command->as.create_body);
    case HW_COMMAND_REMOVE_BODY: return hw_world_remove_body(world, command->as.remove_body.body);
    case HW_COMMAND_PUSH_BODY: return hw_world_push_body(world, &command->as.push_body);
    case HW_COMMAND_PLACE_BODY: return hw_world_place_body(world, &command->as.place_body);
    case HW_COMMAND_REPORT_BODY: return hw_world_report_body(world, &command->as.report_body);
    case HW_COMMAND_CREATE_PULLEY: return hw_world_create_pulley(world, &command->as.create_pulley);
    case HW_COMMAND_REMOVE_PULLEY:
        return hw_world_remove_pulley(world, command->as.remove_pulley.pulley);
    case HW_COMMAND_SIMULATE: /* a catenary has been given its particles by now */
        return hw_check_rope_id(&world->state, command->as.simulate.rope, "rope", &world->error);
    case HW_COMMAND_CREATE_NET: return hw_world_create_net(world, &command->as.create_net);
    case HW_COMMAND_REMOVE_NET: return hw_world_remove_net(world, command->as.remove_net.net);
    case HW_COMMAND_REEL: return hw_world_reel(world, &command->as.reel);
    case HW_COMMAND_BRAKE: return hw_world_brake(world, &command->as.brake);
    case HW_COMMAND_LOCK_WINCH: return hw_world_lock_winch(world, &command->as.lock_winch);
    case HW_COMMAND_SET_DRUM: return hw_world_set_drum(world, &command->as.set_drum);
    case HW_COMMAND_GRAB: return hw_world_grab(world, &command->as.grab);
    case HW_COMMAND_MOVE_GRAB: return hw_world_move_grab(world, &command->as.move_grab);
    case HW_COMMAND_SLIDE_GRAB: return hw_world_slide_grab(world, &command->as.slide_grab);
    case HW_COMMAND_RELEASE_GRAB:
        return hw_world_release_grab(world, command->as.release_grab.grab);
    default: return hw_edit_apply(world, command);
    }
}

hw_status hw_world_apply(hw_world *world, const hw_command *command, hw_rope_id *created) {
    world->created = (hw_created){0};
    if (created != NULL) *created = (hw_rope_id){0};
    if (command == NULL || command->size == 0) {
        return hw_fail(&world->error, HW_INVALID, "size",
                       "a command must come from hw_command_default()");
    }
    hw_command whole = hw_command_complete(command);
    uint64_t tick = hw_world_tick(world);
    if (whole.tick != HW_TICK_NOW && whole.tick != tick) {
        return hw_fail(&world->error, HW_INVALID, "tick",
                       "the command is for tick %llu, but the world is at tick %llu",
                       (unsigned long long)whole.tick, (unsigned long long)tick);
    }
    whole.tick = tick;

    hw_float_mode mode = hw_float_mode_enter();
    hw_status status = hw_curves_apply(world, &whole, carry_out);
    hw_float_mode_leave(mode);
    HW_TRY(status);
    if (created != NULL) *created = world->created.rope;
    for (uint32_t i = 0; i < world->observer_count; i++) {
        world->observers[i].notify(world->observers[i].user, &whole);
    }
    return HW_OK;
}

hw_created hw_world_created(const hw_world *world) {
    return world->created;
}

hw_status hw_world_add_observer(hw_world *world, hw_observer observer, void *user) {
    if (observer == NULL) return hw_fail(&world->error, HW_INVALID, NULL, "the observer is NULL");
    if (world->observer_count == HW_MAX_OBSERVERS) {
        return hw_fail(&world->error, HW_LIMIT, NULL, "a world has at most %d observers",
                       HW_MAX_OBSERVERS);
    }
    world->observers[world->observer_count].notify = observer;
    world->observers[world->observer_count++].user = user;
    return HW_OK;
}

void hw_world_remove_observer(hw_world *world, hw_observer observer, void *user) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->observer_count; i++) {
        if (world->observers[i].notify != observer || world->observers[i].user != user) {
            world->observers[kept++] = world->observers[i];
        }
    }
    world->observer_count = kept;
}
