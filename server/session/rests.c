#include "session/rests.h"

#include "base/memory.h"
#include "proto/codec/span.h"

#include <string.h>
#include <xxhash.h>

bool hw_rests_prepare(hw_rests *rests, const hw_roster *roster) {
    if (!hw_reserve(NULL, &rests->ropes, &rests->rope_capacity, roster->count,
                    sizeof *rests->ropes) ||
        !hw_reserve(NULL, &rests->colliders, &rests->collider_capacity, roster->collider_count,
                    sizeof *rests->colliders))
        return false;
    while (rests->rope_count < roster->count) rests->ropes[rests->rope_count++] = (hw_rope_rest){0};
    while (rests->collider_count < roster->collider_count)
        rests->colliders[rests->collider_count++] = (hw_collider_rest){0};
    return true;
}

static bool encode_spans(hw_rope_rest *rope, const hawser_Listing *listing, const hw_vec3 *points) {
    rope->size = 0;
    hw_span span = {.rope = listing->rope.index, .grid_bits = HW_GRID_BITS_DEFAULT};
    for (; span.first <= listing->links; span.first += span.count) {
        uint8_t bytes[HW_SPAN_MAX_BYTES];
        span.count = listing->links + 1 - span.first;
        uint16_t size =
            (uint16_t)hw_span_encode(&span, (const double *)(points + span.first), bytes);
        if (!hw_reserve(NULL, &rope->spans, &rope->capacity, rope->size + sizeof size + size, 1))
            return false;
        memcpy(rope->spans + rope->size, &size, sizeof size);
        memcpy(rope->spans + rope->size + sizeof size, bytes, size);
        rope->size += (uint32_t)sizeof size + size;
    }
    return true;
}

bool hw_rests_note_rope(hw_rests *rests, const hawser_Listing *listing, uint64_t tick,
                        const hw_vec3 *points) {
    hw_rope_rest *rope = &rests->ropes[listing->rope.index];
    if (!points || rope->rest.listed != listing->since) rope->rest.version = 0;
    if (!points) return true;

    /* It may have woken and slept again between two snapshots. */
    uint64_t digest = XXH3_64bits(points, (listing->links + 1) * sizeof *points);
    if (rope->rest.version != 0 && rope->digest == digest) return false;
    rope->rest.version = 0;
    if (!encode_spans(rope, listing, points)) return true;
    rope->digest = digest;
    rope->rest = (hw_rest){listing->since, ++rests->version, tick};
    return false;
}

/* A game that moves a collider a tick at a time never leaves it `moving`, so poses are compared. */
bool hw_rests_note_collider(hw_rests *rests, const hawser_ColliderListing *listing, uint64_t tick,
                            const hw_coded_pose *pose) {
    hw_collider_rest *collider = &rests->colliders[listing->collider.index];
    bool is_new = collider->rest.listed != listing->since;
    bool moves = pose->moving || (!is_new && memcmp(pose, &collider->pose, sizeof *pose) != 0);
    if (!moves && !is_new && collider->rest.version != 0) return false;
    collider->pose = *pose;
    collider->rest = (hw_rest){listing->since, moves ? 0 : ++rests->version, tick};
    /* One more pose after the last move keeps a client from overshooting while the rest is late. */
    return moves || !is_new;
}

static bool is_news(const hw_rest *rest, uint64_t since, const hw_roster_reader *reader) {
    return rest->listed == since && rest->version > reader->known &&
           rest->version <= reader->target;
}

static void send_rope(const hw_rope_rest *rope, hw_send_rest send, void *user) {
    hawser_Rest message = {.tick = rope->rest.tick};
    for (size_t used = 0; used < rope->size; used += sizeof(uint16_t) + message.span.size) {
        uint16_t size;
        memcpy(&size, rope->spans + used, sizeof size);
        memcpy(message.span.bytes, rope->spans + used + sizeof size, size);
        message.span.size = size;
        send(user, &message);
    }
}

static void send_collider(const hw_collider_rest *collider, hw_send_rest send, void *user) {
    hawser_Rest message = {.tick = collider->rest.tick, .pose.size = collider->pose.size};
    memcpy(message.pose.bytes, collider->pose.bytes, sizeof message.pose.bytes);
    send(user, &message);
}

bool hw_rests_read(const hw_rests *rests, const hw_roster *roster, hw_roster_reader *reader,
                   hw_send_rest send, void *user) {
    if (reader->known == rests->version) return false;
    if (reader->target == 0) reader->target = rests->version;
    while (reader->next_collider < rests->collider_count) {
        uint32_t index = reader->next_collider++;
        if (!is_news(&rests->colliders[index].rest, roster->colliders[index].since, reader))
            continue;
        send_collider(&rests->colliders[index], send, user);
        return true;
    }
    while (reader->next < rests->rope_count) {
        uint32_t index = reader->next++;
        if (!is_news(&rests->ropes[index].rest, roster->listings[index].since, reader)) continue;
        send_rope(&rests->ropes[index], send, user);
        return true;
    }
    *reader = (hw_roster_reader){.known = reader->target};
    return true;
}

void hw_rests_free(hw_rests *rests) {
    for (uint32_t index = 0; index < rests->rope_count; index++)
        hw_release(NULL, rests->ropes[index].spans);
    hw_release(NULL, rests->ropes);
    hw_release(NULL, rests->colliders);
    *rests = (hw_rests){0};
}
