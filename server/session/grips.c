/* What a client holds: its grabs, by the requests that made them, and the winches that it runs. */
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

static bool is_held(const hw_world *world, const hw_grip *grip) {
    hw_grab_info grab;
    hw_winch_info winch;
    if (grip->grab.generation != 0) return hw_grab_describe(world, grip->grab, &grab) == HW_OK;
    return hw_winch_describe(world, grip->rope, grip->end, &winch) == HW_OK;
}

static void forget_lost(hw_peer *peer) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < peer->grip_count; index++)
        if (is_held(peer->session->helm.world, &peer->grips[index]))
            peer->grips[kept++] = peer->grips[index];
    peer->grip_count = kept;
}

hw_status hw_grips_find(const hw_peer *peer, uint64_t hand, hw_grab_id *grab, hw_error *error) {
    for (uint32_t index = 0; index < peer->grip_count; index++) {
        *grab = peer->grips[index].grab;
        if (peer->grips[index].request == hand && grab->generation != 0) return HW_OK;
    }
    return hw_fail(error, HW_NOT_FOUND, NULL, "the hand of request %" PRIu64 " holds nothing",
                   hand);
}

hw_status hw_grips_prepare(hw_peer *peer, hw_command *command, uint64_t hand, hw_error *error) {
    if (hand != 0 && grab_in(command)) return hw_grips_find(peer, hand, grab_in(command), error);
    if (command->type != HW_COMMAND_GRAB && command->type != HW_COMMAND_REEL) return HW_OK;
    if (command->type == HW_COMMAND_GRAB &&
        (command->as.grab.holder == 0 || peer->pass.role != hawser_Role_HOST))
        command->as.grab.holder = peer->pass.client_id;
    forget_lost(peer);
    bool has_room =
        hw_reserve(NULL, &peer->grips, &peer->grip_capacity, peer->grip_count + 1, sizeof(hw_grip));
    return has_room ? HW_OK : hw_fail_memory(error);
}

/* A winch is the business of whoever last commanded it. */
static void take_winch_over(hw_session *session, hw_rope_id rope, hw_place end) {
    for (hw_peer *peer = session->peers; peer; peer = peer->next) {
        for (uint32_t index = 0; index < peer->grip_count; index++) {
            const hw_grip *grip = &peer->grips[index];
            if (grip->rope.index == rope.index && grip->rope.generation == rope.generation &&
                grip->end == end)
                peer->grips[index--] = peer->grips[--peer->grip_count];
        }
    }
}

void hw_grips_note(hw_peer *peer, const hw_command *command, uint64_t request) {
    hw_session *session = peer->session;
    const hw_reel *reel = &command->as.reel;
    if (command->type == HW_COMMAND_GRAB)
        peer->grips[peer->grip_count++] =
            (hw_grip){.request = request, .grab = hw_world_created(session->helm.world).grab};
    if (command->type == HW_COMMAND_BRAKE)
        take_winch_over(session, command->as.brake.rope, command->as.brake.end);
    if (command->type == HW_COMMAND_LOCK_WINCH)
        take_winch_over(session, command->as.lock_winch.rope, command->as.lock_winch.end);
    if (command->type != HW_COMMAND_REEL) return;
    take_winch_over(session, reel->rope, reel->end);
    if (peer->pass.role == hawser_Role_PLAYER && reel->speed != 0)
        peer->grips[peer->grip_count++] = (hw_grip){.rope = reel->rope, .end = reel->end};
}

bool hw_grips_hold(const hw_peer *peer, hw_grab_id grab) {
    for (uint32_t index = 0; index < peer->grip_count; index++)
        if (peer->grips[index].grab.index == grab.index &&
            peer->grips[index].grab.generation == grab.generation)
            return grab.generation != 0;
    return false;
}

uint32_t hw_grips_hands(const hw_peer *peer) {
    uint32_t hands = 0;
    for (uint32_t index = 0; index < peer->grip_count; index++)
        hands += peer->grips[index].grab.generation != 0;
    return hands;
}

void hw_grips_let_go(hw_peer *peer) {
    hw_world *world = peer->session->helm.world;
    forget_lost(peer);
    for (uint32_t index = 0; index < peer->grip_count; index++) {
        const hw_grip *grip = &peer->grips[index];
        if (grip->grab.generation != 0)
            (void)hw_grab_release(world, grip->grab);
        else
            (void)hw_winch_reel(world, (hw_reel){.rope = grip->rope, .end = grip->end});
    }
    hw_release(NULL, peer->grips);
}
