/* What a client asks for, judged and applied just before a tick. */
#include "base/error.h"
#include "base/memory.h"
#include "session/rates.h"
#include "session/state.h"

#include <string.h>

#define ENVELOPE_BYTES 128 /* of a message, beside its command */
#define LONGEST_WAIT 1.0   /* s that a request may wait for its tick */

#define REFUSAL_RATE 60.0 /* a second */
#define REFUSAL_BURST 600.0

static bool show_created(const hw_world *world, hawser_ShownObject *shown) {
    hw_created made = hw_world_created(world);
    const hw_ref refs[] = {{HW_OBJECT_ROPE, made.rope.index, made.rope.generation},
                           {HW_OBJECT_COLLIDER, made.collider.index, made.collider.generation},
                           {HW_OBJECT_BODY, made.body.index, made.body.generation},
                           {HW_OBJECT_PULLEY, made.pulley.index, made.pulley.generation},
                           {HW_OBJECT_GRAB, made.grab.index, made.grab.generation},
                           {HW_OBJECT_FOLLOWER, made.follower.index, made.follower.generation}};
    /* From the back, for a follower comes with a collider. */
    for (size_t index = HW_COUNT_OF(refs); index-- > 0;)
        if (refs[index].generation != 0) return hw_show_object(shown, refs[index], NULL);
    return false;
}

void hw_input_answer(hw_peer *peer, uint64_t id, hw_status status, const hw_error *error) {
    const hw_session *session = peer->session;
    hawser_ServerMessage reply = {
        .has_result = true,
        .result = {.id = id, .tick = session->view.tick(session->view.source), .status = status}};
    _Static_assert(sizeof reply.result.reason == sizeof error->message, "a reason fits whole");
    if (status == HW_OK)
        reply.result.has_created = show_created(session->helm.world, &reply.result.created);
    else
        memcpy(reply.result.reason, error->message, sizeof error->message);
    hw_peer_send(peer, &reply);
}

hw_status hw_input_require_right(const hw_peer *peer, hw_error *error) {
    if (!peer->session->helm.world)
        return hw_fail(error, HW_UNSUPPORTED, NULL, "this is a recording, which takes no commands");
    if (peer->pass.role == hawser_Role_VIEWER)
        return hw_fail(error, HW_FORBIDDEN, NULL, "a viewer can change nothing");
    return HW_OK;
}

hw_status hw_input_enact(hw_peer *peer, const hw_command *command, hw_error *error) {
    hw_session *session = peer->session;
    hw_world *world = session->helm.world;
    if (!hw_winches_prepare(session, command)) return hw_fail_memory(error);
    session->sender = peer;
    hw_status status = hw_world_apply(world, command, NULL);
    session->sender = NULL;
    return status == HW_OK ? HW_OK : hw_fail(error, status, NULL, "%s", hw_world_error(world));
}

/* A recording holds a tick's commands until the tick comes. Letting go is bounded by the grabs. */
static hw_status require_room_in_pause(const hw_peer *peer, const hw_command *command,
                                       hw_error *error) {
    if (peer->commands_in_tick < HW_COMMAND_BURST || command->type == HW_COMMAND_RELEASE_GRAB ||
        peer->pass.role == hawser_Role_HOST)
        return HW_OK;
    return hw_fail(
        error, HW_LIMIT, NULL,
        "the world is paused, and takes at most %g commands from a player until it goes on",
        HW_COMMAND_BURST);
}

static hw_status obey(hw_peer *peer, const hawser_Request *request, hw_command *command,
                      hw_error *error) {
    hw_session *session = peer->session;
    hw_sighting seen = {0};
    HW_TRY(require_room_in_pause(peer, command, error));
    HW_TRY(hw_grips_prepare(peer, command, request->hand, error));
    if (request->has_sight)
        HW_TRY(hw_sight_resolve(session, &request->sight, command, &seen, error));
    if (peer->pass.role != hawser_Role_HOST) HW_TRY(hw_player_judge(peer, command, seen, error));
    if (command->type == HW_COMMAND_MOVE_PIN)
        return hw_steer_command(&peer->steering, &session->helm, command, request->stamp, error);
    HW_TRY(hw_blows_admit(&peer->blows, command, request->stamp, session->view.tick_rate, error));
    HW_TRY(hw_input_enact(peer, command, error));
    hw_grips_note(peer, command, request->id);
    peer->commands_in_tick++;
    return HW_OK;
}

