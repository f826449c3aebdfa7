/* The door: checks a command's tick, carries it out, and tells the observers. */
#include "base/error.h"
#include "base/memory.h"
#include "num/environment.h"
#include "world/command_table.h"
#include "world/pins.h"
#include "world/slots.h"
#include "world/validate.h"
#include "world/world.h"

static hw_status fail_stale(hw_world *world, hw_rope_id id) {
    return hw_fail(&world->error, HW_NOT_FOUND, "rope",
                   "there is no rope with index %lu and generation %lu", (unsigned long)id.index,
                   (unsigned long)id.generation);
}

static hw_status remove_rope(hw_world *world, hw_rope_id id) {
    hw_rope *rope = hw_state_rope(&world->state, id);
    if (rope == NULL) return fail_stale(world, id);
    if (!hw_events_reserve(world)) return hw_fail_memory(&world->error);
    hw_events_add(world, HW_EVENT_REMOVED, rope);
    hw_slots_vacate(&world->state, rope, &world->allocator);
    world->revision++;
    return HW_OK;
}

static hw_status move_pin(hw_world *world, const hw_move_pin *move) {
    hw_rope *rope = hw_state_rope(&world->state, move->rope);
    if (rope == NULL) return fail_stale(world, move->rope);
    return hw_pins_move(&world->state, rope, move, &world->error);
}

static hw_status set_wind(hw_world *world, const hw_wind *wind) {
    HW_TRY(hw_check_wind(wind, &world->error));
    world->state.settings.wind = *wind;
    return HW_OK;
}

static hw_status carry_out(hw_world *world, const hw_command *command, hw_rope_id *created) {
    switch (command->type) {
    case HW_COMMAND_CREATE_ROPE:
        return hw_world_create_rope(world, &command->as.create_rope, created);
    case HW_COMMAND_REMOVE_ROPE: return remove_rope(world, command->as.remove_rope.rope);
    case HW_COMMAND_MOVE_PIN: return move_pin(world, &command->as.move_pin);
    case HW_COMMAND_SET_WIND: return set_wind(world, &command->as.set_wind);
    }
    return hw_fail(&world->error, HW_UNSUPPORTED, "type", "there is no command of type %d",
                   (int)command->type);
}

hw_status hw_world_apply(hw_world *world, const hw_command *command, hw_rope_id *created) {
    hw_rope_id unwanted;
    if (created == NULL) created = &unwanted;
    *created = (hw_rope_id){0};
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
    hw_status status = carry_out(world, &whole, created);
    hw_float_mode_leave(mode);
    HW_TRY(status);
    for (uint32_t i = 0; i < world->observer_count; i++) {
        world->observers[i].notify(world->observers[i].user, &whole);
    }
    return HW_OK;
}

hw_status hw_rope_create(hw_world *world, const hw_rope_def *def, hw_rope_id *rope) {
    hw_command command = hw_command_default(HW_COMMAND_CREATE_ROPE);
    if (def != NULL && def->size != 0) {
        hw_copy_sized(&command.as.create_rope, sizeof *def, def, def->size);
    } else {
        command.as.create_rope.size = 0;
    }
    return hw_world_apply(world, &command, rope);
}

hw_status hw_rope_remove(hw_world *world, hw_rope_id rope) {
    hw_command command = hw_command_default(HW_COMMAND_REMOVE_ROPE);
    command.as.remove_rope.rope = rope;
    return hw_world_apply(world, &command, NULL);
}

hw_status hw_pin_move(hw_world *world, hw_rope_id rope, hw_place end, hw_vec3 to, double over) {
    hw_command command = hw_command_default(HW_COMMAND_MOVE_PIN);
    command.as.move_pin = (hw_move_pin){.rope = rope, .place = end, .to = to, .over = over};
    return hw_world_apply(world, &command, NULL);
}

hw_status hw_wind_set(hw_world *world, hw_wind wind) {
    hw_command command = hw_command_default(HW_COMMAND_SET_WIND);
    command.as.set_wind = wind;
    return hw_world_apply(world, &command, NULL);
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
