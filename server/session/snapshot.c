#include "session/snapshot.h"

#include "base/memory.h"
#include "proto/codec/span.h"

#include <string.h>

static bool begin_part(hw_snapshot *snapshot) {
    if (!hw_reserve(NULL, &snapshot->parts, &snapshot->part_capacity, snapshot->part_count + 1,
                    sizeof *snapshot->parts))
        return false;
    snapshot->parts[snapshot->part_count++].size = 0;
    return true;
}

static bool add_span(hw_snapshot *snapshot, const uint8_t *bytes, size_t size) {
    hawser_Snapshot_spans_t *part = &snapshot->parts[snapshot->part_count - 1];
    if (part->size + size > sizeof part->bytes) {
        if (!begin_part(snapshot)) return false;
        part = &snapshot->parts[snapshot->part_count - 1];
    }
    memcpy(part->bytes + part->size, bytes, size);
    part->size = (pb_size_t)(part->size + size);
    return true;
}

static bool add_rope(hw_snapshot *snapshot, const hw_view *view, hw_rope_id rope) {
    uint32_t total = view->points(view->source, rope, snapshot->points, snapshot->point_capacity);
    if (total > snapshot->point_capacity) {
        if (!hw_reserve(NULL, &snapshot->points, &snapshot->point_capacity, total, sizeof(hw_vec3)))
            return false;
        view->points(view->source, rope, snapshot->points, total);
    }
    hw_span span = {.rope = rope.index, .grid_bits = HW_GRID_BITS_DEFAULT};
    for (; span.first < total; span.first += span.count) {
        uint8_t bytes[HW_SPAN_MAX_BYTES];
        span.count = total - span.first;
        size_t size = hw_span_encode(&span, (const double *)(snapshot->points + span.first), bytes);
        if (!add_span(snapshot, bytes, size)) return false;
    }
    return true;
}

void hw_snapshot_take(hw_snapshot *snapshot, const hw_view *view) {
    snapshot->tick = view->tick(view->source);
    snapshot->part_count = 0;
    bool whole = begin_part(snapshot);
    for (hw_rope_id rope = {0}; whole && view->next(view->source, &rope);)
        whole = add_rope(snapshot, view, rope);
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
                                         .spans = snapshot->parts[part]}};
    return hw_message_encode(hawser_Packet_fields, &packet, payload, HW_MAX_PAYLOAD);
}

void hw_snapshot_free(hw_snapshot *snapshot) {
    hw_release(NULL, snapshot->parts);
    hw_release(NULL, snapshot->points);
    *snapshot = (hw_snapshot){0};
}