static bool is_within_rate(hw_peer *peer) {
    hw_time now = peer->session->now;
    if (peer->pass.role == hawser_Role_HOST ||
        hw_allowance_take(&peer->commands, HW_COMMAND_RATE, HW_COMMAND_BURST, now))
        return true;
    if (!hw_allowance_take(&peer->refusals, REFUSAL_RATE, REFUSAL_BURST, now))
        hw_peer_fail(peer, "the client floods the server with commands");
    return false;
}

static hw_status take_request(hw_peer *peer, const hawser_Request *request, hw_bytes encoded,
                              bool is_in_time, hw_error *error) {
    if (!is_in_time)
        return hw_fail(error, HW_LIMIT, NULL, "a %s may send at most %g commands a second",
                       hw_role_name(peer->pass.role), HW_COMMAND_RATE);
    HW_TRY(hw_input_require_right(peer, error));
    hw_command *command;
    HW_TRY(hw_command_decode(encoded.data, encoded.size, NULL, &command, error));
    hw_command copy = *command; /* the original still knows what it owns */
    hw_status status = obey(peer, request, &copy, error);
    hw_command_free(command, NULL);
    return status;
}

static bool is_early(const hw_peer *peer, const hawser_Request *request) {
    const hw_view *view = &peer->session->view;
    uint64_t tick = view->tick(view->source);
    return peer->welcomed && !hw_session_is_paused(peer->session) && request->tick > tick &&
           (double)(request->tick - tick) <= LONGEST_WAIT * view->tick_rate;
}

/* False for a request that must wait for its tick, with all that is behind it. */
static bool handle(hw_peer *peer, const uint8_t *bytes, size_t size) {
    hw_bytes command;
    hawser_ClientMessage message = {.request.command = hw_bytes_reader(&command)};
    bool is_sound = hw_message_decode(hawser_ClientMessage_fields, &message, bytes, size);
    if (is_sound && is_early(peer, &message.request)) return false;
    bool is_in_time = is_within_rate(peer);
    if (!is_sound) {
        hw_peer_fail(peer, "the client sent a message that cannot be decoded");
    } else if (!peer->welcomed) {
        hw_welcome(peer, &message);
    } else if (message.has_request) {
        hw_error error;
        peer->last_request = message.request.id;
        hw_status status = take_request(peer, &message.request, command, is_in_time, &error);
        hw_input_answer(peer, message.request.id, status, &error);
    } else if (message.has_order) {
        hw_console_take(peer, &message.order);
    } else if (message.has_wishes) {
        hw_grant_wishes(peer, &message.wishes);
        hw_peer_send(peer, &(hawser_ServerMessage){.has_granted = true, .granted = peer->granted});
    } else if (message.has_follow && peer->session->helm.world) {
        peer->following = message.follow.enabled ? HW_FOLLOW_WAITING : HW_FOLLOW_OFF;
    }
    return true;
}

bool hw_input_is_open(const hw_peer *peer) {
    return !hw_peer_fault(peer) && hw_peer_lag(peer) < HW_INPUT_BACKLOG;
}

void hw_input_apply(hw_peer *peer) {
    bool is_host = peer->pass.role == hawser_Role_HOST;
    int most = ENVELOPE_BYTES + (is_host ? HW_MAX_HOST_COMMAND_BYTES : HW_MAX_COMMAND_BYTES);
    hw_player_walk(peer);
    hw_blows_refill(&peer->blows);
    for (int count = 0; count < HW_MESSAGES_PER_TICK && hw_input_is_open(peer); count++) {
        const uint8_t *bytes;
        size_t size;
        hw_read read = hw_reliable_read(&peer->channel, (size_t)most, &bytes, &size);
        if (read == HW_READ_TOO_LARGE)
            hw_peer_fail(peer, "the client sent a message above %d bytes", most);
        if (read == HW_READ_NO_MEMORY) hw_peer_fail(peer, "the server is out of memory");
        if (read != HW_READ_MESSAGE) break;
        if (handle(peer, bytes, size)) continue;
        hw_reliable_unread(&peer->channel);
        break;
    }
    hw_targets_apply(peer);
    hw_steering_finish(&peer->steering, &peer->session->helm);
}
