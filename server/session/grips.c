/* A client's grabs, by the requests that made them. */
#include "base/error.h"
#include "base/memory.h"
#include "session/state.h"

#include <inttypes.h>

static hw_grab_id *grab_in(hw_command *command) {
    switch (command->type) {
    case HW_COMMAND_MOVE_GRAB: return &command->as.move_grab.grab;
    case HW_COMMAND_SLIDE_GRAB: return &command->as.slide_grab.grab;
    case HW_COMMAND_RELEASE_GRAB: return &command->as.release_grab.grab;
    default: return NULL;
    }
}

static void forget_lost(hw_peer *peer) {
    hw_grab_info info;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < peer->grip_count; index++)
        if (hw_grab_describe(peer->session->helm.world, peer->grips[index].grab, &info) == HW_OK)
            peer->grips[kept++] = peer->grips[index];
    peer->grip_count = kept;
}

hw_status hw_grips_find(const hw_peer *peer, uint64_t hand, hw_grab_id *grab, hw_error *error) {
    for (uint32_t index = 0; index < peer->grip_count; index++) {
        *grab = peer->grips[index].grab;
        if (peer->grips[index].request == hand) return HW_OK;
    }
    return hw_fail(error, HW_NOT_FOUND, NULL, "the hand of request %" PRIu64 " holds nothing",
                   hand);
}

hw_status hw_grips_prepare(hw_peer *peer, hw_command *command, uint64_t hand, hw_error *error) {
    if (hand != 0 && grab_in(command)) return hw_grips_find(peer, hand, grab_in(command), error);
    if (command->type != HW_COMMAND_GRAB) return HW_OK;
    if (command->as.grab.holder == 0 || peer->pass.role != hawser_Role_HOST)
        command->as.grab.holder = peer->pass.client_id;
    forget_lost(peer);
    bool has_room =
        hw_reserve(NULL, &peer->grips, &peer->grip_capacity, peer->grip_count + 1, sizeof(hw_grip));
    return has_room ? HW_OK : hw_fail_memory(error);
}

void hw_grips_note(hw_peer *peer, const hw_command *command, uint64_t request) {
    if (command->type == HW_COMMAND_GRAB)
        peer->grips[peer->grip_count++] =
            (hw_grip){request, hw_world_created(peer->session->helm.world).grab};
}

bool hw_grips_hold(const hw_peer *peer, hw_grab_id grab) {
    for (uint32_t index = 0; index < peer->grip_count; index++)
        if (peer->grips[index].grab.index == grab.index &&
            peer->grips[index].grab.generation == grab.generation)
            return true;
    return false;
}

void hw_grips_let_go(hw_peer *peer) {
    forget_lost(peer);
    for (uint32_t index = 0; index < peer->grip_count; index++)
        (void)hw_grab_release(peer->session->helm.world, peer->grips[index].grab);
    hw_release(NULL, peer->grips);
    peer->grips = NULL;
    peer->grip_count = peer->grip_capacity = 0;
}
