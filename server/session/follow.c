/* Feeding the clients that step a copy of the world: a checkpoint, then commands and hashes. */
#include "proto/netcode/wire.h"
#include "session/state.h"

#include <stdlib.h>

#define LENGTH_BYTES 4

void hw_follow_note_command(hw_session *session, const hw_command *command) {
    if (!session->keeps_commands || session->lost_commands) return;
    size_t size = hw_command_encode(command, NULL, 0);
    bool fits = session->commands.size + size < HW_FOLLOW_BACKLOG;
    uint8_t *room = fits ? hw_queue_extend(&session->commands, LENGTH_BYTES + size) : NULL;
    session->lost_commands = !room;
    if (!room) return;
    hw_wire_put(&room, size, LENGTH_BYTES);
    hw_command_encode(command, room, size);
}

/* What a tick's followers share. Each part is made when the first of them needs it. */
typedef struct feed {
    const hw_world *world;
    bool hashed;
    uint64_t hash;
    uint8_t *state;
    size_t state_size;
} feed;

static uint64_t hash_of(feed *shared) {
    if (!shared->hashed) shared->hash = hw_world_hash(shared->world);
    shared->hashed = true;
    return shared->hash;
}

static void send_checkpoint(const hw_session *session, hw_peer *peer, feed *shared) {
    if (!shared->state) {
        shared->state_size = hw_world_save(shared->world, NULL, 0);
        shared->state = malloc(shared->state_size);
        if (!shared->state) {
            hw_peer_fail(peer, "the server has no memory for a checkpoint");
            return;
        }
        hw_world_save(shared->world, shared->state, shared->state_size);
    }
    hw_bytes state = {shared->state, shared->state_size};
    hw_peer_send(peer, &(hawser_ServerMessage){
                           .has_checkpoint = true,
                           .checkpoint = {session->tick, hash_of(shared), hw_bytes_writer(&state)},
                       });
    peer->following = HW_FOLLOW_IN_STEP;
    peer->checkpoint_end = hw_reliable_end(&peer->channel);
    peer->checkpoint_wait = (uint32_t)session->view.tick_rate;
}

static void send_step(const hw_session *session, hw_peer *peer, feed *shared) {
    hw_bytes commands = {hw_queue_front(&session->commands), session->commands.size};
    hw_peer_send(peer, &(hawser_ServerMessage){
                           .has_step = true,
                           .step = {session->tick, hash_of(shared), hw_bytes_writer(&commands)},
                       });
}

/* One checkpoint at a time, one a second at most, and only once the peer is catching up. */
static bool may_have_checkpoint(const hw_peer *peer) {
    return peer->checkpoint_wait == 0 && peer->checkpoint_end <= peer->channel.acknowledged &&
           hw_peer_backlog(peer) < HW_ROSTER_BACKLOG;
}

/* Not while commands wait for the next step, which a checkpoint of now would hold already. */
void hw_follow_while_paused(hw_session *session) {
    feed shared = {.world = session->helm.world};
    bool is_clear = session->commands.size == 0 && !session->lost_commands;
    for (hw_peer *peer = session->peers; peer; peer = peer->next) {
        if (peer->checkpoint_wait > 0) peer->checkpoint_wait--;
        if (is_clear && peer->following == HW_FOLLOW_WAITING && may_have_checkpoint(peer))
            send_checkpoint(session, peer, &shared);
        if (peer->following == HW_FOLLOW_IN_STEP) session->keeps_commands = true;
    }
    free(shared.state);
}

void hw_follow_publish(hw_session *session, bool continuous) {
    feed shared = {.world = session->helm.world};
    bool broken = !continuous || session->lost_commands;
    session->keeps_commands = session->lost_commands = false;
    for (hw_peer *peer = session->peers; peer; peer = peer->next) {
        if (peer->checkpoint_wait > 0) peer->checkpoint_wait--;
        if (peer->following == HW_FOLLOW_OFF) continue;
        if (broken || hw_peer_lag(peer) >= HW_FOLLOW_BACKLOG) peer->following = HW_FOLLOW_WAITING;
        if (peer->following == HW_FOLLOW_IN_STEP)
            send_step(session, peer, &shared);
        else if (may_have_checkpoint(peer))
            send_checkpoint(session, peer, &shared);
        if (peer->following == HW_FOLLOW_IN_STEP) session->keeps_commands = true;
    }
    hw_queue_drop(&session->commands, session->commands.size);
    free(shared.state);
}
