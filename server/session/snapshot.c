#include "session/snapshot.h"

#include "base/memory.h"
#include "proto/codec/span.h"

#include <string.h>

static bool begin_part(hw_snapshot *snapshot) {
    if (!hw_reserve(NULL, &snapshot->parts, &snapshot->part_capacity, snapshot->part_count + 1,
                    sizeof *snapshot->parts))
        return false;
    hw_snapshot_part *part = &snapshot->parts[snapshot->part_count++];
    part->pose_bytes = part->content.size = 0;
    return true;
}

static bool add_bytes(hw_snapshot *snapshot, const uint8_t *bytes, size_t size) {
    hawser_Snapshot_spans_t *part = &snapshot->parts[snapshot->part_count - 1].content;
    if (part->size + size > sizeof part->bytes) {
        if (!begin_part(snapshot)) return false;
        part = &snapshot->parts[snapshot->part_count - 1].content;
    }
    memcpy(part->bytes + part->size, bytes, size);
    part->size = (pb_size_t)(part->size + size);
    return true;
}

static bool add_collider(hw_snapshot *snapshot, const hw_view *view, hw_rests *rests,
                         const hawser_ColliderListing *listing) {
    hw_collider_id id = {listing->collider.index, listing->collider.generation};
    if (id.generation == 0) return true;
    hw_coded_pose pose = hw_show_pose(view, id);
    if (!hw_rests_note_collider(rests, listing, snapshot->tick, &pose)) return true;
    if (!add_bytes(snapshot, pose.bytes, pose.size)) return false;
    snapshot->parts[snapshot->part_count - 1].pose_bytes += pose.size;
    return true;
}

static bool add_rope(hw_snapshot *snapshot, const hw_view *view, hw_rests *rests,
                     const hawser_Listing *listing) {
    hw_rope_id rope = {listing->rope.index, listing->rope.generation};
    hw_rope_info info = {.size = sizeof info};
    if (view->describe(view->source, rope, &info) != HW_OK) return true;
    uint32_t total = view->points(view->source, rope, snapshot->points, snapshot->point_capacity);
    if (total > snapshot->point_capacity) {
        if (!hw_reserve(NULL, &snapshot->points, &snapshot->point_capacity, total, sizeof(hw_vec3)))
            return false;
        view->points(view->source, rope, snapshot->points, total);
    }
    bool sleeps = info.asleep && total == listing->links + 1;
    if (!hw_rests_note_rope(rests, listing, snapshot->tick, sleeps ? snapshot->points : NULL))
        return true;
    hw_span span = {.rope = rope.index, .grid_bits = HW_GRID_BITS_DEFAULT};
    for (; span.first < total; span.first += span.count) {
        uint8_t bytes[HW_SPAN_MAX_BYTES];
        span.count = total - span.first;
        size_t size = hw_span_encode(&span, (const double *)(snapshot->points + span.first), bytes);
        if (!add_bytes(snapshot, bytes, size)) return false;
    }
    return true;
}

void hw_snapshot_take(hw_snapshot *snapshot, const hw_view *view, const hw_roster *roster,
                      hw_rests *rests) {
    snapshot->tick = view->tick(view->source);
    snapshot->part_count = 0;
    bool whole = begin_part(snapshot) && hw_rests_prepare(rests, roster);
    for (uint32_t index = 0; whole && index < roster->collider_count; index++)
        whole = add_collider(snapshot, view, rests, &roster->colliders[index]);
    for (uint32_t index = 0; whole && index < roster->count; index++)
        whole = add_rope(snapshot, view, rests, &roster->listings[index]);
    if (!whole) snapshot->part_count = 0;
}

size_t hw_snapshot_payload(const hw_snapshot *snapshot, uint32_t part,
                           uint8_t payload[HW_MAX_PAYLOAD]) {
    hawser_Packet packet = {.has_snapshot = true,
                            .snapshot = {.tick = snapshot->tick,
                                         .roster = snapshot->roster,
                                         .part = part,
                                         .last_part = snapshot->part_count - 1,
                                         .dropped_ticks = snapshot->dropped_ticks,
                                         .spans = snapshot->parts[part].content,
                                         .pose_bytes = snapshot->parts[part].pose_bytes}};
    return hw_message_encode(hawser_Packet_fields, &packet, payload, HW_MAX_PAYLOAD);
}

void hw_snapshot_free(hw_snapshot *snapshot) {
    hw_release(NULL, snapshot->parts);
    hw_release(NULL, snapshot->points);
    *snapshot = (hw_snapshot){0};
}
