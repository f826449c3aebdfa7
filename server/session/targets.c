/* The things that a client moves continuously: pins, hands, colliders and its game's bodies. */
#include "base/error.h"
#include "base/memory.h"
#include "session/state.h"

#include <math.h>
#include <stdlib.h>

#define LEAD_IN 0.25 /* s for a hand or a collider to reach the start of a stream */
#define ACK_INTERVAL (30 * HW_MILLISECOND)
#define PULL_LINGER 1.0 /* s after a body's last sample for which its pulls are sent */

static bool is_sound(const hawser_Target *target, uint32_t slots) {
    bool sound = target->slot < slots && target->samples_count > 0 &&
                 (unsigned)target->place <= HW_PLACE_ALONG && isfinite(target->distance);
    for (pb_size_t index = 0; index < target->samples_count; index++) {
        const hawser_Sample *sample = &target->samples[index];
        sound = sound && sample->stamp > 0 && sample->stamp >= target->started &&
                isfinite(sample->position.x) && isfinite(sample->position.y) &&
                isfinite(sample->position.z);
    }
    return sound;
}

bool hw_targets_are_sound(const hw_peer *peer, const hawser_Packet *packet) {
    uint32_t slots = peer->pass.role == hawser_Role_HOST ? HW_TARGET_SLOTS : HW_PLAYER_SLOTS;
    for (pb_size_t index = 0; index < packet->targets_count; index++)
        if (!peer->welcomed || !is_sound(&packet->targets[index], slots)) return false;
    return true;
}

/* Without memory a target is as good as lost, and comes again. */
void hw_targets_accept(hw_peer *peer, const hawser_Packet *packet) {
    for (pb_size_t index = 0; index < packet->targets_count; index++) {
        uint32_t slot = packet->targets[index].slot;
        if (!hw_reserve(NULL, &peer->feeds, &peer->feed_capacity, slot + 1, sizeof(hw_feed *)))
            return;
        while (peer->feed_count <= slot) peer->feeds[peer->feed_count++] = NULL;
        if (!peer->feeds[slot]) peer->feeds[slot] = calloc(1, sizeof(hw_feed));
        if (peer->feeds[slot]) hw_feed_accept(peer->feeds[slot], &packet->targets[index]);
    }
}

/* A tick's way to the goal, no faster than the client has gone since the thing last caught up. */
static hw_vec3 approach(hw_feed *feed, hw_vec3 from, double tick_rate) {
    hw_stream *stream = &feed->stream;
    double lead_in = hw_distance(from, stream->from) / (stream->lead_in + LEAD_IN * tick_rate);
    feed->speed = fmax(feed->speed, fmax(stream->top_speed, lead_in));
    hw_vec3 next = hw_toward(from, stream->move.to, feed->speed);
    stream->pending = hw_distance(next, stream->move.to) > 0;
    if (!stream->pending) feed->speed = 0;
    stream->from = next;
    stream->top_speed = stream->lead_in = 0;
    return next;
}

static hw_status move_hand(hw_peer *peer, hw_feed *feed, hw_error *error) {
    const hw_session *session = peer->session;
    hw_command command = hw_command_default(HW_COMMAND_MOVE_GRAB);
    hw_move_grab *move = &command.as.move_grab;
    hw_grab_info info;
    HW_TRY(hw_grips_find(peer, feed->target.hand, &move->grab, error));
    if (hw_grab_describe(session->helm.world, move->grab, &info) != HW_OK)
        return hw_fail(error, HW_NOT_FOUND, NULL, "that hand has lost its hold");
    move->to =
        approach(feed, feed->has_moved ? feed->stream.from : info.target, session->view.tick_rate);
    feed->has_moved = true;
    if (peer->pass.role != hawser_Role_HOST)
        HW_TRY(hw_player_judge(peer, &command, (hw_sighting){0}, error));
    return hw_input_enact(peer, &command, error);
}

static hw_quat quat_of(hawser_Quat turn) {
    return (hw_quat){turn.x, turn.y, turn.z, turn.w};
}

static hw_status move_collider(hw_peer *peer, hw_feed *feed, hw_error *error) {
    const hw_session *session = peer->session;
    hw_collider_id id = {feed->target.collider.index, feed->target.collider.generation};
    hw_collider_info info;
    if (hw_collider_describe(session->helm.world, id, &info) != HW_OK)
        return hw_fail(error, HW_NOT_FOUND, NULL, "that collider does not exist");
    hw_command command = hw_command_default(HW_COMMAND_MOVE_COLLIDER);
    command.as.move_collider =
        (hw_move_collider){.collider = id,
                           .moves = true,
                           .turns = feed->played.has_rotation,
                           .to = approach(feed, feed->has_moved ? feed->stream.from : info.position,
                                          session->view.tick_rate),
                           .rotation = quat_of(feed->played.rotation)};
    feed->has_moved = true;
    return hw_input_enact(peer, &command, error);
}

static hw_body_id body_of(const hw_feed *feed) {
    return (hw_body_id){feed->target.body.index, feed->target.body.generation};
}

static hw_status report_body(hw_peer *peer, hw_feed *feed, hw_error *error) {
    const hawser_Sample *sample = &feed->played;
    uint64_t tick = hw_world_tick(peer->session->helm.world);
    uint64_t lateness = sample->felt != 0 && sample->felt < tick ? tick - sample->felt : 0;
    hw_command command = hw_command_default(HW_COMMAND_REPORT_BODY);
    command.as.report_body = (hw_report_body){
        .body = body_of(feed),
        .position = hw_shown_vector(sample->position),
        .rotation = sample->has_rotation ? quat_of(sample->rotation) : (hw_quat){.w = 1},
        .velocity = hw_shown_vector(sample->velocity),
        .angular_velocity = hw_shown_vector(sample->angular_velocity),
        .mass = sample->mass,
        .lateness = lateness < HW_MAX_LATENESS ? (uint32_t)lateness : HW_MAX_LATENESS};
    feed->stream.pending = false;
    return hw_input_enact(peer, &command, error);
}

