#include "cmd/follower.h"

#include "cmd/cmd.h"

#include <inttypes.h>

static bool ask_for_checkpoint(hwc_client *client) {
    if (hwc_follow(client, true) == HWC_OK) return true;
    cmd_fail("cannot follow: %s", hwc_reason(client));
    return false;
}

static bool start(cmd_follower *follower, hwc_client *client) {
    uint32_t version = hwc_get_info(client).simulation_version;
    if (version != hw_simulation_version()) {
        cmd_fail("cannot follow: the server's simulation version is %" PRIu32
                 ", and this one is %" PRIu32,
                 version, hw_simulation_version());
        return false;
    }
    hw_world_def def = hw_world_default();
    hw_error error;
    if (hw_world_create(&def, &follower->world, &error) == HW_OK) return ask_for_checkpoint(client);
    cmd_fail("cannot follow: %s", error.message);
    return false;
}

static bool take_step(cmd_follower *follower, hwc_client *client, const hwc_step *step) {
    if (step->checkpoint) {
        follower->checkpoints++;
        if (hw_world_restore(follower->world, step->checkpoint, step->checkpoint_size) == HW_OK)
            return true;
        cmd_fail("cannot follow: %s", hw_world_error(follower->world));
        return false;
    }
    const uint8_t *command;
    size_t size;
    /* A refusal here shows in the hash. */
    while (hwc_next_command(client, &command, &size))
        (void)hw_world_apply_encoded(follower->world, command, size, NULL);
    if (hw_world_step(follower->world) == HW_OK) return true;
    cmd_fail("cannot follow: %s", hw_world_error(follower->world));
    return false;
}

bool cmd_follower_update(cmd_follower *follower, hwc_client *client) {
    /* A copy that is slower than the server must still leave time to poll. */
    enum { STEPS_PER_UPDATE = 64 };
    if (!follower->world && !start(follower, client)) return false;
    hwc_step step;
    for (int count = 0; count < STEPS_PER_UPDATE && hwc_next_step(client, &step); count++) {
        if (!take_step(follower, client, &step)) return false;
        uint64_t hash = hw_world_hash(follower->world);
        if (hash == step.hash) {
            follower->verified_ticks += !step.checkpoint;
            continue;
        }
        follower->desyncs++;
        cmd_fail("desync at tick %" PRIu64 ": the server's hash is %016" PRIx64
                 ", and this copy's %016" PRIx64,
                 step.tick, step.hash, hash);
        return ask_for_checkpoint(client);
    }
    return true;
}
