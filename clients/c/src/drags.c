/* The streams of targets for what a game moves continuously, and the pulls on its bodies. */
#include "state.h"

#include <pb_encode.h>
#include <string.h>

#define DRAG_PAUSE (250 * HW_MILLISECOND)   /* after which a target starts a new stream */
#define LONGEST_FRAME (50 * HW_MILLISECOND) /* the rest of a longer one is a stall */
#define REPEAT_INTERVAL (40 * HW_MILLISECOND)

static uint64_t newest_stamp(const hwc_drag *drag) {
    const hawser_Target *target = &drag->target;
    return target->samples_count ? target->samples[target->samples_count - 1].stamp : 0;
}

/* A stream that the server has not heard to its end goes on, however long the pause. */
static bool is_over(const hwc_drag *drag) {
    uint64_t newest = newest_stamp(drag);
    return newest == 0 || (drag->acknowledged >= newest && drag->idle > DRAG_PAUSE);
}

static bool moves_the_same(const hawser_Target *a, const hawser_Target *b) {
    return memcmp(&a->rope, &b->rope, sizeof a->rope) == 0 && a->place == b->place &&
           a->distance == b->distance && a->hand == b->hand &&
           memcmp(&a->body, &b->body, sizeof a->body) == 0 &&
           memcmp(&a->collider, &b->collider, sizeof a->collider) == 0;
}

static hwc_status find_drag(hwc_client *client, const hawser_Target *target, hwc_drag **found) {
    uint32_t slot = client->drag_slots;
    for (uint32_t other = client->drag_slots; other-- > 0;) {
        *found = &client->drags[other];
        if (is_over(*found))
            slot = other;
        else if (moves_the_same(&(*found)->target, target))
            return HWC_OK;
    }
    uint32_t most = client->info.role == HWC_HOST ? HW_TARGET_SLOTS : HW_PLAYER_SLOTS;
    if (slot >= most)
        return hwc_fail(&client->error, HWC_LIMIT, "at most %u things can be dragged at once",
                        (unsigned)most);
    if (!hwc_make_slot(&client->drags, &client->drag_slots, slot, sizeof(hwc_drag)))
        return hwc_fail(&client->error, HWC_NO_MEMORY, "out of memory");
    hwc_drag *drag = *found = &client->drags[slot];
    uint64_t started = hwc_stamp_now(client), former = drag->target.started;
    *drag = (hwc_drag){.target = *target, .sent_at = client->now - HW_SECOND};
    drag->target.slot = slot;
    drag->target.started = started > former ? started : former + 1;
    return HWC_OK;
}

hwc_status hwc_drag_to(hwc_client *client, const hawser_Target *moved, hawser_Sample sample) {
    HWC_TRY(hwc_require_connection(client));
    if (!hwc_is_finite(hwc_vector_in(sample.position)) || !isfinite(moved->distance))
        return hwc_fail(&client->error, HWC_INVALID, "a target must be finite");
    hwc_drag *drag = NULL;
    hwc_status status = find_drag(client, moved, &drag);
    if (status != HWC_OK || drag == NULL) return status;

    hawser_Target *target = &drag->target;
    uint64_t newest = newest_stamp(drag);
    sample.has_position = true;
    sample.stamp = newest == 0 ? target->started : hwc_stamp_now(client);
    if (sample.stamp <= newest && drag->unsent) {
        sample.stamp = newest; /* a second target in one frame replaces the first */
        target->samples_count--;
    } else if (sample.stamp <= newest) {
        sample.stamp = newest + 1;
    }
    if (target->samples_count == pb_arraysize(hawser_Target, samples))
        memmove(target->samples, target->samples + 1,
                --target->samples_count * sizeof *target->samples);
    target->samples[target->samples_count++] = sample;
    drag->unsent = true;
    drag->idle = 0;
    return HWC_OK;
}

void hwc_drag_stop(hwc_client *client, uint64_t hand) {
    for (uint32_t slot = 0; slot < client->drag_slots; slot++)
        if (client->drags[slot].target.hand == hand) client->drags[slot].target.samples_count = 0;
}

hwc_status hwc_drag_pin(hwc_client *client, hwc_pin pin, hwc_vec3 to) {
    HWC_TRY(hwc_check_pin(client, pin));
    hawser_Target target = {.has_rope = true,
                            .rope = {pin.rope.index, pin.rope.generation},
                            .place = (hawser_Place)pin.place,
                            .distance = pin.place == HWC_ALONG ? pin.distance : 0};
    return hwc_drag_to(client, &target, (hawser_Sample){.position = hwc_vector_out(to)});
}

static hawser_Sample sample_of(hwc_pose pose) {
    hwc_quat turn = pose.rotation;
    return (hawser_Sample){.position = hwc_vector_out(pose.position),
                           .has_rotation = turn.x != 0 || turn.y != 0 || turn.z != 0 || turn.w != 0,
                           .rotation = {turn.x, turn.y, turn.z, turn.w}};
}

