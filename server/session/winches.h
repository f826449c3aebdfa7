/* The winches that a player was the last to command, which must stop when that player has gone. */
#ifndef HAWSER_SESSION_WINCHES_H
#define HAWSER_SESSION_WINCHES_H

#include <hawser/hawser.h>

typedef struct hw_session hw_session;
typedef struct hw_peer hw_peer;

typedef struct hw_winch_ref {
    hw_rope_id rope;
    hw_place end;
} hw_winch_ref;

static inline bool hw_is_same_winch(hw_winch_ref first, hw_winch_ref second) {
    return first.rope.index == second.rope.index &&
           first.rope.generation == second.rope.generation && first.end == second.end;
}

/* Slows it to a stop, if it exists and is reeling. */
void hw_winch_stop(hw_world *world, hw_winch_ref winch);

/* For the session's own files. */

typedef struct hw_manned_winch {
    hw_winch_ref winch;
    const hw_peer *player;
} hw_manned_winch;

/* Before a client's command. False when memory runs out. */
bool hw_winches_prepare(hw_session *session, const hw_command *command);

/* `sender` is NULL for a command that no client sent. */
void hw_winches_note_command(hw_session *session, const hw_command *command, const hw_peer *sender);
void hw_winches_note_event(hw_session *session, const hw_event *event);
void hw_winches_let_go(hw_session *session, const hw_peer *player);

#endif