static hw_status apply_feed(hw_peer *peer, hw_feed *feed, hw_error *error) {
    HW_TRY(hw_input_require_right(peer, error));
    if (feed->target.hand != 0) return move_hand(peer, feed, error);
    if (peer->pass.role != hawser_Role_HOST)
        return hw_fail(error, HW_FORBIDDEN, NULL,
                       "only a host may move pins, colliders and bodies");
    if (feed->target.has_body) return report_body(peer, feed, error);
    if (feed->target.has_collider) return move_collider(peer, feed, error);
    feed->stream.pending = false;
    return hw_steer_stream(&peer->steering, &peer->session->helm, &feed->stream, error);
}

/* Targets can overtake the request that takes hold. */
static bool is_early(const hw_peer *peer, const hw_feed *feed) {
    return feed->target.hand > peer->last_request;
}

/* A stream is told of a refusal once, not for each of its samples. In a pause it waits, since its
 * commands would move nothing, and would heap up for the recording's next tick. */
void hw_targets_apply(hw_peer *peer) {
    for (uint32_t slot = 0; slot < peer->feed_count; slot++) {
        hw_feed *feed = peer->feeds[slot];
        if (!feed) continue;
        hw_feed_play(feed, peer->session->tick, peer->session->view.tick_rate);
        bool is_fresh = feed->idle == 0 && (feed->target.has_body || feed->played.has_rotation);
        if (hw_session_stands_still(peer->session)) {
            feed->stream.pending |= is_fresh;
        } else if ((feed->stream.pending || is_fresh) && hw_input_is_open(peer) &&
                   !is_early(peer, feed)) {
            hw_error error;
            hw_status status = apply_feed(peer, feed, &error);
            if (status != HW_OK && !feed->is_refused) hw_input_answer(peer, 0, status, &error);
            feed->is_refused = status != HW_OK;
            feed->stream.pending &= status == HW_OK;
        }
        feed->stream.heap = 0;
    }
}

static bool show_pull(const hw_session *session, hw_body_id body, hawser_Pull *pull) {
    hw_body_info info;
    if (hw_body_describe(session->helm.world, body, &info) != HW_OK) return false;
    *pull = (hawser_Pull){.has_body = true,
                          .body = {body.index, body.generation},
                          .tick = session->tick,
                          .has_force = true,
                          .force = hw_show_vector(info.rope_force),
                          .has_torque = true,
                          .torque = hw_show_vector(info.rope_torque)};
    hw_leash leashes[HW_COUNT_OF(pull->leashes)];
    uint32_t count = hw_body_leashes(session->helm.world, body, leashes, HW_COUNT_OF(leashes));
    for (const hw_leash *leash = leashes; leash < leashes + HW_COUNT_OF(leashes) && count-- > 0;
         leash++)
        pull->leashes[pull->leashes_count++] =
            (hawser_Pull_Leash){.has_rope = true,
                                .rope = {leash->rope.index, leash->rope.generation},
                                .has_offset = true,
                                .offset = hw_show_vector(leash->offset),
                                .has_anchor = true,
                                .anchor = hw_show_vector(leash->anchor),
                                .length = leash->length};
    return true;
}

static bool is_owed_pull(const hw_session *session, const hw_feed *feed) {
    return session->has_news_of_tick && feed->target.has_body && !feed->is_refused &&
           feed->played.stamp != 0 && feed->idle <= PULL_LINGER * session->view.tick_rate &&
           session->helm.world;
}

static void send_acks(hw_peer *peer, hawser_Packet *packet) {
    if (packet->target_acks_count == 0) return;
    hw_peer_send_packet(peer, packet);
    packet->target_acks_count = 0;
    peer->targets_answered_at = peer->session->now;
}

void hw_targets_answer(hw_peer *peer) {
    const hw_session *session = peer->session;
    hawser_Packet *packet = &peer->session->packet;
    for (uint32_t slot = 0; peer->pass.role == hawser_Role_HOST && slot < peer->feed_count;
         slot++) {
        hw_feed *feed = peer->feeds[slot];
        packet->has_pull =
            feed && is_owed_pull(session, feed) && show_pull(session, body_of(feed), &packet->pull);
        if (!packet->has_pull) continue;
        hw_feed_repeat_pulls(feed, &packet->pull);
        hw_peer_send_packet(peer, packet);
    }
    packet->has_pull = false;
    if (session->now - peer->targets_answered_at < ACK_INTERVAL) return;
    for (uint32_t slot = 0; slot < peer->feed_count; slot++) {
        hw_feed *feed = peer->feeds[slot];
        if (!feed || !feed->owes_ack) continue;
        packet->target_acks[packet->target_acks_count++] = (hawser_TargetAck){slot, feed->newest};
        feed->owes_ack = false;
        if (packet->target_acks_count == HW_COUNT_OF(packet->target_acks)) send_acks(peer, packet);
    }
    send_acks(peer, packet);
}

void hw_targets_free(hw_peer *peer) {
    for (uint32_t slot = 0; slot < peer->feed_count; slot++) free(peer->feeds[slot]);
    hw_release(NULL, peer->feeds);
}
