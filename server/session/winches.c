#include "session/winches.h"

#include "base/memory.h"
#include "session/state.h"

void hw_winch_stop(hw_world *world, hw_winch_ref winch) {
    hw_winch_info info;
    if (hw_winch_describe(world, winch.rope, winch.end, &info) == HW_OK &&
        info.mode == HW_WINCH_REELING && info.speed != 0)
        (void)hw_winch_reel(world, (hw_reel){.rope = winch.rope, .end = winch.end});
}

static hw_manned_winch *find(const hw_session *session, hw_winch_ref winch) {
    for (uint32_t index = 0; index < session->winch_count; index++)
        if (hw_is_same_winch(session->winches[index].winch, winch)) return &session->winches[index];
    return NULL;
}

static void report(const hw_session *session, hw_winch_ref winch, bool is_manned) {
    const hw_controls *controls = &session->console.controls;
    if (controls->note_winch) controls->note_winch(controls->user, winch, is_manned);
}

static void forget(hw_session *session, hw_winch_ref winch) {
    hw_manned_winch *manned = find(session, winch);
    if (!manned) return;
    *manned = session->winches[--session->winch_count];
    report(session, winch, false);
}

static void man(hw_session *session, hw_winch_ref winch, const hw_peer *player) {
    hw_manned_winch *known = find(session, winch);
    *(known ? known : &session->winches[session->winch_count++]) = (hw_manned_winch){winch, player};
    if (!known) report(session, winch, true);
}

static void carry_over(hw_session *session, hw_winch_ref from, hw_winch_ref to) {
    const hw_manned_winch *manned = find(session, from);
    if (!manned) return;
    const hw_peer *player = manned->player;
    forget(session, from);
    man(session, to, player);
}

/* The winch at the end of a rope that parts stays with the piece beyond. */
static void note_parting(hw_session *session, hw_rope_id rope, hw_rope_id piece) {
    if (piece.generation != 0)
        carry_over(session, (hw_winch_ref){rope, HW_PLACE_END},
                   (hw_winch_ref){piece, HW_PLACE_END});
}

static void note_join(hw_session *session, const hw_join *join) {
    hw_winch_ref joined = {join->rope, join->end};
    hw_place far_end = join->other_end == HW_PLACE_START ? HW_PLACE_END : HW_PLACE_START;
    forget(session, joined);
    carry_over(session, (hw_winch_ref){join->other, far_end}, joined);
}

bool hw_winches_prepare(hw_session *session, const hw_command *command) {
    if (command->type != HW_COMMAND_REEL) return true;
    for (uint32_t index = session->winch_count; index-- > 0;) {
        hw_winch_ref winch = session->winches[index].winch;
        hw_winch_info info;
        if (hw_winch_describe(session->helm.world, winch.rope, winch.end, &info) != HW_OK)
            forget(session, winch);
    }
    return hw_reserve(NULL, &session->winches, &session->winch_capacity, session->winch_count + 1,
                      sizeof *session->winches);
}

/* A brake or a lock needs no note: only another reel sets that winch going again. */
void hw_winches_note_command(hw_session *session, const hw_command *command,
                             const hw_peer *sender) {
    bool is_players = sender && sender->pass.role == hawser_Role_PLAYER;
    if (!is_players && session->winch_count == 0) return;
    hw_rope_id piece = hw_world_created(session->helm.world).rope;
    switch (command->type) {
    case HW_COMMAND_REEL: {
        hw_winch_ref winch = {command->as.reel.rope, command->as.reel.end};
        if (is_players)
            man(session, winch, sender);
        else
            forget(session, winch);
        break;
    }
    case HW_COMMAND_CUT: note_parting(session, command->as.cut.rope, piece); break;
    case HW_COMMAND_BURN: note_parting(session, command->as.burn.rope, piece); break;
    case HW_COMMAND_REMOVE_STRETCH:
        note_parting(session, command->as.remove_stretch.rope, piece);
        break;
    case HW_COMMAND_JOIN: note_join(session, &command->as.join); break;
    default: break;
    }
}

void hw_winches_note_event(hw_session *session, const hw_event *event) {
    if (event->type == HW_EVENT_BROKE && event->other.kind == HW_OBJECT_ROPE)
        note_parting(session, hw_rope_of(hw_ref_of(&event->subject)),
                     hw_rope_of(hw_ref_of(&event->other)));
}

void hw_winches_let_go(hw_session *session, const hw_peer *player) {
    for (uint32_t index = session->winch_count; index-- > 0;) {
        hw_manned_winch manned = session->winches[index];
        if (manned.player != player) continue;
        forget(session, manned.winch);
        hw_winch_stop(session->helm.world, manned.winch);
    }
}
