/* One client's packets: what comes in, and what goes out besides snapshots. */
#include "session/state.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* With a snapshot's parts, a burst that a default socket buffer holds. */
#define PACKETS_PER_FLUSH 32

void hw_peer_fail(hw_peer *peer, const char *format, ...) {
    if (peer->fault[0]) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(peer->fault, sizeof peer->fault, format, arguments);
    va_end(arguments);
}

const char *hw_peer_fault(const hw_peer *peer) {
    return peer->fault[0] ? peer->fault : NULL;
}

size_t hw_peer_backlog(const hw_peer *peer) {
    return peer->channel.outbox.size;
}

size_t hw_peer_lag(const hw_peer *peer) {
    if (peer->checkpoint_end <= peer->channel.acknowledged) return hw_peer_backlog(peer);
    return (size_t)(hw_reliable_end(&peer->channel) - peer->checkpoint_end);
}

bool hw_peer_receive(hw_peer *peer, const uint8_t *bytes, size_t size, hw_time now) {
    hawser_Packet packet;
    if (!hw_message_decode(hawser_Packet_fields, &packet, bytes, size)) return false;
    for (pb_size_t index = 0; index < packet.targets_count; index++)
        if (!peer->welcomed || !hw_target_is_sound(&packet.targets[index])) return false;
    if (!hw_reliable_accept(&peer->channel, now, &packet)) return false;
    for (pb_size_t index = 0; index < packet.targets_count; index++)
        hw_stream_accept(&peer->steering.streams[packet.targets[index].slot],
                         &packet.targets[index]);
    return true;
}

void hw_peer_send(hw_peer *peer, const hawser_ServerMessage *message) {
    if (!hw_reliable_write(&peer->channel, hawser_ServerMessage_fields, message))
        hw_peer_fail(peer, "the server is out of memory");
}

void hw_peer_send_events(hw_peer *peer, const hw_view *view) {
    uint32_t count = view->event_count(view->source), index = 0;
    for (; index < count && hw_peer_lag(peer) < HW_EVENT_BACKLOG; index++) {
        const hw_event *event = view->event(view->source, index);
        hawser_ServerMessage message = {
            .has_event = true,
            .event = {.tick = event->tick,
                      .type = event->type,
                      .has_rope = event->object == HW_OBJECT_ROPE,
                      .rope = {event->rope.index, event->rope.generation},
                      .has_collider = event->object == HW_OBJECT_COLLIDER,
                      .collider = {event->collider.index, event->collider.generation},
                      .missed = peer->missed_events}};
        memcpy(message.event.rope_name, event->rope_name, HW_MAX_NAME);
        memcpy(message.event.collider_name, event->collider_name, HW_MAX_NAME);
        hw_peer_send(peer, &message);
        peer->missed_events = 0;
    }
    peer->missed_events += count - index;
    if (peer->missed_events == 0 || hw_peer_lag(peer) >= HW_EVENT_BACKLOG) return;
    hw_peer_send(peer,
                 &(hawser_ServerMessage){.has_event = true, .event.missed = peer->missed_events});
    peer->missed_events = 0;
}

static void send_roster(hw_peer *peer, const hw_roster *roster) {
    if (!peer->welcomed || peer->roster.known == roster->version) return;
    hawser_ServerMessage message = {.has_roster = true};
    while (hw_peer_lag(peer) < HW_ROSTER_BACKLOG &&
           hw_roster_read(roster, &peer->roster, &message.roster))
        hw_peer_send(peer, &message);
}

static void send_rest(void *peer, const hawser_Rest *rest) {
    hw_peer_send(peer, &(hawser_ServerMessage){.has_rest = true, .rest = *rest});
}

/* These name things by index alone, so they follow the whole list in the stream. */
static void send_still_things(hw_peer *peer, const hw_session *session) {
    const hw_roster *roster = &session->roster;
    if (!peer->welcomed || roster->stale || peer->roster.known != roster->version) return;
    while (hw_peer_lag(peer) < HW_ROSTER_BACKLOG &&
           hw_rests_read(&session->rests, roster, &peer->rests, send_rest, peer))
        continue;
    if (peer->terrain.pass.known == roster->version) return;
    hawser_ServerMessage message = {.has_triangles = true};
    while (hw_peer_lag(peer) < HW_TERRAIN_BACKLOG &&
           hw_terrain_read(roster, &session->view, &peer->terrain, &message.triangles))
        hw_peer_send(peer, &message);
}

static bool add_target_acks(hw_peer *peer, hawser_Packet *packet) {
    for (uint32_t slot = 0; slot < HW_TARGET_SLOTS; slot++) {
        hw_stream *stream = &peer->steering.streams[slot];
        if (!stream->owes_ack) continue;
        packet->target_acks[packet->target_acks_count++] = (hawser_TargetAck){slot, stream->stamp};
        stream->owes_ack = false;
    }
    return packet->target_acks_count > 0;
}

static void send_packet(hw_peer *peer, const hawser_Packet *packet) {
    uint8_t payload[HW_MAX_PAYLOAD];
    size_t size = hw_message_encode(hawser_Packet_fields, packet, payload, sizeof payload);
    peer->send(peer->user, payload, size);
}

void hw_peer_flush(hw_peer *peer, const hw_session *session, hw_time now) {
    send_roster(peer, &session->roster);
    send_still_things(peer, session);
    hawser_Packet packet = {0};
    for (int sent = 0; sent < PACKETS_PER_FLUSH; sent++) {
        if (!hw_reliable_fill(&peer->channel, now, &packet)) break;
        send_packet(peer, &packet);
    }
    packet.has_ack = packet.has_chunk = false;
    if (add_target_acks(peer, &packet)) send_packet(peer, &packet);
}
