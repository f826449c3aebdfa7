/* One client's packets: what comes in, and what goes out besides snapshots. */
#include "session/rates.h"
#include "session/state.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* With a snapshot's parts, a burst that a default socket buffer holds. */
#define PACKETS_PER_FLUSH 32

#define PACKET_BURST 5.0 /* s of the packet rate: what a stall may heap up */

#define LONGEST_DEAFNESS (10 * HW_SECOND)
#define LATELY HW_SECOND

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

size_t hw_peer_memory(const hw_peer *peer) {
    size_t size = sizeof *peer + peer->channel.outbox.capacity + peer->channel.inbox.capacity +
                  peer->unsent.capacity + peer->known_capacity * sizeof(hw_known) +
                  peer->steering.course_capacity * sizeof(hw_course) +
                  peer->feed_capacity * sizeof(hw_feed *) + peer->grip_capacity * sizeof(hw_grip);
    for (uint32_t slot = 0; slot < peer->feed_count; slot++)
        size += peer->feeds[slot] ? sizeof(hw_feed) : 0;
    for (int chunk = 0; chunk < HW_WINDOW; chunk++)
        size += peer->channel.held[chunk] ? sizeof(hawser_Chunk) : 0;
    return size;
}

size_t hw_peer_lag(const hw_peer *peer) {
    if (peer->checkpoint_end <= peer->channel.acknowledged) return hw_peer_backlog(peer);
    return (size_t)(hw_reliable_end(&peer->channel) - peer->checkpoint_end);
}

bool hw_peer_is_resumed_by(const hw_peer *peer, const hw_pass *pass, uint64_t visit) {
    return visit == peer->visit && pass->role == peer->pass.role &&
           pass->client_id == peer->pass.client_id && strcmp(pass->body, peer->pass.body) == 0;
}

bool hw_allowance_take(hw_allowance *allowance, double rate, double burst, hw_time now) {
    double elapsed = fmax((double)(now - allowance->updated) / (double)HW_SECOND, 0);
    allowance->used = fmax(allowance->used - rate * elapsed, 0);
    allowance->updated = now;
    if (allowance->used + 1 > burst) return false;
    allowance->used++;
    return true;
}

static void accept_receipt(hw_peer *peer, const hawser_Receipt *receipt, hw_time now) {
    hw_pace_accept(&peer->pace, receipt, now);
    if (receipt->ping <= peer->ping) return;
    peer->ping = receipt->ping;
    peer->pinged_at = now;
    peer->owes_pong = receipt->ping % HW_PINGS_PER_PONG == 1;
    peer->has_focus = receipt->has_focus;
    peer->focus = hw_shown_vector(receipt->focus);
}

bool hw_peer_receive(hw_peer *peer, const uint8_t *bytes, size_t size, hw_time now) {
    double rate = peer->pass.role == hawser_Role_HOST ? HW_HOST_PACKET_RATE : HW_PACKET_RATE;
    if (!hw_allowance_take(&peer->packets, rate, PACKET_BURST * rate, now))
        hw_peer_fail(peer, "the client floods the server: above %g packets a second", rate);
    peer->heard_at = now;
    if (size == 0 || hw_peer_fault(peer)) return true;

    hawser_Packet packet = {0};
    if (!hw_message_decode(hawser_Packet_fields, &packet, bytes, size) ||
        !hw_targets_are_sound(peer, &packet) || !hw_pace_is_sound(&peer->pace, &packet.receipt) ||
        !hw_reliable_accept(&peer->channel, now, &packet))
        return false;
    if (packet.has_receipt) accept_receipt(peer, &packet.receipt, now);
    hw_targets_accept(peer, &packet);
    return true;
}

void hw_peer_send(hw_peer *peer, const hawser_ServerMessage *message) {
    if (!hw_reliable_write(&peer->channel, hawser_ServerMessage_fields, message))
        hw_peer_fail(peer, "the server is out of memory");
}

void hw_peer_send_packet(hw_peer *peer, const hawser_Packet *packet) {
    uint8_t payload[HW_MAX_PAYLOAD];
    size_t size = hw_message_encode(hawser_Packet_fields, packet, payload, sizeof payload);
    hw_pace_spend(&peer->pace, &peer->pace.stream_credit, size);
    peer->send(peer->user, payload, size);
}

/* Only time in which the client is heard counts: silence is for the transport to judge. */
static void check_hearing(hw_peer *peer, hw_time now) {
    const hw_reliable *channel = &peer->channel;
    bool is_stuck = channel->outbox.size > 0 && channel->acknowledged == peer->acknowledged;
    hw_time elapsed = now - peer->flushed_at;
    if (peer->welcomed && !is_stuck && !hw_pace_is_stalled(&peer->pace, now))
        peer->deaf_for = 0;
    else if (now - peer->heard_at < LATELY && elapsed < LATELY)
        peer->deaf_for += elapsed;
    peer->acknowledged = channel->acknowledged;
    peer->flushed_at = now;
    if (peer->deaf_for > LONGEST_DEAFNESS + (hw_time)(2 * peer->pace.interval * (double)HW_SECOND))
        hw_peer_fail(peer, peer->welcomed ? "the client acknowledges nothing that it is sent"
                                          : "the client sends no Hello");
}

void hw_peer_flush(hw_peer *peer) {
    hw_time now = peer->session->now;
    hawser_Packet *packet = &peer->session->packet;
    check_hearing(peer, now);
    hw_pace_refill(&peer->pace, now);
    hw_news_send(peer);
    for (int sent = 0; sent < PACKETS_PER_FLUSH && peer->pace.stream_credit > 0; sent++) {
        if (!hw_reliable_fill(&peer->channel, now, packet)) break;
        hw_peer_send_packet(peer, packet);
    }
    packet->has_chunk = false;
    if (hw_reliable_fill_ack(&peer->channel, packet)) hw_peer_send_packet(peer, packet);
    packet->has_ack = false;
    hw_targets_answer(peer);
}