hwc_status hwc_drag_collider(hwc_client *client, hwc_id collider, hwc_pose pose) {
    if (collider.kind != HWC_COLLIDER)
        return hwc_fail(&client->error, HWC_INVALID, "that id is no collider's");
    hawser_Target target = {.has_collider = true,
                            .collider = {collider.index, collider.generation}};
    return hwc_drag_to(client, &target, sample_of(pose));
}

static hwc_drag *drag_of_body(const hwc_client *client, uint32_t index, uint32_t generation) {
    for (uint32_t slot = 0; slot < client->drag_slots; slot++) {
        hwc_drag *drag = &client->drags[slot];
        if (drag->target.has_body && drag->target.body.index == index &&
            drag->target.body.generation == generation && !is_over(drag))
            return drag;
    }
    return NULL;
}

hwc_status hwc_report_body(hwc_client *client, hwc_id body, const hwc_body_state *state) {
    if (body.kind != HWC_BODY) return hwc_fail(&client->error, HWC_INVALID, "that id is no body's");
    hawser_Sample sample = sample_of(state->pose);
    sample.has_velocity = sample.has_angular_velocity = true;
    sample.velocity = hwc_vector_out(state->velocity);
    sample.angular_velocity = hwc_vector_out(state->angular_velocity);
    sample.mass = state->mass;
    sample.felt = state->felt;
    hawser_Target target = {.has_body = true, .body = {body.index, body.generation}};
    HWC_TRY(hwc_drag_to(client, &target, sample));
    hwc_drag *drag = drag_of_body(client, body.index, body.generation);
    if (drag) hwc_pulls_step(&drag->pulls, (double)hwc_stamp_now(client) / HW_STAMPS_PER_TICK);
    return HWC_OK;
}

void hwc_accept_pull(hwc_client *client, const hawser_Pull *pull) {
    _Static_assert(pb_arraysize(hawser_Pull, leashes) == HWC_MAX_LEASHES, "every leash fits");
    hwc_drag *drag = drag_of_body(client, pull->body.index, pull->body.generation);
    if (!drag) return;
    hwc_pull came = {.leash_count = pull->leashes_count,
                     .tick = pull->tick,
                     .force = hwc_vector_in(pull->force),
                     .torque = hwc_vector_in(pull->torque)};
    for (pb_size_t index = 0; index < pull->leashes_count; index++) {
        const hawser_Pull_Leash *leash = &pull->leashes[index];
        came.leashes[index] = (hwc_leash){{leash->rope.index, leash->rope.generation},
                                          hwc_vector_in(leash->offset),
                                          hwc_vector_in(leash->anchor),
                                          leash->length};
    }
    hwc_pulls_add(&drag->pulls, &came);
    for (pb_size_t age = 0; age < pull->earlier_forces_count && came.tick > 1; age++) {
        came.tick--;
        came.force = hwc_vector_in(pull->earlier_forces[age]);
        came.torque = hwc_vector_in(pull->earlier_torques[age]);
        hwc_pulls_add(&drag->pulls, &came);
    }
}

bool hwc_body_pull_sized(const hwc_client *client, hwc_id body, hwc_pull *pull, size_t size) {
    const hwc_drag *drag = drag_of_body(client, body.index, body.generation);
    if (body.kind != HWC_BODY || !drag || drag->pulls.newest.tick == 0) return false;
    hwc_pull due = hwc_pulls_due(&drag->pulls);
    hwc_copy_out(pull, size, &due, sizeof due);
    return true;
}

void hwc_accept_target_ack(hwc_client *client, const hawser_TargetAck *ack) {
    if (ack->slot >= client->drag_slots) return;
    hwc_drag *drag = &client->drags[ack->slot];
    if (ack->stamp > drag->acknowledged) drag->acknowledged = ack->stamp;
}

static bool is_due(const hwc_client *client, const hwc_drag *drag) {
    if (drag->acknowledged >= newest_stamp(drag)) return false;
    /* However fast the game runs, the server can use only one target a tick. */
    hw_time half_tick = (hw_time)fmin(0.5e9 / client->info.tick_rate, REPEAT_INTERVAL);
    return client->now - drag->sent_at >= (drag->unsent ? half_tick : REPEAT_INTERVAL);
}

void hwc_send_targets(hwc_client *client) {
    hw_time frame = client->now - client->updated;
    hawser_Packet packet = {0};
    size_t used = 0;
    for (uint32_t slot = 0; slot < client->drag_slots; slot++) {
        hwc_drag *drag = &client->drags[slot];
        size_t size = 0;
        drag->idle += frame < LONGEST_FRAME ? frame : LONGEST_FRAME;
        if (!is_due(client, drag) ||
            !pb_get_encoded_size(&size, hawser_Target_fields, &drag->target))
            continue;
        size += 3; /* its tag and length */
        if (used + size > HW_MAX_PAYLOAD ||
            packet.targets_count == pb_arraysize(hawser_Packet, targets)) {
            hwc_send_packet(client, &packet);
            used = packet.targets_count = 0;
        }
        packet.targets[packet.targets_count++] = drag->target;
        used += size;
        drag->unsent = false;
        drag->sent_at = client->now;
    }
    if (packet.targets_count > 0) hwc_send_packet(client, &packet);
}
