/* What a client asks for, judged and applied just before a tick. */
#include "base/error.h"
#include "session/state.h"

#include <string.h>

#define MESSAGES_PER_TICK 64
#define MAX_MESSAGE_BYTES (HW_MAX_COMMAND_BYTES + 64)

static void greet(const hw_session *session, hw_peer *peer, const hawser_ClientMessage *message) {
    if (!message->has_hello) {
        hw_peer_fail(peer, "the client's first message is no Hello");
        return;
    }
    if (message->hello.protocol_version != HW_PROTOCOL_VERSION) {
        hw_peer_fail(peer, "the server speaks protocol version %d, and the client %u",
                     HW_PROTOCOL_VERSION, (unsigned)message->hello.protocol_version);
        return;
    }
    hawser_ServerMessage reply = {.has_welcome = true,
                                  .welcome = {.protocol_version = HW_PROTOCOL_VERSION,
                                              .tick_rate = session->view.tick_rate,
                                              .snapshot_rate = session->snapshot_rate,
                                              .simulation_version = hw_simulation_version(),
                                              .live = session->helm.world != NULL}};
    memcpy(reply.welcome.world, session->name, sizeof session->name);
    hw_peer_send(peer, &reply);
    peer->welcomed = true;
}

static void send_result(const hw_session *session, hw_peer *peer, uint64_t id, hw_status status,
                        const hw_error *error) {
    hawser_ServerMessage reply = {
        .has_result = true,
        .result = {.id = id, .tick = session->view.tick(session->view.source), .status = status}};
    _Static_assert(sizeof reply.result.reason == sizeof error->message, "a reason fits whole");
    if (status != HW_OK) memcpy(reply.result.reason, error->message, sizeof error->message);
    hw_peer_send(peer, &reply);
}

static hw_status require_world(const hw_session *session, hw_error *error) {
    if (session->helm.world) return HW_OK;
    return hw_fail(error, HW_UNSUPPORTED, NULL, "this is a recording, which takes no commands");
}

static hw_status obey(hw_session *session, hw_peer *peer, hw_bytes encoded, uint64_t stamp,
                      hw_error *error) {
    HW_TRY(require_world(session, error));
    hw_command *command;
    HW_TRY(hw_command_decode(encoded.data, encoded.size, NULL, &command, error));
    hw_status status =
        command->type == HW_COMMAND_MOVE_PIN
            ? hw_steer_command(&peer->steering, &session->helm, command, stamp, error)
            : hw_fail(error, HW_UNSUPPORTED, NULL, "a client may send move_pin, but not %s",
                      hw_command_name(command->type));
    hw_command_free(command, NULL);
    return status;
}

static void handle(hw_session *session, hw_peer *peer, const uint8_t *bytes, size_t size) {
    hw_bytes command;
    hawser_ClientMessage message = {.request.command = hw_bytes_reader(&command)};
    if (!hw_message_decode(hawser_ClientMessage_fields, &message, bytes, size)) {
        hw_peer_fail(peer, "the client sent a message that cannot be decoded");
    } else if (!peer->welcomed) {
        greet(session, peer, &message);
    } else if (message.has_request) {
        hw_error error;
        hw_status status = obey(session, peer, command, message.request.stamp, &error);
        send_result(session, peer, message.request.id, status, &error);
    } else if (message.has_follow && session->helm.world) {
        peer->following = message.follow.enabled ? HW_FOLLOW_WAITING : HW_FOLLOW_OFF;
    }
}

static bool may_ask(const hw_peer *peer) {
    return !hw_peer_fault(peer) && hw_peer_lag(peer) < HW_INPUT_BACKLOG;
}

/* A stream is told of a refusal once, not for each of its samples. */
static void apply_stream(hw_session *session, hw_peer *peer, hw_stream *stream) {
    hw_error error;
    hw_status status = require_world(session, &error);
    if (status == HW_OK) status = hw_steer_stream(&peer->steering, &session->helm, stream, &error);
    if (status != HW_OK && !stream->refused) send_result(session, peer, 0, status, &error);
    stream->refused = status != HW_OK;
    stream->pending = false;
}

void hw_input_apply(hw_session *session, hw_peer *peer) {
    for (int count = 0; count < MESSAGES_PER_TICK && may_ask(peer); count++) {
        const uint8_t *bytes;
        size_t size;
        hw_read read = hw_reliable_read(&peer->channel, MAX_MESSAGE_BYTES, &bytes, &size);
        if (read == HW_READ_TOO_LARGE)
            hw_peer_fail(peer, "the client sent a message above %d bytes", MAX_MESSAGE_BYTES);
        if (read != HW_READ_MESSAGE) break;
        handle(session, peer, bytes, size);
    }
    for (int slot = 0; slot < HW_TARGET_SLOTS; slot++) {
        hw_stream *stream = &peer->steering.streams[slot];
        if (stream->pending && may_ask(peer)) apply_stream(session, peer, stream);
        stream->heap = 0;
    }
    hw_steering_finish(&peer->steering, &session->helm);
}
